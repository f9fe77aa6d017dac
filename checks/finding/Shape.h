// Grids, blocks and threads, as findings spell them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace cuvet {

using Triple = std::array<std::int64_t, 3>;

/// The launch that a user states for kernels whose own is out of sight.
struct StatedShape {
  std::optional<Triple> grid;
  std::optional<Triple> block;
};

/// "5" or "(5, 2)": an index, without the axes that its grid or block does not use.
std::string spellIndex(const Triple &index, const Triple &extent);

/// "8 blocks of 16x16 threads".
std::string spellLaunch(const Triple &grid, const Triple &block);

} // namespace cuvet
