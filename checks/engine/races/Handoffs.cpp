#include "checks/engine/races/Handoffs.h"

#include <llvm/ADT/STLExtras.h>

namespace cuvet::engine {

bool Moment::precedes(const Moment &other) const {
  if (block != other.block)
    return false;
  if (thread == other.thread)
    return step < other.step;
  return blockPhase < other.blockPhase ||
         (blockPhase == other.blockPhase && warpPhase < other.warpPhase &&
          thread / limits::threadsPerWarp == other.thread / limits::threadsPerWarp);
}

void Handoffs::fenced(const Moment &moment, Scope scope) {
  blocks[moment.block].fences.emplace_back(moment, scope);
}

void Handoffs::accessed(const FlagAccess &access) {
  Block &block = blocks[access.moment.block];
  if (access.writes)
    block.writesOf[access.flag].push_back(block.accesses.size());
  if (access.reads)
    block.lastRead = block.lastReadOf[access.moment.thread] = block.accesses.size();
  block.accesses.push_back(access);
}

void Handoffs::relayed(const Moment &moment, std::uint32_t marks) {
  Block &block = blocks[moment.block];
  block.relays.emplace_back(marks, block.lastReadOf.lookup_or(moment.thread, block.lastRead));
}

void Handoffs::tested(const Moment &moment, std::uint64_t position, Source source,
                      std::uint32_t marks) {
  Block &block = blocks[moment.block];
  std::size_t access = block.lastReadOf.lookup_or(moment.thread, block.lastRead);
  if (source == Source::Block) {
    const auto relays = llvm::reverse(block.relays);
    const auto relay =
        llvm::find_if(relays, [&](const auto &r) { return (marks & r.first) == r.first; });
    access = relay == relays.end() ? access : relay->second;
  }
  if (access == SIZE_MAX)
    return;
  const std::uint64_t flag = block.accesses[access].flag;
  block.accesses[access].isTested = true;
  testedFlags.insert(flag);
  Test test{moment, position, access, source == Source::Wait, source == Source::Turn};
  std::vector<std::size_t> &own = block.testsOf[moment.thread];
  // A loop that waits may have a few tests.
  for (const std::size_t index : llvm::ArrayRef(own).take_back(4))
    if (Test &earlier = block.tests[index]; earlier.position == position &&
                                            earlier.access != access &&
                                            block.accesses[earlier.access].flag == flag) {
      earlier.isWait = test.isWait = true;
    }
  if (test.isWait)
    polled.insert(flag);
  own.push_back(block.tests.size());
  block.tests.push_back(test);
}

llvm::SmallVector<const Handoffs::Test *> Handoffs::testsBefore(const Block &block,
                                                                const Moment &moment) {
  llvm::SmallVector<const Test *> last;
  llvm::SmallDenseSet<std::uint64_t> seen;
  const auto consider = [&](const Test &test) {
    if (test.moment.precedes(moment) && seen.insert(block.accesses[test.access].flag).second)
      last.push_back(&test);
  };
  if (const auto own = block.testsOf.find(moment.thread); own != block.testsOf.end())
    for (const std::size_t index : llvm::reverse(own->second))
      consider(block.tests[index]);
  // Another thread's test counts if that thread waited, and this one for it.
  if (moment.blockPhase + moment.warpPhase != 0)
    for (const Test &test : llvm::reverse(block.tests))
      if (test.isWait)
        consider(test);
  return last;
}

std::uint64_t Handoffs::lastTested(const Moment &moment) const {
  const auto block = blocks.find(moment.block);
  if (block == blocks.end())
    return 0;
  const auto tests = testsBefore(block->second, moment);
  return tests.empty() ? 0 : block->second.accesses[tests.front()->access].flag;
}

/// A write whose result nobody tests gives the lock back.
bool Handoffs::holdsLock(const Block &block, const Test &test, const Moment &moment) {
  return llvm::none_of(block.writesOf.at(block.accesses[test.access].flag), [&](std::size_t index) {
    const FlagAccess &write = block.accesses[index];
    return !write.isTested && test.moment.precedes(write.moment) && write.moment.precedes(moment);
  });
}

bool Handoffs::hasFence(const Block &block, const Moment &from, const Moment &to, Scope scope) {
  return llvm::any_of(block.fences, [&](const auto &fence) {
    return fence.second >= scope && from.precedes(fence.first) && fence.first.precedes(to);
  });
}

Handoff Handoffs::through(const Test &test, const Party &earlier, const Party &later) const {
  const Block &reader = blocks.at(later.moment.block);
  const Block &writer = blocks.at(earlier.moment.block);
  const FlagAccess &read = reader.accesses[test.access];
  const bool isOneBlock = &reader == &writer;
  if (read.isShared && !isOneBlock)
    return {};
  const auto writes = writer.writesOf.find(read.flag);
  if (read.flag == 0 || writes == writer.writesOf.end()) {
    const bool isHandedOn = llvm::any_of(writer.accesses, [&](const FlagAccess &access) {
      return access.writes && earlier.moment.precedes(access.moment);
    });
    const bool mayLeadHere = read.flag == 0 || (test.isWait && !read.isSwap);
    return {isHandedOn && mayLeadHere ? Handoff::Kind::Possible : Handoff::Kind::None, read.site};
  }

  const auto ownTests = testsBefore(writer, earlier.moment);
  const auto *own = llvm::find_if(
      ownTests, [&](const Test *t) { return writer.accesses[t->access].flag == read.flag; });
  if (read.isSwap) {
    // A lock orders only those who hold it. One who never competes for it is raising a flag.
    const bool competes = llvm::any_of(writes->second, [&](std::size_t index) {
      const FlagAccess &write = writer.accesses[index];
      return write.isTested && (!isOneBlock || write.moment.thread == earlier.moment.thread);
    });
    const bool isTheAttempt = llvm::any_of(writes->second, [&](std::size_t index) {
      return writer.accesses[index].moment.step == earlier.moment.step;
    });
    if (!holdsLock(reader, test, later.moment) ||
        (competes && !isTheAttempt &&
         (own == ownTests.end() || !holdsLock(writer, **own, earlier.moment))))
      return {};
  } else if (own != ownTests.end() && (*own)->position == test.position && !test.isForTurn) {
    // Both have come past the same wait, which lets all through at once.
    return {};
  }

  const Scope scope = isOneBlock ? Scope::Block : Scope::Device;
  Handoff best;
  for (const std::size_t index : writes->second) {
    const FlagAccess &write = writer.accesses[index];
    if (write.moment.step == earlier.moment.step)
      return {Handoff::Kind::Complete, write.site};
    if ((read.isSwap && write.isTested) || read.moment.precedes(write.moment))
      continue;
    Handoff found{Handoff::Kind::Complete, write.site};
    if (!earlier.moment.precedes(write.moment))
      found.kind = isOneBlock || read.isSwap || write.moment.precedes(earlier.moment)
                       ? Handoff::Kind::None
                       : Handoff::Kind::LacksBarrier;
    // A load has its value by the time that its thread can decide to go on.
    else if (!earlier.isLoad && write.releases < scope &&
             !hasFence(writer, earlier.moment, write.moment, scope))
      found.kind = Handoff::Kind::LacksWritersFence;
    else if (!later.needsNoFence && read.acquires < scope &&
             !hasFence(reader, read.moment, later.moment, scope))
      found = {Handoff::Kind::LacksReadersFence, read.site};
    if (found.kind == Handoff::Kind::Complete)
      return found;
    if (found.kind > best.kind)
      best = found;
  }
  return best;
}

Handoff Handoffs::between(const Party &earlier, const Party &later) const {
  Handoff best;
  if (testedFlags.empty() || !blocks.contains(earlier.moment.block) ||
      !blocks.contains(later.moment.block))
    return best;
  for (const Test *test : testsBefore(blocks.at(later.moment.block), later.moment))
    if (test->isWait || later.isBehindFlagTest)
      if (const Handoff found = through(*test, earlier, later); found.kind > best.kind)
        best = found;
  return best;
}

} // namespace cuvet::engine
