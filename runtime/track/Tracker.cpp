#include "runtime/track/Tracker.h"

#include "runtime/journal/KernelName.h"
#include "runtime/track/Errors.h"
#include "runtime/track/HostAccesses.h"
#include "runtime/track/Libraries.h"
#include "runtime/track/Lifetimes.h"
#include "runtime/track/Ordering.h"
#include "runtime/track/Races.h"
#include "runtime/track/Stalls.h"

#include <algorithm>
#include <utility>

namespace cuvet::runtime {

void Tracker::on(const FreedOnHost &event) { reportFreeOnHost(ledger, event); }

void Tracker::on(const Returned &event) {
  Counter explanation = 0;
  if (event.status != 0 && !isSticky(event.status))
    explanation = event.role == Returned::Role::Free ? explainFailedFree(ledger, event)
                                                     : copies.explainFailure(event);
  failures.returned(event, explanation);
}

void Tracker::on(const Fetched &event) {
  launches.fetched(event);
  failures.fetched(event);
}

void Tracker::on(const KernelSeen &event) {
  kernels[event.id] = {event.mangled, kernelNameOf(event.mangled),
                       isFromTemplateLibrary(event.mangled)};
}

void Tracker::on(const Launched &event) {
  Kernel &kernel = kernels[event.kernel];
  const Launch launch{event, &kernel, ++launchesByName[kernel.name]};
  kernel.hasRun |= event.status == 0;
  launches.launched(launch);
  failures.launched(launch);
  if (event.fate == Launched::Fate::Patched) {
    patched = launch;
    counted.clear();
    fatalStall = 0;
  }
}

void Tracker::on(const KernelWatched &event) {
  Journal &journal = ledger.journal;
  const std::string &name = patched.code->name;
  std::vector<Fault> faults = judgeStrays(ledger, patched, event);
  const bool hasStrayed = !faults.empty();
  if (isFromTemplateLibrary(name) && !patched.code->isAlgorithm) {
    journal.addGap("the kernels of Thrust and CUB were checked for their addresses only");
  } else if (event.hasUnknownSync) {
    journal.addGap({"'" + name +
                        "' uses clusters, barriers, copies or calls that cuvet does not follow, "
                        "so it was checked for its addresses only",
                    name});
  } else {
    std::ranges::move(judgeConflicts(ledger, patched, event), std::back_inserter(faults));
    // An index that overruns one buffer also reads the unwritten part of the next.
    if (!hasStrayed && event.hasEnded)
      std::ranges::move(judgeUnwritten(ledger, patched, event), std::back_inserter(faults));
    else if (hasStrayed &&
             std::ranges::count(event.incidents, Incident::Kind::Unwritten, &Incident::kind))
      journal.addGap({"'" + name +
                          "' also read unwritten memory, perhaps only because it strayed; " +
                          "mend that, and run it again",
                      name});
  }

  Counter first = 0;
  for (Fault &fault : faults) {
    if (patched.code->isAlgorithm)
      moveToCall(fault, patched);
    const Counter counter = ledger.declare(std::move(fault.finding), fault.subject);
    journal[counter] += counted.insert(counter).second;
    first = first ? first : counter;
  }
  for (const SiteId store : event.stores)
    if (stores.insert(store).second)
      journal.add(Reached{store, patched.code->mangled, true});
  if (event.hasEnded && running)
    journal[std::exchange(running, 0) + Running::BlocksUntilItEnds] = 0;
  if (event.hasEnded && event.status != 0) {
    launches.kernelFaulted(patched, event.status);
    failures.kernelFaulted(patched, event.status, hasStrayed ? first : fatalStall);
  }
}

void Tracker::on(const StillRunning & /*event*/) {
  if (running)
    return;
  Journal &journal = ledger.journal;
  running = journal.reserve(Running::Counts);
  journal.add(Running{patched.caller.site, patched.code->name, running});
  journal[running + Running::BlocksUntilItEnds] =
      patched.grid[0] * patched.grid[1] * patched.grid[2];
  journal[running + Running::BlocksDone] = Running::unknown;
}

void Tracker::on(const Stalled &event) {
  Observed finding = explainStall(patched, event);
  // What may be harmless must not stand in for a fault at the same barrier.
  const std::uint64_t subject = std::uint64_t{finding.isOnlyEvidence} << 32 | finding.site;
  const Counter counter = ledger.declare(std::move(finding), subject);
  // A launch that does not end is read again and again.
  ledger.journal[counter] += counted.insert(counter).second;
  fatalStall = event.cause >= Stalled::Cause::OutsideMask ? counter : fatalStall;
}

void Tracker::on(const Unordered &event) { reportUnordered(ledger, event); }

void Tracker::on(const OutputLost &event) { reportLostOutput(ledger, event); }

void Tracker::on(const HostStrayed &event) { reportHostStray(ledger, event); }

void Tracker::on(const IndexStrayed &event) { ledger.report(explainIndex(patched, event)); }

void Tracker::on(const LibraryMisused &event) {
  const Counter counter = ledger.report(explainMisuse(ledger, event));
  if (event.status != 0)
    failures.kernelFaulted({}, event.status, counter);
}

void Tracker::on(const Tallied &event) {
  std::uint64_t &total = ledger.journal[event.total];
  total = event.total == ShadowBytes ? std::max(total, event.amount) : total + event.amount;
}

void Tracker::on(const Exited &event) {
  failures.exited(event);
  if (!failures.hasReachedProgram())
    reportLeaks(ledger, event);
  ledger.journal.add(Ended{event.status == 0 || !failures.hasReachedProgram()});
}

} // namespace cuvet::runtime
