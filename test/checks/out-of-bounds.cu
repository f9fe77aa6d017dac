// DEFINE: %{only} = --disable all --enable out-of-bounds,data-race,alloc-size
// RUN: %expect %s %{only}
// RUN: %expect %s %{only} --cuda-path none
// RUN: exits 1 cuvet check %s %{only} | FileCheck %s
#define ID (blockIdx.x * blockDim.x + threadIdx.x)
__constant__ int table[16];
__device__ int counters[16];

__global__ void noGuard(const int *in, int *out) {
    int value = in[ID];
    out[ID] = value; // expect: out-of-bounds
    // CHECK: :[[@LINE-1]]:5: error: 'out[ID]' writes past the end of 'out'
    // CHECK: note: launched here with 4 blocks of 256 threads; thread 232 of block 3 uses element 1000, and the last is element 999
    // CHECK: note: this goes outside 'in' too
}
__global__ void offByOne(int *out, int n) {
    if (ID <= n) out[ID] = 1; // expect: out-of-bounds
}
__global__ void leftNeighbour(const int *in, int *out) {
    int i = ID;
    out[i] = in[i - 1]; // expect: out-of-bounds
    // CHECK: :[[@LINE-1]]:14: error: 'in[i - 1]' reads before the start of 'in'
    // CHECK: help: the first elements have no neighbour before them
}
__global__ void smallTile(int *out) {
    __shared__ int tile[32];
    tile[threadIdx.x] = ID; // expect: out-of-bounds
    // CHECK: help: size the array for the block that is launched
    out[ID] = tile[threadIdx.x ^ 32];
}
__global__ void otherMemories(int *out) {
    int own[4] = {};
    for (int k = 0; k <= 4; k++) out[ID] += own[k]; // expect: out-of-bounds
    // CHECK: help: make the array larger
    out[ID] += table[threadIdx.x]; // expect: out-of-bounds
    counters[threadIdx.x] = 0; // expect: out-of-bounds
}
__device__ void count(int *at, int i) { atomicAdd(&at[i], 1); } // expect: out-of-bounds
// CHECK: note: reached through this call
__global__ void inAHelper(int *out) { count(out, ID); }
__global__ void forSomeSizes(int *out) { out[ID] = 1; } // expect: out-of-bounds
// CHECK: :[[@LINE-1]]:42: warning: 'out[ID]' writes past the end
__global__ void rightItself(int *out) { out[ID] = 1; }

__global__ void guarded(const int *in, int *out, int n) {
    int i = ID;
    if (i >= n) return;
    out[i] = (i > 0 ? in[i - 1] : 0) + (i + 1 < n ? in[i + 1] : 0) + in[min(i + 2, n - 1)];
}
__global__ void gridStride(int *out, int n) {
    for (int i = ID; i < n; i += gridDim.x * blockDim.x) out[i] = table[i % 16];
}
__global__ void withAHalo(int *out) {
    __shared__ int storage[66];
    int *tile = storage + 1, t = threadIdx.x;
    tile[t] = t;
    if (t == 0) tile[-1] = tile[64] = 0;
    __syncthreads();
    out[ID] = tile[t - 1] + tile[t + 1];
}
__global__ void guardedByData(const int *n, int *out) {
    if (ID < *n) out[ID] = 1;
}
__global__ void indexFromData(const int *at, int *out) { out[ID] = table[at[ID]]; }
__global__ void addressOnly(int *out, int n) {
    int *mine = &out[ID];
    if (mine < out + n) *mine = 1;
}
__global__ void theFirstFew(int *out, int *taken) {
    int slot = atomicAdd(taken, 1);
    if (slot < 16) out[slot] = ID;
}
__global__ void asVectors(int4 *out, int n) {
    if (ID < n / 4) out[ID] = make_int4(0, 0, 0, 0);
}
__global__ void noLaunchInSight() {
    __shared__ int tile[16][16];
    tile[threadIdx.y][threadIdx.x] = 0;
}
__global__ void fitsItsLaunch(int *out) { out[ID] = 1; }

static int *onDevice(size_t count) {
    int *p;
    cudaMalloc(&p, count * sizeof(int));
    return p;
}

void wrong(int *out) {
    noGuard<<<4, 256>>>(onDevice(1000), onDevice(1000));
    offByOne<<<4, 256>>>(onDevice(1000), 1000);
    leftNeighbour<<<1, 64>>>(onDevice(64), out);
    smallTile<<<1, 64>>>(out);
    otherMemories<<<1, 32>>>(out);
    inAHelper<<<1, 64>>>(onDevice(63));
}
void roundedUp(const char *text) {
    int n = atoi(text);
    forSomeSizes<<<(n + 255) / 256, 256>>>(onDevice(n));
}
void theAllocationIsTheCause() {
    int *out, n = 256;
    cudaMalloc(&out, n); // expect: alloc-size
    rightItself<<<1, n>>>(out);
}

void right(const int *in, int *out, int n) {
    guarded<<<4, 256>>>(onDevice(1000), onDevice(1000), 1000);
    guarded<<<(n + 255) / 256, 256>>>(onDevice(n), onDevice(n), n);
    gridStride<<<2, 64>>>(onDevice(100000), 100000);
    withAHalo<<<2, 64>>>(onDevice(128));
    guardedByData<<<2, 64>>>(in, onDevice(100));
    indexFromData<<<2, 64>>>(in, out);
    addressOnly<<<2, 64>>>(onDevice(100), 100);
    theFirstFew<<<2, 64>>>(onDevice(16), out);
    asVectors<<<1, 64>>>((int4 *)onDevice(100), 100);
}

void sizesThatMayFit(int *out, int blocks, int n, dim3 block) {
    fitsItsLaunch<<<4, 256>>>(out);
    fitsItsLaunch<<<blocks, 256>>>(onDevice(1024));
    fitsItsLaunch<<<4, 256>>>(onDevice(n));
    fitsItsLaunch<<<1, block>>>(onDevice(16));
    fitsItsLaunch<<<blocks, 256>>>(onDevice(blocks * 256));
}

__global__ void givenAPack(int *first, int *second) {
    second[threadIdx.x] = first[0]; // expect: out-of-bounds
    // CHECK: :[[@LINE-1]]:{{.*}} writes past the end of 'second'
}
template <class... Arguments> void forward(Arguments... arguments) { givenAPack<<<1, 8>>>(arguments...); }
void launchByAPack() {
    int *a, *b;
    cudaMalloc(&a, 4 * sizeof(int));
    cudaMalloc(&b, 4 * sizeof(int));
    forward(a, b);
}
