// Compares an access with the stamps of a word, and leaves its own. docs/memory-model.md has the
// rules.
//
// Workers that share a launch use the stamps with no lock, which would triple the cost of an
// access. They could miss a race only if its two accesses were made within nanoseconds, and no
// other pair showed it.
#pragma once

#include "runtime/cpu/checks/Sites.h"
#include "runtime/cpu/threads/Grid.h"

namespace cuvet::runtime::cpu {

struct Word {
  Stamp &write;
  /// Null if no word of the buffer has had an atomic.
  Stamp *atomic;
  ReadStamps &reads;
  /// Null in shared memory.
  const Buffer *buffer;
};

/// Whether an access comes before what the running thread does now.
bool isOrdered(Worker &worker, Stamp earlier, bool isShared, bool isVolatileRead);
/// Reports two accesses that nothing orders, unless the model exempts them.
void judgeConflict(Worker &worker, const Access &access, const Buffer *buffer, Stamp earlier,
                   Touch::Kind earlierKind);
/// For a word of global memory whose first read may still matter.
void addRead(Worker &worker, ReadStamps &reads, Stamp mine);

[[gnu::always_inline]] inline bool isSurelyOrdered(const Worker &worker, const Word &word,
                                                   Stamp earlier) {
  return earlier < (word.buffer ? worker.safe : worker.barrier) ||
         haveSameTimeAndThread(earlier, worker.me);
}

[[gnu::always_inline]] inline void compare(Worker &worker, const Access &access, const Word &word,
                                           Stamp mine, Stamp earlier, Touch::Kind kind) {
  if (!isSurelyOrdered(worker, word, earlier) && shareBytes(earlier, mine))
    judgeConflict(worker, access, word.buffer, earlier, kind);
}

[[gnu::always_inline]] inline void touchByRead(Worker &worker, const Access &access,
                                               const Word &word, Stamp mine) {
  const auto &[first, second] = word.reads;
  if (isSurelyOrdered(worker, word, first)) {
    word.reads[0] = mine | sites::numberOf(access.code);
  } else if (!word.buffer) {
    word.reads[1] = mine | sites::numberOf(access.code);
  } else if (!worker.isParallel || second < worker.first || !(second & wideFlag)) {
    addRead(worker, word.reads, mine | sites::numberOf(access.code));
  }
  compare(worker, access, word, mine, word.write, Touch::Kind::Write);
  if (word.atomic)
    compare(worker, access, word, mine, *word.atomic, Touch::Kind::Atomic);
}

[[gnu::always_inline]] inline void compareWithReads(Worker &worker, const Access &access,
                                                    const Word &word, Stamp mine) {
  for (const Stamp read : word.reads)
    if (!haveSameTimeAndThread(read, mine))
      compare(worker, access, word, mine, read, Touch::Kind::Read);
    else if (!worker.isParallel)
      worker.grid->incidents.noteSequence(siteOf(read), siteOf(mine));
}

/// `mine` has its site.
[[gnu::always_inline]] inline void touchByWrite(Worker &worker, const Access &access,
                                                const Word &word, Stamp mine) {
  const Stamp bytesBefore =
      haveSameTimeAndThread(word.write, mine) ? word.write & wholeWord << bytesShift : 0;
  compare(worker, access, word, mine, word.write, Touch::Kind::Write);
  word.write = mine | bytesBefore;
  if (word.atomic)
    compare(worker, access, word, mine, *word.atomic, Touch::Kind::Atomic);
  compareWithReads(worker, access, word, mine);
}

inline void touchByAtomic(Worker &worker, const Access &access, const Word &word, Stamp mine) {
  const Stamp earlier = *word.atomic;
  if (isSurelyOrdered(worker, word, earlier) || (word.buffer && earlier < worker.first) ||
      (earlier < worker.barrier && worker.block->owns(timeOf(earlier))))
    *word.atomic = mine;
  if ((earlier | mine) & blockScopeFlag || timeOf(earlier) == never)
    compare(worker, access, word, mine, earlier, Touch::Kind::Atomic);
  compare(worker, access, word, mine, word.write, Touch::Kind::Write);
  compareWithReads(worker, access, word, mine);
}

} // namespace cuvet::runtime::cpu
