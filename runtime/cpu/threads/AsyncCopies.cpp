#include "runtime/cpu/threads/AsyncCopies.h"

#include "runtime/cpu/checks/KernelAccesses.h"

#include <cstring>

namespace cuvet::runtime::cpu {
namespace {

/// Those of its words that are in an array.
void forEachCell(Worker &worker, const Access &target, auto &&visit) {
  const std::uint64_t offset = target.address - worker.shared.start;
  if (offset < SharedMemory::bytes && target.size <= SharedMemory::bytes - offset)
    forEachWord(worker, target, offset, [&](std::uint64_t word, Stamp mine) {
      if (worker.shared.valid[word])
        visit(worker.shared.cells[word], mine | sites::numberOf(target.code));
    });
}

} // namespace

void startCopy(Worker &worker, const AsyncCopy &copy) {
  touchOnDevice(worker, {copy.source, copy.target.size - copy.zeroedBytes, copy.target.code});
  touchOnDevice(worker, copy.target);
  forEachCell(worker, copy.target,
              [](SharedCell &cell, Stamp mine) { cell.atomic = mine | stampAt(never); });
  worker.thread->more().copies.push_back(copy);
}

void completeCopies(Worker &worker, std::uint64_t batch) {
  for (std::deque<AsyncCopy> &copies = worker.thread->more().copies;
       !copies.empty() && copies.front().batch < batch; copies.pop_front()) {
    const auto &[target, source, zeroedBytes, number] = copies.front();
    forEachCell(worker, target, [](SharedCell &cell, Stamp mine) {
      cell.atomic = 0;
      cell.write = mine;
    });
    std::memset(pointerTo(target.address), 0, target.size);
    std::memmove(pointerTo(target.address), pointerTo(source), target.size - zeroedBytes);
  }
}

} // namespace cuvet::runtime::cpu
