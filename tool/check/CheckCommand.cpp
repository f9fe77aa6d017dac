#include "tool/check/CheckCommand.h"

#include "tool/check/Checker.h"
#include "tool/filter/Baseline.h"
#include "tool/filter/Changes.h"
#include "tool/filter/NoLint.h"
#include "tool/fix/FixAll.h"

namespace cuvet {
namespace {

using llvm::Error;

/// The report of all that no comment and no baseline accepts.
llvm::Expected<Report> checkAgainst(Checker &checker, const Texts &texts, const Baseline &known) {
  auto report = checker.check(texts);
  if (report) {
    applyNoLint(*report);
    report->omitted.inBaseline = known.removeFrom(*report);
  }
  return report;
}

llvm::Expected<Report> recordBaseline(Checker &checker, const Options &options) {
  auto baseline = Baseline::readIfPresent(options.newBaselineFile);
  if (!baseline)
    return baseline.takeError();
  auto report = checkAgainst(checker, checker.given, {});
  if (!report)
    return report;
  baseline->renew(*report, options.choices);
  if (Error error = baseline->write(options.newBaselineFile))
    return error;
  report->omitted.inBaseline = std::exchange(report->findings, {}).size();
  return report;
}

} // namespace

llvm::Expected<Report> runCheck(const Options &options) {
  auto checker = Checker::prepare(options);
  if (!checker)
    return checker.takeError();
  if (!options.newBaselineFile.empty())
    return recordBaseline(*checker, options);
  Baseline known;
  if (!options.baselineFile.empty())
    if (Error error = Baseline::read(options.baselineFile).moveInto(known))
      return error;
  std::optional<Changes> changes;
  if (!options.revision.empty())
    if (Error error = Changes::since(options.revision, options.paths.front()).moveInto(changes))
      return error;

  auto report = checkAgainst(*checker, checker->given, known);
  if (!report)
    return report;
  // Fixes move lines, so what lies outside the changes is remembered as a baseline.
  Baseline untouched;
  if (changes) {
    auto outside = changes->takeUntouched(report->findings);
    if (!outside)
      return outside.takeError();
    report->omitted.unchanged = outside->size();
    untouched.add(*outside, report->texts);
  }
  if (!options.wantsFixes)
    return report;
  return fixAll(std::move(*report), options.isDryRun, [&](const Texts &texts) {
    auto again = checkAgainst(*checker, texts, known);
    if (again)
      again->omitted.unchanged = untouched.removeFrom(*again);
    return again;
  });
}

} // namespace cuvet
