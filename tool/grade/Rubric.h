// The teacher's file of points, deductions, tests, and how submissions are built and run.
#pragma once

#include "tool/config/Choices.h"
#include "tool/grade/Test.h"

namespace cuvet::grade {

struct RunSettings {
  /// For a shell; empty leaves the build to cuvet.
  std::string build;
  /// What `build` makes.
  std::string program;
  /// For the one run without tests, and for each test that gives none of its own. 0 seconds leave
  /// the limit to the command line.
  TestInput input;
  unsigned mebibytes = 4096;
  /// Further folders that the sandbox shows.
  std::vector<std::string> readable;

  CUVET_FIELDS(build, program, input, mebibytes, readable)
};

Points pointsOf(double number);
/// As in "17.5".
std::string spellPoints(Points points);
/// With quotes round each that has a space.
std::string spellArguments(llvm::ArrayRef<std::string> arguments);

struct Rubric {
  static llvm::Expected<Rubric> read(const std::string &path);

  struct Rule {
    Points each = 0;
    /// For all the findings that the rule covers, together.
    Points cap = INT32_MAX;
  };

  /// The narrowest that covers the finding, if any.
  [[nodiscard]] const Rule *ruleFor(const Finding &finding) const;
  /// Each list of arguments that a program is given, once.
  [[nodiscard]] std::vector<std::vector<std::string>> argumentLists() const;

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
  std::vector<Test> tests;
  /// The files that say what the tests expect.
  std::vector<std::string> secrets;
};

} // namespace cuvet::grade
