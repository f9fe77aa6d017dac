#include "checks/launch/RepeatedBlocks.h"

#include "checks/engine/value/Algebra.h"

namespace cuvet {

using namespace engine;

void RepeatedBlocks::accessed(const World &world, const Access &access) {
  const Space space = world.objects[access.address.object].space;
  if (!isCudaMemory(space) && space != Space::Unknown)
    return;
  hasAtomic |= access.kind == Access::Kind::Atomic;
  if (!first.store && access.kind == Access::Kind::Store && access.address.has(Value::Positional))
    first = {.store = access.site, .object = access.address.object};
}

std::optional<RepeatedBlocks::Slip> RepeatedBlocks::slip(World &world, const KernelRun &run) const {
  if (!first.store || hasAtomic || !run.site || !run.sawEverything)
    return std::nullopt;
  for (std::size_t axis = 0; axis < run.grid.size(); ++axis) {
    const Term *extent = world.calculator.termOf(run.launch->shape[axis]);
    const auto isQuotient = [](const Term *part) {
      return isOperation(part, ir::Arithmetic::Divide);
    };
    if (!mayReadBlock(*run.kernel, axis) && rangeOf(extent, run.host->facts).high > 1 &&
        hasPart(extent, isQuotient) && (run.kernel->traits & (ir::ReadsThreadX << axis)) != 0)
      return Slip{axis, first.store, first.object};
  }
  return std::nullopt;
}

} // namespace cuvet
