#include "checks/engine/races/AccessLog.h"

namespace cuvet::engine {
namespace {

auto standingOf(const Thread &t) {
  return std::tie(t.blockNumber, t.number, t.blockPhase, t.warpPhase, t.hasTestedData,
                  t.hasSkippedRounds);
}

std::uint32_t roundOf(const Path &path) {
  std::uint32_t round = 0;
  for (const LoopVisit &visit : path.loops)
    round = (round * 8191) + visit.rounds;
  return round;
}

bool isMove(llvm::ArrayRef<AccessLog::Entry> earlier, const Access &store) {
  // A swap has two loads and two stores, and its test two more loads.
  return llvm::any_of(earlier.take_back(6), [&](const AccessLog::Entry &entry) {
    return entry.isLoad() && entry.thread().is(*store.thread) && entry.value.sameAs(store.value) &&
           entry.value.marks == store.value.marks;
  });
}

} // namespace

std::uint64_t AccessLog::flagAt(const Value &address, const Thread &thread, bool isShared) {
  if (address.has(Value::Lost) || (address.kind != Value::Kind::Integer && address.marks != 0))
    return 0;
  return mix(address.identity(), isShared ? thread.blockNumber : 0);
}

void AccessLog::noteFlag(const Entry &entry, bool isShared) {
  using Effect = Access::Atomicity::Effect;
  const Moment moment = Moment::of(entry.thread(), entry.step);
  if (isShared && entry.isPlainWrite() && entry.value.has(Value::Agreed))
    handoffs.relayed(moment, entry.marks);
  if (!entry.isAtomic() && !entry.isVolatile && entry.isLoad())
    return;
  const std::uint64_t flag = flagAt(entry.address, entry.thread(), isShared);
  // A plain store can give back a lock that was taken with an atomic.
  if (!entry.isAtomic() && !entry.isVolatile && (flag == 0 || !handoffs.isTested(flag)))
    return;
  const Access::Atomicity &atomicity = entry.atomicity;
  handoffs.accessed({.moment = moment,
                     .site = entry.site,
                     .flag = flag,
                     .isShared = isShared,
                     .reads = entry.isAtomic() ? atomicity.effect != Effect::Store : entry.isLoad(),
                     .writes = entry.writes(),
                     .isSwap = entry.isAtomic() && atomicity.effect == Effect::Swap,
                     .acquires = atomicity.acquires ? atomicity.scope : Scope::Thread,
                     .releases = atomicity.releases ? atomicity.scope : Scope::Thread});
}

void AccessLog::record(const Path &path, const Access &access, bool isShared) {
  const std::shared_ptr<Attachment> &phase = path.attachments[Phase::slot.index];
  if (states.empty() || states.back().phase != phase ||
      standingOf(states.back().thread) != standingOf(*access.thread) ||
      !std::ranges::equal(states.back().guards, access.guards, {}, &Fact::condition,
                          &Fact::condition))
    states.push_back({*access.thread, std::static_pointer_cast<const Phase>(phase),
                      llvm::to_vector<0>(access.guards)});
  hasBarriers |= access.thread->blockPhase != 0;

  OfObject &log = objects[access.address.object];
  const Entry entry{
      .state = &states.back(),
      .address = access.address,
      .value = access.value,
      .step = ++steps,
      .site = access.site,
      .caller = access.caller,
      .marks = access.marks,
      .round = roundOf(path),
      .bytes = static_cast<std::int32_t>(std::min<std::int64_t>(access.bytes, INT32_MAX)),
      .kind = access.kind,
      .atomicity = access.atomicity,
      .isVolatile = access.isVolatile,
      .isMove = access.isWrite() && access.thread->hasTestedData && isMove(log.entries, access)};
  log.isWritten |= entry.writes();
  log.entries.push_back(entry);
  noteFlag(entry, isShared);
}

} // namespace cuvet::engine
