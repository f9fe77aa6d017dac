// Has submissions built and run, and takes from the replies only what a run can tell.
#pragma once

#include "tool/grade/Bench.h"
#include "tool/grade/trial/Sandbox.h"

namespace cuvet::grade {

class Trials {
public:
  /// Fails unless the device and its nvcc work, inside the sandbox if there is to be one. `scratch`
  /// is the run's own folder.
  static llvm::Expected<Trials> prepare(const Options &options, const Rubric &rubric,
                                        const std::string &scratch);

  /// Gives the findings their verdicts, and compares what the tests printed. Several processes may
  /// call this at once: they take turns on a GPU.
  Trial run(Bench &bench, std::vector<Finding> &findings, const std::string &scratch) const;

  /// What all jobs have in common.
  Job model;

private:
  [[nodiscard]] Reply perform(Job job, const std::string &submission,
                              const std::string &scratch) const;
  /// What goes wrong with a program that is known to be right; empty if nothing does.
  [[nodiscard]] std::string rehearse(const Options &options, const std::string &scratch) const;

  std::optional<Sandbox> sandbox;
  bool dropsRoot = false;
  llvm::ArrayRef<Test> tests;
  std::string turnFile;
};

} // namespace cuvet::grade
