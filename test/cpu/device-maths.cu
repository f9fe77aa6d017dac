// Device maths and intrinsics.
// RUN: cuvet nvcc --device cpu %s -o %t
// RUN: cuvet run --device cpu --disable leak,unchecked-launch %t 2>&1 | FileCheck %s --implicit-check-not 'wrong on'
// CHECK: ended with cudaSuccess
// CHECK: no findings
#include "Inputs/device-expect.h"

#include <cuComplex.h>
#include <math_constants.h>
#include <nvtx3/nvToolsExt.h>

__device__ bool near(double value, double wanted, double error = 2e-15) {
    return fabs(value - wanted) <= error * fabs(wanted);
}

// The wanted values are from tables, and from Python's statistics module.
__global__ void functions(float *stored) {
    EXPECT(rsqrtf(4) == 0.5f && rsqrt(16.) == 0.25 && sizeof rsqrt(1.0f) == 4 &&
           rcbrt(-8.0) == -0.5);
    EXPECT(sinpi(1e9) == 0 && sinpi(-2.5) == -1 && cospi(0.5) == 0 && cospif(3) == -1);
    EXPECT(near(sinpi(0.75), CUDART_SQRT_HALF) && near(cospi(2 / 3.0), -0.5));
    EXPECT(near(erfinv(0.5), 0.4769362762044699) && near(erfinv(-0.9), -1.1630871536766743));
    EXPECT(isinf(erfinv(1.0)) && isnan(erfinv(1.5)) && erfcinv(2.0) == -CUDART_INF);
    EXPECT(near(normcdfinv(0.975), 1.959963984540054) && near(normcdf(1.0), 0.8413447460685429));
    EXPECT(near(normcdfinv(1e-300), -37.0470962993612));
    EXPECT(near(erfcx(1.0), 0.427583576155807) && near(erfcx(100.0), 0.005641613782989433));
    EXPECT(near(cyl_bessel_i0(1.0), 1.2660658777520084) &&
           near(cyl_bessel_i1(-1.0), -0.565159103992485));
    EXPECT(near(norm3df(2, 3, 6), 7, 1e-6) && near(rnorm4d(1, 1, 1, 1), 0.5) &&
           near(rhypot(3., 4.), 0.2));
    EXPECT(near(__expf(1), M_E, 1e-6) && near(__powf(2, 10), 1024, 1e-6) && isnan(__powf(-2, 2)));
    EXPECT(__saturatef(2) == 1 && __saturatef(CUDART_NAN_F) == 0 && __fdividef(1, 4) == 0.25f);
    EXPECT(min(-1, 1u) == 1 && max(1.5f, 2.0) == 2 && umin(3, 2) == 2 && abs(-1.5f) == 1.5f);
    EXPECT(modff(2.5f + threadIdx.x, stored) == 0.5f && stored[0] == 2);
    sincosf(threadIdx.x, stored + 1, stored + 2);
    EXPECT(stored[1] == 0 && stored[2] == 1);
    const cuComplex quotient = cuCdivf(make_cuComplex(-5, 10), make_cuComplex(1, 2));
    EXPECT(near(quotient.x, 3, 1e-6) && near(quotient.y, 4, 1e-6) &&
           near(cuCabsf(quotient), 5, 1e-6));
}

__global__ void rounding(float nan) {
    EXPECT(__fadd_ru(1, 0x1p-30f) == 1 + 0x1p-23f && __fadd_rn(1, 0x1p-30f) == 1);
    EXPECT(__fsub_rz(1, 0x1p-30f) == 1 - 0x1p-24f && __dsub_rd(-1, 0x1p-60) == -1 - 0x1p-52);
    EXPECT(__fdiv_rd(1, 3) == 0x1.555554p-2f && __frcp_ru(3) == 0x1.555556p-2f);
    EXPECT(__fsqrt_rd(2) == 0x1.6a09e6p0f && __fsqrt_ru(2) == 0x1.6a09e8p0f);
    EXPECT(__fmaf_ru(0x1p-20f, 0x1p-20f, 1) == 1 + 0x1p-23f);
    EXPECT(__float2int_rn(2.5f) == 2 && __float2int_rd(-0.5f) == -1 && __float2uint_rz(-3) == 0);
    EXPECT(__float2int_rz(1e20f) == INT_MAX && __double2ull_ru(1e30) == ULLONG_MAX);
    EXPECT(__float2int_rn(nan) == 0 && __double2int_rn(nan) == INT_MIN &&
           __float2ll_rn(nan) == LLONG_MIN);
    EXPECT(__int2float_ru(16777217) == 16777218 && __ull2float_rz(ULLONG_MAX) == 0x1.fffffep63f);
    EXPECT(__ull2double_rd(ULLONG_MAX) == 0x1.fffffffffffffp63 && !signbit(__ull2double_rd(0)));
    EXPECT(__float_as_int(1) == 0x3f800000 && __hiloint2double(0x40000000, 0) == 2);
}

__global__ void integers(float *global) {
    EXPECT(__brev(1) == 1u << 31 && __clz(0) == 32 && __clzll(1) == 63 && __ffs(8) == 4 &&
           __popc(0xf1) == 5);
    EXPECT(__byte_perm(0x33221100, 0x77665544, 0x4703) == 0x44770033);
    EXPECT(__fns(0xaa, 0, 2) == 3 && __fns(0xaa, 6, -2) == 3 && __fns(0xaa, 0, 5) == ~0u);
    EXPECT(__funnelshift_l(0x80000000, 1, 33) == 3 && __funnelshift_rc(5, 7, 40) == 7);
    EXPECT(__mul24(0xffffff, 5) == -5 && __umulhi(1u << 31, 6) == 3 && __mul64hi(-1, 1) == -1);
    EXPECT(__hadd(INT_MAX, INT_MAX) == INT_MAX && __rhadd(-2, -1) == -1 && __sad(-2, 3, 1) == 6);
    EXPECT(__dp4a(0x01ff0203, 0x04050607, 1) == 33 &&
           __dp2a_hi(0x00020003u, 0x04050607u, 0u) == 23);
    EXPECT(__vaddus4(0xf0100102, 0x20100304) == 0xff200406 &&
           __vsubss2(0x80000005, 0x00010007) == 0x8000fffe);
    EXPECT(__vcmpgts4(0x01ff0500, 0x00000501) == 0xff000000 &&
           __vsadu4(0x01020304, 0x04030201) == 8);
    EXPECT(__vavgs4(0xff01, 0xfe02) == 0xfe02 && __vabsss4(0x80ff) == 0x7f01);
    bool isFirst = false;
    EXPECT(__vibmax_s32(3, 3, &isFirst) == 3 && isFirst && __viaddmin_s32_relu(-5, 2, 7) == 0);
    __shared__ int shared;
    EXPECT(__isShared(&shared) && !__isGlobal(&shared) && __isGlobal(global) &&
           !__isShared(global));
    EXPECT(__cvta_shared_to_generic(unsigned(__cvta_generic_to_shared(&shared))) == &shared);
}

int main() {
    float *stored;
    cudaMalloc(&stored, 3 * sizeof(float));
    nvtxRangePushA("kernels");
    functions<<<1, 1>>>(stored);
    rounding<<<1, 1>>>(NAN);
    integers<<<1, 1>>>(stored);
    nvtxRangePop();
    return finish();
}
