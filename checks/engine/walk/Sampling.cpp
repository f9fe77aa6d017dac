// Chooses which blocks and threads of a launch to walk.
#include "checks/engine/walk/KernelWalk.h"
#include "checks/finding/DeviceLimits.h"

namespace cuvet::engine {
namespace {

constexpr std::int64_t smallGridBlocks = 8;
constexpr std::int64_t smallGridThreads = 4096;
/// Once a file's kernels have taken this many steps, only a few threads of each block are walked.
constexpr std::uint64_t unhurriedSteps = 10'000'000;

double volumeOf(const Triple &extent) {
  return static_cast<double>(extent[0]) * static_cast<double>(extent[1]) *
         static_cast<double>(extent[2]);
}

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

} // namespace

bool walkKernel(World &world, KernelRun run, const Scenario &inputs, Memory &memory) {
  const bool isSmall = volumeOf(run.grid) <= smallGridBlocks &&
                       volumeOf(run.grid) * volumeOf(run.block) <= smallGridThreads;
  const std::vector<Triple> blocks =
      withLandmarks(firstOf(run.grid, isSmall ? smallGridBlocks : 1), run.grid);
  const std::vector<Triple> everyThread = firstOf(run.block, limits::threadsPerBlock);
  const std::vector<Triple> fewThreads =
      withLandmarks(firstOf(run.block, limits::threadsPerWarp + 1), run.block);
  const std::vector<Triple> fewestThreads = withLandmarks(firstOf(run.block, 1), run.block);

  for (const std::vector<Triple> *indices : {&everyThread, &fewThreads, &fewestThreads}) {
    if (indices == &everyThread && world.kernelSteps > unhurriedSteps)
      continue;
    if (indices == &fewThreads && world.kernelSteps > 2 * unhurriedSteps)
      continue;
    Calculator calculator(Calculator::Precision::Identities);
    run.sampled = static_cast<std::int64_t>(blocks.size() * indices->size());
    KernelWalk walk(world, calculator, run, inputs);
    const bool isWholeBlock = static_cast<double>(indices->size()) == volumeOf(run.block);
    if (!isWholeBlock)
      walk.memory.distrust(true);
    world.emit(&Observer::kernelBegan, run);
    const std::size_t walked = walk.walk(blocks, *indices);
    world.emit(&Observer::kernelEnded);
    if (walked < std::min<std::size_t>(blocks.size(), 2))
      continue;
    const bool isExact = run.shape == KernelRun::Shape::Given && run.inputs.empty() &&
                         static_cast<double>(walked) == volumeOf(run.grid) && isWholeBlock &&
                         walk.sawEverything && !walk.memory.usedInputs();
    walk.memory.commit(memory, isExact, world.freshIdentity());
    return isExact;
  }
  world.noteGap(run.kernel->site,
                "the kernel '" + run.kernel->name + "' is too long to follow to its end");
  return false;
}

} // namespace cuvet::engine
