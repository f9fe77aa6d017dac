#include "runtime/shim/clones/Reading.h"

#include "checks/finding/DeviceLimits.h"
#include "runtime/host/Session.h"
#include "runtime/journal/KernelName.h"

#include <algorithm>

namespace cuvet::runtime {
namespace {

using clone::Report;
using clone::Root;
using Kind = Touch::Kind;

/// The trackers tell shared arrays apart by their addresses, so each is given a range of its own.
/// The first is for an access whose array is not known.
Address startOfArray(std::optional<std::uint32_t> root) {
  return Address{root ? *root + 2 : 1} << 36;
}

/// The last part of "_ZZ6kernelPfE4tile" or "_ZN2ns4tileE".
std::string nameOfArray(const std::string &mangled) {
  const std::string name = demangled(mangled);
  return name.substr(name.rfind(':') + 1);
}

class Reader {
public:
  Reader(Clone &clone, const clone::Plan &plan, const clone::Results &results)
      : clone(clone), manifest(clone.manifest), plan(plan), results(results) {}

  std::vector<Reading> read() {
    readingOf("");
    for (std::size_t site = 0; site < manifest.sites.size(); ++site)
      if (manifest.sites[site].isWrite && results.ran[site % clone::siteCount])
        readings[0].watched.stores.push_back(clone.siteOf(site));
    std::vector<Report> reports;
    if (results.hasReports)
      std::ranges::copy_if(results.reports, std::back_inserter(reports), [&](const Report &report) {
        return report.kind != clone::Unused && report.details.site < manifest.sites.size();
      });
    std::ranges::stable_sort(reports, {}, [](const Report &one) { return one.details.site; });
    // A store past a shared array may have changed the cells and the marks, which lie behind it.
    isSharedSpoilt = std::ranges::any_of(reports, [&](const Report &report) {
      const Root *root = rootOf(report);
      return report.kind == clone::OutsideArray && report.details.isWrite &&
             (!root || root->kind != Root::Kind::Local);
    });
    // Once threads have met at different barriers, they go on doing so.
    for (const Report &report : reports)
      if (report.kind == clone::SplitBarrier &&
          (!firstSplit || report.address < firstSplit->address))
        firstSplit = report;
    for (const Report &report : reports)
      add(report);
    return std::move(readings);
  }

private:
  [[nodiscard]] const Root *rootOf(const Report &report) const {
    const auto root = manifest.sites[report.details.site].root;
    return root && manifest.roots[*root].kind > Root::Kind::Global ? &manifest.roots[*root]
                                                                   : nullptr;
  }

  Reading &readingOf(const std::string &child) {
    if (const auto known = std::ranges::find(readings, child, &Reading::child);
        known != readings.end())
      return *known;
    return readings.emplace_back(
        Reading{.child = child,
                .watched = {.entry = child.empty() ? clone.siteOf(std::vector{manifest.entry}) : 0,
                            .staticShared = plan.shared.staticBytes,
                            .hasUnknownSync = manifest.hasUnknownSync,
                            .readsHostMemory = clone.context->readsHostMemory}});
  }

  void layOut(Reading &reading) const {
    if (!reading.arrays.arrays.empty())
      return;
    reading.arrays.arrays.push_back(
        {"", startOfArray({}), plan.shared.staticBytes + plan.shared.dynamicBytes});
    for (std::uint32_t index = 0; index < manifest.roots.size(); ++index)
      if (const Root &root = manifest.roots[index];
          root.kind == Root::Kind::Shared || root.kind == Root::Kind::DynamicShared)
        reading.arrays.arrays.push_back({nameOfArray(root.name), startOfArray(index),
                                         root.size ? root.size : plan.shared.dynamicBytes,
                                         root.size == 0});
  }

  Touch touchOf(std::size_t site, unsigned kind, std::uint64_t block, std::uint32_t thread) {
    const bool isWrite = manifest.sites[site].isWrite;
    return {!isWrite                     ? Kind::Read
            : kind >= clone::BlockAtomic ? Kind::Atomic
                                         : Kind::Write,
            clone.siteOf(site), block, thread,
            isWrite ? kind != clone::PlainWrite : kind == clone::StrongRead};
  }

  void add(const Report &report) {
    Reading &reading = readingOf(manifest.sites[report.details.site].child);
    std::ranges::copy(report.gridShape, reading.grid.begin());
    std::ranges::copy(report.blockShape, reading.block.begin());
    const Touch touch =
        touchOf(report.details.site, report.details.kind, report.block, report.thread);
    if (isSharedSpoilt && (report.isShared || report.kind == clone::SplitBarrier))
      return clone.postGap("stored outside a shared array, so what else was seen of its shared "
                           "memory is in doubt; mend that, and run it again");
    if (firstSplit && report.kind >= clone::Unwritten && report.kind <= clone::AfterWrite)
      return clone.postGap("has threads at different barriers, so what was seen of its races and "
                           "unwritten memory is in doubt; mend that, and run it again");
    if (report.kind >= clone::SplitBarrier)
      return addStall(reading, report, touch);

    const Root *root = rootOf(report);
    Incident incident{.kind = report.kind <= clone::OutsideArray ? Incident::Kind::Stray
                              : report.kind == clone::Unwritten  ? Incident::Kind::Unwritten
                                                                 : Incident::Kind::Conflict,
                      .address = report.address,
                      .size = 1U << report.details.sizeLog2,
                      .touch = touch,
                      .valuesDiffer = report.valuesDiffer != 0};
    if (root && (root->kind == Root::Kind::Local || root->kind == Root::Kind::Constant)) {
      incident.where = {root->kind == Root::Kind::Local ? Whereabouts::Kind::Local
                                                        : Whereabouts::Kind::Constant,
                        0, root->size};
    } else if (report.isShared || report.kind == clone::OutsideArray) {
      incident.isShared = true;
      incident.address +=
          startOfArray(root ? manifest.sites[report.details.site].root : std::nullopt);
      layOut(reading);
    } else if (report.kind == clone::Stray && report.other) {
      incident.where = {Whereabouts::Kind::Beside, report.other};
    }
    if (incident.kind != Incident::Kind::Conflict || relate(incident, report))
      reading.watched.incidents.push_back(incident);
  }

