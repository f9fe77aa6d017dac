// CUB's operations for a warp or a block. Most accept any arguments after the first.
#ifndef CUVET_CUB_COLLECTIVES_H
#define CUVET_CUB_COLLECTIVES_H

#include "../cuda_bf16.h"
#include "cub_types.h"
#include "cuda_std.h"

namespace cub {
// CUDA 13 removed all but the last two.
#define CUVET_FUNCTOR(name)                                                                        \
  struct name {                                                                                    \
    template <class T, class U>                                                                    \
    __host__ __device__ T operator()(const T &, const U &) const CUVET_OPAQUE                      \
  };
CUVET_FUNCTOR(Sum)
CUVET_FUNCTOR(Min)
CUVET_FUNCTOR(Max)
CUVET_FUNCTOR(Difference)
CUVET_FUNCTOR(Equality)
CUVET_FUNCTOR(Inequality)
CUVET_FUNCTOR(ArgMin)
CUVET_FUNCTOR(ArgMax)
#undef CUVET_FUNCTOR

#define CUVET_COLLECTIVE(Name)                                                                     \
  struct TempStorage {                                                                             \
    alignas(16) char __bytes[16];                                                                  \
  };                                                                                               \
  __device__ Name() CUVET_OPAQUE __device__ Name(TempStorage &) CUVET_OPAQUE
#define CUVET_STEP(name) template <class... A> __device__ void name(A &&...) CUVET_OPAQUE
#define CUVET_VALUE(name)                                                                          \
  template <class... A>                                                                            \
  __device__ T name(T, A &&...) CUVET_OPAQUE template <int Count, class... A>                      \
  __device__ T name(const T(&)[Count], A &&...) CUVET_OPAQUE
// The input is copied, so that an element of an array does not count as written.
#define CUVET_SCAN(name)                                                                           \
  template <class... A>                                                                            \
  __device__ void name(T, T &, A &&...) CUVET_OPAQUE template <int Count, class... A>              \
  __device__ void name(const T(&)[Count], T(&)[Count], A &&...) CUVET_OPAQUE
#define CUVET_SCANS                                                                                \
  CUVET_SCAN(InclusiveSum)                                                                         \
  CUVET_SCAN(ExclusiveSum) CUVET_SCAN(InclusiveScan) CUVET_SCAN(ExclusiveScan)
#define CUVET_LOAD                                                                                 \
  template <class Source, int Count, class... A>                                                   \
  __device__ void Load(Source, T(&)[Count], A...) CUVET_OPAQUE
#define CUVET_STORE                                                                                \
  template <class Destination, int Count, class... A>                                              \
  __device__ void Store(Destination, const T(&)[Count], A...) CUVET_OPAQUE

// The packs take the block's height and depth, and tuning parameters.
template <class T, int Lanes = 32, int...> struct WarpReduce {
  CUVET_COLLECTIVE(WarpReduce)
  CUVET_VALUE(Sum)
  CUVET_VALUE(Min)
  CUVET_VALUE(Max)
  CUVET_VALUE(Reduce)
  CUVET_VALUE(HeadSegmentedSum)
  CUVET_VALUE(TailSegmentedSum)
  CUVET_VALUE(HeadSegmentedReduce)
  CUVET_VALUE(TailSegmentedReduce)
};

template <class T, int Lanes = 32, int...> struct WarpScan {
  CUVET_COLLECTIVE(WarpScan)
  CUVET_SCANS
  CUVET_SCAN(Scan)
  CUVET_VALUE(Broadcast)
};

template <class T, int Items, WarpLoadAlgorithm = WARP_LOAD_DIRECT, int...> struct WarpLoad {
  CUVET_COLLECTIVE(WarpLoad)
  CUVET_LOAD
};

template <class T, int Items, WarpStoreAlgorithm = WARP_STORE_DIRECT, int...> struct WarpStore {
  CUVET_COLLECTIVE(WarpStore)
  CUVET_STORE
};

template <class T, int Items, int Lanes = 32, class Value = NullType, int...> struct WarpMergeSort {
  CUVET_COLLECTIVE(WarpMergeSort)
  CUVET_STEP(Sort)
  CUVET_STEP(StableSort)
};

template <class T, int Width, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int...>
struct BlockReduce {
  CUVET_COLLECTIVE(BlockReduce)
  CUVET_VALUE(Sum)
  CUVET_VALUE(Reduce)
};

template <class T, int Width, BlockScanAlgorithm = BLOCK_SCAN_RAKING, int...> struct BlockScan {
  CUVET_COLLECTIVE(BlockScan)
  CUVET_SCANS
};

template <class T, int Width, int Items, BlockLoadAlgorithm = BLOCK_LOAD_DIRECT, int...>
struct BlockLoad {
  CUVET_COLLECTIVE(BlockLoad)
  CUVET_LOAD
};

template <class T, int Width, int Items, BlockStoreAlgorithm = BLOCK_STORE_DIRECT, int...>
struct BlockStore {
  CUVET_COLLECTIVE(BlockStore)
  CUVET_STORE
};

template <class T, int Width, int Items, class Value = NullType, int...> struct BlockRadixSort {
  CUVET_COLLECTIVE(BlockRadixSort)
  CUVET_STEP(Sort)
  CUVET_STEP(SortDescending)
  CUVET_STEP(SortBlockedToStriped)
  CUVET_STEP(SortDescendingBlockedToStriped)
};

template <class T, int Width, int Items, class Value = NullType, int...> struct BlockMergeSort {
  CUVET_COLLECTIVE(BlockMergeSort)
  CUVET_STEP(Sort)
  CUVET_STEP(StableSort)
};

template <class T, int Width, int Items, int...> struct BlockExchange {
  CUVET_COLLECTIVE(BlockExchange)
  CUVET_STEP(BlockedToStriped)
  CUVET_STEP(StripedToBlocked)
  CUVET_STEP(BlockedToWarpStriped)
  CUVET_STEP(WarpStripedToBlocked)
  CUVET_STEP(ScatterToBlocked)
  CUVET_STEP(ScatterToStriped)
};

template <class T, int Width, int...> struct BlockDiscontinuity {
  CUVET_COLLECTIVE(BlockDiscontinuity)
  CUVET_STEP(FlagHeads)
  CUVET_STEP(FlagTails)
  CUVET_STEP(FlagHeadsAndTails)
};

template <class T, int Width, int...> struct BlockAdjacentDifference {
  CUVET_COLLECTIVE(BlockAdjacentDifference)
  CUVET_STEP(SubtractLeft)
  CUVET_STEP(SubtractRight)
};

template <class T, int Width, int Items, int Bins, BlockHistogramAlgorithm = BLOCK_HISTO_SORT,
          int...>
struct BlockHistogram {
  CUVET_COLLECTIVE(BlockHistogram)
  CUVET_STEP(InitHistogram)
  CUVET_STEP(Histogram)
  CUVET_STEP(Composite)
};

#define CUVET_DIRECT(Layout)                                                                       \
  template <int Width = 0, class Source, class T, int Count, class... A>                           \
  __device__ void LoadDirect##Layout(int thread, Source, T(&)[Count], A...)                        \
      CUVET_OPAQUE template <int Width = 0, class Destination, class T, int Count, class... A>     \
      __device__ void StoreDirect##Layout(int thread, Destination, const T(&)[Count], A...)        \
          CUVET_OPAQUE
CUVET_DIRECT(Blocked)
CUVET_DIRECT(Striped)
CUVET_DIRECT(WarpStriped)

template <CacheLoadModifier, class T> __device__ T ThreadLoad(const T *address);
template <CacheStoreModifier, class T, class U> __device__ void ThreadStore(T *address, U value);
template <int Lanes, class T>
__device__ T ShuffleIndex(T, int lane, unsigned mask) CUVET_OPAQUE template <int Lanes, class T>
__device__ T ShuffleUp(T, int distance, int first, unsigned mask) CUVET_OPAQUE
    template <int Lanes, class T>
    __device__ T ShuffleDown(T, int distance, int last, unsigned mask) CUVET_OPAQUE

#undef CUVET_COLLECTIVE
#undef CUVET_STEP
#undef CUVET_VALUE
#undef CUVET_SCAN
#undef CUVET_SCANS
#undef CUVET_LOAD
#undef CUVET_STORE
#undef CUVET_DIRECT
} // namespace cub

#endif
