// CUB's reductions, scans and radix sort for a whole array.
#ifndef CUVET_CUB_DEVICE_H
#define CUVET_CUB_DEVICE_H

#include "cub_basics.h"

namespace __cuvet {

// Without scratch memory, a call only says how much it wants. With it, the call uses it, so that
// scratch memory that is the host's, freed, or in use by another stream is found.
template <class Body>
cudaError_t runForCub(const char *name, void *scratch, size_t &bytes, cudaStream_t stream,
                      Body body) {
  if (!scratch) {
    bytes = 1;
    return cudaSuccess;
  }
  if (bytes == 0)
    return cudaErrorInvalidValue;
  OnDevice<Body>{name, {}, stream, [](const char *, cudaStream_t, bool) {}}.alone([=]() mutable {
    *static_cast<char *>(scratch) = 0;
    body();
  });
  return isOnDevice() ? cudaSuccess : cudaGetLastError();
}

template <class I, class O>
using OutputOf = std::conditional_t<std::is_void_v<ValueOf<O>> || std::is_empty_v<ValueOf<O>>,
                                    ValueOf<I>, ValueOf<O>>;

template <class I, class Combine, class T>
T foldRange(const I &input, ptrdiff_t count, T start, Combine combine) {
  return fold<true>(
      count, [&](ptrdiff_t index) { return ValueOf<I>(at(input, index)); }, start, combine);
}

// With its place. Nothing has the place 1, as in CUB.
template <class I, class Choose> auto extremeOf(const I &input, ptrdiff_t count, ValueOf<I> none) {
  typedef cub::KeyValuePair<ptrdiff_t, ValueOf<I>> Pair;
  const auto pairAt = [&](ptrdiff_t index) { return Pair(index, at(input, index)); };
  return count > 0 ? fold<false>(count, pairAt, pairAt(0), Choose()) : Pair(1, none);
}

template <class K> Order radixOrder(const K *keys, ptrdiff_t count, int from, int to, bool falls) {
  if constexpr (hasRank<K>)
    return Order(count, [&](ptrdiff_t index) {
      const Bits rank = falls ? ~rankOf(keys[index]) : rankOf(keys[index]);
      return to <= from ? 0 : rank << (64 - to) >> (64 - to + from);
    });
  else
    lacks("cub::DeviceRadixSort for keys that are no plain numbers");
}

} // namespace __cuvet

// Defines an algorithm whose statements follow its parameters.
#define CUVET_LIST(...) __VA_ARGS__
#define CUVET_ENTRY(owner, name, parameters, ...)                                                  \
  static cudaError_t name(void *scratch, size_t &bytes, CUVET_LIST parameters,                     \
                          cudaStream_t stream = 0) {                                               \
    using namespace __cuvet;                                                                       \
    return runForCub("cub::" #owner "::" #name, scratch, bytes, stream,                            \
                     [=]() mutable { __VA_ARGS__; });                                              \
  }

namespace cub {

struct DeviceReduce {
  template <class I, class O, class Combine, class T,
            class Total = std::decay_t<std::invoke_result_t<Combine &, T &, __cuvet::ValueOf<I> &>>>
  CUVET_ENTRY(DeviceReduce, Reduce, (I input, O output, ptrdiff_t count, Combine combine, T start),
              at(output, 0) = foldRange(input, count, Total(start), combine))
  template <class I, class O>
  CUVET_ENTRY(DeviceReduce, Sum, (I input, O output, ptrdiff_t count),
              at(output, 0) = foldRange(input, count, OutputOf<I, O>(), cub::Sum()))
#define CUVET_EXTREME(name, none)                                                                  \
  template <class I, class O>                                                                      \
  CUVET_ENTRY(DeviceReduce, name, (I input, O output, ptrdiff_t count),                            \
              at(output, 0) =                                                                      \
                  foldRange(input, count, std::numeric_limits<ValueOf<I>>::none(), cub::name()))   \
  template <class I, class O>                                                                      \
  CUVET_ENTRY(DeviceReduce, Arg##name, (I input, O output, int count),                             \
              const auto best = extremeOf<I, cub::Arg##name>(                                      \
                  input, count, std::numeric_limits<ValueOf<I>>::none());                          \
              at(output, 0) = ValueOf<O>(best.key, best.value))                                    \
  template <class I, class O, class P, class = std::enable_if_t<__cuvet::isIterator<P>>>           \
  CUVET_ENTRY(DeviceReduce, Arg##name, (I input, O output, P place, ptrdiff_t count),              \
              const auto best = extremeOf<I, cub::Arg##name>(                                      \
                  input, count, std::numeric_limits<ValueOf<I>>::none());                          \
              at(output, 0) = best.value; at(place, 0) = best.key)
  CUVET_EXTREME(Min, max);
  CUVET_EXTREME(Max, lowest);
