#include "runtime/track/Ledger.h"

namespace cuvet::runtime {
namespace {

Triple indexOf(std::uint64_t number, const Triple &extent) {
  const auto linear = static_cast<std::int64_t>(number);
  return {linear % extent[0], linear / extent[0] % extent[1], linear / extent[0] / extent[1]};
}

} // namespace

std::string Launch::describe() const {
  constexpr std::array endings{"th", "st", "nd", "rd"};
  const std::uint64_t last = ordinal % 100 / 10 == 1 ? 0 : ordinal % 10;
  return join("the ", ordinal, endings[last < endings.size() ? last : 0],
              code->isAlgorithm ? " call of '" : " launch of '", code->name, "'");
}

std::string Launch::describe(const Touch &touch) const {
  if (code->isAlgorithm)
    return block == Triple{1, 1, 1}
               ? code->name
               : join(code->name, ", at element ", (touch.block * block[0]) + touch.thread, ",");
  const std::string thread = "thread " + spellIndex(indexOf(touch.thread, block), block);
  return grid == Triple{1, 1, 1}
             ? thread
             : thread + " of block " + spellIndex(indexOf(touch.block, grid), grid);
}

Remark Launch::remark() const {
  return {caller.site, join("seen in ", describe(), ", with ", spellLaunch(grid, block))};
}

Counter Ledger::declare(Observed finding, std::uint64_t subject) {
  const auto [entry, isNew] =
      declared.try_emplace({finding.check, finding.severity, subject ? subject : finding.site});
  if (isNew) {
    entry->second = finding.counter = journal.reserve(2);
    for (const Remark &remark : finding.remarks)
      if (remark.isOrigin)
        journal.add(Origin{remark.site});
    journal.add(finding);
  }
  return entry->second;
}

Counter Ledger::report(Observed finding, std::uint64_t subject) {
  const Counter counter = declare(std::move(finding), subject);
  ++journal[counter];
  return counter;
}

} // namespace cuvet::runtime
