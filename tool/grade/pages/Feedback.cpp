#include "tool/grade/pages/Feedback.h"

#include "tool/grade/pages/Listing.h"
#include "tool/grade/pages/Picture.h"
#include "tool/grade/pages/Templates.h"
#include "tool/grade/pages/TestView.h"
#include "tool/report/Pages.h"
#include "tool/report/Text.h"

namespace cuvet::grade {
namespace {

namespace json = llvm::json;
using llvm::StringRef;

json::Value listOf(llvm::ArrayRef<std::string> texts) {
  return texts.empty()
             ? json::Value(nullptr)
             : json::Object{{"items", json::Array(llvm::map_range(
                                          texts, [](StringRef text) { return printable(text); }))}};
}

json::Object whyOf(CheckId check) {
  const std::string text = llvm::join(llvm::split(sectionOf(check, "Why it is wrong"), '\n'), " ");
  json::Array parts;
  for (const StringRef part : llvm::split(text, '`'))
    parts.push_back(json::Object{{"text", part.str()}, {"isCode", parts.size() % 2 == 1}});
  return json::Object{{"markdown", text}, {"parts", std::move(parts)}};
}

std::string exampleOf(CheckId check, StringRef heading) {
  return sectionOf(check, heading).split("```cuda\n").second.split("\n```").first.str();
}

json::Value verdictOf(Verdict verdict) {
  if (verdict == Verdict::Untried)
    return nullptr;
  return join(nameOf(verdict), verdict == Verdict::Confirmed ? " (it happened when the program ran)"
                                                             : meaningOf(verdict));
}

json::Object viewOf(const Charge &charge, unsigned number, bool isFirstOfKind, bool hasHintsOnly) {
  const Finding &finding = charge.finding;
  json::Array notes;
  for (const Note &note : finding.notes)
    notes.push_back(printable(spellPlace(note.place) + ": " + note.message));
  json::Object view{
      {"number", number},
      {"check", nameOf(finding.check)},
      {"severity", nameOf(finding.severity)},
      {"where", printable(spellPlace(finding.place))},
      {"message", printable(finding.message)},
      {"hasEvidence", !notes.empty()},
      {"evidence", std::move(notes)},
      {"picture", pictureOf(finding.touches)},
      {"verdict", verdictOf(finding.verdict)},
      {"why", whyOf(finding.check)},
      {"isUnclear", charge.owner == Owner::Unclear},
      {"help", textOrNull(hasHintsOnly ? "" : finding.help)},
      {"covered", textOrNull(charge.covered == 0 ? "" : spellPoints(charge.covered))},
      {"deduction", textOrNull(charge.deduction == 0 ? "" : spellPoints(charge.deduction))}};
  if (isFirstOfKind && !hasHintsOnly)
    view["example"] = json::Object{{"wrong", exampleOf(finding.check, "Wrong")},
                                   {"right", exampleOf(finding.check, "Right")}};
  return view;
}

json::Object viewOf(const Obstacle &obstacle) {
  return json::Object{{"obstacle", true},
                      {"severity", "error"},
                      {"label", obstacle.stopsBuild() ? "does not build" : "never runs"},
                      {"where", printable(spellPlace(obstacle.place))},
                      {"message", printable(obstacle.message)}};
}

json::Object viewOf(const KernelAccount &kernel) {
  constexpr std::array answers{"no, there is a finding", "cuvet cannot tell",
                               "yes, in the cases tried", "yes, proved"};
  std::vector<std::string> remarks;
  if (llvm::is_contained({kernel.bounds, kernel.races}, Assurance::Undecided) &&
      !kernel.reasons.empty()) {
    const Note &reason = kernel.reasons.front();
    remarks.push_back((reason.place.path.empty() ? "" : spellPlace(reason.place) + ": ") +
                      reason.message);
  }
  if (!kernel.assumes.empty())
    remarks.push_back("assuming that " + llvm::join(kernel.assumes, ", and that "));
  return json::Object{{"kernel", printable(kernel.name)},
                      {"where", printable(spellPlace(kernel.place))},
                      {"bounds", answers[static_cast<std::size_t>(kernel.bounds)]},
                      {"races", answers[static_cast<std::size_t>(kernel.races)]},
                      {"remark", printable(llvm::join(remarks, "; "))}};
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
        listings.push_back(listingOf(path, text, here));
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
    kernels.push_back(viewOf(kernel));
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
