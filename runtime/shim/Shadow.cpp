#include "runtime/shim/Shadow.h"

#include "checks/finding/DeviceLimits.h"
#include "runtime/host/Session.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

namespace cuvet::runtime {
namespace {

using namespace device;

std::uint64_t wordsOf(const Region &region) {
  return (region.end - 1) / wordBytes - region.start / wordBytes + 1;
}

} // namespace

Coverage Shadow::arrange(const Launched &launch, std::uint64_t staticShared,
                         const std::vector<bool> &isGiven, std::uint64_t budget) {
  const std::uint64_t blocks = launch.grid[0] * launch.grid[1] * launch.grid[2];
  const std::uint64_t perBlock =
      std::max(launch.block[0] * launch.block[1] * launch.block[2], limits::threadsPerWarp);
  Coverage coverage{.threadBits = static_cast<std::uint32_t>(std::bit_width(perBlock - 1))};
  coverage.hasTooManyThreads = blocks > mostThreads >> coverage.threadBits;

  // From 9.0 on CUDA's own shared memory comes first. Where it is on older GPUs is not relied on.
  const bool isReservedFirst = context->limits.architecture >= 90;
  draft = {.threadBits = coverage.threadBits,
           .sharedStart = isReservedFirst ? context->reservedShared : 0,
           .sharedBytes = static_cast<std::uint32_t>(
               (launch.sharedBytes ? roundUp(staticShared, 16) : staticShared) +
               launch.sharedBytes + (isReservedFirst ? 0 : context->reservedShared)),
           .regionCount = static_cast<std::uint32_t>(regions.size())};

  std::uint64_t end = 0;
  const auto place = [&](std::uint64_t bytes) {
    return std::exchange(end, roundUp(end + bytes, 256));
  };
  place(sizeof(Plan));
  offsets.regions = place(regions.size() * sizeof(Region));
  offsets.scratch = place(sizeof(Scratch));
  const std::uint64_t bare = end;
  const std::uint64_t threads = coverage.hasTooManyThreads ? 0 : blocks << coverage.threadBits;
  offsets.warpCount = threads / limits::threadsPerWarp;
  offsets.stamps = place(threads * sizeof(std::uint16_t));
  offsets.warps = place(3 * offsets.warpCount * sizeof(std::uint32_t));
  coverage.bytesWanted = end;
  const bool hasStamps = threads > 0 && end < budget;
  if (!hasStamps) {
    offsets.stamps = 0;
    end = bare;
  }

  std::uint64_t room = hasStamps ? std::min((budget - end) / cellBytesPerWord, mostCells) : 0;
  const std::uint64_t blockWords = roundUp(draft.sharedBytes, wordBytes) / wordBytes;
  draft.sharedBlocks = blockWords ? std::min(blocks, room / 2 / blockWords) : 0;
  coverage.lacksSharedCells = staticShared + launch.sharedBytes > 0 && draft.sharedBlocks < blocks;
  coverage.bytesWanted += 2 * blocks * blockWords * cellBytesPerWord;
  std::uint64_t cells = draft.sharedBlocks * blockWords;
  room -= cells;

  std::vector<std::size_t> order(regions.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {},
                    [&](std::size_t i) { return std::pair(!isGiven[i], wordsOf(regions[i])); });
  std::uint64_t roomForOthers = (limit ? limit : bytesForOthers) / cellBytesPerWord;
  for (const std::size_t index : order) {
    Region &region = regions[index];
    const std::uint64_t words = region.end > region.start ? wordsOf(region) : 0;
    region.firstCell = cells;
    region.shadowedWords = std::min({words, room, isGiven[index] ? room : roomForOthers});
    roomForOthers -= isGiven[index] ? 0 : region.shadowedWords;
    room -= region.shadowedWords;
    cells += region.shadowedWords;
    coverage.bytesWanted += words * cellBytesPerWord;
  }
  offsets.writes = place((cells + mapMargin) * sizeof(Cell));
  offsets.reads = place(2 * cells * sizeof(Cell));
  coverage.bytes = offsets.end = end;
  return coverage;
}

std::optional<Coverage> Shadow::plan(const Launched &launch, std::uint64_t staticShared,
                                     const std::vector<Argument> &arguments,
                                     Footprints::Need need) {
  if (!shared)
    shared = static_cast<Results *>(pinnedMemory(context, sizeof(Results)));
  if (!shared)
    return std::nullopt;
  // The search for an address needs a region to end at.
  regions = {{}};
  std::vector<bool> isGiven{false};
  session().read([&](const Allocations &allocations) {
    std::set<const Allocation *> given;
    for (const Argument &argument : arguments)
      given.insert(allocations.liveAt(argument.value));
    for (const auto &[start, allocation] : allocations.all()) {
      regions.push_back({start, allocation.end()});
      isGiven.push_back(given.contains(&allocation));
    }
  });

  footprints.forget();
  maps.clear();
  for (std::size_t index = 0; index < regions.size(); ++index)
    if (isGiven[index])
      footprints.add(maps, regions[index].start, need);

  Coverage coverage = arrange(launch, staticShared, isGiven, limit ? limit : ~0ULL);
  if (coverage.bytes > pool.size())
    coverage = arrange(launch, staticShared, isGiven, pool.budget(limit));
  return pool.reserve(coverage.bytes) ? std::optional(coverage) : std::nullopt;
}

const Plan *Shadow::install(Written &written) {
  std::vector<Address> covered;
  for (const Region &region : regions)
    if (region.shadowedWords > 0 && region.shadowedWords == wordsOf(region))
      covered.push_back(region.start);
  auto writtenMaps = written.prepare(covered, false, context);
  footprints.install();
  for (Region &region : regions) {
    region.written = writtenMaps[region.start];
    region.footprint = footprints.find(maps, region.start);
  }

  Plan plan = draft;
  const auto point = [&]<typename T>(T *&pointer, std::uint64_t offset) {
    pointer = offset ? reinterpret_cast<T *>(pool.data() + offset) : nullptr;
  };
  point(plan.regions, offsets.regions);
  point(plan.scratch, offsets.scratch);
  point(plan.stamps, offsets.stamps);
  point(plan.ticks, offsets.warps);
  point(plan.writes, offsets.writes);
  point(plan.reads, offsets.reads);
  point(plan.firstAtomics, offsets.warps + offsets.warpCount * sizeof(std::uint32_t));
  point(plan.lastAtomics, offsets.warps + 2 * offsets.warpCount * sizeof(std::uint32_t));
  plan.results = shared;
  plan.hasFootprints = hasFootprint();
  *shared = {};

  std::vector<std::uint8_t> tables(offsets.scratch);
  std::memcpy(tables.data(), &plan, sizeof plan);
  std::memcpy(tables.data() + offsets.regions, regions.data(), regions.size() * sizeof(Region));
  const bool isReady = fillOnGpu(pool.data() + offsets.scratch, 0, offsets.end - offsets.scratch) &&
                       sendToGpu(pool.data(), tables.data(), tables.size()) && finishTransfers();
  return isReady ? reinterpret_cast<const Plan *>(pool.data()) : nullptr;
}

void Shadow::shrink() {
  if (isLarge())
    pool.release();
}

} // namespace cuvet::runtime
