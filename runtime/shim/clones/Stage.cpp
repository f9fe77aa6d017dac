#include "runtime/shim/clones/Stage.h"

#include "checks/finding/DeviceLimits.h"

#include "runtime/host/Session.h"

#include <algorithm>
#include <bit>

namespace cuvet::runtime {
namespace {

using clone::Bounds;
using clone::Plan;
using clone::Root;
using clone::Tie;

constexpr std::uint64_t closeBy = 4096;

/// Of sorted regions, the first of which is empty. 0 if none holds it.
std::size_t regionAt(const std::vector<Region> &regions, Address address) {
  const auto last = std::ranges::upper_bound(regions, address, {}, &Region::start) - 1;
  return address - last->start < last->size ? last - regions.begin() : 0;
}

} // namespace

void **Stage::cloneArguments() {
  pointers.clear();
  for (std::string &value : arguments.values)
    pointers.push_back(value.data());
  pointers.push_back(&handout);
  return pointers.data();
}

Address Stage::pointerOf(const Root &root) const {
  if (root.kind == Root::Kind::Parameter)
    return arguments.pointerAt(root.parameter, root.offset);
  const auto found = clone->addresses.find(root.name);
  return found == clone->addresses.end() ? 0 : found->second;
}

void Stage::survey(const std::vector<Region> &regions) {
  given.clear();
  maps.clear();
  for (const Root &root : clone->manifest.roots) {
    const Address pointer = root.slot ? pointerOf(root) : 0;
    const std::size_t own = regionAt(regions, pointer);
    if (own)
      given[own] |= root.isWritten;
    // A pointer may be moved to before its buffer, as for indices that start at 1.
    if (const auto next = std::ranges::upper_bound(regions, pointer, {}, &Region::start);
        pointer != regions[own].start && next != regions.end() && next->start - pointer <= closeBy)
      given[next - regions.begin()] |= root.isWritten;
  }
  const std::uint64_t perBlock =
      std::max(launch.block[0] * launch.block[1] * launch.block[2], limits::threadsPerWarp);
  plan = {.shared = fit.layout,
          .threadBits = static_cast<std::uint32_t>(std::bit_width(perBlock - 1)),
          .regionCount = static_cast<std::uint32_t>(regions.size()),
          .results = seat.results,
          .keeper = seat.plans};
}

bool Stage::reaches(std::size_t region) const {
  return region > 0 && (clone->manifest.readsOthers || given.contains(region));
}

bool Stage::writes(std::size_t region) const {
  const auto found = given.find(region);
  return region > 0 && (clone->manifest.writesOthers || (found != given.end() && found->second));
}

std::uint64_t Stage::tableBytes(std::size_t regions) const { return 2 * regions * sizeof(Bounds); }

std::uint64_t Stage::signalBytes() const {
  const std::uint64_t warps = (1U << plan.threadBits) / limits::threadsPerWarp;
  return plan.serials && clone->manifest.hasFences
             ? roundUp(blocks() * (warps + 1) * sizeof(clone::Signals), 256)
             : 0;
}

std::uint64_t Stage::sharedCellBytes() const {
  return plan.shared.cellsOffset ? 0 : std::uint64_t{plan.shared.words} * clone::cellBytesPerWord;
}

Bounds Stage::boundsOf(const Region &region, std::size_t index,
                       const Footprints &footprints) const {
  Bounds bounds{.quick = {region.start},
                .size = region.size,
                .written = region.written,
                .footprint = footprints.find(maps, region.start),
                .isForeseen = reaches(index)};
  const bool hasCells = plan.serials && writes(index) && region.cells;
  if (hasCells) {
    const std::uint64_t firstWord = region.start / clone::wordBytes;
    bounds.quick.reads = addressOf(region.cells) - 2 * firstWord * sizeof(clone::Cell);
    bounds.quick.writes =
        addressOf(region.cells + 2 * region.words()) - firstWord * sizeof(clone::Cell);
  }
  if (!bounds.written && !bounds.footprint)
    (hasCells ? bounds.quick.cellsEnd : bounds.quick.plainEnd) = region.start + region.size;
  return bounds;
}

bool Stage::send(const std::vector<Region> &regions, const Footprints &footprints,
                 std::uint8_t *tables) {

  table.clear();
  for (std::size_t index = 0; index < regions.size(); ++index) {
    table.insert(table.end(), 2, boundsOf(regions[index], index, footprints));
    table[2 * index].tie = regions[index].isWhole ? Tie::Forwards : Tie::None;
  }
  for (const Root &root : clone->manifest.roots) {
    const Address pointer = root.slot ? pointerOf(root) : 0;
    const std::size_t region = regionAt(regions, pointer);
    if (!root.slot || region == 0)
      continue;
    Bounds &bounds = plan.roots[*root.slot] =
        table[2 * region + (pointer != regions[region].start)];
    const bool isMember = root.kind == Root::Kind::Parameter &&
                          clone->parameters[root.parameter].size > sizeof(Address);
    // Iterators, and Thrust, pass the ends of their ranges as freely as the starts.
    if (bounds.tie == Tie::Forwards && !isMember && !clone->isFromLibrary)
      bounds.tie = Tie::Whole;
  }
  handout = {seat.plans, plan.shared};
  std::ranges::transform(plan.roots, std::begin(handout.roots), &Bounds::quick);
  const bool areFew = regions.size() <= clone::fewRegions;
  if (areFew)
    std::ranges::copy(table, std::begin(plan.few));
  plan.regions = areFew ? pointerTo<Bounds>(addressOf(seat.plans) + offsetof(Plan, few))
                        : reinterpret_cast<const Bounds *>(tables);
  if (seat.results->hasReports)
    std::ranges::fill(seat.results->reports, clone::Report{});
  std::fill_n(reinterpret_cast<char *>(seat.results), offsetof(clone::Results, reports), 0);

  bool isSent = areFew || sendToGpu(tables, table.data(), table.size() * sizeof(Bounds));
  if (clone->manifest.launchesKernels) {

    childrensPlan = std::make_unique<Plan>(Plan{.shared = {~0U, ~0U},
                                                .regionCount = plan.regionCount,
                                                .regions = plan.regions,
                                                .results = plan.results,
                                                .keeper = seat.plans});

    isSent &= sendToGpu(seat.plans + 1, childrensPlan.get(), sizeof(Plan));
  }
  const std::size_t sites = std::min<std::size_t>(clone->manifest.sites.size(), clone::siteCount);
  return isSent &&
         sendToGpu(seat.plans, &plan, offsetof(Plan, stored) + sites * sizeof plan.stored[0]);
}

} // namespace cuvet::runtime
