// Thrust's algorithms that find elements, or keep some of them.
#ifndef CUVET_THRUST_SELECTIONS_H
#define CUVET_THRUST_SELECTIONS_H

#include "thrust_sums.h"

namespace __cuvet::algorithms {

// The first index that passes a test, or the count. A GPU reads on after it, and so does this.
template <class On, class Test> ptrdiff_t firstWhere(On on, ptrdiff_t count, Test test) {
  return on.alone([=]() mutable {
    ptrdiff_t found = count;
    for (ptrdiff_t index = 0; index < (On::isParallel ? count : found); ++index)
      if (test(index) && index < found)
        found = index;
    return found;
  });
}

template <class On, class I, class Test> I find_if(On on, I first, I last, Test test) {
  return after(first, firstWhere(on, lengthOf(first, last),
                                 [=](ptrdiff_t index) mutable { return test(at(first, index)); }));
}
template <class On, class I, class Test> I find_if_not(On on, I first, I last, Test test) {
  return algorithms::find_if(on, first, last, std::not_fn(test));
}
template <class On, class I, class T> I find(On on, I first, I last, T value) {
  return algorithms::find_if(on, first, last, thrust::placeholders::_1 == value);
}
template <class On, class I, class Test> bool any_of(On on, I first, I last, Test test) {
  return algorithms::find_if(on, first, last, test) != last;
}
template <class On, class I, class Test> bool none_of(On on, I first, I last, Test test) {
  return !algorithms::any_of(on, first, last, test);
}
template <class On, class I, class Test> bool all_of(On on, I first, I last, Test test) {
  return algorithms::find_if_not(on, first, last, test) == last;
}

template <class On, class I, class J, class Equal = std::equal_to<>>
std::pair<I, J> mismatch(On on, I first, I last, J second, Equal equal = {}) {
  const ptrdiff_t found = firstWhere(on, lengthOf(first, last), [=](ptrdiff_t index) mutable {
    return !equal(at(first, index), at(second, index));
  });
  return {after(first, found), after(second, found)};
}
template <class On, class I, class J, class Equal = std::equal_to<>>
bool equal(On on, I first, I last, J second, Equal areEqual = {}) {
  return algorithms::mismatch(on, first, last, second, areEqual).first == last;
}

template <class On, class I, class Less = std::less<>>
I min_element(On on, I first, I last, Less less = {}) {
  return after(first, on.alone([=, count = lengthOf(first, last)]() mutable {
    ptrdiff_t best = 0;
    for (ptrdiff_t index = 1; index < count; ++index)
      if (less(at(first, index), at(first, best)))
        best = index;
    return best;
  }));
}
template <class On, class I, class Less = std::less<>>
I max_element(On on, I first, I last, Less less = {}) {
  return algorithms::min_element(
      on, first, last, [=](auto &&one, auto &&other) mutable { return less(other, one); });
}
template <class On, class I, class Less = std::less<>>
std::pair<I, I> minmax_element(On on, I first, I last, Less less = {}) {
  return {algorithms::min_element(on, first, last, less),
          algorithms::max_element(on, first, last, less)};
}

template <class On, class I, class S, class O, class Test>
O copy_if(On on, I first, I last, S stencil, O output, Test test) {
  return after(output, on.alone([=, count = lengthOf(first, last)]() mutable {
    ptrdiff_t kept = 0;
    for (ptrdiff_t index = 0; index < count; ++index)
      if (test(at(stencil, index)))
        at(output, kept++) = at(first, index);
    return kept;
  }));
}
template <class On, class I, class O, class Test>
O copy_if(On on, I first, I last, O output, Test test) {
  return algorithms::copy_if(on, first, last, first, output, test);
}

template <class On, class I, class S, class O, class Test>
O remove_copy_if(On on, I first, I last, S stencil, O output, Test test) {
  return algorithms::copy_if(on, first, last, stencil, output, std::not_fn(test));
}
template <class On, class I, class O, class Test>
O remove_copy_if(On on, I first, I last, O output, Test test) {
  return algorithms::remove_copy_if(on, first, last, first, output, test);
}
template <class On, class I, class O, class T>
O remove_copy(On on, I first, I last, O output, T value) {
  return algorithms::remove_copy_if(on, first, last, output, thrust::placeholders::_1 == value);
}
template <class On, class I, class S, class Test>
I remove_if(On on, I first, I last, S stencil, Test test) {
  return algorithms::remove_copy_if(on, first, last, stencil, first, test);
}
template <class On, class I, class Test> I remove_if(On on, I first, I last, Test test) {
  return algorithms::remove_if(on, first, last, first, test);
}
template <class On, class I, class T> I remove(On on, I first, I last, T value) {
  return algorithms::remove_copy(on, first, last, first, value);
}

template <class On, class K, class V, class L, class O, class Equal = std::equal_to<>>
std::pair<L, O> unique_by_key_copy(On on, K keys, K last, V values, L keysOut, O output,
                                   Equal equal = {}) {
  const ptrdiff_t runs =
      forEachRun(on, keys, last, equal, [=](ptrdiff_t run, ptrdiff_t from, ptrdiff_t) {
        at(keysOut, run) = at(keys, from);
        at(output, run) = at(values, from);
      });
  return {after(keysOut, runs), after(output, runs)};
}
template <class On, class K, class V, class Equal = std::equal_to<>>
std::pair<K, V> unique_by_key(On on, K keys, K last, V values, Equal equal = {}) {
  return algorithms::unique_by_key_copy(on, keys, last, values, keys, values, equal);
}
template <class On, class I, class O, class Equal = std::equal_to<>>
O unique_copy(On on, I first, I last, O output, Equal equal = {}) {
  const thrust::discard_iterator<> none;
  return algorithms::unique_by_key_copy(on, first, last, none, output, none, equal).first;
}
template <class On, class I, class Equal = std::equal_to<>>
I unique(On on, I first, I last, Equal equal = {}) {
  return algorithms::unique_copy(on, first, last, first, equal);
}
template <class On, class I, class Equal = std::equal_to<>>
ptrdiff_t unique_count(On on, I first, I last, Equal equal = {}) {
  return algorithms::unique_copy(on, first, last, thrust::discard_iterator<>(), equal).base();
}

template <class On, class I, class S, class Test>
I stable_partition(On on, I first, I last, S stencil, Test test) {
  return after(first, on.alone([=, count = lengthOf(first, last)]() mutable {
    ptrdiff_t failed = 0;
    Order(count, [&](ptrdiff_t index) -> Bits {
      const bool fails = !test(at(stencil, index));
      return failed += fails, fails;
    }).arrange(first, first);
    return count - failed;
  }));
}
template <class On, class I, class Test> I stable_partition(On on, I first, I last, Test test) {
  return algorithms::stable_partition(on, first, last, first, test);
}
template <class On, class I, class... Rest> I partition(On on, I first, I last, Rest... rest) {
  return algorithms::stable_partition(on, first, last, rest...);
}
template <class On, class I, class O, class P, class Test>
std::pair<O, P> partition_copy(On on, I first, I last, O passed, P failed, Test test) {
  return {algorithms::copy_if(on, first, last, passed, test),
          algorithms::remove_copy_if(on, first, last, failed, test)};
}

} // namespace __cuvet::algorithms

