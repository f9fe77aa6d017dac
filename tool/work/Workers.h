// Runs jobs in processes of their own, so that a crash or a hang costs only that job.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <optional>
#include <string>
#include <sys/types.h>

namespace cuvet {

struct WorkerLimits {
  unsigned jobs = 1;
  /// Of the worker's own processor time.
  unsigned seconds = 60;
  /// Each worker leads a process group, so that it cannot take Ctrl-C for the fault of a program
  /// that it runs.
  bool startsPrograms = false;
  /// When such a worker is given up, so is the rest of its group.
  bool killsGroup = false;
  /// A worker keeps the standard output and error. Only one should then run at a time.
  bool mayPrint = false;
};

struct WorkerResult {
  /// What the job returned, if `failure` is empty.
  std::string output;
  std::string failure;
};

/// One job, which starts at once and is killed if it outlasts this object.
class Worker {
public:
  Worker(WorkerLimits limits, llvm::function_ref<std::string()> job);
  Worker(const Worker &) = delete;
  Worker &operator=(const Worker &) = delete;
  ~Worker();

  /// What `poll` is to wait for before `read`; negative if there is nothing to wait for.
  [[nodiscard]] int pipe() const { return descriptor; }
  /// Takes in what the job has sent. Gives the result once it has ended.
  std::optional<WorkerResult> read();

private:
  int reap();

  WorkerLimits limits;
  pid_t process = 0;
  int descriptor = -1;
  WorkerResult result;
};

/// For a worker whose remaining work has limits of its own.
void liftTimeLimit();

/// Runs `job(0)` to `job(count - 1)`, and hands each result to `ended` as it comes. If an
/// `Interruption` is pending, the rest are given up.
void runIsolated(std::size_t count, WorkerLimits limits,
                 llvm::function_ref<std::string(std::size_t)> job,
                 llvm::function_ref<void(std::size_t, WorkerResult)> ended);

} // namespace cuvet
