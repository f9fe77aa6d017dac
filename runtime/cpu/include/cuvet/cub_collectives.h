// CUB's reductions and scans for a warp or a block. Warps pass their totals through the storage
// that they are given, so a missing barrier before its next use is a race.
#ifndef CUVET_CUB_COLLECTIVES_H
#define CUVET_CUB_COLLECTIVES_H

#include "cub_basics.h"

namespace __cuvet {

// Some lanes of a warp, side by side.
struct LaneGroup {
  // A logical warp whose width is no power of two is the only one in its warp.
  CUVET_INLINE static LaneGroup ofWidth(int width) {
    return {(width & (width - 1)) == 0 ? int(lane()) & -width : 0, width};
  }

  CUVET_INLINE int rank() const { return lane() - first; }
  template <class T> CUVET_INLINE T from(int source, T value) const {
    return shuffled(0xffffffffu >> (32 - count) << first, value, first + source);
  }

  // Only the first lane gets the total.
  template <class T, class Combine>
  CUVET_INLINE T reduce(T value, Combine &combine, int valid) const {
    for (int distance = 1; distance < count; distance *= 2) {
      const bool takes = rank() + distance < (valid < count ? valid : count);
      const T other = from(takes ? rank() + distance : rank(), value);
      if (takes)
        value = combine(value, other);
    }
    return value;
  }

  template <class T, class Combine> CUVET_INLINE T scan(T value, Combine &combine) const {
    for (int distance = 1; distance < count; distance *= 2) {
      const T other = from(rank() >= distance ? rank() - distance : rank(), value);
      if (rank() >= distance)
        value = combine(other, value);
    }
    return value;
  }

