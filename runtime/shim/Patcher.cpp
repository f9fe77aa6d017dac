#include "runtime/shim/Patcher.h"

#include "runtime/host/Session.h"
#include "runtime/journal/KernelName.h"

#include <algorithm>
#include <filesystem>

namespace cuvet::runtime {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Reason = Excuse::Reason;

constexpr auto longestWait = 10s;
/// Reports are also collected while waiting, in case a time-out ends the program.
constexpr auto reportInterval = 500ms;

struct Point {
  Sanitizer_InstructionId instruction;
  const char *patch;
};

/// Shuffles are left alone: patching one whose lanes have diverged makes it an illegal instruction.
constexpr std::array neededPoints{Point{SANITIZER_INSTRUCTION_GLOBAL_MEMORY_ACCESS, "onGlobal"},
                                  Point{SANITIZER_INSTRUCTION_SHARED_MEMORY_ACCESS, "onShared"},
                                  Point{SANITIZER_INSTRUCTION_BARRIER, "onBarrier"},
                                  Point{SANITIZER_INSTRUCTION_SYNCWARP, "onWarpSync"}};

/// An older library does not know them all.
constexpr std::array unfollowed{SANITIZER_INSTRUCTION_CUDA_BARRIER,
                                SANITIZER_INSTRUCTION_MEMCPY_ASYNC,
                                SANITIZER_INSTRUCTION_MATRIX_MEMORY_ACCESS,
                                SANITIZER_INSTRUCTION_CLUSTER_BARRIER_ARRIVE,
                                SANITIZER_INSTRUCTION_ASYNC_STORE,
                                SANITIZER_INSTRUCTION_BULK_COPY_GLOBAL_TO_SHARED,
                                SANITIZER_INSTRUCTION_BULK_COPY_SHARED_TO_GLOBAL,
                                SANITIZER_INSTRUCTION_BULK_REDUCTION_SHARED_TO_GLOBAL,
                                SANITIZER_INSTRUCTION_MEMSET_SHARED};

/// Charges the time for which it lives to the allowance.
class Overhead {
public:
  explicit Overhead(Selection &selection) : selection(selection) {}
  ~Overhead() { selection.chargeOverhead(Clock::now() - start); }

private:
  Selection &selection;
  Clock::time_point start = Clock::now();
};

std::string variable(const char *name, const char *fallback) {
  const char *value = std::getenv(name);
  return value ? value : fallback;
}

std::uint64_t numberIn(const char *name) {
  return std::strtoull(variable(name, "0").c_str(), nullptr, 10);
}

std::string patchesFile() {
  const auto shim = objectAt(addressOf(&neededPoints));
  return std::filesystem::path(shim ? shim->path : "").replace_filename("patches.fatbin");
}

bool fitsLimits(const Launched &launch, const LaunchLimits &limits) {
  for (const int axis : {0, 1, 2})
    if (launch.grid[axis] < 1 || launch.grid[axis] > limits.grid[axis] || launch.block[axis] < 1 ||
        launch.block[axis] > limits.block[axis])
      return false;
  return launch.block[0] * launch.block[1] * launch.block[2] <= limits.threads &&
         launch.sharedBytes <= static_cast<std::uint64_t>(limits.sharedOnRequest);
}

void setCarveout(const Context &context, const KernelInfo &kernel, int percent) {
  aside(context.handle, [&] {
    return vendor.cuFuncSetAttribute(kernel.function,
                                     CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT, percent);
  }).wait();
}

/// Each patch saves registers, and is faster if those of all running threads fit the cache. Asking
/// for the least shared memory lets fewer blocks run at once, which a grid cannot mind if it is too
/// large to run all at once anyway.
bool gainsByFewerBlocks(const Launched &launch, const KernelInfo &kernel, const Context &context) {
  return kernel.limits.staticShared + launch.sharedBytes > 0 &&
         launch.grid[0] * launch.grid[1] * launch.grid[2] >
             context.residentThreads / (launch.block[0] * launch.block[1] * launch.block[2]);
}

/// A kernel that stores to shared memory and has none dies there, before the code that `cuvet
/// confirm` wants to see. It is lent some, and its accesses are still judged against none.
void lendSharedMemory(const Watch &watch, const Request &request) {
  const LaunchLimits &limits = watch.info.limits;
  const Code code(watch.info.module->cubin.functions()[watch.kernel], limits.architecture);
  if (!request.sharedBytesPlace || request.sharedBytes + limits.staticShared > 0 ||
      !code.storesToShared())
    return;
  *request.sharedBytesPlace = limits.dynamicShared;
  const std::string name = kernelNameOf(watch.kernel);
  session().post(KernelGap{
      "the failure of '" + name +
          "' for want of shared memory; it was lent some, so that its later code could be watched",
      name});
}

} // namespace

