// Thrust's algorithms that treat each element on its own.
#ifndef CUVET_THRUST_TRANSFORMS_H
#define CUVET_THRUST_TRANSFORMS_H

#include "thrust_execution.h"
#include "thrust_functions.h"
#include "thrust_iterators.h"

namespace __cuvet::algorithms {

template <class On, class I, class F> I for_each(On on, I first, I last, F function) {
  on.each(lengthOf(first, last), [=](ptrdiff_t index) mutable { function(at(first, index)); });
  return last;
}
template <class On, class I, class F> I for_each_n(On on, I first, ptrdiff_t count, F function) {
  return algorithms::for_each(on, first, after(first, count), function);
}

template <class On, class I, class O, class F>
O transform(On on, I first, I last, O output, F function) {
  const ptrdiff_t count = lengthOf(first, last);
  on.each(count, [=](ptrdiff_t index) mutable { at(output, index) = function(at(first, index)); });
  return after(output, count);
}
template <class On, class I, class J, class O, class F>
O transform(On on, I first, I last, J second, O output, F function) {
  const ptrdiff_t count = lengthOf(first, last);
  on.each(count, [=](ptrdiff_t index) mutable {
    at(output, index) = function(at(first, index), at(second, index));
  });
  return after(output, count);
}

template <class On, class I, class S, class O, class F, class Test>
O transform_if(On on, I first, I last, S stencil, O output, F function, Test test) {
  const ptrdiff_t count = lengthOf(first, last);
  on.each(count, [=](ptrdiff_t index) mutable {
    if (test(at(stencil, index)))
      at(output, index) = function(at(first, index));
  });
  return after(output, count);
}
template <class On, class I, class O, class F, class Test>
O transform_if(On on, I first, I last, O output, F function, Test test) {
  return algorithms::transform_if(on, first, last, first, output, function, test);
}
template <class On, class I, class J, class S, class O, class F, class Test>
O transform_if(On on, I first, I last, J second, S stencil, O output, F function, Test test) {
  const ptrdiff_t count = lengthOf(first, last);
  on.each(count, [=](ptrdiff_t index) mutable {
    if (test(at(stencil, index)))
      at(output, index) = function(at(first, index), at(second, index));
  });
  return after(output, count);
}

template <class On, class I, class F> void tabulate(On on, I first, I last, F function) {
  on.each(lengthOf(first, last),
          [=](ptrdiff_t index) mutable { at(first, index) = function(index); });
}
template <class On, class I, class F> void generate(On on, I first, I last, F function) {
  algorithms::tabulate(on, first, last, [=](ptrdiff_t) mutable { return function(); });
}
template <class On, class I, class F> I generate_n(On on, I first, ptrdiff_t count, F function) {
  return algorithms::generate(on, first, after(first, count), function), after(first, count);
}

// These cannot race, and one thread is quicker than many.
template <class On, class I, class T> I fill_n(On on, I first, ptrdiff_t count, T value) {
  on.alone([=] {
    for (ptrdiff_t index = 0; index < count; ++index)
      at(first, index) = value;
  });
  return after(first, count);
}
template <class On, class I, class T> void fill(On on, I first, I last, T value) {
  algorithms::fill_n(on, first, lengthOf(first, last), value);
}
template <class On, class I, class T> void uninitialized_fill(On on, I first, I last, T value) {
  on.each(lengthOf(first, last),
          [=](ptrdiff_t index) { ::new (std::addressof(at(first, index))) ValueOf<I>(value); });
}
template <class On, class I, class T = ValueOf<I>>
void sequence(On on, I first, I last, T start = T(0), T step = T(1)) {
  on.alone([=, count = lengthOf(first, last)] {
    for (ptrdiff_t index = 0; index < count; ++index)
      at(first, index) = start + step * static_cast<T>(index);
  });
}

template <class On, class I, class S, class Test, class T>
void replace_if(On on, I first, I last, S stencil, Test test, T value) {
  algorithms::transform_if(
      on, first, last, stencil, first, [=](const auto &) { return value; }, test);
}
template <class On, class I, class Test, class T>
void replace_if(On on, I first, I last, Test test, T value) {
  algorithms::replace_if(on, first, last, first, test, value);
}
template <class On, class I, class T> void replace(On on, I first, I last, T old, T value) {
  algorithms::replace_if(on, first, last, thrust::placeholders::_1 == old, value);
}
template <class On, class I, class O, class Test, class T>
O replace_copy_if(On on, I first, I last, O output, Test test, T value) {
  return algorithms::transform(on, first, last, output, [=](ValueOf<I> element) mutable {
    return test(element) ? value : element;
  });
}
template <class On, class I, class O, class T>
O replace_copy(On on, I first, I last, O output, T old, T value) {
  return algorithms::replace_copy_if(on, first, last, output, thrust::placeholders::_1 == old,
                                     value);
}

template <class On, class M, class I, class O> O gather(On on, M map, M last, I input, O output) {
  return algorithms::transform(on, map, last, output,
                               [=](ptrdiff_t source) { return at(input, source); });
}
template <class On, class M, class S, class I, class O, class Test = thrust::identity<>>
O gather_if(On on, M map, M last, S stencil, I input, O output, Test test = {}) {
  return algorithms::transform_if(
      on, map, last, stencil, output, [=](ptrdiff_t source) { return at(input, source); }, test);
}
template <class On, class I, class M, class S, class O, class Test = thrust::identity<>>
void scatter_if(On on, I first, I last, M map, S stencil, O output, Test test = {}) {
  on.each(lengthOf(first, last), [=](ptrdiff_t index) mutable {
    if (test(at(stencil, index)))
      at(output, at(map, index)) = at(first, index);
  });
}
template <class On, class I, class M, class O>
void scatter(On on, I first, I last, M map, O output) {
  algorithms::scatter_if(on, first, last, map, map, output, [](const auto &) { return true; });
}

template <class On, class I, class J> J swap_ranges(On on, I first, I last, J second) {
  const ptrdiff_t count = lengthOf(first, last);
  on.each(count, [=](ptrdiff_t index) {
    const ValueOf<I> old = at(first, index);
    at(first, index) = at(second, index);
    at(second, index) = old;
  });
  return after(second, count);
}
template <class On, class I> void reverse(On on, I first, I last) {
  algorithms::swap_ranges(on, first, after(first, lengthOf(first, last) / 2),
                          thrust::make_reverse_iterator(last));
}
template <class On, class I, class O> O reverse_copy(On on, I first, I last, O output) {
  return algorithms::transform(on, thrust::make_reverse_iterator(last),
                               thrust::make_reverse_iterator(first), output, thrust::identity<>());
}

} // namespace __cuvet::algorithms

