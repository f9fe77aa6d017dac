#include "runtime/cpu/api/Launches.h"

#include "runtime/cpu/api/Repeats.h"
#include "runtime/cpu/checks/Transfers.h"
#include "runtime/journal/KernelName.h"

#include <span>

#include <sched.h>

namespace cuvet::runtime::cpu {
namespace {

/// Below both, starting the other workers costs more than they save.
constexpr std::uint64_t threadsWorthSharing = 16384;
constexpr auto timeWorthSharing = std::chrono::milliseconds(2);

Triple tripleOf(dim3 shape) { return {shape.x, shape.y, shape.z}; }

unsigned processors() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

KernelFacts &introduce(const KernelCall &call) {
  static std::uint32_t kernels = 0;
  KernelFacts &facts = factsOf(call.function);
  if (facts.id == 0) {
    facts.id = ++kernels;
    facts.name = nameInSignature(call.code.signature);
    post(KernelSeen{facts.id, facts.name});
    const char *suspects = std::getenv(environment::suspects);
    facts.needsOneWorker = facts.isSuspect = suspects && matchesKernel(suspects, facts.name);
  }
  return facts;
}

Launched eventOf(const KernelCall &call, bool hasLastError, Launched::Fate fate) {
  return {call.caller,
          introduce(call).id,
          tripleOf(call.grid),
          tripleOf(call.block),
          call.sharedBytes,
          hasLastError,
          false,
          fate};
}

/// The counters of `Running`, which the tool finds after a time-out.
std::uint64_t *progressOf(const KernelCall &call, KernelFacts &facts) {
  static std::array<std::uint64_t, Running::Counts> unobserved;
  if (!isObserved())
    return unobserved.data();
  Counter &counter = facts.progress[call.caller.site];
  if (counter == 0) {
    counter = session().reserve(Running::Counts);
    post(Running{call.caller.site, facts.name, counter});
  }
  return &session().counter(counter);
}

/// Gives the launches that it makes.
std::vector<KernelCall> runGrid(const KernelCall &call, bool hasLastError) {
  KernelFacts &facts = introduce(call);
  post(eventOf(call, hasLastError, Launched::Fate::Patched));
  if (skipRepeat(call))
    return {};
  markHazards();
  std::uint64_t *progress = progressOf(call, facts);

  const auto start = std::chrono::steady_clock::now();
  std::optional<Grid> grid(std::in_place, call, facts.isSuspect, progress);
  const bool isWorthSharing =
      !facts.needsOneWorker && call.blocks() > 1 &&
      (call.blocks() * call.threads() >= threadsWorthSharing || facts.wasSlow);
  if (isWorthSharing && !grid->runInParallel(processors())) {
    facts.needsOneWorker = true;
    grid.emplace(call, facts.isSuspect, progress);
  }
  if (!isWorthSharing || facts.needsOneWorker)
    grid->runAlone();
  else
    rememberLaunch(*grid);
  facts.wasSlow = std::chrono::steady_clock::now() - start > timeWorthSharing;
  progress[Running::BlocksUntilItEnds] = 0;
  grid->report(true);
  device().output += grid->output;
  device().printedBy = grid->output.empty() ? device().printedBy : call.caller.site;
  device().fault = static_cast<cudaError_t>(grid->status);
  if (grid->status != 0)
    Worker::numbered(0)->shared.wipe();
  return std::move(grid->children);
}

/// A kernel's own launches run after it, each with all that it launches in turn.
void runWithChildren(const KernelCall &call, bool hasLastError) {
  for (const KernelCall &child : runGrid(call, hasLastError))
    if (device().fault == cudaSuccess)
      runWithChildren(child, false);
}

cudaError_t launch(Call &api, KernelCall call, cudaStream_t stream, bool hasLastError) {
  call.stack = api.stack;
  call.caller = api.stack->caller;
  Launched rejected = eventOf(call, hasLastError, Launched::Fate::Rejected);
  rejected.limits = limitsOf(call);
  cudaError_t status = device().isFaultKnown ? device().fault : checkShape(call);
  const bool isCaptured = isCapturing(stream);
  status = status ? status : enqueue(stream, taskOf(std::move(call), hasLastError && !isCaptured));
  rejected.status = status;
  if (status != cudaSuccess) {
    post(rejected);
    lastError = status;
  }
  return status;
}

[[gnu::always_inline]] inline cudaError_t launchByAddress(const void *kernel, dim3 grid, dim3 block,
                                                          void **arguments, size_t sharedBytes,
                                                          cudaStream_t stream, bool isCooperative,
                                                          const char *name = __builtin_FUNCTION()) {
  Call api(name, addressOf(__builtin_return_address(0)));
  if (kernel && !factsOf(addressOf(kernel)).call)
    api.lacks("the parameters of this kernel; cast its name to 'void *' in a .cu file");
  std::optional<KernelCall> call = arguments || factsOf(addressOf(kernel)).parameters == 0
                                       ? callByAddress(kernel, arguments)
                                       : std::nullopt;
  if (!call)
    return api.finish(kernel && !arguments ? cudaErrorInvalidValue
                                           : cudaErrorInvalidDeviceFunction);
  call->grid = grid;
  call->block = block;
  call->sharedBytes = sharedBytes;
  call->isCooperative = isCooperative;
  return launch(api, std::move(*call), stream, false);
}

} // namespace

cudaError_t checkShape(const KernelCall &call) {
  const LaunchLimits limits = limitsOf(call);
  for (const std::size_t axis : {0, 1, 2})
    for (const auto &[size, most] : {std::pair(tripleOf(call.grid)[axis], limits.grid[axis]),
                                     std::pair(tripleOf(call.block)[axis], limits.block[axis])})
      if (size == 0 || size > most)
        return cudaErrorInvalidValue;
  if (std::cmp_greater(call.threads(), std::min(limits.threads, limits.kernelThreads)) ||
      std::cmp_greater(call.sharedBytes, limits.dynamicShared))
    return cudaErrorInvalidValue;
  return call.isCooperative && call.blocks() > call.mostResident()
             ? cudaErrorCooperativeLaunchTooLarge
             : cudaSuccess;
}

Task taskOf(KernelCall call, bool hasLastError) {
  return {"'" + introduce(call).name + "'", call.caller.site,
          [call = std::move(call), hasLastError] { runWithChildren(call, hasLastError); }};
}

} // namespace cuvet::runtime::cpu

