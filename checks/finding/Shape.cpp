#include "checks/finding/Shape.h"

#include "checks/finding/Finding.h"

namespace cuvet {
namespace {

std::string spellShape(const Triple &extent, const std::string &noun) {
  if (extent[1] == 1 && extent[2] == 1)
    return counted(extent[0], noun);
  return join(extent[0], "x", extent[1], extent[2] == 1 ? "" : join("x", extent[2]), " ", noun,
              "s");
}

} // namespace

std::string spellIndex(const Triple &index, const Triple &extent) {
  if (extent[2] > 1)
    return join("(", index[0], ", ", index[1], ", ", index[2], ")");
  return extent[1] > 1 ? join("(", index[0], ", ", index[1], ")") : join(index[0]);
}

std::string spellLaunch(const Triple &grid, const Triple &block) {
  return spellShape(grid, "block") + " of " + spellShape(block, "thread");
}

} // namespace cuvet
