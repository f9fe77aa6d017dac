#include "runtime/track/Ordering.h"

#include "runtime/track/Accesses.h"

namespace cuvet::runtime {

void reportUnordered(Ledger &ledger, const Unordered &event) {
  const auto &[earlier, later, address, isFree] = event;
  const bool isHost = later.work.empty();
  const Allocation *buffer = ledger.allocations.liveAt(address);
  const std::string where =
      isFree && buffer ? buffer->describe() : spellAddress(ledger, {.address = address});
  const char *verb = isFree ? " frees " : later.isWrite ? " writes " : " reads ";
  Observed finding{
      .check = isFree ? CheckId::UseAfterFree : CheckId::MissingSync,
      .site = later.call,
      .message = join(isHost ? "the host" : later.work, verb, where, " while ", earlier.work,
                      " may still be ", earlier.isWrite ? "writing" : "reading", " it"),
      .help = isHost ? "wait first, with cudaStreamSynchronize or cudaDeviceSynchronize"
                     : "put the two in one stream, or join their streams with cudaEventRecord and "
                       "cudaStreamWaitEvent; in a graph, add the dependency",
      .remarks = {{earlier.call, earlier.work + " was queued here, and nothing waits for it"}}};
  for (const Unordered::Party *party : {&earlier, &later})
    if (party->access)
      finding.remarks.push_back(
          {party->access, join(party->work, party->isWrite ? " writes" : " reads", " it here")});
  // One missing wait is one fault, wherever the host then reads.
  ledger.report(std::move(finding), isHost ? std::uint64_t{earlier.call} << 32U : 0);
}

void reportLostOutput(Ledger &ledger, const OutputLost &event) {
  ledger.report(
      {.check = CheckId::MissingSync,
       .severity = Severity::Warning,
       .site = event.site,
       .message = "the program ends without waiting for this launch, so what it printed is lost",
       .help = "call cudaDeviceSynchronize before the program ends",
       .needsOrderlyEnd = true});
}

} // namespace cuvet::runtime
