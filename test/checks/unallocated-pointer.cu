// RUN: %expect %s --disable all --enable unallocated-pointer,bad-free,leak
// RUN: %expect %s --disable all --enable unallocated-pointer,bad-free,leak --cuda-path none
// RUN: exits 1 cuvet check %s --disable all --enable unallocated-pointer | FileCheck %s
constexpr auto up = cudaMemcpyHostToDevice, down = cudaMemcpyDeviceToHost;
__global__ void fill(float *out) { out[threadIdx.x] = 1; }

void neverSet(const float *host) {
    float *device;
    cudaMemcpy(device, host, 64, up); // expect: unallocated-pointer
    // CHECK: :[[@LINE-1]]:5: error: cudaMemcpy is given 'device', which was never given a value
    // CHECK: help: allocate the memory first
    cudaFree(device);
}

void nullOnEitherSide(float *device) {
    float *host = nullptr;
    cudaMemcpy(device, host, 64, up); // expect: unallocated-pointer
    // CHECK: :[[@LINE-1]]:5: error: cudaMemcpy is given 'host', which is null
}

void nullWithAnIndex() {
    float *device = nullptr;
    cudaMemset(device + 16, 0, 64); // expect: unallocated-pointer
}

void inAKernel() {
    float *result;
    fill<<<1, 32>>>(result); // expect: unallocated-pointer
    // CHECK: :[[@LINE-1]]:5: error: the kernel 'fill' uses 'result', which was never given a value
    // CHECK: note: the kernel follows it here
}

struct Image { float *pixels; int width; };
__global__ void paint(Image image) { image.pixels[threadIdx.x] = 1; }
void inAStruct() { paint<<<1, 32>>>(Image{nullptr, 32}); } // expect: unallocated-pointer

static void allocateIntoACopy(float *p) { cudaMalloc(&p, 128); }
int main() {
    float *device = nullptr;
    allocateIntoACopy(device);
    fill<<<1, 32>>>(device); // expect: unallocated-pointer
    // CHECK: :[[@LINE-1]]:5: error: the kernel 'fill' uses 'device', which is null
    // CHECK: :[[@LINE-6]]:43: note: no variable holds this allocation any more
    // CHECK: help: a function that allocates for its caller must take the pointer by reference
    cudaFree(device);
}

static void allocateByReference(float *&p) { cudaMalloc(&p, 128); }
void allocateElsewhere(float **p);
void allocatedByHelpers() {
    float *a, *b;
    allocateByReference(a);
    allocateElsewhere(&b);
    fill<<<1, 32>>>(a);
    fill<<<1, 32>>>(b);
    cudaFree(a);
}

void nothingToCopy(const float *host) { cudaMemcpy(nullptr, host, 0, up); }

void allocatedUnlessEmpty(const float *host, size_t bytes) {
    float *device = nullptr;
    if (bytes > 0) cudaMalloc(&device, bytes);
    cudaMemcpy(device, host, bytes, up);
    cudaFree(device);
}

void allocatedAndUsedUnderOneFlag(float *host, bool useGpu) {
    float *device;
    if (useGpu) cudaMalloc(&device, 128);
    host[0] = 0;
    if (useGpu) cudaMemcpy(host, device, 128, down);
    if (useGpu) cudaFree(device);
}

__global__ void ignores(float *out, float *unused) { out[threadIdx.x] = 1; }
__global__ void tests(float *optional) { if (optional) optional[threadIdx.x] = 1; }
__global__ void asks(const int *wanted, float *log) { if (*wanted) log[threadIdx.x] = 1; }
__global__ void counts(float *out, int n) { if (threadIdx.x < n) out[threadIdx.x] = 1; }
void neverFollowed(float *out, const int *wanted) {
    ignores<<<1, 32>>>(out, nullptr);
    tests<<<1, 32>>>(nullptr);
    asks<<<1, 32>>>(wanted, nullptr);
    counts<<<1, 32>>>(nullptr, 0);
}

float *setByAnotherFunction;
void usesAGlobal() { fill<<<1, 32>>>(setByAnotherFunction); }
void setsAGlobal() { cudaMalloc(&setByAnotherFunction, 128); }

struct Field { float *values; };
static void allocateInACopy(Field field) { cudaMalloc(&field.values, 128); }
void structByValue(const float *host) {
    Field field = {nullptr};
    allocateInACopy(field);
    cudaMemcpy(field.values, host, 128, up); // expect: unallocated-pointer
}
