// thrust::copy, which alone may go from one side to the other.
#ifndef CUVET_THRUST_COPIES_H
#define CUVET_THRUST_COPIES_H

#include "thrust_execution.h"

#include <vector>

namespace __cuvet::algorithms {

// Where an iterator's elements lie side by side. Of any other, this gives no pointer.
template <class I> void flat(const I &) {}
template <class T> T *flat(T *first) { return first; }
template <class T> T *flat(const thrust::device_ptr<T> &first) { return first.get(); }
template <class T, class Owner> T *flat(const __gnu_cxx::__normal_iterator<T *, Owner> &first) {
  return first.base();
}
template <class I, class T>
inline constexpr bool isFlat =
    std::is_same_v<std::remove_cv_t<std::remove_pointer_t<decltype(flat(std::declval<I>()))>>, T>;

template <class T> struct DeviceScratch {
  explicit DeviceScratch(ptrdiff_t count) : items(thrust::device_malloc<T>(count).get()) {}
  DeviceScratch(const DeviceScratch &) = delete;
  ~DeviceScratch() { cudaFree(items); }

  T *const items;
};

template <class On, class I, class O> void assign(On on, I input, ptrdiff_t count, O output) {
  on.alone([=] {
    for (ptrdiff_t index = 0; index < count; ++index)
      at(output, index) = at(input, index);
  });
}

// Goes by way of scratch memory on each side where the elements are not side by side.
template <class On, class I, class O> void copyToDevice(On on, I input, ptrdiff_t count, O output) {
  using T = ValueOf<I>;
  if constexpr (!isFlat<I, T>) {
    const Scratch<T> staged(count, [&](ptrdiff_t) { return T(*input++); });
    copyToDevice(on, staged.items, count, output);
  } else if constexpr (!isFlat<O, T>) {
    const DeviceScratch<T> staged(count);
    copyToDevice(on, input, count, staged.items);
    assign(on, staged.items, count, output);
  } else {
    copyAndWait(flat(output), flat(input), count * sizeof(T), cudaMemcpyHostToDevice);
  }
}

template <class On, class I, class O> void copyToHost(On on, I input, ptrdiff_t count, O output) {
  using T = ValueOf<I>;
  if constexpr (!isFlat<I, T>) {
    const DeviceScratch<T> staged(count);
    assign(on, input, count, staged.items);
    copyToHost(on, staged.items, count, output);
  } else if constexpr (!isFlat<O, T>) {
    const Scratch<T> staged(count);
    copyToHost(on, input, count, staged.items);
    std::copy_n(staged.items, count, output);
  } else {
    copyAndWait(flat(output), flat(input), count * sizeof(T), cudaMemcpyDeviceToHost);
  }
}

template <class On, class I, class O> O copy(On on, I first, I last, O output) {
  if constexpr (!On::isParallel && !std::is_base_of_v<Facade, I> && !std::is_base_of_v<Facade, O>) {
    return std::copy(first, last, output);
  } else {
    const ptrdiff_t count = lengthOf(first, last);
    const O end = after(output, count);
    if constexpr (On::isParallel) {
      if (count == 0)
        return end;
      if constexpr (sidesOf<I>() == hostSide)
        if (!on.isNamed)
          return copyToDevice(on, first, count, output), end;
      if constexpr (sidesOf<O>() == hostSide)
        if (!on.isNamed)
          return copyToHost(on, first, count, output), end;
      // What was never written may be copied as bytes.
      if constexpr (std::is_trivially_copyable_v<ValueOf<I>> && isFlat<I, ValueOf<I>> &&
                    isFlat<O, ValueOf<I>>)
        if (!isOnDevice()) {
          cudaMemcpyAsync(flat(output), flat(first), count * sizeof(ValueOf<I>),
                          cudaMemcpyDeviceToDevice, on.stream);
          return on.settle(on.name, on.stream, on.waits), end;
        }
    }
    return assign(on, first, count, output), end;
  }
}

template <class On, class I, class O> O copy_n(On on, I first, ptrdiff_t count, O output) {
  return algorithms::copy(on, first, after(first, count), output);
}

} // namespace __cuvet::algorithms

namespace thrust {
CUVET_THRUST_ALGORITHM(copy)
CUVET_THRUST_ALGORITHM(copy_n)
} // namespace thrust

#endif
