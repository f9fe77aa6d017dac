// What goes into the sandbox for one submission, and what comes out.
#pragma once

#include "tool/grade/Rubric.h"
#include "tool/report/Report.h"

namespace cuvet::grade {

/// cuvet runs itself in the sandbox, with this and a job's file as its arguments. Its standard
/// input is the file whose lock is the turn on the GPU, and its standard output gets the two marks
/// and then the reply.
inline constexpr llvm::StringLiteral trialCommand = "--run-trial";
inline constexpr char builtMark = 'b';
inline constexpr char turnMark = 't';

inline constexpr unsigned mostPrograms = 8;
inline constexpr unsigned mostThreads = 512;

struct Job {
  std::string submission;
  /// Its sources and cells.
  std::vector<std::string> sources;
  /// Those whose `main` is to be run, if the rubric has no build.
  std::vector<std::string> programs;
  /// What the student built, which `make` would take for up to date.
  std::vector<std::string> leftovers;
  std::vector<Finding> findings;
  RunSettings run;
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

  CUVET_FIELDS(submission, sources, programs, leftovers, findings, run, compilerFlags, checks,
               kernels, nvcc, shimFolder, sanitizer, architectures, isSandboxed, user)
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

  CUVET_FIELDS(problems, notes, buildLog, hasRun, wasObserved, end, output, observed, wasDisturbed)
};

struct Reply {
  Trial trial;
  /// The job's, with their verdicts.
  std::vector<Finding> findings;

  CUVET_FIELDS(trial, findings)
};

} // namespace cuvet::grade