namespace thrust {
CUVET_THRUST_ALGORITHM(fill)
CUVET_THRUST_ALGORITHM(fill_n)
CUVET_THRUST_ALGORITHM(for_each)
CUVET_THRUST_ALGORITHM(for_each_n)
CUVET_THRUST_ALGORITHM(gather)
CUVET_THRUST_ALGORITHM(gather_if)
CUVET_THRUST_ALGORITHM(generate)
CUVET_THRUST_ALGORITHM(generate_n)
CUVET_THRUST_ALGORITHM(replace)
CUVET_THRUST_ALGORITHM(replace_copy)
CUVET_THRUST_ALGORITHM(replace_copy_if)
CUVET_THRUST_ALGORITHM(replace_if)
CUVET_THRUST_ALGORITHM(reverse)
CUVET_THRUST_ALGORITHM(reverse_copy)
CUVET_THRUST_ALGORITHM(scatter)
CUVET_THRUST_ALGORITHM(scatter_if)
CUVET_THRUST_ALGORITHM(sequence)
CUVET_THRUST_ALGORITHM(swap_ranges)
CUVET_THRUST_ALGORITHM(tabulate)
CUVET_THRUST_ALGORITHM(transform)
CUVET_THRUST_ALGORITHM(transform_if)
CUVET_THRUST_ALGORITHM(uninitialized_fill)
} // namespace thrust

#endif
