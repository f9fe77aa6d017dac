#include "runtime/track/Selection.h"

#include "runtime/journal/KernelName.h"

namespace cuvet::runtime {
namespace {

using namespace std::chrono_literals;
using Reason = Excuse::Reason;

constexpr unsigned launchesPerShape = 3;
constexpr std::size_t shapesPerKernel = 32;
constexpr auto timeForRepeats = 250ms;
constexpr auto timeForShapes = 1s;

std::string spell(Selection::Seconds time) {
  std::ostringstream text;
  text << time.count() << " s";
  return text.str();
}

} // namespace

Selection::Selection(std::string kernels, std::string suspects, Seconds allowance)
    : kernels(std::move(kernels)), suspects(std::move(suspects)), allowance(allowance),
      rationed(this->kernels == "first" ? Excuse{Reason::NotFirst}
                                        : Excuse{Reason::AllowanceSpent, spell(allowance)}) {}

Selection::History &Selection::historyOf(const Launched &launch, const char *mangled) {
  const auto [entry, isNew] = histories.try_emplace(launch.kernel);
  History &history = entry->second;
  if (isNew) {
    const std::string name = kernelNameOf(mangled);
    history.isSuspect = matchesKernel(suspects, name);
    history.isNamed = history.isSuspect || (arePatterns(kernels) && matchesKernel(kernels, name));
  }
  return history;
}

bool Selection::isSuspect(const Launched &launch, const char *mangled) {
  return historyOf(launch, mangled).isSuspect;
}

bool Selection::admitsClone(const Launched &launch, const char *mangled) {
  return historyOf(launch, mangled).isNamed ||
         (launch.caller.owner != Owner::Vendor && kernels != "none" && !arePatterns(kernels));
}

bool Selection::takeRation(History &history, const Shape &shape) {
  history.isRationed = true;
  if (const auto seen = history.shapes.find(shape); seen != history.shapes.end())
    return seen->second < launchesPerShape && history.time < timeForRepeats;
  if (history.rationedShapes == shapesPerKernel || history.rationedTime >= timeForShapes)
    return false;
  ++history.rationedShapes;
  return true;
}

std::optional<Excuse> Selection::excuse(const Launched &launch, const char *mangled) {
  History &history = historyOf(launch, mangled);
  if (history.isNamed)
    return std::nullopt;
  if (launch.caller.owner == Owner::Vendor)
    return Excuse{Reason::Library};
  if (kernels == "all")
    return std::nullopt;
  if (kernels != "auto" && kernels != "first")
    return Excuse{Reason::NotChosen};

  const Shape shape(launch.caller.site, launch.grid, launch.block, launch.sharedBytes);
  if ((kernels == "first" || spent >= allowance) && !takeRation(history, shape))
    return rationed;
  ++history.shapes[shape];
  return std::nullopt;
}

void Selection::chargeRun(std::uint32_t kernel, Seconds time) {
  History &history = histories[kernel];
  history.time += time;
  if (history.isRationed)
    history.rationedTime += time;
  spent += time;
}

} // namespace cuvet::runtime
