#include "checks/launch/Halving.h"

namespace cuvet {

using namespace engine;

void Halving::tested(const IndexTest &test) {
  if (!test.isEquality && test.thread->blockNumber == 0 && test.thread->number == 0 &&
      test.index == 0)
    bounds[test.site].push_back(test.bound);
}

void Halving::accessed(const Access &access) {
  if (access.thread->blockNumber != 0 || access.bytes <= 0)
    return;
  Array &array = arrays[access.address.object];
  array.isUnplaced |= access.address.kind != Value::Kind::Integer;
  const std::int64_t element = access.address.bits / access.bytes;
  array.updates +=
      access.kind == Access::Kind::Update && element == 0 && access.thread->number == 0;
  if (array.isUnplaced || element >= limits::threadsPerBlock)
    return;
  if (access.isWrite())
    array.unread[element] = access.site;
  else
    array.unread.erase(element);
}

std::optional<Halving::Loss> Halving::loss(std::int64_t threads) const {
  for (const auto &[test, halves] : bounds) {
    llvm::SmallVector<std::int64_t> counts{threads};
    counts.append(halves);
    const auto isHalved = [](const auto &step) {
      return std::get<1>(step) == std::get<0>(step) / 2;
    };
    if (halves.size() < 2 || halves.back() != 1 ||
        !llvm::all_of(llvm::zip(counts, halves), isHalved))
      continue;
    for (const std::int64_t count : counts)
      for (const auto &[object, array] : arrays)
        if (count > 1 && count % 2 == 1 && !array.isUnplaced && array.updates >= halves.size() &&
            array.unread.contains(count - 1))
          return Loss{test, array.unread.at(count - 1), object, count};
  }
  return std::nullopt;
}

} // namespace cuvet
