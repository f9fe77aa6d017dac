// Checks each access of a kernel: its address, whether it reads what is unwritten, and its races.
#pragma once

#include "runtime/cpu/checks/Races.h"
#include "runtime/cpu/checks/Transfers.h"

namespace cuvet::runtime::cpu {

/// For an address that is in neither shared memory, a buffer's range nor the thread's stack.
void touchElsewhere(Worker &worker, const Access &access);
/// Reports an access outside all that the kernel may use, and ends the launch if a GPU would.
void stray(Worker &worker, const Access &access);
void reportUnwritten(Worker &worker, const Access &access, const Buffer *buffer);
/// For each site, whether a store or an atomic has run there.
extern std::array<std::atomic<bool>, siteCount> hasStored;
void noteNewStore(unsigned site);
/// The sites of the stores that have run since the last call.
std::vector<SiteId> takeNewStores();

/// Notes a store or an atomic, and gives its site's number.
[[gnu::always_inline]] inline unsigned noteChange(Worker &worker, const Access &access) {
  const unsigned site = sites::numberOf(access.code);
  if (!hasStored[site].load(std::memory_order_relaxed))
    noteNewStore(site);
  if (access.kind == Touch::Kind::Write) {
    ++worker.progress;
    if (!worker.isParallel)
      worker.grid->incidents.expectStore(access, site);
  }
  return site;
}

/// Calls `visit` with the number of each word that an access covers, and the running thread's stamp
/// for its bytes of that word.
[[gnu::always_inline]] inline void forEachWord(const Worker &worker, const Access &access,
                                               std::uint64_t offset, auto &&visit) {
  const Stamp mine = worker.me | access.flags;
  if (access.size == wordBytes && offset % wordBytes == 0) {
    visit(offset / wordBytes, mine | wholeWord << bytesShift);
    return;
  }
  for (const std::uint64_t end = offset + access.size; offset < end;
       offset += wordBytes - (offset % wordBytes)) {
    const unsigned bytes = (1U << std::min<std::uint64_t>(end - offset, wordBytes)) - 1;
    visit(offset / wordBytes, mine | (bytes << offset % wordBytes & wholeWord) << bytesShift);
  }
}

template <Touch::Kind How>
[[gnu::always_inline]] inline void touchWord(Worker &worker, const Access &access, const Word &word,
                                             Stamp mine) {
  if constexpr (How == Touch::Kind::Read)
    touchByRead(worker, access, word, mine);
  else if constexpr (How == Touch::Kind::Write)
    touchByWrite(worker, access, word, mine);
  else
    touchByAtomic(worker, access, word, mine);
}

template <Touch::Kind How>
[[gnu::always_inline]] inline void touchShared(Worker &worker, const Access &access) {
  const SharedMemory &shared = worker.shared;
  const std::uint64_t offset = access.address - shared.start;
  bool isValid = access.size <= SharedMemory::bytes - offset;
  bool isWritten = How == Touch::Kind::Write || !access.needsValue;
  if (isValid)
    forEachWord(worker, access, offset,
                [&](std::uint64_t word, Stamp mine) __attribute__((always_inline)) {
                  isValid &= (mine >> bytesShift & wholeWord & ~shared.valid[word]) == 0;
                  isWritten |= std::max(shared.cells[word].write, shared.cells[word].atomic) >=
                               worker.blockStart;
                });
  if (!isValid) {
    stray(worker, access);
    return;
  }
  if (!isWritten)
    reportUnwritten(worker, access, nullptr);
  const unsigned site = How == Touch::Kind::Read ? 0 : noteChange(worker, access);
  forEachWord(
      worker, access, offset, [&](std::uint64_t word, Stamp mine) __attribute__((always_inline)) {
        SharedCell &cell = shared.cells[word];
        if (How != Touch::Kind::Read && std::exchange(shared.readAt[word], 0) == timeOf(mine) &&
            worker.unstampedRead.first == access.address && !worker.isParallel)
          worker.grid->incidents.noteSequence(sites::numberOf(worker.unstampedRead.second), site);
        touchWord<How>(worker, access, {cell.write, &cell.atomic, cell.reads, nullptr},
                       mine | site);
      });
}

/// The access lies within the buffer.
template <Touch::Kind How>
[[gnu::always_inline]] inline void touchBuffer(Worker &worker, const Access &access,
                                               Buffer &buffer) {
  const std::uint64_t offset = access.address - buffer.start;
  worker.hasUsedHostMemory |= buffer.isForHost();
  if (buffer.hasHazards)
    compareWithTransfers(buffer, access);
  if (How != Touch::Kind::Read && worker.isParallel)
    worker.grid->undo.beforeWrite(buffer, offset, access.size);
  if (buffer.written) {
    bool isWritten = How == Touch::Kind::Write || !access.needsValue;
    forEachWord(worker, access, offset,
                [&](std::uint64_t word, Stamp) __attribute__((always_inline)) {
                  isWritten |= buffer.written[word] != 0;
                  if (How != Touch::Kind::Read)
                    buffer.written[word] = 1;
                });
    if (!isWritten)
      reportUnwritten(worker, access, &buffer);
  }
  const Stamp extra = How == Touch::Kind::Read ? worker.afterAtomic : noteChange(worker, access);
  if (!buffer.writes)
    return;
  if (How == Touch::Kind::Atomic && !buffer.hasAtomics)
    buffer.hasAtomics = true;
  forEachWord(
      worker, access, offset, [&](std::uint64_t word, Stamp mine) __attribute__((always_inline)) {
        touchWord<How>(worker, access,
                       {buffer.writes[word], buffer.hasAtomics ? buffer.atomics + word : nullptr,
                        buffer.reads[word], &buffer},
                       mine | extra);
      });
}

template <Touch::Kind How>
[[gnu::always_inline]] inline void touchOnDevice(Worker &worker, const Access &access) {
  if (access.address - worker.shared.start < SharedMemory::bytes) {
    touchShared<How>(worker, access);
  } else if (bufferRange.holds(access.address)) {
    if (Buffer *buffer = buffers::around(access.address);
        buffer && buffer->fits(access.address, access.size))
      touchBuffer<How>(worker, access, *buffer);
    else
      stray(worker, access);
  } else if (!worker.fibre.stack.holds(access.address)) {
    touchElsewhere(worker, access);
  }
}

/// The same, out of line.
void touchOnDevice(Worker &worker, const Access &access);

} // namespace cuvet::runtime::cpu
