#include "runtime/shim/Selection.h"

#include "runtime/journal/KernelName.h"

namespace cuvet::runtime {
namespace {

using namespace std::chrono_literals;

constexpr unsigned launchesPerShape = 3;
constexpr std::size_t shapesPerKernel = 32;
constexpr auto timeForRepeats = 250ms;
constexpr auto timeForShapes = 1s;

} // namespace

bool Selection::isSuspect(const std::string &name) const { return matchesKernel(suspects, name); }

Selection::Share Selection::shareOf(const std::string &name, Owner owner) const {
  const bool isMode = kernels == "first" || kernels == "all" || kernels == "none";
  if (isSuspect(name) || (!isMode && matchesKernel(kernels, name)))
    return Share::All;
  if (owner == Owner::Vendor)
    return Share::None;
  return kernels == "all" ? Share::All : kernels == "first" ? Share::First : Share::None;
}

bool Selection::wants(const Launched &launch, const char *mangled) {
  const auto [entry, isNew] = histories.try_emplace(launch.kernel);
  History &history = entry->second;
  if (isNew)
    history.share = shareOf(kernelNameOf(mangled), launch.caller.owner);
  if (history.share != Share::First)
    return history.share == Share::All;
  const std::tuple shape(launch.caller.site, launch.grid, launch.block, launch.sharedBytes);
  const auto seen = history.shapes.find(shape);
  const bool isWanted =
      seen == history.shapes.end()
          ? history.shapes.size() < shapesPerKernel && history.time < timeForShapes
          : seen->second < launchesPerShape && history.time < timeForRepeats;
  if (isWanted)
    ++history.shapes[shape];
  return isWanted;
}

void Selection::charge(std::uint32_t kernel, std::chrono::duration<double> time) {
  histories[kernel].time += time;
}

} // namespace cuvet::runtime
