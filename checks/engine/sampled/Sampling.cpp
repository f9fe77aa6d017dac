#include "checks/engine/sampled/Sampling.h"

#include "checks/engine/Budgets.h"
#include "checks/engine/races/Search.h"
#include "checks/engine/sampled/BlockRunner.h"

namespace cuvet::engine {
namespace {

/// The first `count` indices, with x changing fastest.
std::vector<Triple> firstOf(const Triple &extent, std::int64_t count) {
  std::vector<Triple> indices;
  for (std::int64_t number = 0; number < count && static_cast<double>(number) < volumeOf(extent);
       ++number)
    indices.push_back(
        {number % extent[0], number / extent[0] % extent[1], number / extent[0] / extent[1]});
  return indices;
}

Triple lastOf(const Triple &extent) { return {extent[0] - 1, extent[1] - 1, extent[2] - 1}; }

/// Adds the first index's neighbour on each axis, and every corner.
std::vector<Triple> withCorners(std::vector<Triple> indices, const Triple &extent) {
  const auto add = [&](const Triple &index) {
    if (index[0] < extent[0] && index[1] < extent[1] && index[2] < extent[2] &&
        !llvm::is_contained(indices, index))
      indices.push_back(index);
  };
  llvm::for_each(std::array{Triple{1, 0, 0}, Triple{0, 1, 0}, Triple{0, 0, 1}}, add);
  for (const std::int64_t z : {extent[2] - 1, std::int64_t{0}})
    for (const std::int64_t y : {extent[1] - 1, std::int64_t{0}})
      for (const std::int64_t x : {extent[0] - 1, std::int64_t{0}})
        add({x, y, z});
  return indices;
}

/// One walk of some threads of some blocks.
class Sample {
public:
  Sample(World &world, const KernelRun &launch, llvm::ArrayRef<Triple> indices, Audit &audit)
      : corners(launch.isBrief ? std::vector{Triple{}, lastOf(launch.grid)}
                               : withCorners(firstOf(launch.grid, 1), launch.grid)),
        indices(indices), run(withSize(launch)), walk(world, calculator, run, audit),
        runner(walk, indices) {
    if (!run.hasWholeBlocks)
      walk.memory.device.distrust(true);
  }

  /// Returns false if it was too much work.
  bool take() {
    World &world = walk.world;
    world.emit(&Observer::kernelBegan, run);
    run.isComplete = walkCorners() && (run.shape != KernelRun::Shape::Given || walkMore());
    run.sampled = std::ssize(walked) * std::ssize(indices);
    run.sawEverything = walk.sawEverything;
    run.races = findRaces(world, run, walk.log, walk.audit);
    world.emit(&Observer::kernelEnded);
    return run.isComplete;
  }

  [[nodiscard]] bool isWhole() const { return static_cast<double>(run.sampled) == run.threads(); }
  [[nodiscard]] bool isExact() const {
    return run.shape == KernelRun::Shape::Given && run.inputs.empty() && isWhole() &&
           walk.sawEverything && !walk.memory.device.usedInputs();
  }

private:
  [[nodiscard]] KernelRun withSize(KernelRun launch) const {
    launch.sampled = std::ssize(corners) * std::ssize(indices);
    launch.hasWholeBlocks = static_cast<double>(indices.size()) == volumeOf(launch.block);
    return launch;
  }

  bool walkBlock(const Triple &block) { return !walked.insert(block).second || runner.run(block); }

  /// If whole blocks are too much work, a few threads of each will do for all but the first and
  /// the last.
  bool walkCorners() {
    if (!walkBlock(corners.front()))
      return false;
    if (runner.steps * corners.size() > 2ULL * budget::plannedSteps && corners.size() > 2 &&
        std::ssize(indices) > 2 * limits::threadsPerWarp) {
      walkBlock(lastOf(run.grid));
      return false;
    }
    return llvm::all_of(corners, [&](const Triple &block) { return walkBlock(block); });
  }

  /// The whole grid if that is cheap; otherwise the blocks that the first ones point to.
  bool walkMore() {
    const double stepsPerBlock =
        static_cast<double>(runner.steps) / static_cast<double>(walked.size());
    const auto fits = [&](double blocks, double steps) { return blocks * stepsPerBlock <= steps; };
    const auto add = [&](const Triple &block) {
      return !fits(static_cast<double>(walked.size() + 1),
                   run.isBrief ? budget::plannedSteps
                               : budget::kernelSteps - budget::plannedSteps) ||
             walkBlock(block);
    };
    const auto isInGrid = [&](const Triple &block) {
      return std::ranges::equal(block, run.grid, std::less{});
    };
    if (!llvm::all_of(llvm::make_filter_range(run.suspectBlocks, isInGrid), add))
      return false;
    const double blocks = volumeOf(run.grid);
    if (!run.isBrief && fits(blocks, blocks <= budget::singledOutBlocks ? 2.0 * budget::plannedSteps
                                                                        : budget::wholeGridSteps))
      return llvm::all_of(firstOf(run.grid, static_cast<std::int64_t>(blocks)), add);
    if (!run.isBrief && !llvm::all_of(walk.memory.strides.suspects(run.grid), add))
      return false;
    const std::size_t most = walked.size() + budget::singledOutBlocks;
    for (std::size_t before = 0; std::exchange(before, walked.size()) != walked.size();)
      for (const Triple &block : walk.landmarks.blocks())
        if (walked.size() < most && !add(block))
          return false;
    return true;
  }

  std::vector<Triple> corners;
  llvm::ArrayRef<Triple> indices;
  std::set<Triple> walked;
  Terms terms;
  Calculator calculator{Calculator::Precision::Identities, terms};

public:
  KernelRun run;
  KernelWalk walk;
  BlockRunner runner;
};

} // namespace

WalkResult walkKernel(World &world, const KernelRun &run, Memory &memory, Audit &audit) {
  // Each sample is tried if the one before it was too much work.
  const std::array samples{firstOf(run.block, limits::threadsPerBlock),
                           withCorners(firstOf(run.block, limits::threadsPerWarp + 1), run.block),
                           withCorners(firstOf(run.block, 1), run.block)};
  WalkResult result;
  for (const std::vector<Triple> &indices : samples) {
    KernelRun attempt = run;
    attempt.isBrief |= &indices == &samples.back();
    Sample sample(world, attempt, indices, audit);
    const bool isComplete = sample.take();
    result.steps += sample.runner.steps;
    if (!isComplete)
      continue;
    if (!sample.isWhole() && run.purpose == KernelRun::Purpose::Main)
      audit.leftOutThreads(run.site, sample.run.hasWholeBlocks
                                         ? "only some of the grid's blocks were walked"
                                         : "only some threads of each block were walked");
    if (sample.walk.memory.device.usedInputs())
      audit.lower(Property::Both, Assurance::Sampled, run.site, Audit::someInputs);
    result.isExact = sample.isExact();
    sample.walk.memory.device.commit(memory, result.isExact, world.freshIdentity());
    return result;
  }
  audit.lower(Property::Both, Assurance::Undecided, run.site,
              "the kernel is too long to follow to its end");
  if (run.purpose == KernelRun::Purpose::Main)
    world.noteGap(run.kernel->site,
                  "the kernel '" + run.kernel->name + "' is too long to follow to its end");
  return result;
}

} // namespace cuvet::engine
