#include "tool/grade/Concerns.h"

#include "tool/frontend/text/Tokens.h"
#include "tool/project/Files.h"

#include <llvm/Support/Regex.h>

namespace cuvet::grade {
namespace {

using llvm::StringRef;

constexpr std::size_t mostReasonsOfFile = 4;

bool mayHideCode(const frontend::Tokens &tokens, std::size_t index) {
  static const llvm::Regex sign("system_header|^__(clang|llvm|CUDA__$|CLANG_|has_builtin|has_"
                                "feature|is_identifier)|cuvet_|CUVET_");
  const StringRef directive = tokens.directiveAt(index);
  // A line marker can declare what follows to be the system's.
  return (!directive.empty() && llvm::isDigit(directive.front())) ||
         (tokens[index].text.contains('_') && sign.match(tokens[index].text));
}

void reviewTrial(Result &result, const Trial &trial) {
  llvm::append_range(result.concerns, trial.problems);
  if (!trial.hasRun)
    return;
  // How a program ends under a test is for that test to judge.
  if (result.tests.empty() && (trial.end.kind != ProcessEnd::Kind::Exited ||
                               (trial.end.number != 0 && result.count(Severity::Error) == 0)))
    result.concerns.push_back(join(
        "its program ", trial.end.describe(),
        trial.isOnCpu && trial.end.kind == ProcessEnd::Kind::TimedOut ? " on the CPU device" : ""));
  else if (!trial.wasObserved)
    result.concerns.push_back(join("its program was not seen to use ", spellDevice(trial.isOnCpu)));
}

/// Whether the course has to answer for it, as the starter shows.
bool isTheCourses(const Obstacle &obstacle, const Bench &bench, const Starter &starter) {
  using Kind = Obstacle::Kind;
  if (llvm::none_of(starter.obstacles, [&](const Obstacle &known) {
        return known.kind == obstacle.kind && known.message == obstacle.message;
      }))
    return false;
  // Work that fills in a starter without a `main` is for a harness that the course keeps back.
  if (obstacle.kind == Kind::NoMain)
    return llvm::any_of(bench.own, [&](const std::string &file) {
      return (isSource(file) || isNotebook(file)) && starter.files.contains(file);
    });
  return obstacle.kind == Kind::MissingHeader ||
         (obstacle.kind == Kind::Compile &&
          !bench.own.contains(splitCellPath(obstacle.place.path).file.str()));
}

} // namespace

void reviewObstacles(Result &result, llvm::ArrayRef<Obstacle> obstacles, const Bench &bench,
                     const Starter &starter, const Rubric &rubric) {
  using Kind = Obstacle::Kind;
  const bool wasBuilt = result.trial && result.trial->hasRun && result.trial->problems.empty();
  const bool hasOwnBuild = result.trial && !rubric.run.build.empty();
  for (const Obstacle &obstacle : obstacles) {
    const bool isWaived = obstacle.kind == Kind::NoLaunch ? rubric.allowed.noLaunch
                          : obstacle.kind == Kind::NoMain ? rubric.allowed.noMain || result.trial
                                                          : wasBuilt || hasOwnBuild;
    if (isWaived || isTheCourses(obstacle, bench, starter))
      continue;
    result.obstacles.push_back(obstacle);
    if (llvm::none_of(result.concerns, [&](StringRef concern) {
          return concern.ends_with(obstacle.message) &&
                 concern.contains(join("line ", obstacle.place.line, ":"));
        }))
      result.concerns.push_back(
          join(obstacle.place.path.empty() ? "" : spellPlace(obstacle.place) + ": ",
               obstacle.stopsBuild() ? "does not build: " : "", obstacle.message));
  }
}

void reviewUploads(Result &result, llvm::ArrayRef<Uploads::Doubt> doubts) {
  for (const auto &[earlier, later, isDisplaced] : doubts)
    if (isDisplaced || llvm::any_of(result.counted(), [&](const Charge &charge) {
          const StringRef path = charge.finding.place.path;
          return charge.finding.severity != Severity::Hint &&
                 isWithin(path, archiveStem(earlier).value_or(earlier));
        }))
      result.concerns.push_back(join("'", earlier, "' is graded too, but the later upload '", later,
                                     "' may be meant to replace it"));
}

void reviewSource(Result &result, const Bench::Source &source) {
  result.nolint += source.text.count("NOLINT") - source.text.count("NOLINTEND");
  if (!frontend::holdsCuda(source.text))
    return;
  const frontend::Tokens tokens(source.text);
  for (std::size_t index = 0; index < tokens.size(); ++index)
    if (mayHideCode(tokens, index)) {
      const unsigned line = linesOf(source.text.take_front(tokens[index].offset + 1)).size();
      result.concerns.push_back(spellPlace({source.path, line}) +
                                ": this can make cuvet read other code than nvcc builds");
      return;
    }
}

void reviewOutcome(Result &result, const Bench &bench) {
  bool isAnyRead = false;
  for (const FileResult &file : result.files) {
    isAnyRead |= file.status != FileStatus::Skipped && bench.own.contains(file.path);
    // What is lost in the starter's own files shows in the student's too, if it matters there.
    if (!bench.own.contains(file.path) && file.status != FileStatus::Skipped)
      continue;
    if (file.status != FileStatus::Analysed)
      result.status = Status::Partial;
    for (const std::string &reason : llvm::ArrayRef(file.reasons).take_front(mostReasonsOfFile))
      result.concerns.push_back(
          join(file.path, file.status == FileStatus::Skipped ? " was not read: " : ": ", reason));
    for (const std::string &remark : file.remarks)
      result.notes.push_back(join(file.path, ": ", remark));
  }
  if (!isAnyRead && result.status == Status::Partial && result.charges.empty())
    result.status = Status::Corrupt;
  // A test that it fails has settled what it costs.
  const auto failsTest = [&](std::size_t index) {
    return llvm::any_of(result.tests, [&](const TestResult &test) {
      return llvm::is_contained(test.causes, index);
    });
  };
  for (const auto &[index, charge] : llvm::enumerate(result.charges))
    if (charge.owner == Owner::Unclear && !failsTest(index))
      result.concerns.push_back(join(
          spellPlace(charge.finding.place), ": this line is the starter's, but its fault (",
          nameOf(charge.finding.check), ") may come from what was added, removed or left undone"));
  if (result.trial)
    reviewTrial(result, *result.trial);
}

} // namespace cuvet::grade
