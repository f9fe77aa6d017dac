// Chooses which blocks and threads of a launch to walk.
#include "checks/engine/sampled/KernelWalk.h"
#include "checks/finding/DeviceLimits.h"

namespace cuvet::engine {
namespace {

constexpr std::int64_t smallGridBlocks = 8;
constexpr std::int64_t smallGridThreads = 4096;
/// Once a file's kernels have taken this many steps, only a few threads of each block are walked.
constexpr std::uint64_t unhurriedSteps = 10'000'000;

/// The first `count` indices, with x changing fastest.
std::vector<Triple> firstOf(const Triple &extent, std::int64_t count) {
  std::vector<Triple> indices;
  for (std::int64_t number = 0; number < count && static_cast<double>(number) < volumeOf(extent);
       ++number)
    indices.push_back(
        {number % extent[0], number / extent[0] % extent[1], number / extent[0] / extent[1]});
  return indices;
}

/// Adds the first index's neighbour on each axis, and the last index.
std::vector<Triple> withLandmarks(std::vector<Triple> indices, const Triple &extent) {
  for (const Triple &index : {Triple{1, 0, 0}, Triple{0, 1, 0}, Triple{0, 0, 1},
                              Triple{extent[0] - 1, extent[1] - 1, extent[2] - 1}})
    if (index[0] < extent[0] && index[1] < extent[1] && index[2] < extent[2] &&
        !llvm::is_contained(indices, index))
      indices.push_back(index);
  return indices;
}

/// The blocks of a flat grid in which the usual index comes to the kernel's bound.
std::vector<Triple> frontierOf(const KernelRun &run, std::optional<std::int64_t> bound) {
  if (!bound || run.grid[1] != 1 || run.grid[2] != 1)
    return {};
  const auto blockOf = [&](std::int64_t index) {
    return Triple{index / run.block[0] % run.grid[0], 0, 0};
  };
  return {blockOf(*bound - 1)};
}

/// One walk of some threads of some blocks.
struct Sample {
  Sample(World &world, KernelRun launch, llvm::ArrayRef<Triple> blocks,
         llvm::ArrayRef<Triple> indices)
      : run(withSize(std::move(launch), blocks.size(), indices.size())),
        walk(world, calculator, run) {
    if (!run.hasWholeBlocks)
      walk.memory.distrust(true);
    world.emit(&Observer::kernelBegan, run);
    walked = walk.walk(blocks, indices);
    run.isComplete = walked == blocks.size();
    run.sawEverything = walk.sawEverything;
    world.emit(&Observer::kernelEnded);
  }

  static KernelRun withSize(KernelRun run, std::size_t blocks, std::size_t threads) {
    run.sampled = static_cast<std::int64_t>(blocks * threads);
    run.hasWholeBlocks = static_cast<double>(threads) == volumeOf(run.block);
    return run;
  }

  [[nodiscard]] bool isExact() const {
    return run.shape == KernelRun::Shape::Given && run.inputs.empty() &&
           static_cast<double>(walked) == volumeOf(run.grid) && run.hasWholeBlocks &&
           walk.sawEverything && !walk.memory.usedInputs();
  }

  Calculator calculator{Calculator::Precision::Identities};
  KernelRun run;
  KernelWalk walk;

  std::size_t walked = 0;
};

} // namespace

bool walkKernel(World &world, const KernelRun &run, Memory &memory) {
  const bool isSmall = volumeOf(run.grid) <= smallGridBlocks && run.threads() <= smallGridThreads;
  const std::vector<Triple> blocks =
      withLandmarks(firstOf(run.grid, isSmall ? smallGridBlocks : 1), run.grid);
  // Each sample is tried if the one before it was too much work.
  const std::array samples{firstOf(run.block, limits::threadsPerBlock),
                           withLandmarks(firstOf(run.block, limits::threadsPerWarp + 1), run.block),
                           withLandmarks(firstOf(run.block, 1), run.block)};
  const std::size_t first =
      std::min<std::size_t>(world.kernelSteps / unhurriedSteps, samples.size() - 1);
  for (const std::vector<Triple> &indices : llvm::drop_begin(samples, first)) {
    const Sample sample(world, run, blocks, indices);
    if (sample.walked < blocks.size())
      continue;
    if (!isSmall && run.shape == KernelRun::Shape::Given) {
      KernelRun again = run;
      again.isCloserLook = true;
      std::vector<Triple> suspects = sample.walk.strides.suspects(run.grid);
      for (const Triple &block : frontierOf(run, sample.walk.firstBound))
        if (!llvm::is_contained(blocks, block) && !llvm::is_contained(suspects, block))
          suspects.push_back(block);
      if (!suspects.empty())
        const Sample closerLook(world, again, suspects, indices);
    }
    sample.walk.memory.commit(memory, sample.isExact(), world.freshIdentity());
    return sample.isExact();
  }
  if (run.purpose == KernelRun::Purpose::Main)
    world.noteGap(run.kernel->site,
                  "the kernel '" + run.kernel->name + "' is too long to follow to its end");
  return false;
}

} // namespace cuvet::engine
