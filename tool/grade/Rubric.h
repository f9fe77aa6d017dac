// The teacher's file of points, deductions, and how submissions are built and run.
#pragma once

#include "checks/finding/Finding.h"
#include "tool/config/Choices.h"

namespace cuvet::grade {

struct RunSettings {
  /// For a shell; empty leaves the build to cuvet.
  std::string build;
  /// What `build` makes.
  std::string program;
  std::vector<std::string> arguments;
  std::string input;
  /// 0 leaves it to the command line.
  unsigned seconds = 0;
  unsigned mebibytes = 4096;
  /// Further folders that the sandbox shows.
  std::vector<std::string> readable;

  CUVET_FIELDS(build, program, arguments, input, seconds, mebibytes, readable)
};

/// In hundredths of a point, so that sums are exact.
using Points = std::int64_t;

Points pointsOf(double number);
/// As in "17.5".
std::string spellPoints(Points points);

struct Rubric {
  static llvm::Expected<Rubric> read(const std::string &path);

  struct Rule {
    Points each = 0;
    /// For all the findings that the rule covers, together.
    Points cap = INT32_MAX;
  };

  /// The narrowest that covers the finding, if any.
  [[nodiscard]] const Rule *ruleFor(const Finding &finding) const;

  std::optional<Points> points;
  /// By check, group or severity, or "all".
  std::map<std::string, Rule, std::less<>> rules;
  /// The checks whose faults in the starter are the students' to mend.
  std::set<CheckId> exercised;
  /// What would mark a submission for a look, but is as the exercise has it.
  struct Allowed {
    bool noMain = false;
    bool noLaunch = false;
    bool severalPrograms = false;
    CUVET_FIELDS(noMain, noLaunch, severalPrograms)
  } allowed;
  /// Turns on the checks that a rule names.
  Choices choices;
  RunSettings run;
};

} // namespace cuvet::grade
