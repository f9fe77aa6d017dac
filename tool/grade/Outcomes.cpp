#include "tool/grade/Outcomes.h"

namespace cuvet::grade {
namespace {

using Outcome = TestResult::Outcome;

bool canSpoilRun(const Finding &finding) {
  // Such a warning is about sizes far beyond a test's.
  if (finding.check == CheckId::IndexOverflow && finding.severity != Severity::Error)
    return false;
  return finding.severity != Severity::Hint &&
         !llvm::is_contained(
             {CheckId::UncheckedCall, CheckId::UncheckedLaunch, CheckId::RemovedApi, CheckId::Leak},
             finding.check);
}

/// A finding that a run has no means to see may still be why it failed.
void findCharges(TestResult &test, const TestRun &run, llvm::ArrayRef<Charge> charges) {
  for (const auto &[index, charge] : llvm::enumerate(charges)) {
    const auto has = [&](Verdict verdict) {
      return llvm::any_of(run.sightings, [&](const Sighting &sighting) {
        return sighting.check == charge.finding.check && sighting.place == charge.origin &&
               sighting.verdict == verdict;
      });
    };
    if (charge.owner == Owner::Starter)
      continue;
    if (has(Verdict::Confirmed))
      test.seen.push_back(index);
    if (canSpoilRun(charge.finding) && (has(Verdict::Confirmed) || has(Verdict::NotObservable)))
      test.causes.push_back(index);
  }
}

std::string describe(const Difference &difference) {
  if (difference.printed.word.empty())
    return difference.printed.context.empty()
               ? "it printed nothing"
               : join("its output ends too soon, in line ", difference.line);
  return join(difference.expected.word.empty() ? "it printed too much, from line "
                                               : "its output is wrong in line ",
              difference.line);
}

std::pair<Outcome, std::string> outcomeOf(const TestResult &test, const TestRun &run,
                                          const Result &result, bool isOnCpu) {
  if (!run.unsupported.empty())
    return {Outcome::Undecided, "it needs a GPU: " + run.unsupported.front()};
  const std::string ending = "the program " + run.end.describe();
  if (wasInterrupted(run.end))
    return {Outcome::Undecided, ending};
  const bool isStuck = llvm::any_of(test.seen, [&](std::size_t index) {
    return llvm::is_contained({CheckId::Deadlock, CheckId::BarrierDivergence},
                              result.charges[index].finding.check);
  });
  if (run.end.kind == ProcessEnd::Kind::TimedOut && isOnCpu && !isStuck)
    return {Outcome::Undecided, ending + ", but may be fast enough on a GPU"};
  if (run.end.kind != ProcessEnd::Kind::Exited || run.end.number != 0)
    return {Outcome::Failed, ending};
  if (!run.isWhole && test.test->expected)
    return {Outcome::Failed, "it printed far more than is expected"};
  if (run.difference)
    return {Outcome::Failed, describe(*run.difference)};
  return {Outcome::Passed, ""};
}

} // namespace

bool areOneSlip(const Result &result, std::size_t first, std::size_t second) {
  const Finding &one = result.charges[first].finding;
  const Finding &other = result.charges[second].finding;
  if (result.tests.empty() || !canSpoilRun(one) || !canSpoilRun(other))
    return false;
  if (one.place.path == other.place.path && one.place.line == other.place.line)
    return true;
  // The source's findings come merged by their causes, but a run also reports the effects.
  const auto isFromRun = [&](std::size_t index) {
    const Charge &charge = result.charges[index];
    return llvm::any_of(result.trial->observed, [&](const Finding &observed) {
      return observed.check == charge.finding.check && observed.place == charge.origin;
    });
  };
  return (isFromRun(first) || isFromRun(second)) &&
         llvm::any_of(result.tests, [&](const TestResult &test) {
           return llvm::is_contained(test.causes, first) && llvm::is_contained(test.causes, second);
         });
}

void judgeTests(Result &result, const Rubric &rubric) {
  if (!result.trial)
    return;
  const Trial &trial = *result.trial;
  for (const auto &[index, test] : llvm::enumerate(rubric.tests)) {
    TestResult &judged = result.tests.emplace_back(&test, Outcome::Undecided, "it was not run");
    // The trial's problems say why.
    if (index >= trial.tests.size())
      continue;
    const TestRun &run = judged.run.emplace(trial.tests[index]);
    findCharges(judged, run, result.charges);
    std::tie(judged.outcome, judged.reason) = outcomeOf(judged, run, result, trial.isOnCpu);
    if (!judged.hasFailed())
      judged.causes.clear();
    if (judged.outcome == Outcome::Undecided)
      result.concerns.push_back(join("the test '", test.name, "' is undecided: ", judged.reason));
  }
}

} // namespace cuvet::grade
