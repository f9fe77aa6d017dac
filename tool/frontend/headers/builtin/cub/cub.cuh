// CUB. Its device-wide algorithms accept any arguments after the scratch memory.
#ifndef CUVET_CUB_CUH
#define CUVET_CUB_CUH

#include "../cuvet/cub_collectives.h"

namespace cub {
template <class T> struct DoubleBuffer {
  T *d_buffers[2];
  int selector;

  __host__ __device__ DoubleBuffer();
  __host__ __device__ DoubleBuffer(T *current, T *alternate);
  __host__ __device__ T *Current();
  __host__ __device__ T *Alternate();
};

struct CachingDeviceAllocator {
  template <class... A> CachingDeviceAllocator(A...);
  cudaError_t DeviceAllocate(void **pointer, size_t bytes, cudaStream_t stream = 0);
  cudaError_t DeviceFree(void *pointer);
  cudaError_t FreeAllCached();
};

#define CUVET_ENTRY(name)                                                                          \
  template <int..., class... A>                                                                    \
  static __host__ __device__ cudaError_t name(void *scratch, size_t &bytes, A &&...) CUVET_OPAQUE
#define CUVET_SORTS                                                                                \
  CUVET_ENTRY(SortKeys)                                                                            \
  CUVET_ENTRY(SortKeysDescending) CUVET_ENTRY(SortPairs) CUVET_ENTRY(SortPairsDescending)

struct DeviceAdjacentDifference {
  CUVET_ENTRY(SubtractLeft)
  CUVET_ENTRY(SubtractLeftCopy)
  CUVET_ENTRY(SubtractRight)
  CUVET_ENTRY(SubtractRightCopy)
};

struct DeviceHistogram {
  CUVET_ENTRY(HistogramEven)
  CUVET_ENTRY(HistogramRange)
  CUVET_ENTRY(MultiHistogramEven)
  CUVET_ENTRY(MultiHistogramRange)
};

struct DeviceMergeSort {
  CUVET_ENTRY(SortKeys)
  CUVET_ENTRY(SortKeysCopy)
  CUVET_ENTRY(SortPairs)
  CUVET_ENTRY(SortPairsCopy)
  CUVET_ENTRY(StableSortKeys)
  CUVET_ENTRY(StableSortPairs)
};

struct DevicePartition {
  CUVET_ENTRY(Flagged)
  CUVET_ENTRY(If)
};

struct DeviceRadixSort {
  CUVET_SORTS
};

struct DeviceReduce {
  CUVET_ENTRY(Sum)
  CUVET_ENTRY(Min)
  CUVET_ENTRY(Max)
  CUVET_ENTRY(ArgMin)
  CUVET_ENTRY(ArgMax)
  CUVET_ENTRY(Reduce)
  CUVET_ENTRY(ReduceByKey)
  CUVET_ENTRY(TransformReduce)
};

struct DeviceRunLengthEncode {
  CUVET_ENTRY(Encode)
  CUVET_ENTRY(NonTrivialRuns)
};

struct DeviceScan {
  CUVET_ENTRY(InclusiveSum)
  CUVET_ENTRY(ExclusiveSum)
  CUVET_ENTRY(InclusiveScan)
  CUVET_ENTRY(ExclusiveScan)
  CUVET_ENTRY(InclusiveSumByKey)
  CUVET_ENTRY(ExclusiveSumByKey)
  CUVET_ENTRY(InclusiveScanByKey)
  CUVET_ENTRY(ExclusiveScanByKey)
};

struct DeviceSegmentedRadixSort {
  CUVET_SORTS
};

struct DeviceSegmentedReduce {
  CUVET_ENTRY(Sum)
  CUVET_ENTRY(Min)
  CUVET_ENTRY(Max)
  CUVET_ENTRY(ArgMin)
  CUVET_ENTRY(ArgMax)
  CUVET_ENTRY(Reduce)
};

struct DeviceSegmentedSort {
  CUVET_SORTS
  CUVET_ENTRY(StableSortKeys)
  CUVET_ENTRY(StableSortPairs)
};

struct DeviceSelect {
  CUVET_ENTRY(Flagged)
  CUVET_ENTRY(If)
  CUVET_ENTRY(Unique)
  CUVET_ENTRY(UniqueByKey)
};

#undef CUVET_ENTRY
#undef CUVET_SORTS
} // namespace cub

#endif
