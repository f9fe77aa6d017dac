// Has submissions built and run, and takes from the replies only what a run can tell.
#pragma once

#include "tool/grade/Bench.h"
#include "tool/grade/trial/Sandbox.h"

namespace cuvet::grade {

class Trials {
public:
  /// Fails unless the GPU and nvcc work, inside the sandbox if there is to be one. `scratch` is the
  /// run's own folder.
  static llvm::Expected<Trials> prepare(const Options &options, const RunSettings &settings,
                                        const std::string &scratch);

  /// Gives the findings their verdicts. Several processes may call this at once: they take turns on
  /// the GPU.
  Trial run(Bench &bench, std::vector<Finding> &findings, const std::string &scratch) const;

  /// What all jobs have in common.
  Job model;

private:
  [[nodiscard]] Reply perform(Job job, const std::string &submission,
                              const std::string &scratch) const;

  std::optional<Sandbox> sandbox;
  std::string turnFile;
};

} // namespace cuvet::grade
