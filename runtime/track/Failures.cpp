#include "runtime/track/Failures.h"

#include "runtime/track/Errors.h"

#include <algorithm>

namespace cuvet::runtime {
namespace {

using Role = Returned::Role;

constexpr Status runtimeUnloading = 4;

} // namespace

void Failures::stand(Standing failure) {
  const auto same = std::ranges::find_if(standing, [&](const Standing &other) {
    return other.counter == failure.counter &&
           other.call.caller.thread == failure.call.caller.thread;
  });
  if (same == standing.end()) {
    standing.push_back(std::move(failure));
    return;
  }
  failure.times += same->times;
  *same = std::move(failure);
}

void Failures::withdraw(auto &&isRecovered) {
  std::erase_if(standing, [&](const Standing &failure) {
    if (!isRecovered(failure))
      return false;
    ledger.journal[failure.counter] -= failure.times;
    return true;
  });
}

bool Failures::attributeFault(const Caller &caller, const std::string &call, Status status) {
  if (!isSticky(status))
    return false;
  isFaultSeen = true;
  if (fault) {
    ++ledger.journal[fault + 1];
    return true;
  }
  const ErrorInfo error = explainStatus(status);
  Observed finding{.check = CheckId::CallFailed,
                   .site = caller.site,
                   .message = join(call, " returned ", error.name,
                                   ", because an earlier kernel failed: ", error.cause),
                   .help = error.help};
  if (lastUnpatched) {
    finding.kernel = lastUnpatched->code->mangled;
    finding.remarks = {{lastUnpatched->caller.site,
                        "the last to start, unpatched, was " + lastUnpatched->describe()}};
  }
  fault = ledger.report(std::move(finding));
  return true;
}

void Failures::launched(const Launch &launch) {
  if (launch.status == 0) {
    if (launch.fate == Launched::Fate::Ran)
      lastUnpatched = launch;
    withdraw([](const Standing &failure) { return failure.isFetched; });
    for (Standing &failure : standing)
      failure.isPassed = true;
  } else if (!attributeFault(launch.caller, launch.describe(), launch.status) &&
             launch.caller.owner != Owner::Vendor && launch.status != runtimeUnloading) {
    stand({.counter = ledger.report(explainRejection(launch)),
           .call = {.caller = launch.caller},
           .kernel = launch.code,
           // The driver's launch has no last error, so its result is all there is to fetch.
           .isFetched = !launch.hasLastError});
  }
}

void Failures::returned(const Returned &event, Counter explanation) {
  if (event.status == 0) {
    withdraw([&](const Standing &failure) {
      const Returned &call = failure.call;
      const bool isRetry = call.role == Role::Allocate && event.role == Role::Allocate &&
                           (call.address == event.address || call.caller.site == event.caller.site);
      return !failure.kernel && (failure.isFetched || isRetry);
    });
    for (Standing &failure : standing)
      failure.isPassed = true;
    return;
  }
  if (attributeFault(event.caller, event.call, event.status) || event.role == Role::Query ||
      event.caller.owner == Owner::Vendor || event.status == runtimeUnloading || explanation)
    return;
  // What fails after an ignored failure is most likely its effect.
  const auto cause = std::ranges::find_if(standing, [&](const Standing &failure) {
    return !failure.kernel && !failure.isFetched && failure.call.caller.site != event.caller.site;
  });
  if (cause != standing.end()) {
    ++ledger.journal[cause->counter + 1];
    cause->isPassed |= event.role == Role::Copy;
    return;
  }
  const ErrorInfo error = explainStatus(event.status);
  const std::string size = event.role == Role::Allocate ? join(" of ", event.size, " bytes") : "";
  stand({ledger.report(
             {.check = CheckId::CallFailed,
              .site = event.caller.site,
              .message = join(event.call, size, " failed with ", error.name, ": ", error.cause),
              .help = error.help}),
         event});
}

void Failures::fetched(const Fetched &event) {
  if (event.isLastError)
    attributeFault(event.caller, "the request for the last error", event.status);
  for (Standing &failure : standing)
    failure.isFetched |= failure.call.caller.thread == event.caller.thread &&
                         failure.call.caller.runtime == event.caller.runtime &&
                         (event.isLastError || !failure.kernel);
}

void Failures::kernelFaulted(const Launch &launch, Status status, Counter explanation) {
  if (fault)
    return;
  const ErrorInfo error = explainStatus(status);

  fault =
      explanation
          ? explanation
          : ledger.report(
                {.check = CheckId::CallFailed,
                 .site = launch.caller.site,
                 .message = join(launch.describe(), " failed with ", error.name, ": ", error.cause),
                 .help = error.isFoundByPatching ? "check the indices into local arrays, the "
                                                   "depth of recursion, and calls to __trap"
                                                 : error.help,
                 .kernel = launch.code->mangled});
}

void Failures::exited(const Exited &event) {
  if (event.status != 0)
    return;
  withdraw([](const Standing &failure) {
    // A search for the largest block ends with one that is rejected.
    if (failure.kernel)
      return failure.isFetched && failure.kernel->hasRun;
    // A program that stops using the GPU once it is refused memory has taken note of the refusal.
    return failure.call.role != Role::Copy &&
           (failure.isFetched || (failure.call.role == Role::Allocate && !failure.isPassed));
  });
}

bool Failures::hasReachedProgram() const {
  return isFaultSeen || std::ranges::any_of(standing, [](const Standing &failure) {
           return !failure.kernel || failure.isFetched;
         });
}

} // namespace cuvet::runtime
