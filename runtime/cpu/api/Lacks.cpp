#include "runtime/cpu/api/Lacks.h"

#include "runtime/cpu/api/Device.h"
#include "runtime/host/HostMemory.h"

#include <atomic>

#include <unistd.h>

namespace cuvet::runtime::cpu {
namespace {

constexpr int refusedStatus = 2;

std::atomic<bool> hasBegun;

/// Registered before the program's own handlers and destructors, so it runs after them.
[[gnu::constructor]] void reportExit() {
  on_exit(
      [](int status, void * /*unused*/) {
        if (!hasBegun || !isObserved())
          return;
        if (!device().output.empty() && status == 0)
          post(OutputLost{device().printedBy});
        post(Exited{static_cast<std::uint32_t>(status), heldByGlobals()});
      },
      nullptr);
}

} // namespace

bool isObserved() {
  static const bool isOpen = [] {
    const char *folder = std::getenv(environment::folder);
    hasBegun = true;
    if (!folder || !session().open(folder, false))
      return false;
    session().post(Started{static_cast<std::uint32_t>(getpid())});
    for (const Allocated &variable : lasting<std::vector<Allocated>>())
      session().post(variable);
    return true;
  }();
  return isOpen;
}

void postOnceObserved(const Allocated &variable) {
  if (hasBegun)
    post(variable);
  else
    lasting<std::vector<Allocated>>().push_back(variable);
}

void refuse(SiteId site, const std::string &what) {
  if (isObserved())
    post(Lack{site, what});
  else
    std::fprintf(stderr, "cuvet: the CPU device lacks %s\n", what.c_str());
  std::fflush(stdout);
  _exit(refusedStatus);
}

} // namespace cuvet::runtime::cpu