Patcher::Patcher()
    : selection(variable(environment::kernels, "auto"), variable(environment::suspects, ""),
                std::chrono::milliseconds(numberIn(environment::allowance))),
      shadowLimit(numberIn(environment::shadowBytes)) {}

bool Patcher::isBusy() const {
  return idle.valid() && idle.wait_for(0s) != std::future_status::ready;
}

bool Patcher::settle(CUcontext context) {
  if (isBusy())
    return false;
  idle = aside(context, vendor.cuCtxSynchronize);
  return idle.wait_for(longestWait) == std::future_status::ready && idle.get() == CUDA_SUCCESS;
}

std::optional<Excuse> Patcher::prepare(const Launched &launch, const char *mangled,
                                       const Request &request, CUcontext handle,
                                       std::shared_ptr<const Stack> stack) {
  // While a stream is captured, waiting for the GPU would spoil the capture.
  if (captures > 0)
    return Excuse{Reason::Capture};
  if (auto excuse = selection.excuse(launch, mangled))
    return excuse;
  const std::shared_ptr<Context> context = lasting<Inventory>().context(handle);
  // A launch that is about to be rejected is not worth the wait.
  if (!context || !fitsLimits(launch, context->limits))
    return Excuse{Reason::NoCode};

  const Clock::time_point start = Clock::now();
  const bool isIdle = !flight && settle(handle);
  // While nothing is patched, a wait that ends is for the program's own work, at its own speed.
  if (!isIdle || !patched.empty())
    selection.chargeOverhead(Clock::now() - start);
  if (!isIdle)
    return Excuse{Reason::Busy};
  const Overhead overhead(selection);
  return install(launch, mangled, request, context, std::move(stack));
}

std::optional<Excuse> Patcher::install(const Launched &launch, const char *mangled,
                                       const Request &request,
                                       const std::shared_ptr<Context> &context,
                                       std::shared_ptr<const Stack> stack) {
  KernelInfo info = lasting<Inventory>().inspect(*context, request.function);
  if (!info.module)
    return Excuse{Reason::NoCode};
  if (info.module->cubin.launchesKernels())
    return Excuse{Reason::LaunchesKernels};
  auto known = std::ranges::find(shadows, context, &Shadow::context);
  if (known == shadows.end()) {
    known = shadows.insert(known, std::make_unique<Shadow>(context, shadowLimit));
    if (const SanitizerResult result =
            vendor.sanitizerAddPatchesFromFile(patchesFile().c_str(), context->handle))
      refusals[known->get()] = vendor.spell(result);
  }
  Shadow &shadow = **known;
  if (refusals.contains(&shadow))
    return Excuse{Reason::Refused, refusals[&shadow]};

  Watch watch(mangled, std::move(info), request, std::move(stack));
  const auto coverage = shadow.plan(launch, watch.info.limits.staticShared, watch.arguments);

  const device::Plan *plan = coverage ? shadow.install(written) : nullptr;
  if (!coverage || !plan)
    return Excuse{Reason::NoMemory};
  // Inside a launch in any stream but the default one, patching hangs.
  if (const SanitizerResult result = patch(watch.info.module))
    return Excuse{Reason::Refused, vendor.spell(result)};
  if (selection.isSuspect(kernelNameOf(mangled)))
    lendSharedMemory(watch, request);
  watch.coverage = *coverage;
  flight =
      std::make_unique<Flight>(std::move(watch), &shadow, plan, launch.kernel, written.version());
  flight->hasFewerBlocks = gainsByFewerBlocks(launch, flight->watch.info, *context);
  if (flight->hasFewerBlocks)
    setCarveout(*context, flight->watch.info, 0);
  flight->prepared = Clock::now();
  return std::nullopt;
}

std::optional<Excuse> Patcher::enter(const Launched &launch, const char *mangled,
                                     const Request &request, CUcontext context,
                                     std::shared_ptr<const Stack> stack) {
  turn.lock();
  if (flight && !isBusy())
    collect();
  std::optional<Excuse> excuse = prepare(launch, mangled, request, context, std::move(stack));
  if (!flight)
    restore();
  return excuse;
}

