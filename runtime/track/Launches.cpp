#include "runtime/track/Launches.h"

#include "runtime/track/Errors.h"

#include <algorithm>

namespace cuvet::runtime {
namespace {

using Fate = Launched::Fate;

bool needsFetch(const Launch &launch) {
  return launch.hasLastError && launch.caller.owner != Owner::Vendor &&
         launch.fate != Fate::Captured;
}

Observed unchecked(const Launch &launch, Severity severity, std::string message) {
  return {.check = CheckId::UncheckedLaunch,
          .severity = severity,
          .site = launch.caller.site,
          .message = std::move(message),
          .help = "right after the launch, test what cudaGetLastError() returns, as in "
                  "'if (cudaError_t e = cudaGetLastError()) puts(cudaGetErrorString(e));'",
          .kernel = launch.code->mangled,
          .needsOrderlyEnd = launch.fate != Fate::Rejected,
          .looksLikeChevrons = launch.isByHandle};
}

std::string failedUnseen(const Launch &launch, Status status) {
  return join(launch.describe(), " failed with ", explainStatus(status).name,
              ", and its error was never fetched");
}

} // namespace

void Launches::owe(const Caller &caller, Counter counter) {
  Debts &owed = debts[{caller.thread, caller.runtime}];
  const auto debt = std::ranges::find(owed, counter, &Debts::value_type::first);
  ++(debt == owed.end() ? owed.emplace_back(counter, 0) : *debt).second;
  ++ledger.journal[counter];
}

void Launches::countUnwatched(const Excuse &excuse, const Kernel *kernel) {
  Counter &counter = unwatched[{excuse.reason, excuse.detail, kernel}];
  if (!counter) {
    counter = ledger.journal.reserve(1);
    ledger.journal.add(Unwatched{excuse, kernel ? kernel->mangled : "", counter});
  }
  ++ledger.journal[counter];
}

void Launches::ranUntraced(const RanUntraced &event) {
  ++ledger.journal[LaunchesMade];
  ++ledger.journal[LaunchesSucceeded];
  countUnwatched({event.reason}, nullptr);
}

void Launches::launched(const Launch &launch) {
  Journal &journal = ledger.journal;
  const bool isPatched = launch.fate == Fate::Patched;
  journal[LaunchesMade] += launch.fate != Fate::Captured;
  journal[LaunchesSucceeded] += isPatched || launch.fate == Fate::Ran;
  journal[LaunchesPatched] += isPatched;
  if (launch.fate == Fate::Ran)
    countUnwatched(launch.excuse, launch.code);
  if (launch.caller.owner == Owner::Vendor)
    return;

  SiteCounters &site = sites[{launch.caller.site, launch.kernel}];
  if (!site.reached) {
    site.reached = journal.reserve(2);
    journal.add(Reached{launch.caller.site, launch.code->mangled, false, site.reached});
  }
  journal[site.reached] += isPatched || launch.fate == Fate::Ran;
  journal[site.reached + 1] += isPatched;

  if (!needsFetch(launch) || isSticky(launch.status))
    return;
  if (launch.fate == Fate::Rejected) {
    owe(launch.caller,
        ledger.declare(unchecked(launch, Severity::Error, failedUnseen(launch, launch.status))));
    return;
  }
  if (!site.unchecked)
    site.unchecked =
        ledger.declare(unchecked(launch, Severity::Warning,
                                 join("the error of launching '", launch.code->name,
                                      "' was never fetched; the launch was accepted this time")));
  owe(launch.caller, site.unchecked);
}

void Launches::fetched(const Fetched &event) {
  if (!event.isLastError)
    return;
  Debts &owed = debts[{event.caller.thread, event.caller.runtime}];
  for (const auto &[counter, times] : owed)
    ledger.journal[counter] -= times;
  owed.clear();
}

void Launches::kernelFaulted(const Launch &launch, Status status) {
  --ledger.journal[LaunchesSucceeded];
  if (needsFetch(launch) && !debts[{launch.caller.thread, launch.caller.runtime}].empty())
    owe(launch.caller,
        ledger.declare(unchecked(launch, Severity::Error, failedUnseen(launch, status))));
}

} // namespace cuvet::runtime
