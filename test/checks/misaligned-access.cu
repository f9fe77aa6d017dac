// DEFINE: %{only} = --disable all --enable misaligned-access
// RUN: %{set-apart} && %expect %{alone} %{only}
// RUN: %expect %{alone} %{only} --cuda-path none
// RUN: exits 1 cuvet check %{alone} %{only} | FileCheck %s

__global__ void fromEachFloat(const float *in, float4 *out) {
    out[threadIdx.x] = *(const float4 *)(in + threadIdx.x); // expect: misaligned-access
    // CHECK: reads 16 bytes at an address that is no multiple of 16
}

__global__ void fromEachFourth(const float *in, float4 *out) {
    out[threadIdx.x] = *(const float4 *)(in + 4 * threadIdx.x);
}

__global__ void threeFloats(const float *in, float3 *out) {
    out[threadIdx.x] = *(const float3 *)(in + threadIdx.x);
}

__global__ void byBytes(const char *in, int *out) {
    memcpy(&out[threadIdx.x], in + 3 * threadIdx.x, sizeof(int));
}

__global__ void afterThreeFloats(double *out) {
    extern __shared__ float scratch[];
    double *sums = (double *)(scratch + 3);
    sums[threadIdx.x] = 0; // expect: misaligned-access
    // CHECK: writes 8 bytes
    out[threadIdx.x] = 1;
}

void launch(const float *in, float4 *out, float3 *triples, int *words, double *sums) {
    fromEachFloat<<<1, 32>>>(in, out);
    fromEachFourth<<<1, 32>>>(in, out);
    threeFloats<<<1, 32>>>(in, triples);
    byBytes<<<1, 32>>>((const char *)in, words);
    afterThreeFloats<<<1, 32, 512>>>(sums);
}

__global__ void wholeFours(const float *in, float *out, int width) {
    const float4 *row = (const float4 *)(in + blockIdx.x * width);
    float sum = 0;
    for (int i = 0; i < width / 4; i++) sum += row[i].x;
    out[blockIdx.x] = sum;
}
void takesAMultipleOfFour(const float *in, float *out, int rows, int width) {
    wholeFours<<<rows, 1>>>(in, out, width);
}

__global__ void foursAndRest(const float *in, float *out, int width) {
    const float *row = in + blockIdx.x * width;
    float sum = 0;
    for (int i = 0; i < width / 4; i++) {
        float4 four = ((const float4 *)row)[i]; // expect: misaligned-access
        sum += four.x + four.y + four.z + four.w;
    }
    for (int i = width / 4 * 4; i < width; i++) sum += row[i];
    out[blockIdx.x] = sum;
}
void takesAnyWidth(const float *in, float *out, int rows, int width) {
    foursAndRest<<<rows, 1>>>(in, out, width);
}
