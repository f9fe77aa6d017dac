// CUB: what the CPU device has of it, and the names of what it lacks.
#ifndef CUVET_CUB_CUH
#define CUVET_CUB_CUH

#include "../cuvet/cub_collectives.h"
#include "../cuvet/cub_device.h"

namespace __cuvet {
struct LackedCollective {
  struct TempStorage {
    char __bytes[16];
  };
  LackedCollective() {}
  LackedCollective(TempStorage &) {}
};
} // namespace __cuvet

namespace cub {

struct DeviceAdjacentDifference {
  CUVET_CUB_LACKS(cudaError_t, DeviceAdjacentDifference, SubtractLeft)
  CUVET_CUB_LACKS(cudaError_t, DeviceAdjacentDifference, SubtractLeftCopy)
  CUVET_CUB_LACKS(cudaError_t, DeviceAdjacentDifference, SubtractRight)
  CUVET_CUB_LACKS(cudaError_t, DeviceAdjacentDifference, SubtractRightCopy)
};

struct DeviceHistogram {
  CUVET_CUB_LACKS(cudaError_t, DeviceHistogram, HistogramEven)
  CUVET_CUB_LACKS(cudaError_t, DeviceHistogram, HistogramRange)
  CUVET_CUB_LACKS(cudaError_t, DeviceHistogram, MultiHistogramEven)
  CUVET_CUB_LACKS(cudaError_t, DeviceHistogram, MultiHistogramRange)
};

struct DeviceMergeSort {
  CUVET_CUB_LACKS(cudaError_t, DeviceMergeSort, SortKeys)
  CUVET_CUB_LACKS(cudaError_t, DeviceMergeSort, SortKeysCopy)
  CUVET_CUB_LACKS(cudaError_t, DeviceMergeSort, SortPairs)
  CUVET_CUB_LACKS(cudaError_t, DeviceMergeSort, SortPairsCopy)
  CUVET_CUB_LACKS(cudaError_t, DeviceMergeSort, StableSortKeys)
  CUVET_CUB_LACKS(cudaError_t, DeviceMergeSort, StableSortPairs)
};

struct DevicePartition {
  CUVET_CUB_LACKS(cudaError_t, DevicePartition, Flagged)
  CUVET_CUB_LACKS(cudaError_t, DevicePartition, If)
};

struct DeviceRunLengthEncode {
  CUVET_CUB_LACKS(cudaError_t, DeviceRunLengthEncode, Encode)
  CUVET_CUB_LACKS(cudaError_t, DeviceRunLengthEncode, NonTrivialRuns)
};

struct DeviceSegmentedRadixSort {
  CUVET_CUB_LACKS(cudaError_t, DeviceSegmentedRadixSort, SortKeys)
  CUVET_CUB_LACKS(cudaError_t, DeviceSegmentedRadixSort, SortKeysDescending)
  CUVET_CUB_LACKS(cudaError_t, DeviceSegmentedRadixSort, SortPairs)
  CUVET_CUB_LACKS(cudaError_t, DeviceSegmentedRadixSort, SortPairsDescending)
};

struct DeviceSegmentedReduce {
  CUVET_CUB_LACKS(cudaError_t, DeviceSegmentedReduce, Sum)
  CUVET_CUB_LACKS(cudaError_t, DeviceSegmentedReduce, Min)
  CUVET_CUB_LACKS(cudaError_t, DeviceSegmentedReduce, Max)
  CUVET_CUB_LACKS(cudaError_t, DeviceSegmentedReduce, ArgMin)
  CUVET_CUB_LACKS(cudaError_t, DeviceSegmentedReduce, ArgMax)
  CUVET_CUB_LACKS(cudaError_t, DeviceSegmentedReduce, Reduce)
};

struct DeviceSegmentedSort {
  CUVET_CUB_LACKS(cudaError_t, DeviceSegmentedSort, SortKeys)
  CUVET_CUB_LACKS(cudaError_t, DeviceSegmentedSort, SortKeysDescending)
  CUVET_CUB_LACKS(cudaError_t, DeviceSegmentedSort, SortPairs)
  CUVET_CUB_LACKS(cudaError_t, DeviceSegmentedSort, SortPairsDescending)
  CUVET_CUB_LACKS(cudaError_t, DeviceSegmentedSort, StableSortKeys)
  CUVET_CUB_LACKS(cudaError_t, DeviceSegmentedSort, StableSortPairs)
};

struct DeviceSelect {
  CUVET_CUB_LACKS(cudaError_t, DeviceSelect, Flagged)
  CUVET_CUB_LACKS(cudaError_t, DeviceSelect, If)
  CUVET_CUB_LACKS(cudaError_t, DeviceSelect, Unique)
  CUVET_CUB_LACKS(cudaError_t, DeviceSelect, UniqueByKey)
};

template <class, int, WarpLoadAlgorithm = WARP_LOAD_DIRECT, int...>
struct WarpLoad : __cuvet::LackedCollective {
  using LackedCollective::LackedCollective;
  CUVET_CUB_LACKS(void, WarpLoad, Load)
};

template <class, int, WarpStoreAlgorithm = WARP_STORE_DIRECT, int...>
struct WarpStore : __cuvet::LackedCollective {
  using LackedCollective::LackedCollective;
  CUVET_CUB_LACKS(void, WarpStore, Store)
};

template <class, int, int = 32, class = NullType, int...>
struct WarpMergeSort : __cuvet::LackedCollective {
  using LackedCollective::LackedCollective;
  CUVET_CUB_LACKS(void, WarpMergeSort, Sort)
  CUVET_CUB_LACKS(void, WarpMergeSort, StableSort)
};

template <class, int, int, BlockLoadAlgorithm = BLOCK_LOAD_DIRECT, int...>
struct BlockLoad : __cuvet::LackedCollective {
  using LackedCollective::LackedCollective;
  CUVET_CUB_LACKS(void, BlockLoad, Load)
};

template <class, int, int, BlockStoreAlgorithm = BLOCK_STORE_DIRECT, int...>
struct BlockStore : __cuvet::LackedCollective {
  using LackedCollective::LackedCollective;
  CUVET_CUB_LACKS(void, BlockStore, Store)
};

template <class, int, int, class = NullType, int...>
struct BlockRadixSort : __cuvet::LackedCollective {
  using LackedCollective::LackedCollective;
  CUVET_CUB_LACKS(void, BlockRadixSort, Sort)
  CUVET_CUB_LACKS(void, BlockRadixSort, SortDescending)
  CUVET_CUB_LACKS(void, BlockRadixSort, SortBlockedToStriped)
  CUVET_CUB_LACKS(void, BlockRadixSort, SortDescendingBlockedToStriped)
};

template <class, int, int, class = NullType, int...>
struct BlockMergeSort : __cuvet::LackedCollective {
  using LackedCollective::LackedCollective;
  CUVET_CUB_LACKS(void, BlockMergeSort, Sort)
  CUVET_CUB_LACKS(void, BlockMergeSort, StableSort)
};

template <class, int, int, int...> struct BlockExchange : __cuvet::LackedCollective {
  using LackedCollective::LackedCollective;
  CUVET_CUB_LACKS(void, BlockExchange, BlockedToStriped)
  CUVET_CUB_LACKS(void, BlockExchange, StripedToBlocked)
  CUVET_CUB_LACKS(void, BlockExchange, BlockedToWarpStriped)
  CUVET_CUB_LACKS(void, BlockExchange, WarpStripedToBlocked)
  CUVET_CUB_LACKS(void, BlockExchange, ScatterToBlocked)
  CUVET_CUB_LACKS(void, BlockExchange, ScatterToStriped)
};

template <class, int, int...> struct BlockDiscontinuity : __cuvet::LackedCollective {
  using LackedCollective::LackedCollective;
  CUVET_CUB_LACKS(void, BlockDiscontinuity, FlagHeads)
  CUVET_CUB_LACKS(void, BlockDiscontinuity, FlagTails)
  CUVET_CUB_LACKS(void, BlockDiscontinuity, FlagHeadsAndTails)
};

template <class, int, int...> struct BlockAdjacentDifference : __cuvet::LackedCollective {
  using LackedCollective::LackedCollective;
  CUVET_CUB_LACKS(void, BlockAdjacentDifference, SubtractLeft)
  CUVET_CUB_LACKS(void, BlockAdjacentDifference, SubtractRight)
};

template <class, int, int, int, BlockHistogramAlgorithm = BLOCK_HISTO_SORT, int...>
struct BlockHistogram : __cuvet::LackedCollective {
  using LackedCollective::LackedCollective;
  CUVET_CUB_LACKS(void, BlockHistogram, InitHistogram)
  CUVET_CUB_LACKS(void, BlockHistogram, Histogram)
  CUVET_CUB_LACKS(void, BlockHistogram, Composite)
};

// These are only declared, so the linker names them.
template <int = 0, class... A> void LoadDirectBlocked(A &&...);
template <int = 0, class... A> void LoadDirectStriped(A &&...);
template <int = 0, class... A> void LoadDirectWarpStriped(A &&...);
template <int = 0, class... A> void StoreDirectBlocked(A &&...);
template <int = 0, class... A> void StoreDirectStriped(A &&...);
template <int = 0, class... A> void StoreDirectWarpStriped(A &&...);
template <CacheLoadModifier, class T> T ThreadLoad(const T *address);
template <CacheStoreModifier, class T, class U> void ThreadStore(T *address, U value);
template <int Lanes, class T> T ShuffleIndex(T, int lane, unsigned mask);
template <int Lanes, class T> T ShuffleUp(T, int distance, int first, unsigned mask);
template <int Lanes, class T> T ShuffleDown(T, int distance, int last, unsigned mask);

} // namespace cub

#endif
