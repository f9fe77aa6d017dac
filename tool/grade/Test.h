// A test of the rubric, and what came of it for one submission.
#pragma once

#include "tool/report/Report.h"

namespace cuvet::grade {

/// In hundredths of a point, so that sums are exact.
using Points = std::int64_t;

/// What a program is given.
struct TestInput {
  std::vector<std::string> arguments;
  std::string text;
  /// 0 leaves it to the rubric.
  unsigned seconds = 0;

  CUVET_FIELDS(arguments, text, seconds)
};

struct Test {
  std::string name;
  TestInput input;
  /// Without it, only the exit status counts.
  std::optional<std::string> expected;
  std::optional<double> tolerance;
  Points points = 0;
};

/// Where an output first departs from what is expected.
struct Difference {
  struct Side {
    /// The word or number; empty where the text has ended.
    std::string word;
    /// What stands round it in its line.
    std::string context;
    CUVET_FIELDS(word, context)
  };

  /// Of the output.
  unsigned line = 0;
  Side printed;
  Side expected;

  CUVET_FIELDS(line, printed, expected)
};

/// What one run says of a finding, which its check and place name.
struct Sighting {
  CheckId check{};
  Place place;
  Verdict verdict = Verdict::Untried;

  CUVET_FIELDS(check, place, verdict)
};

struct TestRun {
  ProcessEnd end;
  /// As it leaves the sandbox, all of the standard output, if `isWhole`; then only its start.
  std::string output;
  bool isWhole = true;
  /// The start of the standard error.
  std::string errors;
  /// What the program needs and the CPU device lacks.
  std::vector<std::string> unsupported;
  std::vector<Sighting> sightings;
  /// This is found outside the sandbox.
  std::optional<Difference> difference;

  CUVET_FIELDS(end, output, isWhole, errors, unsupported, sightings, difference)
};

struct TestResult {
  enum class Outcome : std::uint8_t { Passed, Failed, Undecided };

  const Test *test = nullptr;
  Outcome outcome = Outcome::Undecided;
  /// Why it did not pass. It says nothing of what was expected.
  std::string reason;
  std::optional<TestRun> run;
  /// Indices of charges: those that its run showed, and those that may be why it failed.
  std::vector<std::size_t> seen;
  std::vector<std::size_t> causes;
  Points deduction = 0;

  [[nodiscard]] bool hasPassed() const { return outcome == Outcome::Passed; }
  [[nodiscard]] bool hasFailed() const { return outcome == Outcome::Failed; }
  [[nodiscard]] const char *spellOutcome() const {
    return hasPassed() ? "passed" : hasFailed() ? "failed" : "undecided";
  }
};

} // namespace cuvet::grade
