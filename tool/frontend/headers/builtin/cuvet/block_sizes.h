// The search for the block size that keeps most threads resident.
#ifndef CUVET_BLOCK_SIZES_H
#define CUVET_BLOCK_SIZES_H

#include "errors.h"
#include "handles.h"

namespace __cuvet {
// Stands for the search for a block size, which has no form in the C API.
cudaError_t chooseBlockSize(int *blocks, int *threads);
} // namespace __cuvet

template <class T>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int *blocks, int *threads, T kernel,
                                               size_t sharedBytes = 0, int threadLimit = 0) {
  return __cuvet::chooseBlockSize(blocks, threads);
}
template <class T>
cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int *blocks, int *threads, T kernel,
                                                        size_t sharedBytes = 0, int threadLimit = 0,
                                                        unsigned flags = 0) {
  return __cuvet::chooseBlockSize(blocks, threads);
}
template <class Function, class T>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *blocks, int *threads, T kernel,
                                                           Function sharedBytes,
                                                           int threadLimit = 0) {
  return __cuvet::chooseBlockSize(blocks, threads);
}

#endif
