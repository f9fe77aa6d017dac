// Warp-wide matrix multiplication on tensor cores.
#ifndef CUVET_MMA_H
#define CUVET_MMA_H

#include "cuda_bf16.h"

namespace nvcuda {
namespace wmma {
struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
namespace precision {
struct tf32;
}

enum layout_t { mem_row_major, mem_col_major };

template <class T> struct __element {
  typedef T Type;
};
template <> struct __element<precision::tf32> {
  typedef float Type;
};

template <class Use, int Rows, int Columns, int Depth, class T, class Layout = void>
struct fragment {
  typedef typename __element<T>::Type element_type, storage_element_type;

  // A warp's 32 threads share the matrix, except that each holds 16 elements of a half operand.
  enum {
    __total = __is_same(Use, matrix_a)   ? Rows * Depth
              : __is_same(Use, matrix_b) ? Depth * Columns
                                         : Rows * Columns,
    num_elements = __is_same(T, __half) && !__is_same(Use, accumulator) ? 16 : __total / 32,
    num_storage_elements = num_elements
  };
  element_type x[num_elements];
};

template <class Fragment>
__device__ void fill_fragment(Fragment &matrix, const typename Fragment::element_type &value);
template <class Fragment, class T>
__device__ void load_matrix_sync(Fragment &matrix, const T *source, unsigned stride);
template <class Fragment, class T>
__device__ void load_matrix_sync(Fragment &matrix, const T *source, unsigned stride,
                                 layout_t layout);
template <class Fragment, class T>
__device__ void store_matrix_sync(T *destination, const Fragment &matrix, unsigned stride,
                                  layout_t layout);
template <class Result, class Left, class Right, class Addend>
__device__ void mma_sync(Result &result, const Left &left, const Right &right, const Addend &addend,
                         bool saturate = false);
__device__ float __float_to_tf32(float);
} // namespace wmma
} // namespace nvcuda

#endif
