#include "runtime/shim/clones/Clone.h"

#include "runtime/host/Session.h"
#include "runtime/shim/GpuMemory.h"
#include "runtime/shim/Settings.h"

#include <algorithm>

namespace cuvet::runtime {
namespace {

using clone::Root;

/// Unused, after the launch's own shared memory, so that a small overrun leaves the checks' alone.
constexpr std::uint32_t marginBytes = 256;
/// For a launch that gives an 'extern __shared__' array no memory at all.
constexpr std::uint32_t wideMarginBytes = 16U << 10;

} // namespace

std::shared_ptr<Clone> Clone::load(const std::shared_ptr<Context> &context, const KernelInfo &info,
                                   const std::string &kernel) {
  const Cubin &cubin = info.module->cubin;
  auto clone = std::make_shared<Clone>();
  std::tie(clone->context, clone->original, clone->kernel) = std::tie(context, info, kernel);
  clone->parameters = cubin.parametersOf(kernel);
  if (cubin.parametersOf(clone::boundsPrefix + kernel).size() != clone->parameters.size() + 1)
    return nullptr;
  return aside(context->handle, [&] { return clone->describe(); }).get() == CUDA_SUCCESS ? clone
                                                                                         : nullptr;
}

CUresult Clone::describe() {
  CUmodule module = original.module->handle;
  CUdeviceptr start = 0;
  std::size_t size = 0;

  const std::string_view text =
      original.module->cubin.initialValueOf(clone::manifestPrefix + kernel);
  if (text.empty())
    return CUDA_ERROR_NOT_FOUND;
  manifest = fieldsFromText<clone::Manifest>(std::string(text));
  isFromLibrary = isFromTemplateLibrary(kernelNameOf(kernel));
  seeksRaces = lasting<Settings>().seeksRaces && !manifest.hasUnknownSync && !isFromLibrary;
  for (const Root &root : manifest.roots)
    if (root.kind == Root::Kind::Global &&
        vendor.cuModuleGetGlobal_v2(&start, &size, module, root.name.c_str()) == CUDA_SUCCESS)
      addresses[root.name] = start;
  if (const CUresult result = vendor.cuModuleGetFunction(
          &function, module,
          ((seeksRaces ? clone::racesPrefix : clone::boundsPrefix) + kernel).c_str()))
    return result;
  // The program may have set these, and a GPU without clusters refuses them.
  for (const auto attribute :
       {CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED,
        CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH, CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT,
        CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH})
    if (int value = 0;
        vendor.cuFuncGetAttribute(&value, attribute, original.function) == CUDA_SUCCESS &&
        value != 0)
      vendor.cuFuncSetAttribute(function, attribute, value);
  int bytes = 0;
  vendor.cuFuncGetAttribute(&mostThreads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function);
  vendor.cuFuncGetAttribute(&bytes, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, function);
  staticBytes = roundUp(bytes, 16);
  mostSharedBytes = static_cast<int>(context->limits.sharedOnRequest) - bytes;
  return vendor.cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                   mostSharedBytes);
}

void Clone::postGap(const std::string &text) const {
  const std::string name = kernelNameOf(kernel);
  session().post(KernelGap{"'" + name + "' " + text, name});
}

bool Clone::uses(Root::Kind kind) const {
  return std::ranges::count(manifest.roots, kind, &Root::kind) > 0;
}

std::int64_t Clone::residents(CUfunction which, int threads, std::uint32_t sharedBytes) {
  const auto [entry, isNew] = occupancies.try_emplace({which, threads, sharedBytes});
  if (isNew)
    aside(context->handle, [&] {
      return vendor.cuOccupancyMaxActiveBlocksPerMultiprocessor(&entry->second, which, threads,
                                                                sharedBytes);
    }).wait();
  return entry->second * context->multiprocessors;
}

std::optional<Fit> Clone::fit(const Launched &launch, bool mayBeCooperative) {
  const auto threads = static_cast<int>(launch.block[0] * launch.block[1] * launch.block[2]);
  const auto own = static_cast<std::uint32_t>(launch.sharedBytes);
  // The program may have raised the limit since.
  if (own > original.limits.dynamicShared)
    original = lasting<Inventory>().inspect(*context, original.function);
  if (own > original.limits.dynamicShared || threads > original.limits.kernelThreads)
    return std::nullopt;
  const auto refuse = [&](const char *reason) {
    postGap(join("ran without its compiled-in checks, so less of it was seen: ", reason));
    return std::nullopt;
  };
  if (manifest.countsOnLockstep)
    return refuse("it uses __activemask or volatile memory as if a warp ran in step, and with them "
                  "it would not");
  if (threads > mostThreads)
    return refuse("they need too many registers for its block");

  const bool usesShared = uses(Root::Kind::Shared) || uses(Root::Kind::DynamicShared);
  const std::uint32_t margin =
      own == 0 && uses(Root::Kind::DynamicShared) ? wideMarginBytes : marginBytes;
  const std::uint32_t marks = roundUp(own, 16) + margin;
  const std::uint32_t words =
      usesShared && seeksRaces ? roundUp(staticBytes + own, 16) / clone::wordBytes : 0;
  const std::uint32_t withMarks = marks + clone::offsetBytes;
  const auto layout = [&](std::uint32_t marksAt, std::uint32_t cellsAt) {
    return clone::SharedLayout{own, staticBytes, words,
                               static_cast<std::uint16_t>(marksAt / clone::offsetBytes),
                               static_cast<std::uint16_t>(cellsAt / clone::offsetBytes)};
  };
  // Blocks that wait for each other must all run at once, if they did before.
  const std::int64_t blocks = launch.grid[0] * launch.grid[1] * launch.grid[2];
  const bool needsAll = (manifest.polls || mayBeCooperative) && blocks > context->multiprocessors &&
                        blocks <= residents(original.function, threads, own);
  for (const Fit &fit :
       {Fit{layout(marks, words ? withMarks : 0), withMarks + words * clone::cellBytesPerWord},
        Fit{layout(marks, 0), withMarks}, Fit{layout(0, 0), own}})
    if (std::cmp_less_equal(fit.sharedBytes, mostSharedBytes) &&
        (!needsAll || blocks <= residents(function, threads, fit.sharedBytes)))
      return usesShared || manifest.hasBarriers ? fit : Fit{layout(0, 0), own};
  return refuse("they would keep some of its blocks from running beside the others");
}

SiteId Clone::siteOf(const std::vector<clone::Line> &lines) const {
  std::vector<Frame> frames;
  for (const clone::Line &line : lines)
    if (const auto file = manifest.files.find(line.file);
        file != manifest.files.end() && line.number > 0)
      frames.push_back({file->second, line.number, inSource});
  return frames.empty() ? original.module->siteOf(kernel, 0) : session().siteOf(frames);
}

SiteId Clone::siteOf(std::size_t site) {
  const auto [entry, isNew] = sites.try_emplace(site);
  if (isNew)
    entry->second = siteOf(manifest.sites[site].lines);
  return entry->second;
}

} // namespace cuvet::runtime
