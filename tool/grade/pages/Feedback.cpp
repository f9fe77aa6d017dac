#include "tool/grade/pages/Feedback.h"

#include "tool/grade/pages/TestView.h"
#include "tool/pages/Listing.h"
#include "tool/pages/Templates.h"
#include "tool/report/Text.h"

namespace cuvet::grade {
namespace {

namespace json = llvm::json;

json::Object viewOf(const Charge &charge, unsigned number, bool isFirstOfKind, bool hasHintsOnly) {
  json::Object view = findingView(charge.finding, number, isFirstOfKind && !hasHintsOnly);
  if (hasHintsOnly)
    view["help"] = nullptr;
  view["isUnclear"] = charge.owner == Owner::Unclear;
  view["covered"] = textOrNull(charge.covered == 0 ? "" : spellPoints(charge.covered));
  view["deduction"] = textOrNull(charge.deduction == 0 ? "" : spellPoints(charge.deduction));
  return view;
}

json::Object viewOf(const Obstacle &obstacle) {
  return json::Object{{"obstacle", true},
                      {"severity", "error"},
                      {"label", obstacle.stopsBuild() ? "does not build" : "never runs"},
                      {"where", printable(spellPlace(obstacle.place))},
                      {"message", printable(obstacle.message)}};
}

std::string summariseFindings(const Result &result) {
  if (!result.wasAnalysed())
    return "This submission could not be checked.";
  if (result.counted().empty() &&
      llvm::any_of(result.obstacles, std::mem_fn(&Obstacle::stopsBuild)))
    return "This submission does not build.";
  if (result.counted().empty() && result.concerns.empty() && !result.tests.empty())
    return "cuvet has no findings.";
  if (result.counted().empty())
    return result.concerns.empty()
               ? "cuvet has no findings. That does not prove that the program computes the right "
                 "thing."
               : "cuvet has no findings to count, but could not settle everything.";
  const std::int64_t hints = result.count(Severity::Hint);
  return join("cuvet found ", counted(result.count(Severity::Error), "error"), " and ",
              counted(result.count(Severity::Warning), "warning"),
              hints > 0 ? ", and has " + counted(hints, "hint") : "", ".");
}

std::string headlineOf(const Result &result) {
  if (!result.trial || result.trial->tests.empty())
    return summariseFindings(result);
  return join("On ", spellDevice(result.trial->isOnCpu), ", it passed ",
              llvm::count_if(result.tests, std::mem_fn(&TestResult::hasPassed)), " of ",
              counted(std::ssize(result.tests), "test"), ". ", summariseFindings(result));
}

json::Value runOf(const Trial &trial) {
  // The tests tell how each run ended.
  const bool wasTested = !trial.tests.empty();
  if (wasTested && trial.notes.empty())
    return nullptr;
  return json::Object{
      {"ending", textOrNull(wasTested      ? ""
                            : trial.hasRun ? "The program " + trial.end.describe() + "."
                                           : "The program was not run to its end.")},
      {"runNotes", listOf(trial.notes)},
      {"buildLog", verbatim(trial.buildLog)},
      {"output", verbatim(trial.output)}};
}

} // namespace

json::Object feedbackOf(const Result &result, bool hasHintsOnly) {
  std::vector<Placed> placed;
  std::vector<std::string> uncounted;
  std::set<CheckId> kinds;
  const char *device = spellDevice(result.trial && result.trial->isOnCpu);
  std::vector<json::Object> views(result.charges.size());
  for (auto [charge, view] : llvm::zip(result.charges, views)) {
    const Finding &finding = charge.finding;
    if (charge.owner != Owner::Starter) {
      view = viewOf(charge, placed.size() + 1, kinds.insert(finding.check).second, hasHintsOnly);
      view["device"] = device;
      placed.push_back({finding.place, view});
    } else {
      uncounted.push_back(
          join(spellPlace(finding.place), ": ", finding.message, " [", nameOf(finding.check), "]"));
    }
  }
  json::Array tests;
  for (const TestResult &test : result.tests)
    tests.push_back(testView(test, views, hasHintsOnly));
  std::vector<Placed> obstacles;
  obstacles.reserve(result.obstacles.size());
  for (const Obstacle &obstacle : result.obstacles)
    obstacles.push_back({obstacle.place, viewOf(obstacle)});
  json::Array listings;
  json::Array unplaced;
  for (const bool withFindings : {true, false})
    for (const auto &[path, text] : result.texts) {
      std::vector<Placed *> here;
      for (Placed &finding : llvm::concat<Placed>(obstacles, placed))
        if (finding.place.path == path)
          here.push_back(&finding);
      if (here.empty() != withFindings)
        listings.push_back(listingOf(path, text, here, Extent::Whole));
    }
  json::Array findings;
  for (Placed &finding : placed) {
    if (!finding.isListed)
      unplaced.push_back(json::Object(finding.view));
    findings.push_back(std::move(finding.view));
  }
  json::Array quoted;
  for (Placed &obstacle : obstacles)
    quoted.push_back(std::move(obstacle.view));
  json::Array kernels;
  for (const KernelAccount &kernel : result.kernels)
    kernels.push_back(kernelView(kernel));
  const std::optional<Points> score = result.score();
  return json::Object{{"name", printable(result.submission.title())},
                      {"headline", headlineOf(result)},
                      {"score", textOrNull(score ? spellPoints(*score) + " of " +
                                                       spellPoints(result.points.value_or(0))
                                                 : "")},
                      {"isScored", result.points.has_value()},
                      {"concerns", listOf(result.concerns)},
                      {"obstacles", std::move(quoted)},
                      {"notes", listOf(result.notes)},
                      {"uncounted", listOf(uncounted)},
                      {"hasFindings", !findings.empty()},
                      {"findings", std::move(findings)},
                      {"device", device},
                      {"hasTests", !tests.empty()},
                      {"tests", std::move(tests)},
                      {"hasKernels", !kernels.empty()},
                      {"kernels", std::move(kernels)},
                      {"listings", std::move(listings)},
                      {"hasUnplaced", !unplaced.empty()},
                      {"unplaced", std::move(unplaced)},
                      {"run", result.trial ? runOf(*result.trial) : nullptr}};
}

} // namespace cuvet::grade
