// All that is known of one submission, once it is graded.
#pragma once

#include "tool/grade/intake/Roster.h"
#include "tool/grade/obstacles/Obstacle.h"
#include "tool/grade/trial/Job.h"
#include "tool/pages/Views.h"

namespace cuvet::grade {

enum class Status : std::uint8_t { Analysed, Partial, Empty, Corrupt, Refused, Failed };

enum class Owner : std::uint8_t {
  Student,
  Starter,
  /// It lies in the starter's code, but the student's may be its cause.
  Unclear
};

struct Charge {
  Finding finding;
  Owner owner = Owner::Student;
  /// Where the finding first stood, by which the runs know it.
  Place origin;
  Points deduction = 0;
  /// What it would cost beyond that, had failed tests not cost as much for it.
  Points covered = 0;
};

struct Result {
  const Submission &submission;
  /// Of the files that were handed in.
  std::string digest;
  Status status = Status::Analysed;
  /// Why a person must look at it. With any, it has no score.
  std::vector<std::string> concerns;
  std::vector<std::string> notes;
  std::vector<FileResult> files;
  std::vector<Charge> charges;
  /// The student's own. They cost no points.
  std::vector<KernelAccount> kernels;
  /// Each is among the concerns too.
  std::vector<Obstacle> obstacles;
  /// The student's own sources, by path. The starter's are left out, since a harness may be secret.
  std::map<std::string, std::string> texts;
  unsigned nolint = 0;
  std::optional<Trial> trial;
  /// One for each of the rubric's, if any code was analysed.
  std::vector<TestResult> tests;
  /// The rubric's, and what the deductions leave of them if any code was analysed.
  std::optional<Points> points;
  std::optional<Points> left;

  [[nodiscard]] bool wasAnalysed() const { return status <= Status::Partial; }
  [[nodiscard]] std::optional<Points> score() const {
    return concerns.empty() ? left : std::nullopt;
  }
  [[nodiscard]] auto counted() const {
    return llvm::make_filter_range(
        charges, [](const Charge &charge) { return charge.owner == Owner::Student; });
  }
  [[nodiscard]] std::int64_t failures() const {
    return llvm::count_if(tests, std::mem_fn(&TestResult::hasFailed));
  }
  [[nodiscard]] std::int64_t count(Severity severity) const {
    return llvm::count_if(
        counted(), [&](const Charge &charge) { return charge.finding.severity == severity; });
  }
};

} // namespace cuvet::grade
