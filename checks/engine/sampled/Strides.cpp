#include "checks/engine/sampled/Strides.h"

#include <llvm/Support/MathExtras.h>

namespace cuvet::engine {
namespace {

constexpr std::size_t largestFootprint = 4096;
constexpr std::int64_t mostProbes = 300'000;
constexpr std::int64_t largestOffset = std::int64_t{1} << 40U;

} // namespace

void Strides::record(const Access &store) {
  const std::int64_t offset = store.address.bits;
  if (store.address.kind != Value::Kind::Integer || offset < 0 || offset > largestOffset)
    return;
  Footprint &footprint = footprints[{store.site, store.address.object}];
  const Triple &block = store.thread->block;
  if (store.thread->blockNumber == 0) {
    footprint.origin = footprint.origin.value_or(offset);
    if (footprint.inFirstBlock.size() < largestFootprint)
      footprint.inFirstBlock.insert(offset);
  } else if (block[0] + block[1] + block[2] == 1) {
    auto &neighbour = footprint.neighbours[block[1] + (2 * block[2])];
    neighbour = neighbour.value_or(offset);
  }
}

std::optional<Triple> Strides::collidingDistance(const Footprint &footprint, const Triple &grid) {
  if (!footprint.origin || !footprint.neighbours[0] || footprint.neighbours[0] == footprint.origin)
    return std::nullopt;
  Triple stride{};
  Triple reach{};
  for (const auto [axis, neighbour] : llvm::enumerate(footprint.neighbours))
    if (neighbour) {
      stride[axis] = *neighbour - *footprint.origin;
      reach[axis] = std::min<std::int64_t>(grid[axis] - 1, UINT16_MAX);
    }
  const auto [lowest, highest] = std::ranges::minmax(footprint.inFirstBlock);
  const std::int64_t width = (highest - lowest) / std::abs(stride[0]) + 1;

  std::int64_t probes = 0;
  for (std::int64_t z = 0; z <= reach[2]; ++z)
    for (std::int64_t turn = 0; turn <= 2 * reach[1]; ++turn) {
      // 0, 1, -1, 2, -2...
      const std::int64_t y = turn % 2 == 1 ? (turn + 1) / 2 : -turn / 2;
      const std::int64_t shift = (z * stride[2]) + (y * stride[1]);
      const std::int64_t centre = -shift / stride[0];
      for (std::int64_t x = std::max(centre - width, -reach[0]);
           x <= std::min(centre + width, reach[0]); ++x) {
        const std::int64_t moved = shift + (x * stride[0]);
        const auto collides = [&](std::int64_t at) {
          return footprint.inFirstBlock.contains(at + moved);
        };
        if (Triple{x, y, z} != Triple{} && llvm::any_of(footprint.inFirstBlock, collides))
          return Triple{x, y, z};
        probes += footprint.inFirstBlock.size();
        if (probes > mostProbes)
          return std::nullopt;
      }
      if (++probes > mostProbes)
        return std::nullopt;
    }
  return std::nullopt;
}

std::vector<Triple> Strides::suspects(const Triple &grid) const {
  for (const auto &[key, footprint] : footprints)
    if (const std::optional<Triple> distance = collidingDistance(footprint, grid)) {
      std::vector<Triple> blocks(2);
      for (const auto [axis, step] : llvm::enumerate(*distance))
        blocks[step < 0 ? 0 : 1][axis] = std::abs(step);
      return blocks;
    }
  return {};
}

} // namespace cuvet::engine
