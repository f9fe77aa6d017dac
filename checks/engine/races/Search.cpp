#include "checks/engine/races/Search.h"

#include "checks/engine/Budgets.h"
#include "checks/engine/races/Rule.h"
#include "checks/engine/races/Unplaced.h"

#include <llvm/ADT/SmallPtrSet.h>

#include <numeric>

namespace cuvet::engine {
namespace {

using Entry = AccessLog::Entry;
using Entries = RaceRule::Entries;

constexpr std::array excuses{
#define EXCUSE(Name, assurance, reason)                                                            \
  std::pair<Assurance, const char *>{Assurance::assurance, reason},
#include "checks/engine/races/Excuses.def"
#undef EXCUSE
};

/// Calls `visit` with each stretch of entries that `key` does not tell apart.
void forEachGroup(Entries all, const auto &key, const auto &visit) {
  while (!all.empty()) {
    const auto first = key(all.front());
    const Entries group = all.take_while([&](const Entry *entry) { return key(entry) == first; });
    visit(group);
    all = all.drop_front(group.size());
  }
}

auto intervalOf(const Entry *entry) {
  return std::pair(entry->thread().blockNumber, entry->state->phase->interval);
}

/// Whether it happens whenever the earlier one does.
bool isAsLikely(const Entry &later, const Entry &earlier) {
  return later.bytes == earlier.bytes && llvm::all_of(later.state->guards, [&](const Fact &guard) {
           return decide(guard.condition, earlier.state->guards) == true;
         });
}

/// What counts is the value that a thread leaves, not those on the way to it; but an update stays
/// one whatever follows.
llvm::SmallPtrSet<const Entry *, 8> overwrittenIn(Entries group) {
  llvm::SmallPtrSet<const Entry *, 8> overwritten;
  const Entry *kept = nullptr;
  for (const Entry *entry : group) {
    if (!entry->isPlainWrite())
      continue;
    if (!kept || kept->state->phase->meetings.size() + entry->state->phase->meetings.size() != 0 ||
        !kept->thread().is(entry->thread()) || intervalOf(kept) != intervalOf(entry)) {
      kept = entry;
    } else if (kept->isUpdate() || !isAsLikely(*entry, *kept)) {
      continue;
    } else {
      overwritten.insert(std::exchange(kept, entry));
    }
  }
  return overwritten;
}

/// For each site and each barrier before it, the accesses most likely to meet another: its first
/// few, and the first and the last in each of its first few warps and in its last.
std::vector<const Entry *> representativesOf(Entries group) {
  struct Chosen {
    unsigned threads = 0;
    unsigned warps = 0;
    unsigned blocks = 0;
    const Entry *last = nullptr;
  };
  llvm::SmallMapVector<std::uint64_t, Chosen, 4> bySite;
  std::vector<const Entry *> chosen;
  for (const Entry *entry : group) {
    auto &[threads, warps, blocks, last] =
        bySite[mix(entry->site, entry->caller, static_cast<unsigned>(entry->kind),
                   entry->state->phase->barrierSite)];
    bool isNew = false;
    if (!last || last->thread().blockNumber != entry->thread().blockNumber)
      isNew = ++blocks <= 3;
    else if (!last->thread().sharesWarpWith(entry->thread()))
      isNew = ++warps <= 2;
    else if (!last->thread().is(entry->thread()))
      isNew = ++threads <= 2;
    if (isNew)
      chosen.push_back(entry);
    last = entry;
  }
  for (const Chosen &site : llvm::make_second_range(bySite))
    if (!llvm::is_contained(chosen, site.last))
      chosen.push_back(site.last);
  return chosen;
}

class ObjectSearch {
public:
  ObjectSearch(const RaceRule &rule, bool isShared, Audit &audit)
      : rule(rule), isShared(isShared), audit(audit) {}

