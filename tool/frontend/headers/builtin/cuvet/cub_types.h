// CUB's constants and plain types.
#ifndef CUVET_CUB_TYPES_H
#define CUVET_CUB_TYPES_H

#include "qualifiers.h"

#define CubDebug(status) ((cudaError_t)(status))
#define CubDebugExit(status)                                                                       \
  if (CubDebug(status)) {                                                                          \
    exit(1);                                                                                       \
  }

namespace cub {
enum BlockReduceAlgorithm {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
  BLOCK_REDUCE_RAKING,
  BLOCK_REDUCE_WARP_REDUCTIONS
};
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };
enum BlockHistogramAlgorithm { BLOCK_HISTO_SORT, BLOCK_HISTO_ATOMIC };
enum CacheLoadModifier {
  LOAD_DEFAULT,
  LOAD_CA,
  LOAD_CG,
  LOAD_CS,
  LOAD_CV,
  LOAD_LDG,
  LOAD_VOLATILE
};
enum CacheStoreModifier { STORE_DEFAULT, STORE_WB, STORE_CG, STORE_CS, STORE_WT, STORE_VOLATILE };

#define CUVET_LAYOUTS(Name, NAME)                                                                  \
  enum Block##Name##Algorithm{                                                                     \
      BLOCK_##NAME##_DIRECT,         BLOCK_##NAME##_STRIPED,                                       \
      BLOCK_##NAME##_VECTORIZE,      BLOCK_##NAME##_TRANSPOSE,                                     \
      BLOCK_##NAME##_WARP_TRANSPOSE, BLOCK_##NAME##_WARP_TRANSPOSE_TIMESLICED};                    \
  enum Warp##Name##Algorithm{WARP_##NAME##_DIRECT, WARP_##NAME##_STRIPED, WARP_##NAME##_VECTORIZE, \
                             WARP_##NAME##_TRANSPOSE};
CUVET_LAYOUTS(Load, LOAD)
CUVET_LAYOUTS(Store, STORE)
#undef CUVET_LAYOUTS

struct NullType {};

template <class K, class V> struct KeyValuePair {
  typedef K Key;
  typedef V Value;
  K key;
  V value;

  KeyValuePair() = default;
  __host__ __device__ KeyValuePair(const K &key, const V &value) : key(key), value(value) {}
};
} // namespace cub

#endif
