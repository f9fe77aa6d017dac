#include "checks/lifetime/Footprint.h"

namespace cuvet {

using namespace engine;

namespace {

bool overlap(llvm::ArrayRef<Interval> few, llvm::ArrayRef<Interval> many) {
  return llvm::any_of(few, [&](Interval stretch) {
    const auto *next =
        llvm::partition_point(many, [&](Interval other) { return other.high < stretch.low; });
    return next != many.end() && next->low <= stretch.high;
  });
}

} // namespace

void Footprint::add(const Value &address, std::int64_t bytes, bool isWrite) {
  if (address.kind != Value::Kind::Integer || !address.object || bytes < 1 || address.bits < 0 ||
      std::max(address.bits, bytes) >= Interval::infinity)
    return;
  std::vector<Interval> &list = stretches[{address.object, isWrite}];
  if (!list.empty() && list.back().high + 1 == address.bits)
    list.back().high += bytes;
  else
    list.push_back({address.bits, address.bits + bytes - 1});
}

void Footprint::finish() {
  for (auto &[key, list] : stretches) {
    std::ranges::sort(list, {}, &Interval::low);
    std::vector<Interval> merged;
    for (const Interval stretch : list)
      if (!merged.empty() && stretch.low <= merged.back().high + 1)
        merged.back().high = std::max(merged.back().high, stretch.high);
      else
        merged.push_back(stretch);
    list = std::move(merged);
  }
}

std::optional<Footprint::Clash> Footprint::clashWith(const Footprint &other) const {
  for (const auto &[mine, myStretches] : stretches)
    for (const auto &[theirs, theirStretches] : other.stretches)
      if (mine.first == theirs.first && (mine.second || theirs.second) &&
          overlap(myStretches, theirStretches))
        return Clash{mine.first, mine.second != 0, theirs.second != 0};
  return std::nullopt;
}

} // namespace cuvet
