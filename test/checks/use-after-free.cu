// RUN: %expect %s --disable all --enable use-after-free,bad-free,uninitialized-memory
// RUN: %expect %s --disable all --enable use-after-free,bad-free,uninitialized-memory --cuda-path none
// RUN: exits 1 cuvet check %s --disable all --enable use-after-free | FileCheck %s
#include <cublas_v2.h>
#include <thrust/device_vector.h>
constexpr auto up = cudaMemcpyHostToDevice, down = cudaMemcpyDeviceToHost;
__global__ void twice(float *data) { data[threadIdx.x] *= 2; }
__global__ void fill(float *out, const float *unused = nullptr) { out[threadIdx.x] = 1; }

static float *onDevice() {
    float *p;
    cudaMalloc(&p, 32 * sizeof(float));
    return p;
}

void inAKernel() {
    float *device = onDevice();
    cudaFree(device);
    twice<<<1, 32>>>(device); // expect: use-after-free
    // CHECK: :[[@LINE-1]]:5: error: the kernel 'twice' uses 'device', which has been freed
    // CHECK: :[[@LINE-3]]:5: note: it is freed here
}

void inCopies(float *host) {
    float *a = onDevice(), *b = onDevice(), *alias = b + 8;
    cudaFree(a);
    cudaFree(b);
    cudaMemcpy(host, a, 32, down); // expect: use-after-free
    // CHECK: :[[@LINE-1]]:5: error: cudaMemcpy reads from 'a', which has been freed
    cudaMemset(alias, 0, 32); // expect: use-after-free
}

float onTheHost() {
    float *managed, *pinned;
    cudaMallocManaged(&managed, 128);
    cudaMallocHost(&pinned, 128);
    cudaFree(managed);
    cudaFreeHost(pinned);
    pinned[0] = 1; // expect: use-after-free
    // CHECK: :[[@LINE-1]]:5: error: the host writes memory that has been freed
    return managed[0]; // expect: use-after-free
}

void streamsAndEvents(float *device) {
    cudaStream_t stream;
    cudaEvent_t event;
    cudaStreamCreate(&stream);
    cudaEventCreate(&event);
    cudaStreamDestroy(stream);
    cudaEventDestroy(event);
    fill<<<1, 32, 0, stream>>>(device); // expect: use-after-free
    // CHECK: :[[@LINE-1]]:5: error: this uses a stream that has been destroyed
    cudaEventRecord(event); // expect: use-after-free
}

void afterAReset(float *host) {
    float *device = onDevice();
    cudaDeviceReset();
    cudaMemcpy(host, device, 128, down); // expect: use-after-free
    // CHECK: help: cudaDeviceReset frees everything
}

struct Buffer {
    float *data = onDevice();
    ~Buffer() { cudaFree(data); }
};
static void byValue(Buffer) {}
void freedByACopy() {
    Buffer buffer;
    byValue(buffer);
    fill<<<1, 32>>>(buffer.data); // expect: use-after-free
}

static void byReference(const Buffer &) {}
void notCopied() {
    Buffer buffer;
    byReference(buffer);
    fill<<<1, 32>>>(buffer.data);
}

void allocatedAnew(const float *host) {
    for (int round = 0; round < 3; round++) {
        float *device = onDevice();
        cudaMemcpy(device, host, 128, up);
        twice<<<1, 32>>>(device);
        cudaFree(device);
    }
}

void freedOnAnotherPath(bool early) {
    float *device = onDevice();
    if (early) cudaFree(device);
    if (!early) fill<<<1, 32>>>(device);
}

void namedButNotTouched(float *host, float *out) {
    float *device = onDevice();
    cudaFree(device);
    cudaMemcpy(host, device, 0, down);
    fill<<<1, 32>>>(out, device);
}

void releasedWhileWorkIsQueued() {
    float *device;
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cudaMallocAsync(&device, 128, stream);
    fill<<<1, 32, 0, stream>>>(device);
    cudaFreeAsync(device, stream);
    cudaStreamDestroy(stream);
    cudaDeviceSynchronize();
}

void replaceElsewhere(float **p);
void replacedOutOfSight() {
    float *device = onDevice();
    cudaFree(device);
    replaceElsewhere(&device);
    fill<<<1, 32>>>(device);
}

void inALibrary(cublasHandle_t handle, float *norm) {
    float *device = onDevice();
    cublasSnrm2(handle, 32, device, 1, norm);
    cudaFree(device);
    cublasSnrm2(handle, 32, device, 1, norm); // expect: use-after-free
}

static float *elementsOfALocal() {
    thrust::device_vector<float> local(32);
    return thrust::raw_pointer_cast(local.data());
}
void afterItsVector() { cudaMemset(elementsOfALocal(), 0, 128); } // expect: use-after-free

void movedToAnotherVector() {
    thrust::device_vector<float> kept;
    float *elements;
    {
        thrust::device_vector<float> local(32);
        elements = thrust::raw_pointer_cast(local.data());
        kept = std::move(local);
    }
    cudaMemset(elements, 0, 128);
}
