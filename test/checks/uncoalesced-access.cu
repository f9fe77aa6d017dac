// DEFINE: %{only} = --disable all --enable uncoalesced-access
// RUN: %expect %s %{only}
// RUN: %expect %s %{only} --cuda-path none
// RUN: cuvet check %s %{only} | FileCheck %s
#define ID (blockIdx.x * blockDim.x + threadIdx.x)
struct Particle { float x, y, z, mass; };
__constant__ float table[1024];

__global__ void transpose(const float *in, float *out, int n) {
    int x = ID, y = blockIdx.y * blockDim.y + threadIdx.y;
    float value = in[y * n + x];
    out[x * n + y] = value; // expect: uncoalesced-access
    // CHECK: :[[@LINE-1]]:5: hint: a warp touches 32 sectors of 32 bytes for 'out[x * n + y]', where 4 would do
    // CHECK: threads 0 and 1 are 256 bytes apart
    // CHECK: help: let neighbouring threads use neighbouring elements
}
__global__ void aRowEach(const float *in, float *out) {
    float sum = 0;
    for (int k = 0; k < 100; k++) sum += in[ID * 100 + k]; // expect: uncoalesced-access
    out[ID] = sum;
}
__global__ void oneMember(Particle *particles) { particles[ID].mass = 1; } // expect: uncoalesced-access
// CHECK: :[[@LINE-1]]:{{.*}} touches 16 sectors
__global__ void noLaunchInSight(float *out) { out[ID * 64] = 1; } // expect: uncoalesced-access
// CHECK: note: the launch's shape is not known

__global__ void neighbours(const float *in, float *out) {
    out[ID] = in[ID + 1] + in[127 - ID] + in[ID ^ 5];
}
__global__ void aColumnEach(const float *in, float *out) {
    float sum = 0;
    for (int k = 0; k < 100; k++) sum += in[k * 128 + ID];
    out[ID] = sum;
}
__global__ void oneForAll(const float *in, float *out) { out[ID] = in[blockIdx.x * 1000]; }
__global__ void littleWaste(const float *in, float *out) { out[ID] = in[2 * ID] + in[3 * ID]; }
__global__ void wideElements(const float4 *in, float4 *out) { out[ID] = in[ID]; }
__global__ void wholeStructs(const Particle *in, Particle *out) { out[ID] = in[ID]; }
__global__ void fewLanes(float *out) {
    if (threadIdx.x < 4) out[ID * 64] = 1;
}
__global__ void gathers(const int *from, const float *in, float *out) { out[ID] = in[from[ID]]; }
__global__ void countersKeptApart(float *sums) { atomicAdd(&sums[threadIdx.x * 32], 1); }
__global__ void throughATile(const float *in, float *out) {
    __shared__ float tile[32][33];
    tile[threadIdx.y][threadIdx.x] = in[threadIdx.y * 32 + threadIdx.x];
    __syncthreads();
    out[threadIdx.y * 32 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}
__global__ void notGlobalMemory(float *out) { out[ID] = table[threadIdx.x * 16]; }
__global__ void strideOutOfSight(float *out, int stride) { out[ID * stride] = 1; }

void launchAll(const int *from, const float *in, float *out, Particle *particles, int stride) {
    transpose<<<dim3(2, 8), dim3(32, 8)>>>(in, out, 64);
    aRowEach<<<2, 64>>>(in, out);
    oneMember<<<2, 64>>>(particles);
    neighbours<<<2, 64>>>(in, out);
    aColumnEach<<<2, 64>>>(in, out);
    oneForAll<<<2, 64>>>(in, out);
    littleWaste<<<2, 64>>>(in, out);
    wideElements<<<2, 64>>>((const float4 *)in, (float4 *)out);
    wholeStructs<<<2, 64>>>((const Particle *)in, particles);
    fewLanes<<<2, 64>>>(out);
    gathers<<<2, 64>>>(from, in, out);
    countersKeptApart<<<2, 64>>>(out);
    throughATile<<<1, dim3(32, 32)>>>(in, out);
    notGlobalMemory<<<2, 64>>>(out);
    strideOutOfSight<<<2, 64>>>(out, stride);
}
