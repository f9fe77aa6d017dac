// Thrust's reductions and scans.
#ifndef CUVET_THRUST_SUMS_H
#define CUVET_THRUST_SUMS_H

#include "thrust_execution.h"
#include "thrust_functions.h"
#include "thrust_iterators.h"

namespace __cuvet::algorithms {

template <class On, class I, class T = ValueOf<I>, class Combine = std::plus<T>>
T reduce(On on, I first, I last, T start = T(), Combine combine = {}) {
  return on.alone([=, count = lengthOf(first, last)] {
    return fold<On::isParallel>(
        count, [&](ptrdiff_t index) { return ValueOf<I>(at(first, index)); }, start, combine);
  });
}
template <class On, class I, class F, class T, class Combine>
T transform_reduce(On on, I first, I last, F function, T start, Combine combine) {
  return algorithms::reduce(on, thrust::make_transform_iterator(first, function),
                            thrust::make_transform_iterator(last, function), start, combine);
}
template <class On, class I, class J, class T, class Combine = std::plus<T>,
          class Multiply = std::multiplies<T>>
T inner_product(On on, I first, I last, J second, T start, Combine combine = {},
                Multiply multiply = {}) {
  return on.alone([=, count = lengthOf(first, last)]() mutable {
    return fold<On::isParallel>(
        count, [&](ptrdiff_t index) -> T { return multiply(at(first, index), at(second, index)); },
        start, combine);
  });
}

template <class On, class I, class Test> ptrdiff_t count_if(On on, I first, I last, Test test) {
  return on.alone([=, count = lengthOf(first, last)]() mutable {
    ptrdiff_t found = 0;
    for (ptrdiff_t index = 0; index < count; ++index)
      found += test(at(first, index)) ? 1 : 0;
    return found;
  });
}
template <class On, class I, class T> ptrdiff_t count(On on, I first, I last, T value) {
  return algorithms::count_if(on, first, last, thrust::placeholders::_1 == value);
}

template <class T, class On, class I, class O, class Combine>
O scanRange(On on, I first, I last, O output, std::optional<T> start, bool isExclusive,
            Combine combine) {
  const ptrdiff_t count = lengthOf(first, last);
  on.alone([=]() mutable {
    scan<T, On::isParallel>(first, output, 0, count, start, isExclusive, combine);
  });
  return after(output, count);
}
template <class On, class I, class O, class Combine = std::plus<>>
O inclusive_scan(On on, I first, I last, O output, Combine combine = {}) {
  return scanRange<ValueOf<I>>(on, first, last, output, std::nullopt, false, combine);
}
template <class On, class I, class O, class T, class Combine>
O inclusive_scan(On on, I first, I last, O output, T start, Combine combine) {
  using Sum = std::decay_t<decltype(combine(start, at(first, 0)))>;
  return scanRange<Sum>(on, first, last, output, start, false, combine);
}
template <class On, class I, class O, class T = ValueOf<I>, class Combine = std::plus<>>
O exclusive_scan(On on, I first, I last, O output, T start = T(), Combine combine = {}) {
  return scanRange<T>(on, first, last, output, start, true, combine);
}
template <class On, class I, class O, class F, class... Rest>
O transform_inclusive_scan(On on, I first, I last, O output, F function, Rest... rest) {
  return algorithms::inclusive_scan(on, thrust::make_transform_iterator(first, function),
                                    thrust::make_transform_iterator(last, function), output,
                                    rest...);
}
template <class On, class I, class O, class F, class T, class Combine>
O transform_exclusive_scan(On on, I first, I last, O output, F function, T start, Combine combine) {
  return algorithms::exclusive_scan(on, thrust::make_transform_iterator(first, function),
                                    thrust::make_transform_iterator(last, function), output, start,
                                    combine);
}

template <class On, class I, class O, class Subtract = std::minus<ValueOf<I>>>
O adjacent_difference(On on, I first, I last, O output, Subtract subtract = {}) {
  const ptrdiff_t count = lengthOf(first, last);
  if (count > 0)
    on.alone([=]() mutable {
      ValueOf<I> previous = at(first, 0);
      at(output, 0) = previous;
      for (ptrdiff_t index = 1; index < count; ++index) {
        const ValueOf<I> element = at(first, index);
        at(output, index) = subtract(element, previous);
        previous = element;
      }
    });
  return after(output, count);
}

// Calls `visit` with the number and the bounds of each run of equal keys, and gives their count.
// It may overwrite the keys so far.
template <class On, class K, class Equal, class Visit>
ptrdiff_t forEachRun(On on, K keys, K last, Equal equal, Visit visit) {
  return on.alone([=, count = lengthOf(keys, last)]() mutable {
    ptrdiff_t runs = 0;
    for (ptrdiff_t from = 0, to = 1; from < count; from = to++) {
      while (to < count && equal(at(keys, to - 1), at(keys, to)))
        ++to;
      visit(runs++, from, to);
    }
    return runs;
  });
}

template <class On, class K, class V, class L, class O, class Equal = std::equal_to<>,
          class Combine = std::plus<>>
std::pair<L, O> reduce_by_key(On on, K keys, K last, V values, L keysOut, O output,
                              Equal equal = {}, Combine combine = {}) {
  const ptrdiff_t runs =
      forEachRun(on, keys, last, equal, [=](ptrdiff_t run, ptrdiff_t from, ptrdiff_t to) mutable {
        Total<ValueOf<V>, Combine, On::isParallel> total(combine);
        for (ptrdiff_t index = from; index < to; ++index)
          total.add(at(values, index));
        at(keysOut, run) = at(keys, from);
        at(output, run) = total.value();
      });
  return {after(keysOut, runs), after(output, runs)};
}

template <class T, class On, class K, class V, class O, class Equal, class Combine>
O scanRuns(On on, K keys, K last, V values, O output, std::optional<T> start, Equal equal,
           Combine combine) {
  forEachRun(on, keys, last, equal, [=](ptrdiff_t, ptrdiff_t from, ptrdiff_t to) mutable {
    scan<T, On::isParallel>(values, output, from, to, start, start.has_value(), combine);
  });
  return after(output, lengthOf(keys, last));
}
template <class On, class K, class V, class O, class Equal = std::equal_to<>,
          class Combine = std::plus<>>
O inclusive_scan_by_key(On on, K keys, K last, V values, O output, Equal equal = {},
                        Combine combine = {}) {
  return scanRuns<ValueOf<V>>(on, keys, last, values, output, std::nullopt, equal, combine);
}
template <class On, class K, class V, class O, class T = ValueOf<V>, class Equal = std::equal_to<>,
          class Combine = std::plus<>>
O exclusive_scan_by_key(On on, K keys, K last, V values, O output, T start = T(), Equal equal = {},
                        Combine combine = {}) {
  return scanRuns<T>(on, keys, last, values, output, start, equal, combine);
}

} // namespace __cuvet::algorithms

namespace thrust {
CUVET_THRUST_ALGORITHM(adjacent_difference)
CUVET_THRUST_ALGORITHM(count)
CUVET_THRUST_ALGORITHM(count_if)
CUVET_THRUST_ALGORITHM(exclusive_scan)
CUVET_THRUST_ALGORITHM(exclusive_scan_by_key)
CUVET_THRUST_ALGORITHM(inclusive_scan)
CUVET_THRUST_ALGORITHM(inclusive_scan_by_key)
CUVET_THRUST_ALGORITHM(inner_product)
CUVET_THRUST_ALGORITHM(reduce)
CUVET_THRUST_ALGORITHM(reduce_by_key)
CUVET_THRUST_ALGORITHM(transform_exclusive_scan)
CUVET_THRUST_ALGORITHM(transform_inclusive_scan)
CUVET_THRUST_ALGORITHM(transform_reduce)
} // namespace thrust

#endif