namespace thrust {
CUVET_THRUST_ALGORITHM(all_of)
CUVET_THRUST_ALGORITHM(any_of)
CUVET_THRUST_ALGORITHM(copy_if)
CUVET_THRUST_ALGORITHM(equal)
CUVET_THRUST_ALGORITHM(find)
CUVET_THRUST_ALGORITHM(find_if)
CUVET_THRUST_ALGORITHM(find_if_not)
CUVET_THRUST_ALGORITHM(max_element)
CUVET_THRUST_ALGORITHM(min_element)
CUVET_THRUST_ALGORITHM(minmax_element)
CUVET_THRUST_ALGORITHM(mismatch)
CUVET_THRUST_ALGORITHM(none_of)
CUVET_THRUST_ALGORITHM(partition)
CUVET_THRUST_ALGORITHM(partition_copy)
CUVET_THRUST_ALGORITHM(remove)
CUVET_THRUST_ALGORITHM(remove_copy)
CUVET_THRUST_ALGORITHM(remove_copy_if)
CUVET_THRUST_ALGORITHM(remove_if)
CUVET_THRUST_ALGORITHM(stable_partition)
CUVET_THRUST_ALGORITHM(unique)
CUVET_THRUST_ALGORITHM(unique_by_key)
CUVET_THRUST_ALGORITHM(unique_by_key_copy)
CUVET_THRUST_ALGORITHM(unique_copy)
CUVET_THRUST_ALGORITHM(unique_count)
} // namespace thrust

#endif