  int first, count;
};

// A thread's input or output: one element, or an array of them.
template <class Items> CUVET_INLINE decltype(auto) itemOf(Items &items, int index) {
  if constexpr (std::is_array_v<Items>)
    return (items[index]);
  else
    return (items);
}
template <class Items> inline constexpr int itemCount = std::max<int>(std::extent_v<Items>, 1);

template <class T, class Items, class Combine>
CUVET_INLINE T totalOf(const Items &items, Combine &combine) {
  T total = itemOf(items, 0);
  for (int index = 1; index < itemCount<Items>; ++index)
    total = combine(total, itemOf(items, index));
  return total;
}

// For `Threads` threads, which are a block or else a logical warp.
template <class T, int Threads, bool IsBlock> class Collective {
  static constexpr int __warps = (Threads + 31) / 32;

public:
  struct TempStorage {
    alignas(T) char __bytes[(__warps + 1) * sizeof(T)];
  };

  CUVET_INLINE Collective(TempStorage &storage) : __slots(reinterpret_cast<T *>(storage.__bytes)) {}
  CUVET_INLINE Collective() : Collective(shared<TempStorage, __cuvet_kernel>("storage", [] {})) {}

protected:
  CUVET_INLINE static int __warp() { return IsBlock ? rankInBlock() / 32 : 0; }
  CUVET_INLINE static LaneGroup __lanes() {
    if (__warp() >= __warps)
      lacks("a result for a collective of CUB that is made for fewer threads than its block has, "
            "which CUB does not define either");
    return IsBlock ? LaneGroup{0, Threads - 32 * __warp() < 32 ? Threads % 32 : 32}
                   : LaneGroup::ofWidth(Threads);
  }

  T *__slots;
};

template <class T, int Threads, bool IsBlock> struct Reduction : Collective<T, Threads, IsBlock> {
  using Reduction::Collective::Collective;

  template <class Items, class Combine>
  CUVET_INLINE T Reduce(const Items &items, Combine combine, int valid = Threads) {
    const int warp = this->__warp();
    const LaneGroup lanes = this->__lanes();
    T total = lanes.reduce(totalOf<T>(items, combine), combine, valid - 32 * warp);
    if constexpr (IsBlock) {
      if (lanes.rank() == 0 && warp > 0)
        this->__slots[warp] = total;
      __syncthreads();
      for (int other = 1; rankInBlock() == 0 && 32 * other < Threads && 32 * other < valid; ++other)
        total = combine(total, this->__slots[other]);
    }
    return total;
  }
#define CUVET_REDUCTION(name)                                                                      \
  template <class Items> CUVET_INLINE T name(const Items &items, int valid = Threads) {            \
    return Reduce(items, cub::name(), valid);                                                      \
  }
  CUVET_REDUCTION(Sum)
  CUVET_REDUCTION(Min)
  CUVET_REDUCTION(Max)
#undef CUVET_REDUCTION
};

// Each scan may end with a place for the total, or a function that makes the start of the total.
template <class T, int Threads, bool IsBlock> struct Scanning : Collective<T, Threads, IsBlock> {
  using Scanning::Collective::Collective;

  template <class In, class Out, class... Last>
  CUVET_INLINE void InclusiveSum(const In &input, Out &output, Last &...last) {
    __scan(false, input, output, std::nullopt, cub::Sum(), last...);
  }
  template <class In, class Out, class... Last>
  CUVET_INLINE void ExclusiveSum(const In &input, Out &output, Last &...last) {
    __scan(true, input, output, T(), cub::Sum(), last...);
  }
#define CUVET_SCAN(name, isExclusive)                                                              \
  template <class In, class Out, class Next, class... Rest>                                        \
  CUVET_INLINE void name(const In &input, Out &output, Next next, Rest &&...rest) {                \
    if constexpr (std::is_invocable_v<Next &, T &, T &>)                                           \
      __scan(isExclusive, input, output, std::nullopt, next, rest...);                             \
    else                                                                                           \
      __scan(isExclusive, input, output, T(next), rest...);                                        \
  }
  CUVET_SCAN(InclusiveScan, false)
  CUVET_SCAN(ExclusiveScan, true)
#undef CUVET_SCAN

private:
  template <class In, class Out, class Combine, class... Last>
  CUVET_INLINE void __scan(bool isExclusive, const In &input, Out &output, std::optional<T> start,
                           Combine combine, Last &...last) {
    const auto join = [&](std::optional<T> &sum, T value) {
      sum.emplace(sum ? T(combine(*sum, value)) : value);
    };
    const LaneGroup lanes = this->__lanes();
    const T upToMine = lanes.scan(totalOf<T>(input, combine), combine);
    const T beforeMine = lanes.from(lanes.rank() > 0 ? lanes.rank() - 1 : 0, upToMine);
    std::optional<T> total, ofEarlierWarps;
    if constexpr (Threads <= 32) {
      total.emplace(lanes.from(Threads - 1, upToMine));
    } else {
      if (lanes.rank() == lanes.count - 1)
        this->__slots[this->__warp()] = upToMine;
      __syncthreads();
      for (int warp = 0; 32 * warp < Threads; ++warp) {
        if (warp == this->__warp())
          ofEarlierWarps = total;
        join(total, T(this->__slots[warp]));
      }
    }
    (__finish(*total, start, last), ...);
    if (ofEarlierWarps)
      join(start, *ofEarlierWarps);
    if (lanes.rank() > 0)
      join(start, beforeMine);
    for (int index = 0; index < itemCount<In>; ++index) {
      const T item = itemOf(input, index);
      if (isExclusive && start)
        itemOf(output, index) = *start;
      join(start, item);
      if (!isExclusive)
        itemOf(output, index) = *start;
    }
  }

  CUVET_INLINE void __finish(const T &total, std::optional<T> &, T &place) { place = total; }
  // The first warp calls the function, and its first lane's answer counts.
  template <class Prefix>
  CUVET_INLINE void __finish(const T &total, std::optional<T> &start, Prefix &prefix) {
    T &slot = this->__slots[(Threads + 31) / 32];
    if (this->__warp() == 0)
      start.emplace(this->__lanes().from(0, T(prefix(total))));
    if constexpr (Threads > 32) {
      if (rankInBlock() == 0)
        slot = *start;
      __syncthreads();
      start.emplace(T(slot));
    }
  }
};

} // namespace __cuvet

namespace cub {

template <class T, int Lanes = 32, int...> struct WarpReduce : __cuvet::Reduction<T, Lanes, false> {
  using WarpReduce::Reduction::Reduction;
  CUVET_CUB_LACKS(T, WarpReduce, HeadSegmentedSum)
  CUVET_CUB_LACKS(T, WarpReduce, TailSegmentedSum)
  CUVET_CUB_LACKS(T, WarpReduce, HeadSegmentedReduce)
  CUVET_CUB_LACKS(T, WarpReduce, TailSegmentedReduce)
};

template <class T, int Lanes = 32, int...> struct WarpScan : __cuvet::Scanning<T, Lanes, false> {
  using WarpScan::Scanning::Scanning;
  CUVET_INLINE T Broadcast(T value, unsigned lane) { return this->__lanes().from(lane, value); }
  CUVET_CUB_LACKS(void, WarpScan, Scan)
};

template <class T, int Width, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int Height = 1,
          int Depth = 1, int...>
using BlockReduce = __cuvet::Reduction<T, Width * Height * Depth, true>;

template <class T, int Width, BlockScanAlgorithm = BLOCK_SCAN_RAKING, int Height = 1, int Depth = 1,
          int...>
using BlockScan = __cuvet::Scanning<T, Width * Height * Depth, true>;

} // namespace cub

#endif
