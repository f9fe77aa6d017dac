#include "runtime/track/Lifetimes.h"

namespace cuvet::runtime {
namespace {

constexpr Status invalidValue = 1;

std::string howToRelease(const Allocation &allocation) {
  const bool isDriver = !allocation.name.starts_with("cuda");
  switch (allocation.space) {
  case Space::Symbol:
    return "a __device__ variable is never freed";
  case Space::Mapping:
    return "release it through the interface that mapped it";
  case Space::Registered:
    return isDriver ? "release it with cuMemHostUnregister" : "release it with cudaHostUnregister";
  case Space::Pinned:
    return isDriver ? "release it with cuMemFreeHost" : "release it with cudaFreeHost";
  default:
    return isDriver ? "release it with cuMemFree" : "release it with cudaFree";
  }
}

} // namespace

Counter explainFailedFree(Ledger &ledger, const Returned &call) {
  if (call.status != invalidValue || call.caller.owner == Owner::Vendor)
    return 0;
  Observed finding{.check = CheckId::BadFree, .site = call.caller.site};
  const Allocation *live = ledger.allocations.liveAt(call.address);
  const Allocation *freed = ledger.allocations.freedAt(call.address);
  if (live)
    ledger.misfreed.insert(live->number);
  std::string given;
  if (live && live->start != call.address) {
    given =
        join("a pointer ", counted(call.address - live->start, "byte"), " into ", live->describe());
    finding.help = "free the very pointer that the allocation returned";
    finding.remarks = {live->origin()};
  } else if (live) {
    given = live->describe() + ", which is not its to free";
    finding.help = howToRelease(*live);
    finding.remarks = {live->origin()};
  } else if (call.where.isHost()) {
    given = "a pointer to ordinary host memory";
    finding.help = "memory from malloc or new goes back through free or delete; check that this "
                   "pointer is the device's, and has no stray '&'";
  } else if (freed) {
    given = freed->describe() + " that was already freed";
    finding.help = "let one owner free it, once; an object that frees in its destructor must not "
                   "be copied";
    finding.remarks = {freed->ending(), freed->origin()};
  } else {
    given = "a pointer that no allocation returned";
    finding.help = "start pointers at nullptr, which is safe to free";
  }
  finding.message = call.call + " is given " + given;
  return ledger.report(std::move(finding));
}

void reportFreeOnHost(Ledger &ledger, const FreedOnHost &event) {
  if (const Allocation *allocation = ledger.allocations.liveAt(event.address))
    ledger.report({.check = CheckId::BadFree,
                   .site = event.site,
                   .message = "the host's free or delete is given " + allocation->describe(),
                   .help = howToRelease(*allocation),
                   .remarks = {allocation->origin()}});
}

void reportLeaks(Ledger &ledger, const Exited &event) {
  // A program that gives up need not tidy up.
  if (event.status != 0)
    return;
  const std::set<Address> held(event.held.begin(), event.held.end());
  std::map<SiteId, std::vector<const Allocation *>> leaks;
  for (const auto &[start, allocation] : ledger.allocations.all()) {
    // Libraries and interpreters keep pools until the process ends.
    if (allocation.caller.owner != Owner::Program || !allocation.caller.site ||
        allocation.space > Space::Pinned || held.contains(start) ||
        ledger.misfreed.contains(allocation.number))
      continue;
    leaks[allocation.caller.site].push_back(&allocation);
  }
  for (const auto &[site, buffers] : leaks) {
    const Allocation &first = *buffers.front();
    std::uint64_t bytes = 0;
    for (const Allocation *buffer : buffers)
      bytes += buffer->size;
    const Counter counter = ledger.declare(
        {.check = CheckId::Leak,
         .severity = Severity::Warning,
         .site = site,
         .message = buffers.size() == 1 ? first.describe() + " is never freed"
                                        : join("buffers in ", nameOf(first.space), ", ", bytes,
                                               " bytes in all, are never freed"),
         .help = howToRelease(first) + " after its last use"});
    ledger.journal[counter] = buffers.size();
  }
}

} // namespace cuvet::runtime
