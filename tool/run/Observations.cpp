#include "tool/run/Observations.h"

#include "runtime/journal/KernelName.h"
#include "tool/run/CopySizes.h"
#include "tool/run/Unwatched.h"

namespace cuvet::run {
namespace {

using namespace runtime;

void addOnce(std::vector<std::string> &texts, const std::string &text) {
  if (!llvm::is_contained(texts, text))
    texts.push_back(text);
}

Finding describe(const Observed &observed, const ProcessLog &log, Places &places) {
  Finding finding = places.findingAt(observed.site, observed.kernel);
  finding.check = observed.check;
  finding.severity = observed.severity;
  finding.message = observed.message;
  finding.help = observed.help;
  finding.kernel = kernelNameOf(observed.kernel);
  finding.count = log.count(observed.counter);
  const std::string numbered = join("parameter ", observed.parameter);
  if (const std::size_t at = finding.message.rfind(numbered);
      observed.parameter && at != std::string::npos)
    if (const std::string name =
            places.parameterName(observed.entry, observed.kernel, observed.parameter);
        !name.empty())
      finding.message.replace(at, numbered.size(), "parameter '" + name + "'");
  for (Remark remark : observed.remarks) {
    remark.isOrigin = llvm::any_of(
        log.all<Origin>(), [&](const Origin &origin) { return origin.site == remark.site; });
    places.addNote(finding, remark, observed.kernel);
  }
  if (const std::uint64_t later = log.count(observed.counter + 1))
    finding.message += "; " + counted(later, "later call") + " failed because of this";
  return finding;
}

void addFindings(Observations &result, const ProcessLog &log, Places &places) {
  const bool isOrderly =
      llvm::any_of(log.all<Ended>(), [](const Ended &end) { return end.isOrderly; });
  for (const Observed &observed : log.all<Observed>()) {
    if (log.count(observed.counter) == 0)
      continue;
    if (observed.check == CheckId::UncheckedLaunch) {
      const std::optional<bool> usesChevrons = places.usesChevrons(observed.site);
      if (!usesChevrons && !observed.looksLikeChevrons)
        addOnce(result.summary.unchecked,
                "an unchecked launch could not be told from a cudaLaunchKernel "
                "whose result is tested; build with 'nvcc -g'");
      if (!usesChevrons.value_or(observed.looksLikeChevrons))
        continue;
    }
    (observed.isOnlyEvidence || (observed.needsOrderlyEnd && !isOrderly) ? result.evidence
                                                                         : result.findings)
        .push_back(describe(observed, log, places));
  }
}

/// What kept the CPU device from running the program as a GPU would, or any device from finishing.
void addShortfalls(RunSummary &summary, const ProcessLog &log, Places &places) {
  const auto lineOf = [&](SiteId site) {
    const Place place = places.of(site).front();
    return join(Report().shown(place.path), place.line ? join(":", place.line) : "");
  };
  for (const Lack &lack : log.all<Lack>())
    addOnce(summary.unsupported, join(lineOf(lack.site), ": the CPU device lacks ", lack.what));
  for (const Running &launch : log.all<Running>()) {
    const auto count = [&](Running::Count which) { return log.count(launch.counter + which); };
    if (count(Running::BlocksUntilItEnds) == 0 || summary.end.kind != ProcessEnd::Kind::TimedOut)
      continue;
    --summary.succeeded;
    summary.unchecked.push_back(
        join("the time ran out in '", launch.kernel, "', launched at ", lineOf(launch.site),
             count(Running::BlocksDone) == Running::unknown
                 ? ""
                 : join(", with ", count(Running::BlocksDone), " of ",
                        counted(count(Running::BlocksUntilItEnds), "block"), " done"),
             count(Running::LingeringSite)
                 ? join("; thread ", count(Running::LingeringThread), " of block ",
                        count(Running::LingeringBlock), " was in a loop at ",
                        lineOf(count(Running::LingeringSite)))
                 : "",
             "; if it is only slow, try a smaller input or a longer --timeout"));
  }
}

void addTotals(RunSummary &summary, const ProcessLog &log) {
  for (const KernelGap &gap : log.all<KernelGap>())
    addOnce(summary.unchecked, gap.text);
  for (const Gap &gap : log.all<Gap>())
    addOnce(summary.unchecked, gap.text);
  for (const Started &start : log.all<Started>())
    if (start.obstacle.empty())
      ++summary.processes;
    else
      addOnce(summary.unchecked, start.obstacle);
  for (const GpuUsed &gpu : log.all<GpuUsed>())
    summary.gpus.insert(gpu.name);
  summary.launches += log.count(LaunchesMade);
  summary.succeeded += log.count(LaunchesSucceeded);
  summary.patched += log.count(LaunchesPatched);
  summary.compiledIn += log.count(LaunchesOfClones);
  summary.bytesToDevice += log.count(BytesToDevice);
  summary.bytesToHost += log.count(BytesToHost);
  summary.bytesWithin += log.count(BytesWithin);
  summary.shadowBytes = std::max(summary.shadowBytes, log.count(ShadowBytes));
}

/// One finding for each check and line, however many stacks and processes led to it.
void combine(std::vector<Finding> &findings) {
  std::map<std::tuple<Place, CheckId, Severity>, std::uint64_t> counts;
  std::set<std::pair<Place, CheckId>> explained;
  for (const Finding &finding : findings) {
    counts[{finding.place, finding.check, finding.severity}] += finding.count;
    // The shim cannot know that a size is why a call failed, nor the tool that a pointer is why it
    // overruns.
    if (finding.check == CheckId::MemcpySize || finding.check == CheckId::MemcpyDirection)
      explained.emplace(finding.place, finding.check == CheckId::MemcpySize ? CheckId::CallFailed
                                                                            : CheckId::MemcpySize);
  }
  std::erase_if(findings, [&](const Finding &finding) {
    return explained.contains({finding.place, finding.check});
  });
  sortAndDeduplicate(findings);
  for (Finding &finding : findings)
    finding.count = counts[{finding.place, finding.check, finding.severity}];
}

} // namespace

Observations Observations::of(llvm::ArrayRef<ProcessLog> logs, ProcessEnd end) {
  Observations result;
  RunSummary &summary = result.summary;
  summary.end = end;
  for (const ProcessLog &log : logs) {
    Places places(log);
    addTotals(summary, log);
    addFindings(result, log, places);
    judgeCopies(result, log, places);
    addShortfalls(summary, log, places);
    for (const Reached &reached : log.all<Reached>())
      result.visits.push_back(
          {places.of(reached.site, reached.kernel), kernelNameOf(reached.kernel), reached.isStore,
           log.count(reached.counter), reached.isStore ? 0 : log.count(reached.counter + 1)});
  }
  result.isBlind = !logs.empty() && summary.processes == 0;
  combine(result.findings);
  combine(result.evidence);

  noteUnwatched(result, logs);
  if (logs.empty())
    summary.unchecked.emplace_back(
        "the program never reached CUDA: no call or launch was seen. If you expected one, check "
        "that its arguments and input lead there, that it was built for this device and driver, "
        "and that it does not clear its environment");
  if (llvm::any_of(result.findings, [](const Finding &finding) {
        return finding.place.line == 0 ||
               llvm::any_of(finding.notes, [](const Note &note) { return note.place.line == 0; });
      }))
    summary.notices.emplace_back(
        "for files and lines in place of functions and offsets, build with "
        "'nvcc -g -lineinfo'");
  return result;
}

} // namespace cuvet::run
