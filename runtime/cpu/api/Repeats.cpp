#include "runtime/cpu/api/Repeats.h"

#include "runtime/cpu/api/Device.h"

#include <cstring>

namespace cuvet::runtime::cpu {
namespace {

struct Last {
  std::optional<KernelCall> call;
  std::uint64_t changes = 0;
  Time first = 0;
};

bool areSame(dim3 one, dim3 other) {
  return one.x == other.x && one.y == other.y && one.z == other.z;
}

bool areSame(const KernelCall &one, const KernelCall &other) {
  return one.function == other.function && areSame(one.grid, other.grid) &&
         areSame(one.block, other.block) && one.sharedBytes == other.sharedBytes &&
         std::memcmp(one.closure.data(), other.closure.data(), one.code.closureBytes) == 0;
}

} // namespace

void rememberLaunch(const Grid &grid) {
  if (!grid.call.isChild && !grid.hasUsedHostMemory && grid.undo.isUnchanged())
    lasting<Last>() = {grid.call, device().changes, grid.first};
}

bool skipRepeat(const KernelCall &call) {
  Last &last = lasting<Last>();
  Timeline &timeline = device().timeline;
  if (!last.call || last.changes + 1 != device().changes ||
      timeline.safeBelow(timeline.ofCurrent) != never || !areSame(call, *last.call))
    return false;
  ++last.changes;
  timeline.takeOver(last.first);
  device().safeForHost = std::min(device().safeForHost.load(), last.first);
  return true;
}

} // namespace cuvet::runtime::cpu
