// Runs jobs in processes of their own, so that a crash or a hang costs only that job.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <string>

namespace cuvet {

struct WorkerLimits {
  unsigned jobs = 1;
  /// Of the worker's own processor time.
  unsigned seconds = 60;
  /// Each worker leads a process group, so that it cannot take Ctrl-C for the fault of a program
  /// that it runs.
  bool startsPrograms = false;
  /// A worker keeps the standard output and error. Only one should then run at a time.
  bool mayPrint = false;
};

struct WorkerResult {
  /// What the job returned, if `failure` is empty.
  std::string output;
  std::string failure;
};

/// For a worker whose remaining work has limits of its own.
void liftTimeLimit();

/// Runs `job(0)` to `job(count - 1)`, and hands each result to `ended` as it comes. If an
/// `Interruption` is pending, the rest are given up.
void runIsolated(std::size_t count, WorkerLimits limits,
                 llvm::function_ref<std::string(std::size_t)> job,
                 llvm::function_ref<void(std::size_t, WorkerResult)> ended);

} // namespace cuvet
