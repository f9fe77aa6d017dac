#include "runtime/host/Stacks.h"

#include "runtime/host/Session.h"

#include <algorithm>
#include <filesystem>
#include <span>
#include <unordered_map>

#include <link.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <unwind.h>

namespace cuvet::runtime {
namespace {

constexpr std::size_t mostCalls = 48;
constexpr std::size_t mostFrames = 20;
constexpr std::size_t stacksPerDepth = 256;

constexpr std::array plumbing{"libcuvet-", "libsanitizer-", "libcuda.so"};
constexpr std::array vendors{"libcublas",     "libcudnn",    "libcufft",    "libcurand",
                             "libcusolver",   "libcusparse", "libcutensor", "libnccl",
                             "libnpp",        "libnv",       "libtorch",    "libc10",
                             "libtensorflow", "xla_cuda",    "libjax"};

bool isNamed(const std::string &path, std::span<const char *const> prefixes) {
  const std::string_view name = std::string_view(path).substr(path.rfind('/') + 1);
  return std::ranges::any_of(prefixes,
                             [&](const char *prefix) { return name.starts_with(prefix); });
}

Frame frameOf(Address returnAddress, const LoadedObject &object) {
  return {object.path, returnAddress - 1 - object.bias};
}

Stack unwind() {
  Stack stack;
  _Unwind_Backtrace(
      [](_Unwind_Context *context, void *result) {
        auto &calls = *static_cast<std::vector<Stack::Call> *>(result);
        if (_Unwind_GetIP(context) != 0)
          calls.push_back({_Unwind_GetIP(context), _Unwind_GetCFA(context)});
        return calls.size() < mostCalls ? _URC_NO_REASON : _URC_END_OF_STACK;
      },
      &stack.calls);
  return stack;
}

Caller callerOf(const Stack &stack) {
  Caller caller{.owner = Owner::Library};
  std::vector<Frame> frames;
  bool isOwned = false;
  for (const Stack::Call &call : stack.calls) {
    const LoadedObject object = objectAt(call.returnAddress).value_or(LoadedObject{});
    if (frames.size() == mostFrames || (frames.empty() && isNamed(object.path, plumbing)))
      continue;
    if (frames.empty())
      caller.runtime = std::hash<std::string>{}(object.path);
    frames.push_back(frameOf(call.returnAddress, object));
    if (isOwned || isNamed(object.path, std::array{"libcudart"}))
      continue;
    isOwned = true;
    caller.owner = object.isProgram                ? Owner::Program
                   : isNamed(object.path, vendors) ? Owner::Vendor
                                                   : Owner::Library;
  }
  caller.site = session().siteOf(frames);
  return caller;
}

/// Unwinding at each call would double the time of a launch. But a stack is the same as an earlier
/// one at this depth if that one's return addresses are still in their slots.
class StackCache {
public:
  std::shared_ptr<const Stack> find(Address depth) {
    const std::scoped_lock lock(mutex);
    for (const auto &stack : stacks[depth])
      if (stack->caller.thread == threadId() &&
          std::ranges::all_of(stack->calls, [&](const Stack::Call &call) {
            return call.stackPointer <= depth ||
                   pointerTo<const Address>(call.stackPointer)[-1] == call.returnAddress;
          }))
        return stack;
    return nullptr;
  }

  std::shared_ptr<const Stack> add(Address depth, Stack stack) {
    stack.caller.thread = threadId();
    const std::scoped_lock lock(mutex);
    if (stacks[depth].size() == stacksPerDepth)
      stacks[depth].clear();
    return stacks[depth].emplace_back(std::make_shared<Stack>(std::move(stack)));
  }

private:
  static std::uint32_t threadId() {
    thread_local const std::uint32_t id = syscall(SYS_gettid);
    return id;
  }

  std::mutex mutex;
  std::unordered_map<Address, std::vector<std::shared_ptr<const Stack>>> stacks;
};

} // namespace

std::optional<LoadedObject> objectAt(Address address) {
  std::pair<Address, std::optional<LoadedObject>> search{address, std::nullopt};
  dl_iterate_phdr(
      [](dl_phdr_info *info, std::size_t /*size*/, void *state) {
        auto &[wanted, found] = *static_cast<decltype(search) *>(state);
        for (const Elf64_Phdr &segment : std::span(info->dlpi_phdr, info->dlpi_phnum))
          if (segment.p_type == PT_LOAD &&
              wanted - info->dlpi_addr - segment.p_vaddr < segment.p_memsz)
            found = LoadedObject{info->dlpi_name, info->dlpi_addr, *info->dlpi_name == '\0'};
        return found ? 1 : 0;
      },
      &search);
  std::error_code ignored;
  static const std::string &program =
      *new std::string(std::filesystem::read_symlink("/proc/self/exe", ignored));
  if (auto &found = search.second; found && !found->path.starts_with('/'))
    found->path =
        found->isProgram ? program : std::filesystem::absolute(found->path, ignored).string();
  return search.second;
}

SiteId siteOfCall(Address returnAddress) {
  struct Known {
    std::mutex mutex;
    std::unordered_map<Address, SiteId> sites;
  };
  auto &[mutex, sites] = lasting<Known>();
  if (const std::scoped_lock lock(mutex); sites.contains(returnAddress))
    return sites[returnAddress];
  const auto object = objectAt(returnAddress);
  const SiteId site = object ? session().siteOf({frameOf(returnAddress, *object)}) : 0;
  const std::scoped_lock lock(mutex);
  return sites[returnAddress] = site;
}

[[gnu::noinline]] std::shared_ptr<const Stack> currentStack() {
  const Address depth = addressOf(__builtin_frame_address(0));
  if (auto known = lasting<StackCache>().find(depth))
    return known;
  Stack stack = unwind();
  stack.caller = callerOf(stack);
  return lasting<StackCache>().add(depth, std::move(stack));
}

} // namespace cuvet::runtime