  std::vector<Race> search(llvm::ArrayRef<Entry> entries) {
    // The identity of an unknown offset lies as far from its neighbours' as the offset does.
    struct Placed {
      std::int64_t block;
      std::uint64_t start;
      const Entry *entry;
      auto operator<=>(const Placed &) const = default;
    };
    std::vector<Placed> sorted;
    sorted.reserve(entries.size());
    for (const Entry &entry : entries)
      if (!entry.address.has(Value::Lost) || entry.address.kind == Value::Kind::Integer)
        sorted.push_back({isShared ? entry.thread().blockNumber : 0, startOf(entry), &entry});
    llvm::sort(sorted);

    std::vector<const Entry *> overlapping;
    for (std::size_t next = 0; next < sorted.size();) {
      const Placed first = sorted[next];
      std::uint64_t length = 0;
      std::uint64_t unit = 0;
      overlapping.clear();
      do {
        const auto &[block, start, entry] = sorted[next];
        length = std::max<std::uint64_t>(length, start - first.start + entry->bytes);
        unit = std::gcd(unit, std::gcd<std::uint64_t>(start - first.start, entry->bytes));
        overlapping.push_back(entry);
        ++next;
      } while (next < sorted.size() && sorted[next].block == first.block &&
               sorted[next].start - first.start < length);
      if (overlapping.size() < 2 || llvm::none_of(overlapping, std::mem_fn(&Entry::writes)))
        continue;
      if (length == unit)
        searchAddress(overlapping);
      else
        searchUnits(overlapping, unit);
    }
    return withOneCause();
  }

private:
  static std::uint64_t startOf(const Entry &entry) {
    const Value offset = entry.address.offset();
    return offset.isSymbolic() ? offset.identity() : offset.bits;
  }

  /// Accesses of different widths meet in the units that all of them are made of.
  void searchUnits(Entries overlapping, std::uint64_t unit) {
    std::map<std::uint64_t, std::vector<const Entry *>> units;
    for (const Entry *entry : overlapping)
      if (entry->bytes / unit > budget::unitsOfOneAccess)
        audit.lower(Property::Races, Assurance::Undecided, entry->site,
                    "this copies too much at once to be compared with other accesses");
      else
        for (std::uint64_t offset = 0; std::cmp_less(offset, entry->bytes); offset += unit)
          units[startOf(*entry) + offset].push_back(entry);
    for (std::vector<const Entry *> &entries : llvm::make_second_range(units)) {
      llvm::sort(entries);
      searchAddress(entries);
    }
  }

  /// The entries are in the order of the walk.
  void searchAddress(std::vector<const Entry *> &entries) {
    all = entries;
    const bool spansBlocks =
        entries.front()->thread().blockNumber != entries.back()->thread().blockNumber;
    // The accesses of one interval come in a row, but for those of summarised rounds.
    llvm::SmallMapVector<decltype(intervalOf(nullptr)), llvm::SmallVector<Entries, 1>, 8> rows;
    forEachGroup(entries, intervalOf,
                 [&](Entries row) { rows[intervalOf(row.front())].push_back(row); });
    for (const auto &pieces : llvm::make_second_range(rows)) {
      joined.clear();
      for (const Entries piece : pieces)
        llvm::append_range(joined, piece);
      searchGroup(joined, false);
    }
    if (spansBlocks)
      searchGroup(entries, true);
  }

  void searchGroup(Entries group, bool acrossBlocks) {
    const auto isWideAtomic = [&](const Entry *e) {
      return e->isAtomic() && e->atomicity.scope >= (acrossBlocks ? Scope::Device : Scope::Block);
    };
    const auto isFirstThreads = [&](const Entry *e) { return e->thread().is(group[0]->thread()); };
    const std::size_t writes = llvm::count_if(group, std::mem_fn(&Entry::writes));
    if (writes == 0 || llvm::all_of(group, isWideAtomic) || llvm::all_of(group, isFirstThreads))
      return;

    const auto overwritten = writes > 1 ? overwrittenIn(group) : decltype(overwrittenIn(group)){};
    std::vector<const Entry *> few;
    if (writes * group.size() > budget::pairsAtOneAddress) {
      std::vector<const Entry *> left;
      llvm::copy_if(group, std::back_inserter(left),
                    [&](const Entry *e) { return !overwritten.contains(e); });
      few = representativesOf(left);
      audit.lower(Property::Races, Assurance::Sampled, group.front()->site,
                  "so many threads use this address that only some were compared");
    }
    const Entries tried = few.empty() ? group : Entries(few);
    for (const Entry *write : tried)
      for (const Entry *other : write->writes() ? tried : Entries())
        if (const auto form = RaceRule::formOf(*write, *other);
            form && acrossBlocks == (write->thread().blockNumber != other->thread().blockNumber) &&
            (form != Race::Form::TwoWrites ||
             !(overwritten.contains(write) || overwritten.contains(other))))
          consider(*write, *other, *form, group);
  }

