// The library's entry point, and the callbacks about resources, copies and graphs.
#include "runtime/host/HostMemory.h"
#include "runtime/host/Session.h"
#include "runtime/shim/Api.h"
#include "runtime/shim/HostGuard.h"
#include "runtime/shim/Watcher.h"

#include <algorithm>

#include <pthread.h>
#include <unistd.h>

namespace cuvet::runtime {
namespace {

/// CUDA does not work in a forked child, which must also leave its parent's journal alone.
bool isForked = false;

template <typename Data> const Data &as(const void *data) {
  return *static_cast<const Data *>(data);
}

void onHostFree(void *pointer) {
  if (!isForked)
    session().post(FreedOnHost{currentStack()->caller.site, addressOf(pointer)});
}

Space spaceOf(Sanitizer_CallbackId id, std::uint32_t flags, const std::string &call) {
  const auto mentions = [&](const char *word) { return call.find(word) != std::string::npos; };
  if (mentions("HostRegister"))
    return Space::Registered;
  // Whatever else appears was not asked for by size: a mapping, an import, CUDA's own memory.
  if ((!mentions("alloc") && !mentions("Alloc")) ||
      flags & (SANITIZER_MEMORY_FLAG_MODULE | SANITIZER_MEMORY_FLAG_CG_RUNTIME |
               SANITIZER_MEMORY_FLAG_CNP))
    return Space::Mapping;
  if (flags & SANITIZER_MEMORY_FLAG_MANAGED)
    return mentions("Managed") ? Space::Managed : Space::Mapping;
  if (id == SANITIZER_CBID_RESOURCE_HOST_MEMORY_ALLOC)
    return Space::Pinned;
  if (id == SANITIZER_CBID_RESOURCE_MEMORY_ALLOC_ASYNC)
    return flags & SANITIZER_MEMORY_FLAG_HOST_PINNED ? Space::Mapping : Space::Pooled;
  return Space::Device;
}

void onAllocation(Sanitizer_CallbackId id, const Sanitizer_ResourceMemoryData &memory) {
  // Memory is announced again for each further context that can reach it.
  if (session().read([&](const Allocations &all) {
        const Allocation *known = all.liveAt(memory.address);
        return known && known->start == memory.address && known->size == memory.size;
      }))
    return;
  const OuterCall call = outerCall();
  const Space space = spaceOf(id, memory.flags, call.name);
  session().post(Allocated{call.caller, call.name, space, memory.address, memory.size,
                           addressOf(memory.context)});
  if (space <= Space::Pooled)
    lasting<Watcher>().written.allocated(memory.address, memory.size);
  if (space <= Space::Pinned)
    guardAgainstFree(memory.address, onHostFree);
}

/// `what` is an allocation, a context or a module.
void onRelease(Address what) {
  const auto ranges = session().read([&](const Allocations &allocations) {
    std::vector<std::pair<Address, Address>> found;
    for (const Allocation *allocation : allocations.endingWith(what))
      if (allocation->space <= Space::Pinned)
        found.emplace_back(allocation->start, allocation->end());
    return found;
  });
  for (const auto &[start, end] : ranges) {
    lasting<Streams>().released(start, end);
    lasting<Watcher>().written.released(start);
    guardAgainstFree(start, nullptr);
  }
  const OuterCall call = outerCall();
  session().post(Released{call.caller.site, call.name, what});
}

void onResource(Sanitizer_CallbackId id, const void *data) {
  auto &inventory = lasting<Inventory>();
  switch (id) {
  case SANITIZER_CBID_RESOURCE_CONTEXT_CREATION_FINISHED:
    inventory.contextCreated(as<Sanitizer_ResourceContextData>(data).context,
                             as<Sanitizer_ResourceContextData>(data).device);
    break;
  case SANITIZER_CBID_RESOURCE_CONTEXT_DESTROY_STARTING:
    inventory.contextDestroyed(as<Sanitizer_ResourceContextData>(data).context);
    onRelease(addressOf(as<Sanitizer_ResourceContextData>(data).context));
    break;
  case SANITIZER_CBID_RESOURCE_MODULE_LOADED:
    inventory.moduleLoaded(as<Sanitizer_ResourceModuleData>(data));
    break;
  case SANITIZER_CBID_RESOURCE_MODULE_UNLOAD_STARTING:
    inventory.moduleUnloaded(as<Sanitizer_ResourceModuleData>(data).module);
    onRelease(addressOf(as<Sanitizer_ResourceModuleData>(data).module));
    break;
  case SANITIZER_CBID_RESOURCE_DEVICE_MEMORY_ALLOC:
  case SANITIZER_CBID_RESOURCE_HOST_MEMORY_ALLOC:
  case SANITIZER_CBID_RESOURCE_MEMORY_ALLOC_ASYNC:
  case SANITIZER_CBID_RESOURCE_MEMPOOL_IMPORT_POINTER:
    onAllocation(id, as<Sanitizer_ResourceMemoryData>(data));
    break;
  case SANITIZER_CBID_RESOURCE_DEVICE_MEMORY_FREE:
  case SANITIZER_CBID_RESOURCE_HOST_MEMORY_FREE:
  case SANITIZER_CBID_RESOURCE_MEMORY_FREE_ASYNC:
    if (!(as<Sanitizer_ResourceMemoryData>(data).flags & SANITIZER_MEMORY_FLAG_PEER))
      onRelease(as<Sanitizer_ResourceMemoryData>(data).address);
    break;
  default:
    break;
  }
}

void onCopy(const Sanitizer_MemcpyData &copy) {
  // The distance between a volume's slices is not given, so all that follows counts as written.
  const std::uint64_t width = copy.height > 1 ? copy.width : copy.size;
  const Rows target{copy.dstAddress, width, copy.height, copy.dstPitch};
  lasting<Watcher>().written.filled(target.start, copy.depth > 1 ? 1ULL << 48 : target.reach());
  if (copy.depth <= 1)
    onTransfer(target, {copy.srcAddress, width, copy.height, copy.srcPitch});
  session().post(Tallied{copy.direction == SANITIZER_MEMCPY_DIRECTION_HOST_TO_DEVICE ? BytesToDevice
                         : copy.direction == SANITIZER_MEMCPY_DIRECTION_DEVICE_TO_HOST
                             ? BytesToHost
                             : BytesWithin,
                         copy.size});
}

void onFill(const Sanitizer_MemsetData &fill) {
  const Rows target{fill.address, fill.width * std::max(fill.elementSize, 1U), fill.height,
                    fill.pitch};
  lasting<Watcher>().written.filled(target.start, target.reach());
  onTransfer(target, {});
}

void onGraphNode(const Sanitizer_GraphNodeLaunchData &node) {
  // Only the struct's start is the same in all versions of the library.
  if (isGraphAccountedFor())
    return;
  lasting<Watcher>().written.forgetAll();
  if (node.nodeType == CU_GRAPH_NODE_TYPE_KERNEL)
    session().post(RanUntraced{Excuse::Reason::Graph});
  else if (node.nodeType == CU_GRAPH_NODE_TYPE_CONDITIONAL)
    session().post(
        KernelGap{"the launches under a CUDA graph's conditional nodes were not watched, and "
                  "cannot be counted exactly; a kernel is watched when it is launched directly"});
}

void onCallback(void * /*user*/, Sanitizer_CallbackDomain domain, Sanitizer_CallbackId id,
                const void *data) {
  if (isForked)
    return;
  // The program may be about to read it.
  const int savedErrno = errno;
  if (domain == SANITIZER_CB_DOMAIN_RESOURCE)
    onResource(id, data);
  else if (isAside())
    return;
  else if (domain == SANITIZER_CB_DOMAIN_RUNTIME_API || domain == SANITIZER_CB_DOMAIN_DRIVER_API)
    onApiCall(domain == SANITIZER_CB_DOMAIN_RUNTIME_API, id, as<Sanitizer_CallbackData>(data));
  else if (domain == SANITIZER_CB_DOMAIN_LAUNCH && id == SANITIZER_CBID_LAUNCH_BEGIN)
    onLaunchBegun(as<Sanitizer_LaunchData>(data));
  else if (domain == SANITIZER_CB_DOMAIN_MEMCPY && id == SANITIZER_CBID_MEMCPY_STARTING)
    onCopy(as<Sanitizer_MemcpyData>(data));
  else if (domain == SANITIZER_CB_DOMAIN_MEMSET && id == SANITIZER_CBID_MEMSET_STARTING)
    onFill(as<Sanitizer_MemsetData>(data));
  else if (domain == SANITIZER_CB_DOMAIN_GRAPHS && id == SANITIZER_CBID_GRAPHS_NODE_LAUNCH_BEGIN)
    onGraphNode(as<Sanitizer_GraphNodeLaunchData>(data));
  errno = savedErrno;
}

void onExit(int status, void * /*user*/) {
  if (isForked)
    return;
  // What runs from here on is not judged.
  lasting<HostGuard>().enterCall();
  lasting<Watcher>().catchUp(true);
  session().post(Exited{static_cast<std::uint8_t>(status), heldByGlobals()});
}

/// Returns why that failed, or nothing.
std::string subscribe(const char *sanitizer) {
  if (const std::string problem = vendor.load(sanitizer); !problem.empty())
    return problem + "; cuvet needs a driver and a Sanitizer library of CUDA 12.3 or later";
  Sanitizer_SubscriberHandle subscriber = nullptr;
  SanitizerResult result = vendor.sanitizerSubscribe(&subscriber, onCallback, nullptr);
  for (const auto domain :
       {SANITIZER_CB_DOMAIN_RESOURCE, SANITIZER_CB_DOMAIN_RUNTIME_API,
        SANITIZER_CB_DOMAIN_DRIVER_API, SANITIZER_CB_DOMAIN_LAUNCH, SANITIZER_CB_DOMAIN_MEMCPY,
        SANITIZER_CB_DOMAIN_MEMSET, SANITIZER_CB_DOMAIN_GRAPHS})
    if (result == SANITIZER_SUCCESS)
      result = vendor.sanitizerEnableDomain(1, subscriber, domain);
  if (result == SANITIZER_SUCCESS)
    return "";
  return join("the Sanitizer library '", sanitizer, "' would not start (", vendor.spell(result),
              "); use the one that belongs to this driver's CUDA version, and no debugger or "
              "profiler beside cuvet");
}

} // namespace

/// The driver calls this when it starts, in a library that CUDA_INJECTION64_PATH names.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int InitializeInjection() {
  const char *folder = std::getenv(environment::folder);
  const char *sanitizer = std::getenv(environment::sanitizer);
  if (!folder || !sanitizer || !session().open(folder, std::getenv(environment::record) != nullptr))
    return 1;
  session().post(Started{static_cast<std::uint32_t>(getpid()), subscribe(sanitizer)});
  pthread_atfork(nullptr, nullptr, [] { isForked = true; });
  on_exit(onExit, nullptr);
  HostGuard::install();
  return 1;
}

} // namespace cuvet::runtime
