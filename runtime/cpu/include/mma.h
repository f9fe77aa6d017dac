// Warp-wide matrix multiplication, as on tensor cores.
#ifndef CUVET_MMA_H
#define CUVET_MMA_H

#include "cuda_bf16.h"

namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
namespace precision {
struct tf32;
}

enum layout_t { mem_row_major, mem_col_major };

template <class Use, int Rows, int Columns, int Depth, class T, class Layout = void>
struct fragment {
  static constexpr bool __is_sum = __is_same(Use, accumulator),
                        __is_tf32 = __is_same(T, precision::tf32);
  static constexpr layout_t __layout = __is_same(Layout, col_major) ? mem_col_major : mem_row_major;
  static constexpr int __rows = __is_same(Use, matrix_b) ? Depth : Rows,
                       __columns = __is_same(Use, matrix_a) ? Depth : Columns,
                       __share = __rows * __columns / 32;

  typedef std::conditional_t<__is_tf32, float, T> element_type, storage_element_type;
  // An operand of halves has 16 elements, whatever its share of the matrix.
  enum {
    num_elements = __is_same(T, __half) && !__is_sum ? 16 : __share,
    num_storage_elements = num_elements
  };

  // The column and row of an element. A sum lies as on a GPU: each lane has two neighbours in each
  // square of 8 by 8.
  static CUVET_INLINE int2 __place(int element) {
    const int lane = __cuvet::lane(), square = element / 2,
              index = lane * __share + element % __share;
    if constexpr (__is_sum)
      return {square / (Rows / 8) * 8 + lane % 4 * 2 + element % 2,
              square % (Rows / 8) * 8 + lane / 4};
    else
      return {index % __columns, index / __columns};
  }
  static CUVET_INLINE size_t __offset(int element, size_t stride, layout_t layout) {
    const int2 place = __place(element);
    return layout == mem_row_major ? place.y * stride + place.x : place.x * stride + place.y;
  }

  element_type x[num_elements];
};

template <class T> CUVET_INLINE double __number(T value) {
  if constexpr (__is_same(T, __half))
    return __half2float(value);
  else if constexpr (__is_same(T, __nv_bfloat16))
    return __bfloat162float(value);
  else
    return value;
}

// Collects an operand from all lanes, row by row.
template <class Fragment> CUVET_INLINE void __collect(const Fragment &matrix, double *whole) {
  struct {
    typename Fragment::element_type x[Fragment::__share];
  } own;
  for (int element = 0; element < Fragment::__share; ++element)
    own.x[element] = matrix.x[element];
  for (int lane = 0; lane < 32; ++lane)
    for (const auto value : __shfl_sync(~0u, own, lane).x)
      if constexpr (Fragment::__is_tf32)
        *whole++ = __int_as_float(__float_as_int(value) & -0x2000);
      else
        *whole++ = __number(value);
}

// A GPU needs the matrix on a multiple of 16 bytes at least, and so each row.
template <class T> CUVET_INLINE void __meet_at(const T *matrix, unsigned stride) {
  if ((size_t(matrix) | stride * sizeof(T)) % 16 != 0)
    __cuvet::lacks("a result for a misaligned wmma matrix or stride, which CUDA leaves undefined");
  __syncwarp();
}

template <class Fragment>
CUVET_INLINE void fill_fragment(Fragment &matrix, const typename Fragment::element_type &value) {
  for (auto &element : matrix.x)
    element = value;
}

template <class Fragment>
CUVET_INLINE void load_matrix_sync(Fragment &matrix, const typename Fragment::element_type *source,
                                   unsigned stride, layout_t layout = Fragment::__layout) {
  __meet_at(source, stride);
  for (int element = 0; element < Fragment::num_elements; ++element)
    matrix.x[element] = source[Fragment::__offset(element, stride, layout)];
  __syncwarp();
}

template <class Fragment>
CUVET_INLINE void store_matrix_sync(typename Fragment::element_type *destination,
                                    const Fragment &matrix, unsigned stride, layout_t layout) {
  __meet_at(destination, stride);
  for (int element = 0; element < Fragment::num_elements; ++element)
    destination[Fragment::__offset(element, stride, layout)] = matrix.x[element];
  __syncwarp();
}

template <class Result, class Left, class Right, class Addend>
CUVET_INLINE void mma_sync(Result &result, const Left &left, const Right &right,
                           const Addend &addend, bool saturates = false) {
  using T = typename Result::element_type;
  double a[Left::__rows][Left::__columns], b[Right::__rows][Right::__columns];
  __collect(left, a[0]);
  __collect(right, b[0]);
  for (int element = 0; element < Result::num_elements; ++element) {
    const int2 place = Result::__place(element);
    double sum = __number(addend.x[element]);
    for (int step = 0; step < Left::__columns; ++step)
      sum += a[place.y][step] * b[step][place.x];
    if constexpr (__is_same(T, int))
      result.x[element] = saturates ? __double2int_rn(sum) : __double2ll_rn(sum);
    else if (saturates)
      __cuvet::lacks("mma_sync's saturation of floats");
    else if constexpr (__is_same(T, __half))
      result.x[element] = __double2half(sum);
    else
      result.x[element] = sum;
  }
}

// Ties round away from 0.
CUVET_INLINE float __float_to_tf32(float x) {
  return x != x ? x : __int_as_float((__float_as_int(x) + 0x1000) & -0x2000);
}

} // namespace nvcuda::wmma

#endif
