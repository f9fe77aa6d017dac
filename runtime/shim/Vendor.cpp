#include "runtime/shim/Vendor.h"

#include "runtime/host/Session.h"
#include "runtime/shim/OwnMemory.h"

#include <thread>

#include <dlfcn.h>

namespace cuvet::runtime {
namespace {

using namespace std::chrono_literals;
using Task = std::packaged_task<CUresult()>;

thread_local bool onOwnThread = false;

bool spinUntil(auto &&isDone) {
  for (const auto end = std::chrono::steady_clock::now() + 2ms; !isDone();
       std::this_thread::yield())
    if (std::chrono::steady_clock::now() > end)
      return false;
  return true;
}

void finish(Task *task) { (*std::unique_ptr<Task>(task))(); }

/// A thread that is kept, because starting one takes longer than a launch.
struct Helper {
  Helper() {
    std::thread([this] {
      for (;; finish(next.exchange(nullptr)))
        if (!spinUntil([&] { return next != nullptr; }))
          next.wait(nullptr);
    }).detach();
  }
  std::atomic<bool> isTaken;
  std::atomic<Task *> next;
};

} // namespace

std::string Vendor::load(const char *sanitizerPath) {
  std::string problem;
  void *library = nullptr;
  const auto find = [&]<typename Pointer>(Pointer &pointer, const char *name) {
    pointer = library ? reinterpret_cast<Pointer>(dlsym(library, name)) : nullptr;
    if (!pointer && problem.empty())
      problem = dlerror();
  };
#define CUVET_FIND(name) find(name, #name);
  library = dlopen("libcuda.so.1", RTLD_LAZY);
  CUVET_DRIVER_FUNCTIONS(CUVET_FIND)
  library = dlopen(sanitizerPath, RTLD_LAZY);
  CUVET_SANITIZER_FUNCTIONS(CUVET_FIND)
#undef CUVET_FIND
  return problem;
}

std::string Vendor::spell(SanitizerResult result) const {
  const char *text = nullptr;
  sanitizerGetResultString(result, &text);
  return text ? text : "error " + std::to_string(result);
}

std::future<CUresult> aside(CUcontext context, std::function<CUresult()> work) {
  auto &helper = lasting<Helper>();
  const bool isKept = !helper.isTaken.exchange(true);
  auto *task = new Task([&helper, isKept, context, work = std::move(work)] {
    onOwnThread = true;
    vendor.cuCtxSetCurrent(context);
    const CUresult result = work();
    if (isKept)
      helper.isTaken = false;
    return result;
  });
  std::future<CUresult> result = task->get_future();
  if (isKept) {
    helper.next = task;
    helper.next.notify_one();
  } else {
    std::thread(finish, task).detach();
  }
  return result;
}

bool endsWithin(const std::future<CUresult> &work, std::chrono::milliseconds time) {
  return spinUntil([&] { return work.wait_for(0s) == std::future_status::ready; }) ||
         work.wait_for(time) == std::future_status::ready;
}

bool isAside() { return onOwnThread; }

Whereabouts locateThoroughly(Address address, const Stack &stack, CUcontext context) {
  if (lasting<OwnMemory>().holds(address))
    return {};
  if (const Whereabouts where = locateOnHost(address, stack);
      where.kind != Whereabouts::Kind::Unknown)
    return where;
  CUdeviceptr start = 0;
  std::size_t size = 0;
  aside(context, [&] { return vendor.cuMemGetAddressRange_v2(&start, &size, address); }).wait();
  return {address - start < size ? Whereabouts::Kind::Foreign : Whereabouts::Kind::Unknown};
}

} // namespace cuvet::runtime
