#include "runtime/track/Races.h"

#include "checks/finding/DeviceLimits.h"

#include <algorithm>

namespace cuvet::runtime {
namespace {

using Kind = Touch::Kind;

bool involves(const Incident &conflict, Kind kind) {
  return conflict.touch.kind == kind || conflict.earlier.kind == kind;
}

bool involves(const Incident &conflict, SiteId site) {
  return conflict.touch.site == site || conflict.earlier.site == site;
}

bool isTwoWrites(const Incident &c) {
  return !involves(c, Kind::Read) && !involves(c, Kind::Atomic);
}
bool isOneStore(const Incident &c) { return isTwoWrites(c) && c.touch.site == c.earlier.site; }
bool isStrong(const Incident &c) { return c.touch.isStrong && c.earlier.isStrong; }
bool isAcrossBlocks(const Incident &c) { return c.touch.block != c.earlier.block; }

bool isWithinWarp(const Incident &c) {
  return !isAcrossBlocks(c) &&
         c.touch.thread / limits::threadsPerWarp == c.earlier.thread / limits::threadsPerWarp;
}

/// Together with a fence, this could be a flag or a lock that orders the kernel's other accesses.
/// The code does not show whether an access to shared memory is volatile.
bool couldSynchronise(const Incident &c) {
  return !isTwoWrites(c) && (c.touch.isStrong || c.earlier.isStrong || involves(c, Kind::Atomic) ||
                             (c.isShared && !isWithinWarp(c)));
}

class RaceJudge {
public:
  RaceJudge(Ledger &ledger, const Launch &launch, std::vector<Incident> conflicts)
      : ledger(ledger), launch(launch), conflicts(std::move(conflicts)) {}

  /// Shuffles cannot be patched, and in practice they make a warp's lanes meet.
  std::vector<Fault> judge(bool hasShuffle) {
    // The widest race first, since its cure is also the cure of the narrower ones.
    std::ranges::stable_sort(conflicts, {}, [](const Incident &c) {
      return std::tuple(!isAcrossBlocks(c), isWithinWarp(c), !c.valuesDiffer,
                        std::min(c.touch.site, c.earlier.site),
                        std::max(c.touch.site, c.earlier.site));
    });
    for (const Incident &conflict : conflicts)
      if (isOneStore(conflict) && isUpdate(conflict.touch.site))
        judgeStore(conflict, true);
    // A slot that is taken from a counter which is itself raced for is an effect of that race.
    const bool hasLostUpdates = !faults.empty();
    for (const Incident &conflict : conflicts) {
      if (!isOneStore(conflict) || isUpdate(conflict.touch.site))
        continue;
      if (!conflict.valuesDiffer)
        agreed.insert(conflict.touch.site);
      else if (!isStrong(conflict) && !hasLostUpdates)
        judgeStore(conflict, false);
    }
    for (const Incident &conflict : conflicts) {
      const auto isAmong = [&](const std::set<SiteId> &sites) {
        return sites.contains(conflict.touch.site) || sites.contains(conflict.earlier.site);
      };
      const bool isHarmless = conflict.isTest || isStrong(conflict) ||
                              (hasShuffle && isWithinWarp(conflict)) ||
                              (isTwoWrites(conflict) && !conflict.valuesDiffer) ||
                              (involves(conflict, Kind::Read) && isAmong(agreed));
      const bool isEffect = isAmong(blamed);
      if (!isHarmless && !isEffect && !isOneStore(conflict))
        judgeRace(conflict);
    }
    return std::move(faults);
  }

private:
  /// One finding for each buffer: a missing barrier makes many pairs of lines race.
  void add(const Incident &conflict, Observed finding) {
    const Allocation *allocation =
        conflict.isShared ? nullptr : ledger.allocations.liveAt(conflict.address);
    if (!buffers.insert(allocation ? allocation->start : 0).second)
      return;
    finding.remarks.push_back(launch.remark());
    finding.kernel = launch.code->mangled;
    const SiteId origin = allocation ? allocation->caller.site : 0;
    const std::uint64_t buffer = origin ? origin : allocation ? allocation->number << 20 : 0;
    faults.push_back({std::move(finding), std::uint64_t{launch.kernel + 1} << 48 ^ buffer});
  }