  /// Fills in the earlier access. False if the memory model exempts the pair.
  bool relate(Incident &conflict, const Report &report) {
    const bool wasWrite = report.kind == clone::AfterWrite;
    std::size_t site = report.other >> clone::siteShift & (clone::siteCount - 1);
    while (site < manifest.sites.size() && manifest.sites[site].isWrite != wasWrite)
      site += clone::siteCount;
    if (site >= manifest.sites.size())
      return false;
    const auto serial = static_cast<std::uint32_t>(report.other >> clone::threadShift);
    const std::uint32_t thread = serial & ((1U << plan.threadBits) - 1);
    conflict.earlier = touchOf(
        site, report.other >> clone::kindShift & 3,
        conflict.isShared ? report.block
                          : (serial % clone::serialCount - plan.firstSerial) >> plan.threadBits,
        thread);

    const bool isOwnBlock = conflict.earlier.block == report.block;
    const bool isOwnWarp =
        isOwnBlock && thread / limits::threadsPerWarp == report.thread / limits::threadsPerWarp;
    if (isOwnWarp && !wasWrite && manifest.hasShuffles)
      return false;
    const auto [readSite, changeSite] =
        wasWrite ? std::pair<std::size_t, std::size_t>(report.details.site, site)
                 : std::pair<std::size_t, std::size_t>(site, report.details.site);
    const clone::Site &read = manifest.sites[readSite];
    const clone::Site &change = manifest.sites[changeSite];
    if (!read.isWrite) {
      // In global memory marks are set in unrolled loops and in helpers, in any order of the code.
      const bool comesFirst = readSite < changeSite;
      conflict.isTest = read.isTested && !results.isVaried[changeSite % clone::siteCount] &&
                        (comesFirst || !conflict.isShared);
      conflict.isUpdate = comesFirst && !conflict.isTest;
    }
    // `volatile` excuses only a flag: one that is tested, or that follows a fence.
    const bool isFlag = read.isTested || (manifest.hasFences && !isOwnWarp);
    if (((read.isVolatile || change.isVolatile) && !isFlag) ||
        (!isOwnBlock && (read.isForBlock || change.isForBlock)))
      conflict.touch.isStrong = conflict.earlier.isStrong = false;
    return true;
  }

  void addStall(Reading &reading, const Report &report, const Touch &touch) {
    using Cause = Stalled::Cause;
    Stalled stall{report.kind == clone::SplitBarrier         ? Cause::SplitBarrier
                  : report.kind == clone::EndedBeforeBarrier ? Cause::EndedBeforeBarrier
                  : report.kind == clone::OutsideMask        ? Cause::OutsideMask
                                                             : Cause::EndedLane,
                  {{touch}}};
    if (stall.cause == Cause::EndedBeforeBarrier)
      stall.parties.push_back({.count = 0});
    if (stall.cause == Cause::SplitBarrier) {
      const std::size_t site = report.other % (1U << clone::markThreadShift);
      if (site >= manifest.sites.size() ||
          (firstSplit && report.details.site != firstSplit->details.site))
        return;
      stall.parties.push_back(
          {touchOf(site, 0, report.block, report.other >> clone::markThreadShift), 1, true});
      // Which of them noticed is chance.
      stall.parties[0].isAtBarrier = true;
      if (site < report.details.site)
        std::swap(stall.parties[0], stall.parties[1]);
    }
    reading.stalls.push_back(std::move(stall));
  }

  Clone &clone;
  const clone::Manifest &manifest;
  const clone::Plan &plan;
  const clone::Results &results;
  std::vector<Reading> readings;
  bool isSharedSpoilt = false;
  std::optional<Report> firstSplit;
};

} // namespace

std::vector<Reading> readResults(Clone &clone, const clone::Plan &plan,
                                 const clone::Results &results) {
  return Reader(clone, plan, results).read();
}

void postGaps(const Clone &clone, const clone::Results &results) {
  for (const std::string &use : clone.manifest.unchecked)
    clone.postGap("has " + use + ", whose addresses were not checked");
  if (results.lacks[clone::LacksCells])
    clone.postGap(
        "was checked for races only in part, for want of shadow memory or for having over 2^28 "
        "threads; raise --shadow-memory if the GPU has room, or use a smaller input");
  if (results.lacks[clone::LacksPhases])
    clone.postGap(
        join("passes more than ", clone::lastGlobalPhase,
             " barriers; races in global memory within a block were not looked for after those"));
  if (results.lacks[clone::LacksTicks])
    clone.postGap(
        "passes many warp syncs or fences with no barrier; races within a warp were not looked "
        "for after the first 14 in global memory, or 4094 in shared");
  if (results.lacks[clone::LacksReports])
    clone.postGap(join("has more than ", clone::reportCount,
                       " suspect pairs of accesses; the rest were dropped"));
}

} // namespace cuvet::runtime
