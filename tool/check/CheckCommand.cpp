#include "tool/check/CheckCommand.h"

#include "tool/check/Checker.h"
#include "tool/filter/Baseline.h"
#include "tool/filter/NoLint.h"
#include "tool/filter/OldFaults.h"
#include "tool/fix/FixAll.h"

#include <llvm/Support/Process.h>

namespace cuvet {
namespace {

using llvm::Error;

/// Leaves what no comment and no baseline accepts.
llvm::Expected<Report> filtered(llvm::Expected<Report> report, const Baseline &known) {
  if (report) {
    applyNoLint(*report);
    withdrawFixesOfIncludedFiles(*report);
    report->omitted.inBaseline = known.applyTo(*report);
  }
  return report;
}

llvm::Expected<Report> recordBaseline(Checker &checker, const Options &options) {
  auto baseline = Baseline::readIfPresent(options.newBaselineFile);
  if (!baseline)
    return baseline.takeError();
  auto report = filtered(checker.check(checker.given), {});
  if (!report)
    return report;
  baseline->renew(*report, options.choices);
  if (Error error = baseline->write(options.newBaselineFile))
    return error;
  report->omitted.inBaseline = baseline->applyTo(*report);
  return report;
}

/// A hook's are those of the commit to be, or of the commits that pre-commit was asked about. It
/// does without where git knows of none.
llvm::Expected<std::optional<Changes>> findChanges(const Options &options) {
  if (!options.revision.empty())
    return Changes::since(options.revision, options.paths);
  if (!options.keepsToCuda || !options.standardInputName.empty())
    return std::nullopt;
  return llvm::expectedToOptional(Changes::since(
      llvm::sys::Process::GetEnv("PRE_COMMIT_FROM_REF").value_or("HEAD"), options.paths));
}

/// Adds the new faults of other files to the findings. With --diff, it also takes out the old ones
/// that no changed line has a part in, and records them in `untouched`.
Error keepToChanges(Report &report, Checker &checker, Changes &changes, const Baseline &known,
                    bool isDiff, Baseline &untouched) {
  if (report.elsewhere.empty() && (!isDiff || report.findings.empty()))
    return Error::success();
  auto earlier = filtered(checker.checkEarlier(changes, report), known);
  if (!earlier)
    return earlier.takeError();
  const OldFaults old(*earlier, changes);
  SourceLines lines(report.texts);
  if (isDiff)
    report.omitted.unchanged = old.removeFrom(report.findings, [&](const Finding &fault) {
      const bool isTouched =
          changes.touch(fault.place) ||
          llvm::any_of(fault.notes, [&](const Note &note) { return changes.touch(note.place); });
      if (!isTouched)
        untouched.add(fault, lines);
      return !isTouched;
    });
  old.removeFrom(report.elsewhere, [](const Finding &) { return true; });
  llvm::append_range(report.findings, report.elsewhere);
  sortAndDeduplicate(report.findings);
  return Error::success();
}

} // namespace

Error runDumpIr(const Options &options) {
  auto checker = Checker::prepare(options);
  if (!checker)
    return checker.takeError();
  auto report = checker->check(checker->given);
  if (!report)
    return report.takeError();
  for (const FileResult &file : report->files)
    if (file.status == FileStatus::Skipped)
      return llvm::createStringError("'" + report->shown(file.path) +
                                     "' was skipped: " + file.reasons.front());
  return Error::success();
}

llvm::Expected<Report> runCheck(const Options &options, Texts buffers) {
  auto checker = Checker::prepare(options, std::move(buffers));
  if (!checker)
    return checker.takeError();
  auto found = findChanges(options);
  if (!found)
    return found.takeError();
  std::optional<Changes> &changes = *found;
  if (Error error =
          checker->addDependents(changes ? changes->changedFiles() : std::vector<std::string>{}))
    return error;
  if (!options.newBaselineFile.empty())
    return recordBaseline(*checker, options);
  Baseline known;
  if (!options.baselineFile.empty())
    if (Error error = Baseline::read(options.baselineFile).moveInto(known))
      return error;

  auto report = filtered(checker->check(checker->given), known);
  if (!report)
    return report;
  // Fixes move lines, so what lies outside the changes is remembered as a baseline.
  Baseline untouched;
  if (!changes)
    report->elsewhere.clear();
  else if (Error error = keepToChanges(*report, *checker, *changes, known,
                                       !options.revision.empty(), untouched))
    return error;
  if (!options.wantsFixes)
    return report;
  const std::vector<Finding> caused = report->elsewhere;
  return fixAll(std::move(*report), options.isDryRun, [&](const Texts &texts) {
    auto again = filtered(checker->check(texts), known);
    if (again) {
      again->omitted.unchanged = untouched.applyTo(*again);
      // No fix is made in those files, so their lines stay.
      for (const Finding &finding : again->elsewhere)
        if (llvm::is_contained(llvm::map_range(caused, std::mem_fn(&Finding::place)),
                               finding.place))
          again->findings.push_back(finding);
    }
    return again;
  });
}

} // namespace cuvet