  [[nodiscard]] bool isUpdate(SiteId store) const {
    return std::ranges::any_of(conflicts,
                               [&](const Incident &c) { return c.isUpdate && involves(c, store); });
  }

  void judgeStore(const Incident &conflict, bool isUpdate) {
    const SiteId site = conflict.touch.site;
    blamed.insert(site);
    const std::string who =
        launch.describe(conflict.earlier) + " and " + launch.describe(conflict.touch);
    const std::string where = spellAddress(ledger, conflict);
    add(conflict,
        {.check = CheckId::SameAddressWrite,
         .site = site,
         .message = isUpdate ? join(who, " both read, change and write ", where,
                                    " without an atomic, so updates are lost")
                             : join(who, " both write ", where, ", with different values"),
         .help =
             isUpdate ? "give each thread its own element, or update the value with an atomic "
                        "such as atomicAdd or atomicMax"
             : isAcrossBlocks(conflict)
                 ? "give each thread its own element, with blockIdx and threadIdx in the index; "
                   "or let just one of them write, or combine the values with an atomic"
                 : "give each thread its own element, with its threadIdx in the index; or let "
                   "just one of them write, or combine the values with an atomic"});
  }

  void judgeRace(const Incident &conflict) {
    // Which came first is chance. The finding stands at a read, else at a plain write.
    const bool isSwapped = std::pair(conflict.touch.kind, conflict.earlier.site) >
                           std::pair(conflict.earlier.kind, conflict.touch.site);
    const Touch &here = isSwapped ? conflict.earlier : conflict.touch;
    const Touch &there = isSwapped ? conflict.touch : conflict.earlier;
    const char *help =
        isAcrossBlocks(conflict) ? "blocks run in any order, and __syncthreads() binds only one: "
                                   "split the work into two "
                                   "launches, or read from one buffer and write to another"
        : isWithinWarp(conflict)
            ? "the threads of a warp need not run in step: put __syncwarp() or __syncthreads() "
              "between the two accesses"
            : "put __syncthreads() between the two accesses; a loop needs one at the end of each "
              "round as well";
    add(conflict,
        {.check = CheckId::DataRace,
         .severity = isWithinWarp(conflict) ? Severity::Warning : Severity::Error,
         .site = here.site,
         .message = join(launch.describe(here), " ", verbOf(here), " ",
                         spellAddress(ledger, conflict), " while ", launch.describe(there), " ",
                         verbOf(there), " it, with nothing to order them"),
         .help = join(help, conflict.isShared || isAcrossBlocks(conflict) ||
                                    launch.grid == Triple{1, 1, 1}
                                ? ""
                                : "; if blocks use each other's elements too, read from one buffer "
                                  "and write to another"),
         .remarks = {{there.site, join(launch.describe(there), " ", verbOf(there), " it here")}}});
  }

  Ledger &ledger;
  const Launch &launch;
  std::vector<Incident> conflicts;
  std::vector<Fault> faults;
  /// The stores that are reported, and those at which all threads write the same value.
  std::set<SiteId> blamed;
  std::set<SiteId> agreed;
  std::set<Address> buffers;
};

} // namespace

std::vector<Fault> judgeConflicts(Ledger &ledger, const Launch &launch,
                                  const KernelWatched &watched) {
  std::vector<Incident> conflicts;
  std::ranges::copy_if(watched.incidents, std::back_inserter(conflicts), [&](const Incident &one) {
    // Patches do not know a pointer's own buffer, so an overrun goes on to race in the next.
    const auto isItsCause = [&](const Incident &stray) {
      return stray.kind == Incident::Kind::Stray && !stray.isShared && !one.isShared &&
             !isOneStore(one) && stray.where.kind == Whereabouts::Kind::Unknown &&
             involves(one, stray.touch.site);
    };
    return one.kind == Incident::Kind::Conflict &&
           std::ranges::none_of(watched.incidents, isItsCause);
  });
  if (watched.hasFence && std::ranges::any_of(conflicts, couldSynchronise)) {
    ledger.journal.addGap(
        {"'" + launch.code->name +
             "' seems to order its threads with fences and flags, so its races were "
             "not judged",
         launch.code->name});
    return {};
  }
  return RaceJudge(ledger, launch, std::move(conflicts)).judge(watched.hasShuffle);
}

} // namespace cuvet::runtime
