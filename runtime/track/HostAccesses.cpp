#include "runtime/track/HostAccesses.h"

namespace cuvet::runtime {
namespace {

std::string deedOf(const HostStrayed &event) {
  return event.isWrite ? "the host writes " : "the host reads ";
}

Observed inFreed(const HostStrayed &event, const std::string &buffer, std::vector<Remark> remarks) {
  return {.check = CheckId::UseAfterFree,
          .message = deedOf(event) + buffer + " that was already freed",
          .help = "free a buffer only after its last use",
          .remarks = std::move(remarks)};
}

Observed outside(const HostStrayed &event, Address start, const std::string &buffer,
                 Remark origin) {
  const bool isBefore = event.address < start;
  return {.check = CheckId::OutOfBounds,
          .message = join(deedOf(event),
                          isBefore ? counted(start - event.address, "byte") + " before "
                                   : join(counted(event.size, "byte"), " at offset ",
                                          event.address - start, " of "),
                          buffer),
          .help = isBefore ? "keep the index from going below 0"
                           : "keep the index below the number of elements, and check that the "
                             "allocation's size is in bytes",
          .remarks = {std::move(origin)}};
}

Observed explain(const Allocations &allocations, const HostStrayed &event) {
  if (const Whereabouts &block = event.where; block.kind == Whereabouts::Kind::Heap) {
    const std::string buffer =
        join("a buffer of ", counted(block.extent, "byte"), " in the host's heap");
    const Remark origin{block.origin, "allocated here", true};
    return event.isFreed ? inFreed(event, buffer, {origin})
                         : outside(event, block.base, buffer, origin);
  }
  if (const Allocation *freed = allocations.freedAt(event.address))
    return inFreed(event, freed->describe(), {freed->ending(), freed->origin()});
  const Allocation *buffer = allocations.nearest(event.address);
  if (buffer && buffer->space == Space::Symbol)
    return {.check = CheckId::SymbolMisuse,
            .message = join(deedOf(event), buffer->describe(),
                            ", but on a GPU the host has only a copy that no kernel uses"),
            .help = "use cudaMemcpyToSymbol and cudaMemcpyFromSymbol, or declare it __managed__"};
  if (buffer && buffer->space > Space::Pooled)
    return outside(event, buffer->start, buffer->describe(), buffer->origin());
  return {.check = CheckId::DevicePointerOnHost,
          .message = join(deedOf(event), buffer ? buffer->describe() : "device memory",
                          ", which only the GPU can reach, so the program crashes"),
          .help = "copy the data with cudaMemcpy, or allocate it with cudaMallocManaged",
          .remarks = {buffer ? buffer->origin() : Remark{}}};
}

} // namespace

void reportHostStray(Ledger &ledger, const HostStrayed &event) {
  Observed finding = explain(ledger.allocations, event);
  finding.site = event.site;
  ledger.report(std::move(finding));
}

Observed explainIndex(const Launch &launch, const IndexStrayed &event) {
  Observed finding{.check = CheckId::OutOfBounds,
                   .site = event.touch.site,
                   .message = join(event.isInKernel ? launch.describe(event.touch) : "the host",
                                   " uses element ", event.index, " of an array of ", event.length),
                   .help = "keep the index within the array's declared size"};
  if (event.isInKernel) {
    finding.remarks = {launch.remark()};
    finding.kernel = launch.code->mangled;
  }
  return finding;
}

} // namespace cuvet::runtime
