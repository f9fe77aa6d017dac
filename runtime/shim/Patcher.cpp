#include "runtime/shim/Patcher.h"

#include "runtime/host/Session.h"
#include "runtime/shim/Settings.h"

#include <algorithm>
#include <filesystem>

namespace cuvet::runtime {
namespace {

using Reason = Excuse::Reason;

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

std::string patchesFile() {
  const auto shim = objectAt(addressOf(&neededPoints));
  return std::filesystem::path(shim ? shim->path : "").replace_filename("patches.fatbin");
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
  if (!request.places.sharedBytes || request.mayBeCooperative ||
      request.sharedBytes + limits.staticShared > 0 || !code.storesToShared())
    return;
  *request.places.sharedBytes = limits.dynamicShared;
  const std::string name = kernelNameOf(watch.kernel);
  session().post(KernelGap{
      "the failure of '" + name +
          "' for want of shared memory; it was lent some, so that its later code could be watched",
      name});
}

/// Machine code needs a driver of its compiler's major version.
std::optional<Excuse> loadPatches(const Context &context) {
  if (context.driverVersion / 1000 < CUDA_VERSION / 1000)
    return Excuse{Reason::OldDriver, join("CUDA ", CUDA_VERSION / 1000)};
  if (const SanitizerResult result =
          vendor.sanitizerAddPatchesFromFile(patchesFile().c_str(), context.handle))
    return Excuse{Reason::Refused, vendor.spell(result)};
  return std::nullopt;
}

class PatchedFlight final : public Flight {
public:
  PatchedFlight(Watch watch, Shadow &shadow, const device::Plan *plan, Written &written,
                bool hasFewerBlocks)
      : Flight(shadow.context), watch(std::move(watch)), shadow(shadow), plan(plan),
        written(written), writtenVersion(written.version()), hasFewerBlocks(hasFewerBlocks) {
    if (hasFewerBlocks)
      setCarveout(*context, this->watch.info, 0);
  }

  std::optional<Excuse> begin(const Sanitizer_LaunchData &data) override {
    if (const SanitizerResult result =
            vendor.sanitizerSetLaunchCallbackData(data.hLaunch, data.function, data.hStream, plan))
      return Excuse{Reason::Refused, vendor.spell(result)};
    watch.findCode();
    watch.isClustered = data.clusterDim_x * data.clusterDim_y * data.clusterDim_z > 1;
    return std::nullopt;
  }

  void leave() override {
    if (hasFewerBlocks)
      setCarveout(*context, watch.info, watch.info.carveout);
  }

  void collect(std::optional<Status> status) override {
    const device::Results &results = shadow.results();
    KernelWatched watched = watch.read(results, *context, status.has_value());
    watched.status = status.value_or(0);
    written.review(watched, writtenVersion);
    if (status || watched.incidents.size() != incidentsPosted) {
      incidentsPosted = watched.incidents.size();
      session().post(watched);
    }
    if (!status)
      session().post(StillRunning{});

    if (status == 0 && shadow.hasFootprint() && !watch.maySignal())
      footprint = shadow.footprint();
    watch.postGaps(results);
    session().post(Tallied{ShadowBytes, watch.coverage.bytes});
  }

private:
  Watch watch;
  Shadow &shadow;
  const device::Plan *plan;
  Written &written;
  std::uint64_t writtenVersion;
  bool hasFewerBlocks;
  std::size_t incidentsPosted = 0;
};

} // namespace

std::optional<Excuse> Patcher::install(const Order &order, std::shared_ptr<Flight> &flight) {
  const std::shared_ptr<Context> &context = order.context;
  KernelInfo info = lasting<Inventory>().inspect(*context, order.request.function);
  if (!info.module)
    return Excuse{Reason::NoCode};
  if (info.module->cubin.launchesKernels())
    return Excuse{Reason::LaunchesKernels};
  auto known = std::ranges::find(shadows, context, &Shadow::context);
  if (known == shadows.end()) {
    known =
        shadows.insert(known, std::make_unique<Shadow>(context, lasting<Settings>().shadowLimit));
    if (const std::optional<Excuse> refusal = loadPatches(*context))
      refusals[known->get()] = *refusal;
  }
  Shadow &shadow = **known;
  if (refusals.contains(&shadow))
    return refusals[&shadow];

  Watch watch(order.mangled, std::move(info), order.request, order.stack);
  const auto coverage = shadow.plan(order.launch, watch.info.limits.staticShared,
                                    watch.arguments.words(), order.need);
  const device::Plan *plan = coverage ? shadow.install(written) : nullptr;
  if (!coverage || !plan)
    return Excuse{Reason::NoMemory};
  // Inside a launch in any stream but the default one, patching hangs.
  if (const SanitizerResult result = patch(watch.info.module))
    return Excuse{Reason::Refused, vendor.spell(result)};
  if (order.isSuspect)
    lendSharedMemory(watch, order.request);
  watch.coverage = *coverage;
  const bool hasFewerBlocks = gainsByFewerBlocks(order.launch, watch.info, *context);
  flight = std::make_shared<PatchedFlight>(std::move(watch), shadow, plan, written, hasFewerBlocks);
  return std::nullopt;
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

void Patcher::restore() {
  for (const std::shared_ptr<Module> &module : std::exchange(patched, {}))
    if (!module->isUnloaded)
      vendor.sanitizerUnpatchModule(module->handle);
  shrink();
}

bool Patcher::holdsMuch() const { return std::ranges::any_of(shadows, &Shadow::isLarge); }

void Patcher::shrink() {
  for (const std::unique_ptr<Shadow> &shadow : shadows)
    shadow->shrink();
}

} // namespace cuvet::runtime
