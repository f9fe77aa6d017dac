// Runs jobs in processes of their own, so that a crash or a hang costs only that job.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <string>
#include <vector>

namespace cuvet {

struct WorkerLimits {
  unsigned jobs = 1;
  unsigned seconds = 60;
};

struct WorkerResult {
  /// What the job returned, if `failure` is empty.
  std::string output;
  std::string failure;
};

/// Runs `job(0)` to `job(count - 1)`, and gives their results in that order. Calls `ended` after
/// each.
std::vector<WorkerResult> runIsolated(std::size_t count, WorkerLimits limits,
                                      llvm::function_ref<std::string(std::size_t)> job,
                                      llvm::function_ref<void()> ended);

} // namespace cuvet
