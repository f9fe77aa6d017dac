// What goes into the sandbox for one submission, and what comes out.
#pragma once

#include "tool/Options.h"
#include "tool/grade/Rubric.h"

#include <csignal>

namespace cuvet::grade {

/// cuvet runs itself in the sandbox, with this and a job's file as its arguments. Its standard
/// input is the file whose lock is the turn on the GPU, and its standard output gets the two marks
/// and then the reply.
inline constexpr llvm::StringLiteral trialCommand = "--run-trial";
inline constexpr char builtMark = 'b';
inline constexpr char turnMark = 't';

/// What a sandbox may hold in `/tmp`, and the status with which it ends if that is passed.
inline constexpr std::uint64_t scratchBytes = std::uint64_t{2} << 30U;
inline constexpr int scratchOverflowStatus = 3;

inline constexpr unsigned mostPrograms = 8;
inline constexpr unsigned mostThreads = 512;
inline constexpr std::size_t mostTextKept = 4000;

/// On the CPU, a program's own memory also has to hold its device's buffers, and what the checks
/// know of them. These are multiples of the rubric's `memory`.
namespace cpuMemory {
inline constexpr unsigned forChecks = 2;
inline constexpr unsigned inUse = 2 + forChecks;
/// The checks and the heap map more than they touch.
inline constexpr unsigned mapped = 2 * inUse;
} // namespace cpuMemory

/// It holds nothing of what a test expects.
struct Job {
  [[nodiscard]] bool isOnCpu() const { return device == Device::Cpu; }

  std::string submission;
  /// Its sources and cells.
  std::vector<std::string> sources;
  /// Those whose `main` is to be run, if the rubric has no build.
  std::vector<std::string> programs;
  /// What the student built, which `make` would take for up to date.
  std::vector<std::string> leftovers;
  std::vector<Finding> findings;
  RunSettings run;
  std::vector<TestInput> tests;
  /// How much of a test's output is to be handed back.
  std::uint64_t mostOutput = 0;
  Device device = Device::Gpu;
  std::vector<std::string> compilerFlags;
  std::vector<CheckId> checks;
  std::string kernels;
  std::string nvcc;
  std::string shimFolder;
  std::string sanitizer;
  std::vector<std::string> architectures;
  bool isSandboxed = false;
  /// Whom to become; 0 to stay as it is.
  unsigned user = 0;

  CUVET_FIELDS(submission, sources, programs, leftovers, findings, run, tests, mostOutput, device,
               compilerFlags, checks, kernels, nvcc, shimFolder, sanitizer, architectures,
               isSandboxed, user)
};

struct Trial {
  /// Why it was not built, or not run to its end.
  std::vector<std::string> problems;
  std::vector<std::string> notes;
  /// Of a build that failed.
  std::string buildLog;
  bool hasRun = false;
  bool wasObserved = false;
  ProcessEnd end;
  /// The start of what it printed.
  std::string output;
  /// The findings that only the run showed.
  std::vector<Finding> observed;
  /// Something outside the submission may have cut it short.
  bool wasDisturbed = false;
  bool isOnCpu = false;
  /// In the order of the job's, as far as they were run.
  std::vector<TestRun> tests;

  CUVET_FIELDS(problems, notes, buildLog, hasRun, wasObserved, end, output, observed, wasDisturbed,
               isOnCpu, tests)
};

/// Whether the signal is one that comes from outside a program.
inline bool wasInterrupted(const ProcessEnd &end) {
  return end.kind == ProcessEnd::Kind::Signalled &&
         llvm::is_contained({SIGINT, SIGTERM, SIGHUP, SIGKILL}, static_cast<int>(end.number));
}

/// Cuts a text down to what the feedback shows of it.
inline void keepStart(std::string &text) {
  if (text.size() > mostTextKept)
    text.replace(mostTextKept, std::string::npos, "\n[the rest is left out]");
}

struct Reply {
  Trial trial;
  /// The job's, with their verdicts.
  std::vector<Finding> findings;

  CUVET_FIELDS(trial, findings)
};

} // namespace cuvet::grade
