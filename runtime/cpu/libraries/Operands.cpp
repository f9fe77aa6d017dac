#include "runtime/cpu/libraries/Operands.h"

#include "runtime/cpu/checks/HostAccesses.h"
#include "runtime/cpu/checks/Transfers.h"
#include "runtime/host/HostMemory.h"

#include <cstring>

namespace cuvet::runtime::cpu {
namespace {

using Cause = LibraryMisused::Cause;

/// To the host, the name of a `__device__` variable is that of a copy in its own memory.
const Buffer *bufferAt(Address address) {
  const Buffer *buffer = buffers::at(address);
  return buffer && buffer->space == Space::Symbol && !buffer->isExported ? nullptr : buffer;
}

LibraryMisused eventOf(Cause cause, const Routine &routine, const Operand &operand) {
  return {cause,
          routine.stack->caller.site,
          routine.name,
          operand.name,
          operand.region.start,
          operand.region.span(),
          operand.elementBytes,
          operand.use != Use::Read};
}

bool checkPlace(const Routine &routine, const Operand &operand) {
  const Address start = operand.region.start;
  const Buffer *buffer = bufferAt(start);
  if (operand.region.span() == 0 || (buffer && buffer->fits(start, operand.region.span())))
    return true;
  LibraryMisused event = eventOf(Cause::Stray, routine, operand);
  // A GPU mostly survives an overrun.
  if (!buffer && !(bufferRange.holds(start) && buffers::around(start)))
    event.status = device().fault = cudaErrorIllegalAddress;
  if (start != 0 && !buffer && !bufferRange.holds(start))
    event.where = locateOnHost(start, *routine.stack);
  post(event);
  return false;
}

void checkWritten(const Routine &routine, const Operand &operand) {
  const Buffer &buffer = *buffers::at(operand.region.start);
  for (std::uint64_t index = 0; buffer.written && index < operand.region.rows; ++index) {
    const Range row = operand.region.row(index);
    const std::uint8_t *first = buffer.written + ((row.start - buffer.start) / wordBytes);
    if (const void *gap = std::memchr(first, 0, row.size / wordBytes)) {
      LibraryMisused event = eventOf(Cause::Unwritten, routine, operand);
      event.address = row.start + ((addressOf(gap) - addressOf(first)) * wordBytes);
      event.isWrite = false;
      post(event);
      return;
    }
  }
}

} // namespace

bool Routine::admit(std::initializer_list<Operand> operands) const {
  const bool fit = std::ranges::all_of(
      operands, [&](const Operand &operand) { return checkPlace(*this, operand); });
  for (const Operand &operand : operands)
    if (fit && operand.region.span() != 0) {
      if (operand.use != Use::Write)
        checkWritten(*this, operand);
      noteTransfer(operand.region, operand.use != Use::Read);
    }
  for (const Operand &operand : operands) {
    const Region &region = operand.region;
    const Buffer *buffer = bufferAt(region.start);
    if (operand.use == Use::Read || !buffer)
      continue;
    // What a faulty call leaves unwritten is no second fault.
    if (!fit)
      buffers::markWritten({region.start, buffer->end() - region.start});
    for (std::uint64_t row = 0; fit && row < region.rows; ++row)
      buffers::markWritten(region.row(row));
  }
  return fit;
}

LibraryCall::LibraryCall(Entry entry) : Call(entry.name, entry.code), code(entry.code) {
  // Programs know cuBLAS's functions by macros that leave this out.
  returned.call.resize(std::min(returned.call.size(), returned.call.find("_v2")));
}

void LibraryCall::reject(const std::string &reason) const {
  post(LibraryMisused{Cause::Rejected, site(), returned.call, reason});
}

void LibraryCall::touch(const void *address, std::uint64_t bytes, Touch::Kind kind) const {
  touchOnHost({addressOf(address), bytes, code, kind});
}

bool LibraryCall::queue(cudaStream_t stream, std::function<void(const Routine &)> work) const {
  if (device().isFaultKnown)
    return false;
  const cudaError_t status = enqueue(stream, {returned.call, site(),
                                              [routine = Routine{returned.call, stack},
                                               work = std::move(work)] { work(routine); }});
  if (status != cudaSuccess)
    reject(join("its stream takes no work (", cudaGetErrorName(status), ")"));
  return status == cudaSuccess;
}

} // namespace cuvet::runtime::cpu
