// Thrust's sorts, and its algorithms on sorted ranges.
#ifndef CUVET_THRUST_SORTS_H
#define CUVET_THRUST_SORTS_H

#include "thrust_selections.h"

namespace __cuvet::algorithms {

template <class On, class I, class Less = std::less<>>
void stable_sort(On on, I first, I last, Less less = {}) {
  on.alone([=, count = lengthOf(first, last)]() mutable {
    Order::of(first, count, less).arrange(first, first);
  });
}
template <class On, class K, class V, class Less = std::less<>>
void stable_sort_by_key(On on, K keys, K last, V values, Less less = {}) {
  on.alone([=, count = lengthOf(keys, last)]() mutable {
    const Order order = Order::of(keys, count, less);
    order.arrange(values, values);
    order.arrange(keys, keys);
  });
}
template <class On, class... A> void sort(On on, A... arguments) {
  algorithms::stable_sort(on, arguments...);
}
template <class On, class... A> void sort_by_key(On on, A... arguments) {
  algorithms::stable_sort_by_key(on, arguments...);
}
template <class On, class... A> void shuffle(On, A...) { lacks("thrust::shuffle"); }

template <class On, class I, class Less = std::less<>>
I is_sorted_until(On on, I first, I last, Less less = {}) {
  return after(first, firstWhere(on, lengthOf(first, last), [=](ptrdiff_t index) mutable {
                 return index > 0 && less(at(first, index), at(first, index - 1));
               }));
}
template <class On, class I, class Less = std::less<>>
bool is_sorted(On on, I first, I last, Less less = {}) {
  return algorithms::is_sorted_until(on, first, last, less) == last;
}

// The first index that fails a test which only the earlier ones pass.
template <class Test> ptrdiff_t bisect(ptrdiff_t count, Test test) {
  return *std::partition_point(thrust::counting_iterator<ptrdiff_t>(0),
                               thrust::counting_iterator<ptrdiff_t>(count), test);
}
template <class I, class T, class Less>
ptrdiff_t lowerIn(const I &first, ptrdiff_t count, const T &value, Less &less) {
  return bisect(count, [&](ptrdiff_t index) { return less(at(first, index), value); });
}
template <class I, class T, class Less>
ptrdiff_t upperIn(const I &first, ptrdiff_t count, const T &value, Less &less) {
  return bisect(count, [&](ptrdiff_t index) { return !less(value, at(first, index)); });
}
template <class I, class T, class Less>
bool isIn(const I &first, ptrdiff_t count, const T &value, Less &less) {
  const ptrdiff_t index = lowerIn(first, count, value, less);
  return index < count && !less(value, at(first, index));
}

// A search for one value, and one for many with an output.
#define CUVET_SEARCH(name, search, result)                                                         \
  template <class On, class I, class T, class Less = std::less<>>                                  \
  auto name(On on, I first, I last, T value, Less less = {}) {                                     \
    const auto found = on.alone([=, count = lengthOf(first, last)]() mutable {                     \
      return search(first, count, value, less);                                                    \
    });                                                                                            \
    return result;                                                                                 \
  }                                                                                                \
  template <class On, class I, class V, class O, class Less = std::less<>>                         \
  O name(On on, I first, I last, V values, V lastValue, O output, Less less = {}) {                \
    const ptrdiff_t searches = lengthOf(values, lastValue);                                        \
    on.each(searches, [=, count = lengthOf(first, last)](ptrdiff_t index) mutable {                \
      at(output, index) = search(first, count, at(values, index), less);                           \
    });                                                                                            \
    return after(output, searches);                                                                \
  }
CUVET_SEARCH(lower_bound, lowerIn, after(first, found))
CUVET_SEARCH(upper_bound, upperIn, after(first, found))
CUVET_SEARCH(binary_search, isIn, found)
#undef CUVET_SEARCH

template <class On, class I, class T, class Less = std::less<>>
std::pair<I, I> equal_range(On on, I first, I last, T value, Less less = {}) {
  return {algorithms::lower_bound(on, first, last, value, less),
          algorithms::upper_bound(on, first, last, value, less)};
}

// What a walk along two sorted ranges keeps. Without `pairs`, equal elements are not matched.
enum Kept { onlyFirst = 1, onlySecond = 2, both = 4, pairs = 8 };

template <int Keeps, class On, class I, class J, class O, class Less = std::less<>>
O walkBoth(On on, I first, I last, J second, J secondLast, O output, Less less = {}) {
  const ptrdiff_t count = lengthOf(first, last), secondCount = lengthOf(second, secondLast);
  return after(output, on.alone([=]() mutable {
    ptrdiff_t kept = 0;
    for (ptrdiff_t i = 0, j = 0; i < count || j < secondCount;)
      if (i == count || (j < secondCount && less(at(second, j), at(first, i)))) {
        if constexpr ((Keeps & onlySecond) != 0)
          at(output, kept++) = at(second, j);
        ++j;
      } else {
        const bool isPair =
            (Keeps & pairs) && j < secondCount && !less(at(first, i), at(second, j));
        if (Keeps & (isPair ? both : onlyFirst))
          at(output, kept++) = at(first, i);
        ++i;
        j += isPair;
      }
    return kept;
  }));
}
#define CUVET_WALK(name, keeps)                                                                    \
  template <class On, class... A> auto name(On on, A... arguments) {                               \
    return walkBoth<keeps>(on, arguments...);                                                      \
  }
CUVET_WALK(merge, onlyFirst | onlySecond)
CUVET_WALK(set_union, pairs | onlyFirst | onlySecond | both)
CUVET_WALK(set_intersection, pairs | both)
CUVET_WALK(set_difference, pairs | onlyFirst)
CUVET_WALK(set_symmetric_difference, pairs | onlyFirst | onlySecond)
#undef CUVET_WALK

} // namespace __cuvet::algorithms

namespace thrust {
CUVET_THRUST_ALGORITHM(binary_search)
CUVET_THRUST_ALGORITHM(equal_range)
CUVET_THRUST_ALGORITHM(is_sorted)
CUVET_THRUST_ALGORITHM(is_sorted_until)
CUVET_THRUST_ALGORITHM(lower_bound)
CUVET_THRUST_ALGORITHM(merge)
CUVET_THRUST_ALGORITHM(set_difference)
CUVET_THRUST_ALGORITHM(set_intersection)
CUVET_THRUST_ALGORITHM(set_symmetric_difference)
CUVET_THRUST_ALGORITHM(set_union)
CUVET_THRUST_ALGORITHM(shuffle)
CUVET_THRUST_ALGORITHM(sort)
CUVET_THRUST_ALGORITHM(sort_by_key)
CUVET_THRUST_ALGORITHM(stable_sort)
CUVET_THRUST_ALGORITHM(stable_sort_by_key)
CUVET_THRUST_ALGORITHM(upper_bound)
} // namespace thrust

#endif
