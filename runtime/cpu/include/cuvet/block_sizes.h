// The search for the block size that keeps most threads resident.
#ifndef CUVET_BLOCK_SIZES_H
#define CUVET_BLOCK_SIZES_H

#include "device.h"

template <class Function, class T>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *blocks, int *threads, T kernel,
                                                           Function sharedBytes, int limit = 0) {
  int multiprocessors = 0, most = 0;
  cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0);
  *blocks = *threads = 0;
  for (int size = limit > 0 && limit < 1024 ? limit : 1024; size > 0; size = (size - 1) / 32 * 32) {
    int resident = 0;
    if (const cudaError_t status = cudaOccupancyMaxActiveBlocksPerMultiprocessor(
            &resident, kernel, size, sharedBytes(size)))
      return status;
    if (resident * size > most) {
      most = resident * size;
      *blocks = resident * multiprocessors;
      *threads = size;
    }
  }
  return cudaSuccess;
}

template <class T>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int *blocks, int *threads, T kernel,
                                               size_t sharedBytes = 0, int limit = 0) {
  return cudaOccupancyMaxPotentialBlockSizeVariableSMem(
      blocks, threads, kernel, [=](int) { return sharedBytes; }, limit);
}

template <class T>
cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int *blocks, int *threads, T kernel,
                                                        size_t sharedBytes = 0, int limit = 0,
                                                        unsigned = 0) {
  return cudaOccupancyMaxPotentialBlockSize(blocks, threads, kernel, sharedBytes, limit);
}

#endif
