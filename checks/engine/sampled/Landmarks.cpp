#include "checks/engine/sampled/Landmarks.h"

namespace cuvet::engine {

void Landmarks::noteTest(const Path &path, const Thread &thread, std::int64_t gap,
                         bool isEquality) {
  // The first round of a loop stands for the others.
  if (llvm::any_of(path.loops,
                   [&](const LoopVisit &v) { return v.rounds > 0 && path.isInside(v); }))
    return;
  Test &test = tests[mix(path.frame().context, path.frame().pc)];
  test.isEquality = isEquality;
  Interval &gaps = test.gaps.try_emplace(thread.block, Interval{gap, gap}).first->second;
  gaps = {std::min(gaps.low, gap), std::max(gaps.high, gap)};
}

std::vector<Triple> Landmarks::blocks() const {
  std::vector<Triple> found;
  for (const Test &test : llvm::make_second_range(tests)) {
    const auto &[origin, gaps] = *test.gaps.begin();
    if (gaps.contains({0, 0}) && (test.isEquality || !gaps.isPoint()))
      continue;
    llvm::SmallVector<std::pair<std::int64_t, std::size_t>> steps;
    for (std::size_t axis = 0; axis < origin.size(); ++axis) {
      Triple neighbour = origin;
      if (++neighbour[axis] >= run.grid[axis])
        continue;
      const auto known = test.gaps.find(neighbour);
      // The test may lie behind one that singles out this block, so its neighbours are yet to come.
      if (known == test.gaps.end() && test.isEquality)
        found.push_back(neighbour);
      else if (known != test.gaps.end() && known->second.low != gaps.low)
        steps.emplace_back(known->second.low - gaps.low, axis);
    }
    std::ranges::sort(steps, std::greater{}, [](const auto &step) { return std::abs(step.first); });

    Triple block = origin;
    Interval left = gaps;
    for (const auto &[step, axis] : steps) {
      const std::int64_t distance = (step > 0 ? left.low : left.high) / -step;
      const std::int64_t taken =
          std::clamp<std::int64_t>(distance, 0, run.grid[axis] - 1 - block[axis]);
      block[axis] += taken;
      left = left.plus(taken, {step, step});
    }
    found.push_back(block);
    // A test of the block alone changes its answer either there or one further on.
    if (!steps.empty() && !test.isEquality && gaps.isPoint() &&
        ++block[steps.back().second] < run.grid[steps.back().second])
      found.push_back(block);
  }
  return found;
}

} // namespace cuvet::engine
