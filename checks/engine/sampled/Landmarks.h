// Finds the blocks that a test of the index singles out, as `blockIdx.x == 77` or `i < n` does.
//
// The two sides of most such tests come nearer by a fixed step from one block to the next, so a
// block and its neighbours show where they meet. That only chooses the sample.
#pragma once

#include "checks/engine/KernelEvents.h"

#include <map>

namespace cuvet::engine {

class Landmarks {
public:
  explicit Landmarks(const KernelRun &run) : run(run) {}

  /// The thread compares two known numbers, which are `gap` apart.
  void noteTest(const Path &path, const Thread &thread, std::int64_t gap, bool isEquality);
  /// The blocks worth walking, as far as the tests so far show.
  [[nodiscard]] std::vector<Triple> blocks() const;

private:
  struct Test {
    bool isEquality = false;
    /// The least and the greatest gap of the threads of each block.
    std::map<Triple, Interval> gaps;
  };

  const KernelRun &run;
  llvm::MapVector<std::uint64_t, Test> tests;
};

} // namespace cuvet::engine
