#include "checks/kernel/RaceFinder.h"

#include "checks/finding/DeviceLimits.h"

namespace cuvet {

using namespace engine;

namespace {

auto phasesOf(const Thread &t) {
  return std::tie(t.blockNumber, t.number, t.gridPhase, t.blockPhase, t.warpPhase, t.drift,
                  t.isElected, t.contest, t.hasTestedData);
}

auto phaseOf(const Thread &t) { return std::pair(t.blockNumber, t.blockPhase); }

/// Calls `visit` with each stretch of entries that `key` does not tell apart.
template <typename T, typename Key, typename Visitor>
void forEachGroup(llvm::ArrayRef<T> all, Key key, Visitor visit) {
  while (!all.empty()) {
    const auto group =
        all.take_while([&](const T &entry) { return key(entry) == key(all.front()); });
    visit(group);
    all = all.drop_front(group.size());
  }
}

} // namespace

RaceFinder &RaceFinder::start() {
  if (!llvm::is_contained(world.observers, this))
    world.observers.push_back(this);
  return *this;
}

void RaceFinder::kernelBegan(const KernelRun &started) {
  run = &started;
  found.clear();
  bySites.clear();
  hasBarriers = false;
}

void RaceFinder::accessed(const Access &access) {
  const Object &object = world.objects[access.address.object];
  const Value &address = access.address;
  hasBarriers |= access.thread->blockPhase != 0;
  if (run->purpose != KernelRun::Purpose::Main || access.kind == Access::Kind::Library ||
      object.isSummary || object.isUnset || isPageable(object.space) ||
      object.space == Space::Constant || !access.site ||
      (access.isVolatile && object.space != Space::Shared))
    return;
  const bool isWild = address.isUnknown() && address.marks != 0 &&
                      !address.has(Value::Positional | Value::Agreed | Value::Lost);
  if (address.has(Value::Lost))
    return;
  if (states.empty() || phasesOf(states.back().thread) != phasesOf(*access.thread) ||
      !std::ranges::equal(states.back().guards, access.guards, {}, &Fact::condition,
                          &Fact::condition))
    states.push_back({*access.thread, llvm::to_vector<0>(access.guards)});
  const Entry entry{
      mix(address.identity(), object.space == Space::Shared ? access.thread->blockNumber : 0),
      address,
      access.value,
      static_cast<std::uint32_t>(states.size() - 1),
      access.site,
      access.caller,
      access.marks,
      static_cast<std::int32_t>(access.bytes),
      access.kind,
      access.isVolatile};
  Log &log = logs[address.object];
  log.isWritten |= !entry.isLoad();
  log.entries.push_back(entry);
  if (isWild)
    log.wild.push_back(entry);
}

void RaceFinder::kernelEnded() {
  for (const auto &[object, log] : logs) {
    if (!log.isWritten)
      continue;
    isShared = world.objects[object].space == Space::Shared;
    llvm::DenseSet<std::uint64_t> written;
    for (const Entry &entry : log.entries)
      if (!entry.isLoad())
        written.insert(entry.place);
    std::vector<const Entry *> sorted;
    for (const Entry &entry : log.entries)
      if (written.contains(entry.place))
        sorted.push_back(&entry);
    // Low addresses make the plainest examples. At each, the order of the walk stays.
    std::ranges::stable_sort(sorted, {}, [&](const Entry *e) {
      return std::pair(isShared ? threadOf(e).blockNumber : 0,
                       static_cast<std::uint64_t>(e->address.bits));
    });
    forEachGroup(Entries(sorted), std::mem_fn(&Entry::place),
                 [&](Entries place) { searchPlace(place); });
    if (!clearest)
      searchWild(log, object);
    if (clearest || lockstep)
      forEachGroup(Entries(sorted), std::mem_fn(&Entry::place),
                   [&](Entries place) { searchSites(place); });
    // A missing barrier makes neighbours in a warp race too.
    const bool isOwnFault =
        lockstep && (!clearest || clearest->kind == Race::Kind::InWarp || lockstep->isCertain);
    if (isOwnFault)
      found.push_back(*lockstep);
    if (clearest && (!isOwnFault || clearest->kind != Race::Kind::InWarp))
      found.push_back(*clearest);
    clearest.reset();
    lockstep.reset();
  }
  logs.clear();
  states.clear();
}

std::vector<Race> RaceFinder::allRacesOn(ObjectId object) const {
  std::vector<Race> all;
  for (const Race &race : llvm::make_second_range(bySites))
    if (race.address.object == object)
      all.push_back(race);
  return all;
}

bool RaceFinder::isSameThread(const Entry *a, const Entry *b) const {
  return threadOf(a).blockNumber == threadOf(b).blockNumber &&
         threadOf(a).number == threadOf(b).number;
}

PastAccess RaceFinder::recall(const Entry &entry) const {
  const State &state = states[entry.state];
  return PastAccess({.kind = entry.kind,
                     .site = entry.site,
                     .caller = entry.caller,
                     .value = entry.value,
                     .thread = &state.thread,
                     .guards = state.guards});
}

void RaceFinder::searchPlace(Entries place) {
  // A few writes and a few partners stand for all, since each pair would be too many.
  const auto search = [&](Entries writes, Entries others, bool acrossBlocks) {
    constexpr unsigned mostWrites = 3;
    constexpr unsigned mostPartners = 4;
    std::array<unsigned, 2> tried{};
    for (const Entry *write : writes) {
      if (write->isLoad() || ++tried[write->isAtomic()] > mostWrites)
        continue;
      std::array<unsigned, 2> partners{};
      for (const Entry *other : others) {
        const bool isInWarp = threadOf(other).number / limits::threadsPerWarp ==
                              threadOf(write).number / limits::threadsPerWarp;
        if (isOfOtherKind(*write, *other) && !isSameThread(write, other) &&
            acrossBlocks == (threadOf(other).blockNumber != threadOf(write).blockNumber) &&
            ++partners[isInWarp] <= mostPartners)
          consider(*write, *other, acrossBlocks ? place : writes);
      }
    }
  };
  if (threadOf(place.front()).blockNumber != threadOf(place.back()).blockNumber)
    search(place, place, true);
  forEachGroup(
      place, [&](const Entry *e) { return phaseOf(threadOf(e)); },
      [&](Entries phase) { search(phase, phase, false); });
}

void RaceFinder::searchSites(Entries place) {
  const auto search = [&](Entries entries, bool acrossBlocks) {
    // The first and the last access from each site stand for those between.
    llvm::SmallMapVector<ir::SiteId, std::array<const Entry *, 2>, 4> ends;
    for (const Entry *entry : entries)
      ends.try_emplace(entry->site, std::array{entry, entry}).first->second.back() = entry;
    llvm::SmallVector<const Entry *> tried;
    for (const auto &[first, last] : llvm::make_second_range(ends))
      llvm::append_range(tried, llvm::ArrayRef({first, last}).take_front(first == last ? 1 : 2));
    for (const Entry *write : tried)
      for (const Entry *other : tried) {
        if (write->isLoad() || !isOfOtherKind(*write, *other) || isSameThread(write, other) ||
            acrossBlocks != (threadOf(other).blockNumber != threadOf(write).blockNumber))
          continue;
        if (const std::tuple key(write->address.object, write->site, other->site);
            !bySites.contains(key))
          if (std::optional<Race> race = judge(*write, *other, entries))
            bySites.emplace(key, std::move(*race));
      }
  };
  if (threadOf(place.front()).blockNumber != threadOf(place.back()).blockNumber)
    search(place, true);
  forEachGroup(
      place, [&](const Entry *e) { return phaseOf(threadOf(e)); },
      [&](Entries phase) { search(phase, false); });
}

/// Wherever the data point, they meet one of the accesses that sweep the whole object.
void RaceFinder::searchWild(const Log &log, ObjectId object) {
  const std::optional<std::int64_t> extent =
      log.wild.empty() ? std::nullopt : world.extentIn(*run, object);
  if (!extent)
    return;
  struct Sweep {
    const Entry *first = nullptr;
    const Entry *last = nullptr;
  };
  llvm::MapVector<std::pair<ir::SiteId, std::uint32_t>, Sweep> sweeps;
  for (const Entry &entry : log.entries)
    if (entry.address.kind == Value::Kind::Integer && !entry.isAtomic() &&
        (!isShared || threadOf(&entry).blockNumber == 0)) {
      Sweep &sweep = sweeps[{entry.site, threadOf(&entry).blockPhase}];
      sweep.first = entry.address.bits == 0 ? &entry : sweep.first;
      sweep.last = entry.address.bits == *extent - entry.bytes ? &entry : sweep.last;
    }
  for (const auto &[key, sweep] : sweeps)
    for (const Entry &wild : log.wild) {
      if (!sweep.first || !sweep.last || clearest)
        break;
      const bool isMet = isShared ? threadOf(&wild).blockNumber == 0 &&
                                        (wild.isLoad() ? !sweep.last->isLoad() : wild.isAtomic())
                                  : wild.isAtomic() && !sweep.last->isLoad();
      const bool isInWarp = threadOf(&wild).blockNumber == threadOf(sweep.last).blockNumber &&
                            threadOf(&wild).number / limits::threadsPerWarp ==
                                threadOf(sweep.last).number / limits::threadsPerWarp;
      if (!isMet || isInWarp)
        continue;
      if (sweep.last->isLoad())
        consider(wild, *sweep.last, {});
      else
        consider(*sweep.last, wild, {});
      if (clearest) {
        clearest->address = sweep.last->address;
        clearest->isCertain = false;
      }
    }
}

bool RaceFinder::isHarmless(const Entry &write, const Entry &other, Entries place) const {
  const auto isOwn = [&](const Entry *entry) { return isSameThread(entry, &other); };
  if (other.isAtomic())
    return false;
  if (write.isAtomic()) {
    // A look before an atomic only saves work; and until its block has added to it, so does any.
    return other.isVolatile ||
           llvm::any_of(place,
                        [&](const Entry *e) { return e > &other && e->isAtomic() && isOwn(e); }) ||
           (!isShared && llvm::none_of(place, [&](const Entry *e) {
             return e < &other && e->isAtomic() &&
                    threadOf(e).blockNumber == threadOf(&other).blockNumber;
           }));
  }
  // The reader gets the same value either way. If that comes from the data, it may be by chance,
  // unless the reader's own block has stored it too.
  const auto hasStoredIt = [&](const Entry *e) {
    return e < &other && !e->isLoad() && e->value.identity() == write.value.identity() &&
           (isOwn(e) || (threadOf(e).blockNumber == threadOf(&other).blockNumber &&
                         threadOf(e).blockPhase < threadOf(&other).blockPhase));
  };
  if (write.kind == Access::Kind::Store && llvm::any_of(place, hasStoredIt))
    return true;
  if (write.value.identity() == other.value.identity() &&
      (write.value.marks == 0 || !write.value.isKnown()))
    return true;
  // A mark that threads set when their data say so, as in a search or a graph's traversal.
  const State &writer = states[write.state];
  if (writer.thread.hasTestedData && write.value.marks == 0 &&
      !write.value.has(Value::Positional) && (!isShared || write.value.isKnown()) &&
      (!isShared || !writer.guards.empty() || write.address.marks != 0))
    return true;
  // A relaxation, which is repeated until nothing changes, and so does without any barrier.
  const bool isTested =
      llvm::any_of(writer.guards,
                   [&](const Fact &guard) { return (guard.marks & write.marks) == write.marks; }) ||
      (writer.guards.empty() && writer.thread.hasTestedData &&
       llvm::any_of(place, [&](const Entry *e) {
         return e < &write && e->isLoad() && isSameThread(e, &write);
       }));
  const bool isValueTested = llvm::any_of(writer.guards, [&](const Fact &guard) {
    return (guard.marks & write.value.marks) == write.value.marks;
  });
  return !isShared && !hasBarriers && isTested &&
         (write.kind == Access::Kind::Update ? isValueTested
                                             : llvm::popcount(write.value.marks) > 3);
}

Race::Kind RaceFinder::kindOf(const Entry &write, const Entry &other, Entries place) const {
  const Thread &a = threadOf(&write);
  const Thread &b = threadOf(&other);
  if (a.blockNumber != b.blockNumber)
    return Race::Kind::AcrossBlocks;
  if (a.number / limits::threadsPerWarp != b.number / limits::threadsPerWarp)
    return Race::Kind::InBlock;
  const auto writes = llvm::make_filter_range(place, [](const Entry *e) { return !e->isLoad(); });
  // Lanes that store to one address with one instruction would collide even in lockstep.
  if (!isShared || !other.isLoad() || write.isAtomic() || llvm::any_of(writes, [&](const Entry *e) {
        return e->site == write.site && !isSameThread(e, &write);
      }))
    return Race::Kind::InWarp;
  const bool isRepeated = llvm::hasNItemsOrMore(writes, 2) && a.drift == 0 &&
                          volumeOf(run->block) >= limits::threadsPerWarp;
  return other.isVolatile || isRepeated ? Race::Kind::Lockstep : Race::Kind::InWarp;
}

void RaceFinder::consider(const Entry &write, const Entry &other, Entries place) {
  const Thread &a = threadOf(&write);
  const Thread &b = threadOf(&other);
  const bool isInWarp = a.blockNumber == b.blockNumber &&
                        a.number / limits::threadsPerWarp == b.number / limits::threadsPerWarp;
  const Race::Kind atMost =
      a.blockNumber != b.blockNumber ? Race::Kind::AcrossBlocks : Race::Kind::InBlock;
  if (isInWarp ? lockstep && lockstep->isCertain
               : clearest && clearest->isCertain && clearest->kind >= atMost)
    return;
  const std::optional<Race> race = judge(write, other, place);
  if (!race)
    return;
  std::optional<Race> &best = race->kind == Race::Kind::Lockstep ? lockstep : clearest;
  if (!best || std::pair(best->kind, best->isCertain) < std::pair(race->kind, race->isCertain))
    best = race;
}

std::optional<Race> RaceFinder::judge(const Entry &write, const Entry &other, Entries place) const {
  const PastAccess first = recall(write);
  const PastAccess second = recall(other);
  if (!areUnordered(first, second))
    return std::nullopt;
  const Likelihood likelihood = likelihoodOfBoth(first, second, write.marks);
  if (likelihood == Likelihood::Doubtful || isHarmless(write, other, place))
    return std::nullopt;
  const Race::Kind kind = kindOf(write, other, place);
  const bool isCertain = kind == Race::Kind::Lockstep
                             ? other.isVolatile && write.isVolatile
                             : likelihood == Likelihood::Certain && write.address.marks == 0 &&
                                   other.address.marks == 0;
  return Race{kind,   write.address,    write.bytes,      first,
              second, write.isAtomic(), other.isAtomic(), isCertain};
}

} // namespace cuvet