using namespace cuvet::runtime;
using namespace cuvet::runtime::cpu;

void __cuvet::launchPrepared(dim3 grid, dim3 block, size_t sharedBytes, cudaStream_t stream) {
  // In `a ? one<<<...>>>() : other<<<...>>>()`, the last launch follows either call.
  if (!hasPreparedCall())
    return;
  KernelCall call = takePreparedCall();
  call.grid = grid;
  call.block = block;
  call.sharedBytes = sharedBytes;
  if (!running) {
    Call api("<<<...>>>", 0);
    launch(api, std::move(call), stream, true);
    return;
  }
  call.isChild = true;
  call.stack = running->grid->call.stack;
  call.caller = {siteOfCall(addressOf(__builtin_return_address(0)))};
  if (checkShape(call) != cudaSuccess)
    refuse(call.caller.site,
           "the status of a kernel's own launch that is rejected, as this one is");
  running->grid->children.push_back(std::move(call));
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t sharedBytes, cudaStream_t stream) {
  return launchByAddress(kernel, grid, block, arguments, sharedBytes, stream, false);
}

cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t sharedBytes, cudaStream_t stream) {
  return launchByAddress(kernel, grid, block, arguments, sharedBytes, stream, true);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *launch, const void *kernel,
                                void **arguments) {
  bool isCooperative = false;
  for (const cudaLaunchAttribute &attribute : std::span(launch->attrs, launch->numAttrs)) {
    isCooperative |=
        attribute.id == cudaLaunchAttributeCooperative && attribute.val.cooperative != 0;
    if (attribute.id == cudaLaunchAttributeClusterDimension)
      return perform([](Call &call) -> cudaError_t { call.lacks("clusters"); });
  }
  return launchByAddress(kernel, launch->gridDim, launch->blockDim, arguments,
                         launch->dynamicSmemBytes, launch->stream, isCooperative);
}
