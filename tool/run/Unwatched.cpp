#include "tool/run/Unwatched.h"

#include "runtime/journal/KernelName.h"

#include <llvm/ADT/STLExtras.h>

namespace cuvet::run {
namespace {

using namespace runtime;
using Reason = Excuse::Reason;

constexpr std::size_t mostNames = 3;

std::string causeAndCure(Reason reason, const std::string &detail) {
  const std::string all = "; '--kernels all' watches every launch";
  const std::string compiledIn = "; build with 'cuvet nvcc' to have the checks compiled in";
  switch (reason) {
  case Reason::AllowanceSpent:
    return "the allowance of " + detail + " for watching was spent" + all +
           ", and so does a build with 'cuvet nvcc', much faster";
  case Reason::NotFirst:
    return "'--kernels first' takes only the first few of each shape" + all;
  case Reason::NotChosen:
    return "left out by --kernels" + all;
  case Reason::Library:
    return "launched by a library such as cuBLAS or PyTorch; --kernels '*' watches those too";
  case Reason::Graph:
    return "inside a CUDA graph; those are watched if they are built with 'cuvet nvcc', and the "
           "graph neither allocates nor has conditional nodes";
  case Reason::Capture:
    return "a graph was being captured; a launch before or after the capture is watched";
  case Reason::Deprecated:
    return "launched by a deprecated call such as cuLaunchGrid; cuLaunchKernel's are watched";
  case Reason::Busy:
    return "earlier work was still running; a launch is watched if the program synchronises first";
  case Reason::LaunchesKernels:
    return "the module launches kernels from the GPU" + compiledIn;
  case Reason::NoMemory:
    return "the GPU had no memory to spare; a smaller input leaves room for watching";
  case Reason::Refused:
    return "this GPU refuses the patches (" + detail +
           "), as one does that is virtual, being debugged or newer than cuvet's build" +
           compiledIn;
  case Reason::OldDriver:
    return "the patches need a driver of " + detail + " or later" + compiledIn;
  case Reason::NoCode:
    break;
  }
  return "the driver did not show the kernel's code; try compute-sanitizer";
}

struct Group {
  std::uint64_t count = 0;
  std::set<std::string> kernels;

  /// As in " ('scan', 'sort')".
  [[nodiscard]] std::string names() const {
    std::string text;
    for (const auto &[index, kernel] : llvm::enumerate(kernels))
      if (index < mostNames)
        text += (index == 0 ? " ('" : ", '") + kernel + "'";
    if (kernels.size() > mostNames)
      text += " and " + counted(kernels.size() - mostNames, "other kernel");
    return text.empty() ? text : text + ")";
  }
};

} // namespace

void noteUnwatched(Observations &result, llvm::ArrayRef<ProcessLog> logs) {
  std::map<std::pair<Reason, std::string>, Group> groups;
  for (const ProcessLog &log : logs) {
    result.hasUntracedLaunches |= llvm::any_of(
        log.all<Started>(), [](const Started &start) { return !start.obstacle.empty(); });
    for (const KernelGap &gap : log.all<KernelGap>())
      if (gap.kernel.empty())
        result.hasUntracedLaunches = true;
      else
        result.partlyChecked.insert(gap.kernel);
    for (const Unwatched &launches : log.all<Unwatched>()) {
      const Reason reason = launches.excuse.reason;
      Group &group = groups[{reason, launches.excuse.detail}];
      group.count += log.count(launches.counter);
      if (!launches.kernel.empty())
        group.kernels.insert(kernelNameOf(launches.kernel));
      result.hasUntracedLaunches |= launches.kernel.empty() || reason == Reason::LaunchesKernels;
    }
  }
  result.hasUnwatchedLaunches = !groups.empty();
  for (const auto &[excuse, group] : groups)
    result.summary.unchecked.push_back(join(
        group.count, " of ", result.summary.launches,
        result.summary.launches == 1 ? " launch" : " launches", group.count == 1 ? " was" : " were",
        " not watched", group.names(), ": ", causeAndCure(excuse.first, excuse.second)));
}

} // namespace cuvet::run
