// Takes one submission from its files to its result.
#pragma once

#include "tool/grade/Result.h"
#include "tool/grade/Starter.h"
#include "tool/grade/trial/Trials.h"

namespace cuvet::grade {

struct Grader {
  /// `scratch` is a new folder. If `record` names a file, the analysis and the run are kept there,
  /// and taken from there as long as they hold.
  [[nodiscard]] Result grade(const Submission &submission, const std::string &scratch,
                             const std::string &record) const;

  /// For a submission whose grading broke off.
  [[nodiscard]] Result failure(const Submission &submission, std::string cause) const {
    return {.submission = submission,
            .status = Status::Failed,
            .concerns = {std::move(cause)},
            .points = rubric.points};
  }

  const Options &options;
  const Rubric &rubric;
  const Starter &starter;
  const Losses &losses;
  /// Null if nothing is to be run.
  const Trials *trials = nullptr;
  /// Covers all that a record rests on beside its submission.
  std::string digest;
};

} // namespace cuvet::grade
