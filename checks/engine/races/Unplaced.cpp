#include "checks/engine/races/Unplaced.h"

namespace cuvet::engine {
namespace {

using Entry = AccessLog::Entry;

/// Offsets whose identities lie near each other differ by a known number; 0 is for known offsets.
std::int64_t baseOf(const Value &address) {
  constexpr std::int64_t span = std::int64_t{1} << 40U;
  if (address.kind == Value::Kind::Integer)
    return 0;
  return address.isSymbolic() ? static_cast<std::int64_t>(address.identity())
                              : 1 + (2 * (address.bits / span));
}

/// The accesses of one kind that nothing separates.
struct Crowd {
  const Entry *first = nullptr;
  bool hasSeveralBases = false;
  bool hasSeveralThreads = false;

  void add(const Entry &entry) {
    first = first ? first : &entry;
    hasSeveralBases |=
        entry.address.has(Value::Lost) || baseOf(entry.address) != baseOf(first->address);
    hasSeveralThreads |= !entry.thread().is(first->thread());
  }
  [[nodiscard]] bool mayHide(const Entry &entry) const {
    return first && (hasSeveralThreads || !entry.thread().is(first->thread())) &&
           (hasSeveralBases || entry.address.has(Value::Lost) ||
            baseOf(entry.address) != baseOf(first->address));
  }
};

/// An index with the thread's own number in it may keep the threads apart.
bool isPickedByData(const Entry &entry) {
  return entry.address.isUnknown() && entry.address.marks != 0 &&
         !entry.address.has(Value::Positional | Value::Agreed | Value::Blurred);
}

/// A test that the index is in range lets ordinary data through; any other may pick the threads.
bool isSelected(const Entry &entry) {
  return llvm::any_of(entry.state->guards, [&](const Fact &guard) {
    return (guard.flags & (Value::Lost | Value::Agreed)) != 0 ||
           (guard.marks != 0 && (guard.marks != entry.address.marks || !guard.isThreshold() ||
                                 (guard.flags & Value::Positional) != 0));
  });
}

/// The updates of one instruction that no barrier separates.
struct Updates {
  const Entry *first = nullptr;
  const Entry *rival = nullptr;
  /// Each thread with each of its addresses.
  llvm::DenseSet<std::uint64_t> updates;
  llvm::DenseSet<std::uint64_t> threads;
  std::int64_t threadsInFirstBlock = 0;
  std::int64_t lastBlock = 0;

  void add(const Entry &entry, const RaceRule &rule) {
    first = first ? first : &entry;
    const Thread &thread = entry.thread();
    if (!thread.is(first->thread()) && !(rival && entry.state->phase == rival->state->phase)) {
      if (!rule.mayMeet(*first, entry))
        return;
      rival = &entry;
    }
    const std::uint64_t who = mix(thread.blockNumber, thread.number);
    if (threads.insert(who).second && thread.blockNumber == 0)
      ++threadsInFirstBlock;
    lastBlock = std::max(lastBlock, thread.blockNumber);
    updates.insert(mix(who, entry.address.identity()));
  }

  [[nodiscard]] std::optional<Race> judge(const KernelRun &run, bool isShared,
                                          std::int64_t extent) const {
    const std::int64_t elements = extent / first->bytes;
    if (!rival || elements <= 0)
      return std::nullopt;
    Race race{.form = Race::Form::Crowd,
              .address = first->address,
              .bytes = first->bytes,
              .write = first->recall(),
              .other = rival->recall(),
              .writers = static_cast<std::int64_t>(updates.size())};
    // With fewer threads than elements, each may own a part and come back to it.
    if (race.writers > elements && std::cmp_greater_equal(2 * threads.size(), elements))
      return race;
    // If the first block and a later one take part, those in between are taken to do so too.
    if (!isShared && run.shape == KernelRun::Shape::Given && !run.hasFreeShape)
      race.writers = std::max(race.writers,
                              threadsInFirstBlock * std::min<std::int64_t>(lastBlock, INT32_MAX));
    if (race.writers > elements && std::cmp_greater(race.writers, updates.size()))
      return race;
    // Of so many random picks, two are more likely than not to be equal.
    race.form = Race::Form::RandomUpdates;
    if (first->address.has(Value::Random) && race.writers / 2 > elements / race.writers)
      return race;
    return std::nullopt;
  }
};

/// The accesses of one instruction that cover a whole object, by its first and last elements.
struct Sweep {
  const Entry *first = nullptr;
  const Entry *last = nullptr;

