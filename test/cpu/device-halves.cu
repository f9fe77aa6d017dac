// half, bfloat16 and wmma.
// RUN: cuvet nvcc --device cpu %s -o %t
// RUN: cuvet run --device cpu --disable leak,unchecked-launch %t 2>&1 | FileCheck %s --implicit-check-not 'wrong on'
// CHECK: ended with cudaSuccess
// CHECK: no findings
#include "Inputs/device-expect.h"

#include <cuda_bf16.h>
#include <mma.h>

__host__ __device__ unsigned bits(half value) { return __half_as_ushort(value); }
__host__ __device__ unsigned bits(nv_bfloat16 value) { return __bfloat16_as_ushort(value); }

// Every finite number converts back to itself, and the midpoint above it to the even neighbour.
template <class T, class Raw> bool roundsToEven(unsigned short infinity) {
    for (unsigned short low = 0; low + 1 < infinity; ++low) {
        const double value = float(T(Raw{low})),
                     middle = (value + float(T(Raw{ushort(low + 1)}))) / 2;
        if (bits(T(value)) != low || bits(T(-middle)) != 0x8000 + low + low % 2 ||
            bits(T(nextafter(middle, 0))) != low || bits(T(nextafter(middle, 1e300))) != low + 1)
            return false;
    }
    return true;
}

__global__ void arithmetic(half2 *total) {
    EXPECT(bits(half(1.5f)) == 0x3e00 && bits(half(0x1p-24f)) == 1 &&
           bits(nv_bfloat16(-2)) == 0xc000);
    EXPECT(bits(half(65519)) == 0x7bff && bits(half(65520)) == 0x7c00 && bits(half(NAN)) == 0x7fff);
    EXPECT(bits(__float2half_rz(1e9f)) == 0x7bff && bits(__float2half_rd(-1e9f)) == 0xfc00 &&
           bits(__float2half_ru(1e-20f)) == 1);
    EXPECT(bits(__ll2bfloat16_rn((1LL << 62) + (1LL << 54) + 1)) == 0x5e81);
    EXPECT(int(half(-2.75f)) == -2 && __half2short_rn(half(60000)) == SHRT_MAX &&
           __half2uint_ru(half(-3)) == 0);
    EXPECT(half(2048) + half(1) == half(2048) && bits(half(1) / half(3)) == 0x3555 &&
           bits(hsqrt(half(2))) == 0x3da8);
    // The product is a tie, which an addend too small for a double's sum decides.
    EXPECT(float(__hfma(nv_bfloat16(7), nv_bfloat16(37), nv_bfloat16(-1e-30f))) == 258);
    EXPECT(__hmax(half(NAN), half(1)) == half(1) && __hisnan(__hmax_nan(half(NAN), half(1))) &&
           bits(__hmin(half(0), -half(0))) == 0x8000);
    half2 pair = __floats2half2_rn(threadIdx.x, 2);
    EXPECT(__hlt2_mask(pair, make_half2(-1, 3)) == 0xffff0000 &&
           __hadd_sat(pair.y, pair.y) == half(1));
    pair++;
    pair *= __float2half2_rn(2);
    EXPECT(__low2float(__shfl_xor_sync(~0u, pair, 1)) == 2 * (threadIdx.x ^ 1) + 2);
    atomicAdd(total, pair);
}

__global__ void multiply(const half *a, const half *b, float *c) {
    using namespace nvcuda::wmma;
    fragment<matrix_a, 32, 8, 16, half, row_major> left;
    fragment<matrix_b, 32, 8, 16, half, col_major> right;
    fragment<accumulator, 32, 8, 16, float> sum;
    fill_fragment(sum, 1);
    load_matrix_sync(left, a, 16);
    load_matrix_sync(right, b, 16);
    mma_sync(sum, left, right, sum);
    store_matrix_sync(c, sum, 8, mem_row_major);
}

int main() {
    EXPECT(roundsToEven<half, __half_raw>(0x7c00) &&
           roundsToEven<nv_bfloat16, __nv_bfloat16_raw>(0x7f80));
    half *a;
    half2 *total;
    float *c;
    cudaMallocManaged(&a, 640 * sizeof(half));
    cudaMallocManaged(&total, sizeof(half2));
    cudaMallocManaged(&c, 256 * sizeof(float));
    for (int index = 0; index < 640; ++index)
        a[index] = index * index % 23 - 9;
    *total = make_half2(0, 0);
    arithmetic<<<1, 32>>>(total);
    multiply<<<1, 32>>>(a, a + 512, c);
    cudaDeviceSynchronize();
    EXPECT(*total == make_half2(1056, 192));
    for (int index = 0; index < 256; ++index) {
        float wanted = 1;
        for (int step = 0; step < 16; ++step)
            wanted += float(a[index / 8 * 16 + step]) * float(a[512 + index % 8 * 16 + step]);
        EXPECT(c[index] == wanted);
    }
    return finish();
}