SanitizerResult Patcher::patch(const std::shared_ptr<Module> &module) {
  if (std::ranges::count(patched, module) > 0)
    return SANITIZER_SUCCESS;
  for (const auto &[instruction, name] : neededPoints)
    if (const SanitizerResult result =
            vendor.sanitizerPatchInstructions(instruction, module->handle, name))
      return result;
  for (const Sanitizer_InstructionId instruction : unfollowed)
    vendor.sanitizerPatchInstructions(instruction, module->handle, "onUnknownSync");
  const SanitizerResult result = vendor.sanitizerPatchModule(module->handle);
  if (result == SANITIZER_SUCCESS)
    patched.push_back(module);
  return result;
}

void Patcher::begin(Launched &launch, const Sanitizer_LaunchData &data) {
  launch.fate = Launched::Fate::Ran;
  if (!flight || flight->isLaunched) {
    written.forgetAll();
    return;
  }
  Watch &watch = flight->watch;
  if (const SanitizerResult result = vendor.sanitizerSetLaunchCallbackData(
          data.hLaunch, data.function, data.hStream, flight->plan)) {
    launch.excuse = {Reason::Refused, vendor.spell(result)};
    written.forgetAll();
    return;
  }
  watch.findCode();
  watch.isClustered = data.clusterDim_x * data.clusterDim_y * data.clusterDim_z > 1;
  flight->isLaunched = true;
  launch.fate = Launched::Fate::Patched;
}

void Patcher::leave() {
  const std::scoped_lock lock(std::adopt_lock, turn);
  if (!flight || isOverdue)
    return;
  if (flight->hasFewerBlocks)
    setCarveout(*flight->shadow->context, flight->watch.info, flight->watch.info.carveout);
  const Clock::time_point start = Clock::now();
  selection.chargeOverhead(start - flight->prepared);
  if (!flight->isLaunched) {
    flight.reset();
    return;
  }
  const std::uint32_t kernel = flight->kernel;
  idle = aside(flight->shadow->context->handle, vendor.cuCtxSynchronize);
  while (flight && Clock::now() - start < longestWait) {
    idle.wait_for(reportInterval);
    collect();
  }
  selection.chargeRun(kernel, Clock::now() - start);
  isOverdue = flight != nullptr;
}

void Patcher::collect() {
  const bool hasEnded = !isBusy();
  const Context &context = *flight->shadow->context;
  // The results have gone with their context.
  if (!context.isDestroyed) {
    const device::Results &results = flight->shadow->results();
    KernelWatched watched = flight->watch.read(results, context, hasEnded);
    watched.status = hasEnded ? idle.get() : CUDA_SUCCESS;
    if (written.version() != flight->writtenVersion)
      std::erase_if(watched.incidents, [](const Incident &incident) {
        return incident.kind == Incident::Kind::Unwritten && !incident.isShared;
      });
    if (watched.hasUnknownSync)
      written.forgetAll();
    if (hasEnded || watched.incidents.size() != flight->incidentsPosted) {
      flight->incidentsPosted = watched.incidents.size();
      session().post(watched);
    }
    flight->watch.postGaps(results);
    session().post(Tallied{ShadowBytes, flight->watch.coverage.bytes});
  }
  if (hasEnded || context.isDestroyed) {
    flight.reset();
    isOverdue = false;
  }
}

void Patcher::catchUp(bool isLastChance) {
  if (!isOverdue)
    return;
  const std::unique_lock lock(turn, std::try_to_lock);
  if (!lock || !flight)
    return;
  // The program's own wait may have ended a moment before this one.
  if (isLastChance)
    idle.wait_for(reportInterval);
  if (isLastChance || !isBusy())
    collect();
}

bool Patcher::settleAll() {
  return !flight && captures == 0 && std::ranges::all_of(shadows, [&](const auto &shadow) {
    return shadow->context->isDestroyed || settle(shadow->context->handle);
  });
}

void Patcher::restore() {
  if (patched.empty())
    return;
  const Overhead overhead(selection);
  if (!settleAll())
    return;
  for (const std::shared_ptr<Module> &module : std::exchange(patched, {}))
    if (!module->isUnloaded)
      vendor.sanitizerUnpatchModule(module->handle);
  for (const std::unique_ptr<Shadow> &shadow : shadows)
    shadow->shrink();
}

void Patcher::standDown() {
  const std::scoped_lock lock(turn);
  restore();
}

void Patcher::makeRoom() {
  const std::scoped_lock lock(turn);
  if (std::ranges::any_of(shadows, &Shadow::isLarge) && settleAll())
    for (const std::unique_ptr<Shadow> &shadow : shadows)
      shadow->shrink();
}

} // namespace cuvet::runtime
