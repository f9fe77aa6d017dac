// CUDA arrays.
#include "runtime/cpu/api/Copies.h"

namespace cuvet::runtime::cpu {

cudaError_t boxesOf(const cudaMemcpy3DParms &copy, Box &target, Box &source) {
  target = Box::of(copy.dstPtr, copy.dstPos, copy.extent);
  source = Box::of(copy.srcPtr, copy.srcPos, copy.extent);
  return cudaSuccess;
}

} // namespace cuvet::runtime::cpu
