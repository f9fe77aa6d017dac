#include "runtime/track/Libraries.h"

#include <algorithm>

namespace cuvet::runtime {

Observed explainMisuse(const Ledger &ledger, const LibraryMisused &event) {
  using Cause = LibraryMisused::Cause;
  const auto finding = [&](CheckId check, const std::string &problem, std::string help,
                           std::vector<Remark> remarks = {}) -> Observed {
    return {.check = check,
            .severity = event.cause == Cause::Unwritten ? Severity::Warning : Severity::Error,
            .site = event.site,
            .message = join(event.call, " ", problem),
            .help = std::move(help),
            .remarks = std::move(remarks)};
  };
  if (event.cause == Cause::Rejected)
    return finding(CheckId::LibraryArgument, "fails: " + event.subject,
                   "correct the argument, and test the status that the call returns");

  const std::string verb = event.isWrite ? "writes " : "reads ";
  const std::string deed = join(verb, "its operand '", event.subject, "'");
  const Allocation *live = ledger.allocations.liveAt(event.address);
  if (live && event.cause == Cause::Unwritten)
    return finding(CheckId::UninitializedMemory,
                   join(deed, " at byte ", event.address - live->start, " of ", live->describe(),
                        ", which nothing has written"),
                   "new device memory holds leftovers, not zeros: fill it first; an output is "
                   "read too, unless beta is 0",
                   {live->origin()});
  if (event.where.isHost() && !live)
    return finding(CheckId::HostPointerToKernel, deed + " on the GPU, but it is in host memory",
                   "allocate with cudaMalloc and copy the data with cudaMemcpy, or use "
                   "cudaMallocManaged");
  if (const Allocation *freed = ledger.allocations.freedAt(event.address); freed && !live)
    return finding(CheckId::UseAfterFree,
                   join(deed, " in ", freed->describe(), " that was already freed"),
                   "free a buffer only after its last use", {freed->ending(), freed->origin()});
  const Allocation *buffer = live ? live : ledger.allocations.lastBefore(event.address);
  if (!buffer || (event.status != 0 && !live))
    return finding(CheckId::UnallocatedPointer, deed + " through a null or unset pointer",
                   "allocate it first and check that the allocation succeeds");
  return finding(
      CheckId::LibraryArgument,
      join(verb, "up to element ", (event.span / event.elementBytes) - 1, " of its operand '",
           event.subject, "', which has only ",
           (buffer->end() - std::min(event.address, buffer->end())) / event.elementBytes),
      "check the order of the sizes, and each leading dimension or step; they count elements, not "
      "bytes",
      {buffer->origin()});
}

void moveToCall(Fault &fault, const Launch &launch) {
  Observed &finding = fault.finding;
  const SiteId call = launch.caller.site;
  std::erase_if(finding.remarks, [&](const Remark &remark) { return remark.site == call; });
  if (finding.site != call)
    finding.remarks.insert(finding.remarks.begin(), {finding.site, "the access is here"});
  finding.site = call;
  // Calls with arguments of the same types share their code, and each has its own fault.
  fault.subject = std::uint64_t{launch.kernel + 1} << 32U | call;
}

} // namespace cuvet::runtime