#undef CUVET_EXTREME
  CUVET_CUB_LACKS(cudaError_t, DeviceReduce, ReduceByKey)
  CUVET_CUB_LACKS(cudaError_t, DeviceReduce, TransformReduce)
};

struct DeviceScan {
#define CUVET_MORE(...) __VA_ARGS__
// Each may also work in place.
#define CUVET_SCAN(name, types, parameters, operation, first, isExclusive)                         \
  template <class I, class O CUVET_MORE types, class = std::enable_if_t<__cuvet::isIterator<O>>>   \
  CUVET_ENTRY(DeviceScan, name, (I input, O output, CUVET_MORE parameters),                        \
              __scan(input, output, count, operation, first, isExclusive))                         \
  template <class I CUVET_MORE types>                                                              \
  CUVET_ENTRY(DeviceScan, name, (I input, CUVET_MORE parameters),                                  \
              __scan(input, input, count, operation, first, isExclusive))
  CUVET_SCAN(InclusiveSum, (), (ptrdiff_t count), Sum(), ValueOf<I>(), false)
  CUVET_SCAN(ExclusiveSum, (), (ptrdiff_t count), Sum(), ValueOf<I>(), true)
  CUVET_SCAN(InclusiveScan, (, class Combine), (Combine combine, ptrdiff_t count), combine,
             ValueOf<I>(), false)
  CUVET_SCAN(ExclusiveScan, (, class Combine, class T), (Combine combine, T start, ptrdiff_t count),
             combine, start, true)
#undef CUVET_SCAN
#undef CUVET_MORE
  CUVET_CUB_LACKS(cudaError_t, DeviceScan, InclusiveSumByKey)
  CUVET_CUB_LACKS(cudaError_t, DeviceScan, ExclusiveSumByKey)
  CUVET_CUB_LACKS(cudaError_t, DeviceScan, InclusiveScanByKey)
  CUVET_CUB_LACKS(cudaError_t, DeviceScan, ExclusiveScanByKey)

private:
  template <class I, class O, class Combine, class T>
  static void __scan(I input, O output, ptrdiff_t count, Combine combine, T start,
                     bool isExclusive) {
    using Total = std::decay_t<decltype(combine(start, __cuvet::at(input, 0)))>;
    __cuvet::scan<Total, true>(input, output, 0, count,
                               isExclusive ? std::optional<Total>(start) : std::nullopt,
                               isExclusive, combine);
  }
};

struct DeviceRadixSort {
#define CUVET_BITS ptrdiff_t count, int from = 0, int to = 8 * sizeof(K)
#define CUVET_SORTS(suffix, falls)                                                                 \
  template <class K>                                                                               \
  CUVET_ENTRY(DeviceRadixSort, SortKeys##suffix, (const K *keys, K *keysOut, CUVET_BITS),          \
              radixOrder(keys, count, from, to, falls).arrange(keys, keysOut))                     \
  template <class K, class V>                                                                      \
  CUVET_ENTRY(DeviceRadixSort, SortPairs##suffix,                                                  \
              (const K *keys, K *keysOut, const V *values, V *valuesOut, CUVET_BITS),              \
              const Order order = radixOrder(keys, count, from, to, falls);                        \
              order.arrange(keys, keysOut); order.arrange(values, valuesOut))                      \
  template <class K>                                                                               \
  static cudaError_t SortKeys##suffix(void *scratch, size_t &bytes, DoubleBuffer<K> &keys,         \
                                      CUVET_BITS, cudaStream_t stream = 0) {                       \
    keys.selector ^= scratch != nullptr;                                                           \
    return SortKeys##suffix(scratch, bytes, keys.Alternate(), keys.Current(), count, from, to,     \
                            stream);                                                               \
  }                                                                                                \
  template <class K, class V>                                                                      \
  static cudaError_t SortPairs##suffix(void *scratch, size_t &bytes, DoubleBuffer<K> &keys,        \
                                       DoubleBuffer<V> &values, CUVET_BITS,                        \
                                       cudaStream_t stream = 0) {                                  \
    keys.selector ^= scratch != nullptr;                                                           \
    values.selector ^= scratch != nullptr;                                                         \
    return SortPairs##suffix(scratch, bytes, keys.Alternate(), keys.Current(), values.Alternate(), \
                             values.Current(), count, from, to, stream);                           \
  }
  CUVET_SORTS(, false)
  CUVET_SORTS(Descending, true)
#undef CUVET_SORTS
#undef CUVET_BITS
};

} // namespace cub

#undef CUVET_ENTRY
#undef CUVET_LIST

#endif
