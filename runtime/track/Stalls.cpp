#include "runtime/track/Stalls.h"

namespace cuvet::runtime {
namespace {

std::string spell(const Launch &launch, const Stalled::Party &party) {
  if (party.count == 0)
    return "another thread";
  return launch.describe(party.first) +
         (party.count > 1 ? join(" (and ", party.count - 1, " more)") : "");
}

Observed headline(const Launch &launch, const Stalled &stall) {
  const std::string first = spell(launch, stall.parties.front());
  const std::string second = spell(launch, stall.parties.back());
  constexpr const char *callTogether =
      "let every lane in the mask make the call, or take the mask from __ballot_sync first";
  switch (stall.cause) {
  case Stalled::Cause::SplitBarrier:
    return {.check = CheckId::BarrierDivergence,
            .message = join(first, " waits at this barrier while ", second, " waits at another"),
            .help = "let all threads of a block come to the same barriers: keep them out of "
                    "branches and loops that differ between threads"};
  case Stalled::Cause::EndedBeforeBarrier:
    return {.check = CheckId::BarrierDivergence,
            .message = join(first, " waits at this barrier, which ", second, " never comes to"),
            .isOnlyEvidence = true};
  case Stalled::Cause::AbsentLane:
    return {.check = CheckId::WarpSync,
            .severity = Severity::Warning,
            .message =
                join(first, " waits for ", second, ", which is in the mask but does not call"),
            .help = callTogether};
  case Stalled::Cause::EndedLane:
    return {.check = CheckId::WarpSync,
            .severity = Severity::Warning,
            .message = join(first, " takes a value from a lane that does not call"),
            .help = callTogether,
            .isOnlyEvidence = true};
  case Stalled::Cause::OutsideMask:
    return {.check = CheckId::WarpSync,
            .message = join(first, " calls this with a mask that leaves it out"),
            .help = "name every lane that makes the call in its mask"};
  case Stalled::Cause::EndedBlocks:
    return {.check = CheckId::BarrierDivergence,
            .message = join(
                first, " waits for the whole grid, but some blocks have ended without coming here"),
            .help = "let every thread of every block make this call"};
  case Stalled::Cause::PlainPolling:
    return {.check = CheckId::Deadlock,
            .message = join(first, " never leaves this loop: it reads a plain variable again and "
                                   "again, and changes nothing"),
            .help = "check that the loop makes progress; to wait for another thread, read its flag "
                    "with an atomic, since a plain load may be made only once"};
  case Stalled::Cause::Polling:
    break;
  }
  return {.check = CheckId::Deadlock,
          .message = join(first, " waits here for a value that no running thread will write",
                          stall.blocksNotStarted ? "; " + counted(stall.blocksNotStarted, "block") +
                                                       " cannot start until another ends"
                                                 : ""),
          .help = stall.blocksNotStarted
                      ? "a block must not wait for one that may not have started: split the work "
                        "into two launches, or use a cooperative launch"
                      : "check that the flag is set, or the lock released, on every path"};
}

} // namespace

Observed explainStall(const Launch &launch, const Stalled &stall) {
  Observed finding = headline(launch, stall);
  finding.site = stall.parties.front().first.site;
  finding.kernel = launch.code->mangled;
  for (std::size_t index = 1; index < stall.parties.size(); ++index) {
    const Stalled::Party &party = stall.parties[index];
    finding.remarks.push_back(
        {party.first.site,
         join(spell(launch, party), " waits ", party.isAtBarrier ? "at this barrier" : "here")});
  }
  finding.remarks.push_back(launch.remark());
  return finding;
}

} // namespace cuvet::runtime
