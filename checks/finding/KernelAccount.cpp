#include "checks/finding/KernelAccount.h"

namespace cuvet {
namespace {

template <typename T> std::vector<T> unionOf(std::vector<T> first, const std::vector<T> &second) {
  for (const T &element : second)
    if (std::ranges::find(first, element) == first.end())
      first.push_back(element);
  return first;
}

} // namespace

void KernelAccount::merge(const KernelAccount &other) {
  reasons =
      other.lowest() < lowest() ? unionOf(other.reasons, reasons) : unionOf(reasons, other.reasons);
  assumes = unionOf(assumes, other.assumes);
  bounds = std::min(bounds, other.bounds);
  races = std::min(races, other.races);
}

const char *nameOf(Assurance assurance) {
  constexpr std::array names{"faulty", "undecided", "sampled", "proved"};
  return names[static_cast<std::size_t>(assurance)];
}

} // namespace cuvet
