#include "checks/launch/IndexFormula.h"

namespace cuvet {

using namespace engine;

namespace {

/// The formulas' bits: three for each of the first three kinds, one for each axis.
enum Formula : std::uint8_t { Usual = 0, ThreadOnly = 3, BlockOnly = 6, FirstSlip = 9 };

constexpr std::array slips{IndexFormula::Slip{"blockIdx.x + blockDim.x + threadIdx.x"},
                           IndexFormula::Slip{"blockIdx.x * blockDim.x * threadIdx.x"},
                           IndexFormula::Slip{"blockIdx.x + blockDim.x * threadIdx.x", true},
                           IndexFormula::Slip{"blockIdx.x * gridDim.x + threadIdx.x", true},
                           IndexFormula::Slip{"blockIdx.x * threadIdx.x", true},
                           IndexFormula::Slip{"blockIdx.x + threadIdx.x", true}};

} // namespace

void IndexFormula::observeLine(std::int64_t position, std::int64_t index) {
  constexpr std::int64_t longestStep = 64;
  if (position == 0 && !start)
    start = index;
  else if (position == 1 && start && step == 0 && index > *start && index <= *start + longestStep)
    step = index - *start;
  isOnLine &= start && *start >= 0 && *start <= longestStep && index == *start + (step * position);
}

void IndexFormula::observe(const KernelRun &run, const Thread &thread, std::int64_t index) {
  observeLine((thread.block[0] * run.block[0]) + thread.index[0], index);
  isVaried |= firstIndex.value_or(index) != index;
  firstIndex = firstIndex.value_or(index);
  hasLaterBlock |= thread.block[0] != 0;
  if (fitting == 0)
    return;
  std::uint32_t fits = 0;
  const auto mark = [&](std::size_t formula, std::int64_t value) {
    fits |= value == index ? 1U << formula : 0;
  };
  for (std::size_t axis = 0; axis < 3; ++axis) {
    mark(Usual + axis, (thread.block[axis] * run.block[axis]) + thread.index[axis]);
    mark(ThreadOnly + axis, thread.index[axis]);
    mark(BlockOnly + axis, thread.block[axis]);
  }
  const std::int64_t b = thread.block[0];
  const std::int64_t t = thread.index[0];
  const std::int64_t size = run.block[0];
  // In a square launch two of the slips are a fair order of their own, or the usual one.
  if (run.grid[0] > 1 && size > 1 && size <= UINT16_MAX)
    for (const auto [number, value] : llvm::enumerate(
             std::array{b + size + t, b * size * t, size == run.grid[0] ? -1 : b + (size * t),
                        (b * run.grid[0]) + t, b * t, b + t}))
      mark(FirstSlip + number, value);
  fitting &= fits;
}

std::optional<IndexFormula::Reach> IndexFormula::reach(const KernelRun &run) const {
  std::optional<Reach> farthest;
  for (std::size_t formula = 0; formula < FirstSlip; ++formula) {
    const std::size_t axis = formula % 3;
    const std::size_t kind = formula - axis;
    const Reach mine{(kind == ThreadOnly ? 1 : run.grid[axis]) *
                         (kind == BlockOnly ? 1 : run.block[axis]),
                     axis, kind == ThreadOnly, kind == BlockOnly};
    if ((fitting >> formula & 1U) != 0 && (!farthest || mine.end > farthest->end))
      farthest = mine;
  }
  if (!farthest && isOnLine && step > 1)
    farthest = {step * run.grid[0] * run.block[0] + start.value_or(0)};
  return farthest;
}

std::optional<IndexFormula::Slip> IndexFormula::slip() const {
  // Too few threads were seen if anything else fits as well.
  if (!isVaried || !hasLaterBlock || !std::has_single_bit(fitting) || fitting < 1U << FirstSlip)
    return std::nullopt;
  return slips[std::countr_zero(fitting) - FirstSlip];
}

} // namespace cuvet