  /// Two writes are best shown by neighbours; anything else by threads that are far apart.
  static auto clarityOf(const Race &race) {
    if (race.form == Race::Form::TwoWrites)
      return std::pair(race.other.isUpdate() ? 1 : 0, race.isCertain);
    return std::pair(static_cast<int>(race.reach), race.isCertain);
  }

  void consider(const Entry &write, const Entry &other, Race::Form form, Entries group) {
    const std::uint64_t sites = mix(write.site, other.site, static_cast<unsigned>(form));
    const bool isInWarp = write.thread().sharesWarpWith(other.thread());
    const Race::Reach atMost = write.thread().blockNumber != other.thread().blockNumber
                                   ? Race::Reach::AcrossBlocks
                                   : Race::Reach::InBlock;
    if (const auto known = found.find(sites);
        known != found.end() && known->second.isCertain &&
        (form == Race::Form::TwoWrites ||
         (!isInWarp && (known->second.isInOneRound || write.round != other.round) &&
          known->second.reach >= atMost)))
      return;
    auto outcome = rule.judge(write, other, form, group);
    if (const auto *acquittal = std::get_if<Acquittal>(&outcome)) {
      if (const auto &[assurance, reason] = excuses[static_cast<std::size_t>(acquittal->excuse)];
          assurance != Assurance::Proved)
        audit.lower(Property::Races, assurance, acquittal->site ? acquittal->site : write.site,
                    reason);
      return;
    }
    Race &race = std::get<Race>(outcome);
    const auto [entry, isNew] =
        found.try_emplace(race.reach == Race::Reach::Lockstep ? mix(sites, 0) : sites, race);
    race.isInOneRound = entry->second.isInOneRound |= race.isInOneRound;
    if (!isNew && clarityOf(race) <= clarityOf(entry->second))
      return;
    llvm::SmallDenseSet<std::uint64_t> writers;
    for (const Entry *each : all)
      if (each->isPlainWrite())
        writers.insert(mix(each->thread().blockNumber, each->thread().number));
    race.writers = writers.size();
    entry->second = race;
  }

  /// A missing barrier makes neighbours in a warp race too, and so does counting on lockstep.
  [[nodiscard]] std::vector<Race> withOneCause() const {
    std::vector<Race> races;
    llvm::append_range(races, llvm::make_second_range(found));
    const auto isLockstep = [](const Race &race) { return race.reach == Race::Reach::Lockstep; };
    const bool countsOnLockstep = llvm::any_of(races, [&](const Race &race) {
      return isLockstep(race) && (race.isCertain || llvm::none_of(races, [](const Race &other) {
                                    return other.form != Race::Form::TwoWrites &&
                                           other.reach > Race::Reach::InWarp;
                                  }));
    });
    std::erase_if(races, [&](const Race &race) {
      return countsOnLockstep
                 ? race.reach == Race::Reach::InWarp && race.form != Race::Form::TwoWrites
                 : isLockstep(race);
    });
    return races;
  }

  const RaceRule &rule;
  bool isShared;
  Audit &audit;
  /// The accesses to the address that is being searched.
  Entries all;
  std::vector<const Entry *> joined;
  llvm::MapVector<std::uint64_t, Race, llvm::DenseMap<std::uint64_t, unsigned>,
                  std::vector<std::pair<std::uint64_t, Race>>>
      found;
};

} // namespace

std::vector<Race> findRaces(World &world, const KernelRun &run, const AccessLog &log,
                            Audit &audit) {
  std::vector<Race> races;
  for (const auto &[object, accesses] : log.objects) {
    if (!accesses.isWritten)
      continue;
    const bool isShared = world.objects[object].space == Space::Shared;
    const RaceRule rule(log, isShared, volumeOf(run.block) >= limits::threadsPerWarp);
    std::vector<Race> found = ObjectSearch(rule, isShared, audit).search(accesses.entries);
    if (llvm::any_of(accesses.entries,
                     [](const Entry &e) { return e.address.kind != Value::Kind::Integer; })) {
      auditUnplaced(accesses.entries, isShared || volumeOf(run.grid) == 1, audit);
      if (found.empty())
        found =
            racesAtDataIndices(accesses.entries, rule, run, isShared, world.extentIn(run, object));
    }
    audit.isFaultCertain |= !found.empty() && run.shape == KernelRun::Shape::Given;
    for (const Race &race : found)
      audit.lower(Property::Races, Assurance::Undecided, race.write.site, seenRace);
    llvm::append_range(races, found);
  }
  return races;
}

} // namespace cuvet::engine