  /// Wherever the data point, they meet one of these.
  [[nodiscard]] std::optional<Race> judge(const Entry &picked, const RaceRule &rule) const {
    const bool conflicts = picked.isLoad() ? !last->isLoad() : picked.isAtomic();
    if (!conflicts || picked.thread().sharesWarpWith(last->thread()) ||
        !rule.mayMeet(picked, *last))
      return std::nullopt;
    const Entry &write = last->isLoad() ? picked : *last;
    const Entry &other = last->isLoad() ? *last : picked;
    const auto form = RaceRule::formOf(write, other);
    if (!form)
      return std::nullopt;
    auto outcome = rule.judge(write, other, *form, {});
    auto *race = std::get_if<Race>(&outcome);
    if (!race)
      return std::nullopt;
    race->address = last->address;
    race->isCertain = false;
    return *race;
  }
};

} // namespace

void auditUnplaced(llvm::ArrayRef<Entry> entries, bool isPerBlock, Audit &audit) {
  enum Kind : std::uint8_t { Load, Atomic, Write };
  const auto kindOf = [](const Entry &entry) {
    if (entry.isAtomic() && entry.atomicity.scope == Scope::Device)
      return Atomic;
    return entry.writes() ? Write : Load;
  };
  const auto keyOf = [&](const Entry &entry) {
    return isPerBlock ? mix(entry.thread().blockNumber, entry.state->phase->interval) : 0;
  };
  llvm::DenseMap<std::uint64_t, std::array<Crowd, 3>> crowds;
  for (const Entry &entry : entries)
    crowds[keyOf(entry)][kindOf(entry)].add(entry);
  for (const Entry &entry : entries) {
    if (entry.address.kind == Value::Kind::Integer)
      continue;
    const std::array<Crowd, 3> &beside = crowds[keyOf(entry)];
    if (llvm::any_of(std::array{Load, Atomic, Write}, [&](Kind kind) {
          return (kind == Write || kind != kindOf(entry)) && beside[kind].mayHide(entry);
        }))
      audit.unplaced(Property::Races, entry.site, entry.address, entry.thread());
  }
}

std::vector<Race> racesAtDataIndices(llvm::ArrayRef<Entry> entries, const RaceRule &rule,
                                     const KernelRun &run, bool isShared,
                                     std::optional<std::int64_t> extent) {
  if (!extent)
    return {};
  llvm::MapVector<std::uint64_t, Updates> updates;
  llvm::MapVector<std::uint64_t, Sweep> sweeps;
  std::vector<const Entry *> picked;
  for (const Entry &entry : entries) {
    if (isShared && entry.thread().blockNumber != 0)
      break;
    const std::uint64_t key = mix(entry.site, entry.state->phase->interval);
    if (entry.address.kind == Value::Kind::Integer && !entry.isAtomic() &&
        (isShared ? llvm::none_of(entry.state->guards, std::mem_fn(&Fact::marks))
                  : entry.writes() && !entry.thread().hasTestedData)) {
      Sweep &sweep = sweeps[key];
      sweep.first = entry.address.bits == 0 ? &entry : sweep.first;
      sweep.last = entry.address.bits == *extent - entry.bytes ? &entry : sweep.last;
    } else if (isPickedByData(entry)) {
      if (entry.isUpdate() && !isSelected(entry) && entry.thread().warpPhase == 0)
        updates[key].add(entry, rule);
      if (!entry.address.has(Value::Lost))
        picked.push_back(&entry);
    }
  }

  std::vector<Race> races;
  for (const Updates &group : llvm::make_second_range(updates))
    if (const auto race = group.judge(run, isShared, *extent))
      races.push_back(*race);
  for (const Sweep &sweep : llvm::make_second_range(sweeps))
    for (const Entry *entry : picked) {
      if (!sweep.first || !sweep.last || !races.empty())
        break;
      if (const auto race = sweep.judge(*entry, rule))
        races.push_back(*race);
    }
  return races;
}

} // namespace cuvet::engine
