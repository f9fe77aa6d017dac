#include "tool/confirm/Trial.h"

#include "tool/confirm/Verdicts.h"
#include "tool/run/RunCommand.h"
#include "tool/work/Interruption.h"

#include <llvm/Support/FileSystem.h>

#include <csignal>
#include <fstream>

namespace cuvet::confirm {

llvm::Expected<run::Observations> runTrial(Options options, const std::string &input,
                                           const Finding &finding, const run::Machine &machine,
                                           RunSummary &summary) {
  options.input = machine.scratch("witness.in");
  if (!(std::ofstream(options.input, std::ios::binary) << input << std::flush))
    return llvm::createStringError("cannot write '" + options.input +
                                   "'; check that TMPDIR has room");
  // What an earlier run left there would be read as this one's.
  if (const std::error_code error = llvm::sys::fs::remove_directories(machine.scratch("journals")))
    return llvm::createFileError(machine.scratch("journals"), error);
  auto seen = run::observe(options, machine, suspectsIn(finding), true);
  if (!seen)
    return seen;
  const ProcessEnd &end = seen->summary.end;
  if (Interruption::isPending() ||
      (end.kind == ProcessEnd::Kind::Signalled && (end.number == SIGINT || end.number == SIGTERM)))
    return llvm::createStringError("interrupted");
  ++summary.witnesses;
  summary.gpus.insert(seen->summary.gpus.begin(), seen->summary.gpus.end());
  return seen;
}

Finding judgedBy(Finding finding, run::Observations seen, const std::string &whatRan) {
  const RunSummary summary = seen.summary;
  const std::ptrdiff_t ownNotes = std::ssize(finding.notes);
  Report report{.findings = {std::move(finding)}};
  merge(report, std::move(seen));
  Finding &judged = report.findings.front();
  // The places of notes take part in the verdict, so this comes after it.
  Note &note =
      *judged.notes.insert(judged.notes.begin() + ownNotes, {judged.place, "ran " + whatRan});
  // How often it happened says nothing of a run that cuvet chose.
  judged.count = std::min<std::uint64_t>(judged.count, 1);
  if (judged.verdict == Verdict::Confirmed)
    return judged;
  if (!summary.unsupported.empty()) {
    judged.verdict = Verdict::NotObservable;
    note.message += "; " + summary.unsupported.front();
  } else if (summary.end.kind != ProcessEnd::Kind::Exited || summary.end.number != 0) {
    note.message += "; the program " + summary.end.describe();
    if (summary.end.kind != ProcessEnd::Kind::Exited && judged.verdict == Verdict::NotReproduced)
      judged.verdict = Verdict::NotObservable;
  } else if (judged.verdict == Verdict::NotObservable && !summary.unchecked.empty()) {
    note.message += "; not checked: " + summary.unchecked.front();
  }
  return judged;
}

} // namespace cuvet::confirm
