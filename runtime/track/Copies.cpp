#include "runtime/track/Copies.h"

#include <algorithm>

namespace cuvet::runtime {
namespace {

using Declared = Side::Declared;
using Where = Whereabouts::Kind;

/// One call may be given several variables of one frame or library. So many are kept apart; after
/// that only the copy that goes furthest is.
constexpr std::size_t variablesPerSite = 32;

/// A pointer may be this many sizes past a buffer, and still be taken for one into it.
constexpr std::uint64_t overshoot = 16;

const char *roleOf(const Copying &copy, const Side &side) {
  return &side == &copy.target ? "destination" : "source";
}

const char *spell(Where where) {
  switch (where) {
  case Where::Heap:
    return "the host's heap";
  case Where::Stack:
    return "the host's stack";
  case Where::Global:
    return "a global variable of the host";
  default:
    return "host memory";
  }
}

} // namespace

const Allocation *Copies::allocationOf(const Side &side) const {
  const Allocation *here = ledger.allocations.liveAt(side.address);
  const Allocation *before = ledger.allocations.liveAt(side.address - 1);
  // Host memory and device memory may lie end to end, and a loop may go one piece too far.
  const bool hasRunOff = here && before && side.declared == Declared::Host &&
                         here->space == Space::Device && before->space == Space::Pinned;
  return hasRunOff ? before : here;
}

Counter Copies::checkPointer(const Copying &copy, const Side &side) {
  if (side.declared == Declared::Absent || side.span == 0)
    return 0;
  if (side.address == 0)
    return ledger.report(
        {.check = CheckId::UnallocatedPointer,
         .site = copy.caller.site,
         .message = join("the ", roleOf(copy, side), " of ", copy.call, " is a null pointer"),
         .help = "allocate it first and check that the allocation succeeds; a function that "
                 "allocates for its caller needs the pointer's address, or a reference to it"});
  const Allocation *freed = ledger.allocations.freedAt(side.address);
  if (!freed || side.where.kind != Where::Unknown)
    return 0;
  return ledger.report({.check = CheckId::UseAfterFree,
                        .site = copy.caller.site,
                        .message = join("the ", roleOf(copy, side), " of ", copy.call, " is ",
                                        freed->describe(), " that was already freed"),
                        .help = "free a buffer only after its last use",
                        .remarks = {freed->ending(), freed->origin()}});
}

Counter Copies::checkDirection(const Copying &copy) {
  // Managed and pinned memory serve as either side.
  const auto onDevice = [&](const Side &side) -> const Allocation * {
    const Allocation *found = allocationOf(side);
    const bool isEither =
        found && (found->space == Space::Managed || found->space == Space::Pinned ||
                  found->space == Space::Registered);
    return isEither ? nullptr : found;
  };
  Observed finding{.check = CheckId::MemcpyDirection, .site = copy.caller.site};
  unsigned wrong = 0;
  for (const Side *side : {&copy.target, &copy.source}) {
    const Allocation *allocation = onDevice(*side);
    const bool isOnHost = side->where.isHost() && !ledger.allocations.liveAt(side->address);
    if (side->span == 0 ||
        !(side->declared == Declared::Host ? allocation != nullptr
                                           : side->declared == Declared::Device && isOnHost))
      continue;
    finding.message +=
        join(wrong++ ? ", and its " : copy.call + " takes its ", roleOf(copy, *side),
             allocation ? " for host memory, but it is device memory"
                        : join(" for device memory, but it is in ", spell(side->where.kind)));
    if (allocation)
      finding.remarks.push_back(allocation->origin());
  }
  if (wrong == 0)
    return 0;
  if (copy.source.declared == Declared::Absent)
    finding.help = "fill host memory with memset; for a __device__ variable, get its address with "
                   "cudaGetSymbolAddress";
  else if (wrong == 2 && copy.target.declared != copy.source.declared)
    finding.help = "the destination comes first: swap the two pointers, or reverse the direction";
  else
    finding.help = "name the direction in which the bytes go; check for a stray '&' before a "
                   "device pointer, and use cudaMemcpyToSymbol for a __device__ variable";
  return ledger.report(std::move(finding));
}

void Copies::recordExtent(const Copying &copy, const Side &side) {
  CopySide buffer{copy.caller.site, copy.call, &side == &copy.target};
  Address base = side.where.base;
  const Allocation *allocation = allocationOf(side);
  // Mappings and registered ranges may lie end to end and serve as one buffer. A variable has a
  // name.
  if (allocation && allocation->space != Space::Mapping && allocation->space != Space::Registered &&
      side.where.kind != Where::Global) {
    buffer.kind = CopySide::Kind::Allocated;
    buffer.space = nameOf(allocation->space);
    buffer.origin = allocation->caller.site;
    buffer.extent = allocation->size;
    base = allocation->start;
  } else {
    const Where where = side.where.kind;
    buffer.kind = where == Where::Heap     ? CopySide::Kind::Allocated
                  : where == Where::Stack  ? CopySide::Kind::Stack
                  : where == Where::Global ? CopySide::Kind::Global
                                           : CopySide::Kind::Unknown;
    buffer.space = spell(where);
    buffer.origin = side.where.origin;
    buffer.extent = side.where.extent;
  }
  // A variable is found by its address, so an offset into it counts as part of the span.
  const bool isVariable =
      buffer.kind == CopySide::Kind::Stack || buffer.kind == CopySide::Kind::Global;
  const std::uint64_t offset = side.address - base + (isVariable ? 0 : side.offset);
  const std::uint64_t span = side.span + (isVariable ? side.offset : 0);
  const bool overruns = buffer.kind == CopySide::Kind::Allocated &&
                        span > buffer.extent - std::min(offset, buffer.extent);

  Journal &journal = ledger.journal;
  std::vector<Counter> &known =
      buffers[{buffer.site, buffer.isTarget, isVariable ? buffer.origin : 0, overruns}];
  const auto same = std::ranges::find_if(
      known, [&](Counter counter) { return !isVariable || journal[counter + 1] == offset; });
  const bool isNew = same == known.end() && known.size() < variablesPerSite;
  const Counter counter = isNew                 ? known.emplace_back(journal.reserve(3))
                          : same == known.end() ? known.back()
                                                : *same;
  ++journal[counter];
  const auto further =
      static_cast<std::int64_t>(offset + span - journal[counter + 1] - journal[counter + 2]);
  if (isNew || (isVariable && further > 0)) {
    journal[counter + 1] = offset;
    journal[counter + 2] = span;
  }
  buffer.counter = counter;
  if (isNew)
    journal.add(buffer);
}

void Copies::copying(const Copying &copy) {
  Counter finding = checkPointer(copy, copy.target);
  finding = finding ? finding : checkPointer(copy, copy.source);
  finding = finding ? finding : checkDirection(copy);
  for (const Side *side : {&copy.target, &copy.source})
    if (side->declared != Declared::Absent)
      recordExtent(copy, *side);
  latest[copy.caller.thread] = {copy, finding};
}

Counter Copies::explainFailure(const Returned &call) {
  const auto &[copy, finding] = latest[call.caller.thread];
  if (copy.caller.site != call.caller.site || finding)
    return copy.caller.site == call.caller.site ? finding : 0;
  // Only now that CUDA has refused it is an unknown address known to be no one's.
  for (const Side *side : {&copy.target, &copy.source}) {
    const Allocation *before = ledger.allocations.lastBefore(side->address);
    if (side->declared != Declared::Device || side->where.kind != Where::Unknown || !before ||
        before->holds(side->address) ||
        before->distanceTo(side->address) / overshoot > before->size)
      continue;
    return ledger.report(
        {.check = CheckId::MemcpySize,
         .site = copy.caller.site,
         .message = join("the ", roleOf(copy, *side), " of ", copy.call, " is at offset ",
                         side->address - before->start, " of ", before->describe()),
         .help = "pointer arithmetic counts elements: do not add a size or a pitch "
                 "in bytes to a pointer, unless it is a char pointer",
         .remarks = {before->origin()}});
  }
  return 0;
}

} // namespace cuvet::runtime
