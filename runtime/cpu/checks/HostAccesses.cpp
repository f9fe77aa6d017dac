#include "runtime/cpu/checks/HostAccesses.h"

#include "runtime/cpu/api/Device.h"
#include "runtime/cpu/checks/Transfers.h"

#include <csignal>

namespace cuvet::runtime::cpu {

std::atomic<bool> isDeviceBusy;

namespace {

void report(const Access &access, Whereabouts where = {}, bool isFreed = false) {
  const std::scoped_lock lock(device().mutex);
  if (lasting<std::set<Address>>().insert(access.code).second)
    post(HostStrayed{currentStack()->caller.site, access.kind != Touch::Kind::Read, access.address,
                     access.size, where, isFreed});
}

[[noreturn]] void crash() {
  std::raise(SIGSEGV);
  std::abort();
}

void judgeInHeap(const Access &access) {
  const heap::Block block = heap::blockAt(access.address);
  if (!block.record || heap::holds(block, access.address, access.size))
    return;
  const heap::Record &record = *block.record;
  report(access,
         {Whereabouts::Kind::Heap, block.start, record.size + record.sizeWhenFreed,
          siteOfCall(record.origin)},
         record.isFreed);
}

/// Whether a stamp or a transfer of these bytes may be of work that the host has not waited for.
bool mayBeInUse(const Buffer &buffer, const Access &access) {
  if (!buffer.writes || buffer.hasAtomics || !buffer.transfers.empty() ||
      access.size > std::uint64_t{2} * wordBytes)
    return true;
  const std::uint64_t word = (access.address - buffer.start) / wordBytes;
  const Stamp latest =
      std::max({buffer.writes[word], buffer.reads[word][0], buffer.reads[word][1]});
  return timeOf(latest) >= device().safeForHost.load(std::memory_order_relaxed);
}

} // namespace

void judgeHostAccess(const Access &access) {
  const bool isCudas = bufferRange.holds(access.address);
  Buffer *buffer = isCudas ? buffers::around(access.address) : buffers::at(access.address);
  if (heapRange.holds(access.address))
    judgeInHeap(access);
  if (!isCudas && (!buffer || !buffer->fits(access.address, access.size)))
    return;
  if (!buffer || !buffer->isForHost() || !buffer->fits(access.address, access.size)) {
    report(access);
    if (isCudas && (!buffer || !buffer->isForHost()))
      crash();
    return;
  }
  if (!isDeviceBusy.load(std::memory_order_relaxed) || !mayBeInUse(*buffer, access))
    return;
  const std::scoped_lock lock(device().mutex);
  // The host may poll a flag that a kernel sets, and has then waited for what came before it.
  if (access.flags & volatileFlag) {
    if (access.kind == Touch::Kind::Read && !device().timeline.current)
      device().wait(device().timeline.all);
    return;
  }
  compareWithTransfers(*buffer, access);
  compareWithKernels(*buffer, access);
}

} // namespace cuvet::runtime::cpu
