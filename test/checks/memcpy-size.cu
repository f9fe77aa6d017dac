// RUN: %expect %s --disable unchecked-call,lifetime
// RUN: %expect %s --disable unchecked-call,lifetime --cuda-path none
// RUN: exits 1 cuvet check %s --disable unchecked-call,lifetime | FileCheck %s
#include <cstdio>
#include <typeinfo>
#include <vector>

constexpr auto up = cudaMemcpyHostToDevice, down = cudaMemcpyDeviceToHost;
__constant__ float weights[10];
struct Point { float x, y, z; };

template <class T> static T *onDevice(size_t count) {
    T *p;
    cudaMalloc(&p, count * sizeof(T));
    return p;
}

void constantSizes() {
    int host[10];
    cudaMemcpy(host, onDevice<int>(20), 20 * sizeof(int), down); // expect: memcpy-size
    // CHECK: :[[@LINE-1]]:5: error: cudaMemcpy writes 80 bytes to 'host', which has only 40
    // CHECK: :[[@LINE-3]]:9: note: 'host' has 40 bytes: declared here as 'int[10]'
    // CHECK: note: 'onDevice<int>(20)' has 80 bytes: allocated here with cudaMalloc
}

void symbolicSizes(int n) {
    cudaMemset(onDevice<float>(n), 0, n * sizeof(double)); // expect: memcpy-size
    // CHECK: :[[@LINE-1]]:5: error: cudaMemset writes 8000 bytes
    // CHECK: note: the figures are an example
    // CHECK: help: 'sizeof(double)' is 8 bytes, but each element is a 'float' of 4
}

void inputWithoutALimit() {
    int n;
    float host[100];
    scanf("%d", &n);
    float *device = onDevice<float>(n);
    cudaMemcpy(device, host, n * sizeof(float), up); // expect: memcpy-size
    cudaMemcpy(host, device, n * sizeof(float), down);
    // CHECK: :[[@LINE-2]]:5: warning: cudaMemcpy reads 4000 bytes from 'host', which has only 400
    // CHECK: :[[@LINE-5]]:17: note: when 'n' is 1000
}

void slips(float *host, int n, const std::vector<Point> &points) {
    float *device = onDevice<float>(n);
    cudaMemcpy(device, host, n, up); // expect: memcpy-size
    // CHECK: :[[@LINE-1]]:5: error: cudaMemcpy copies only 1000 of the 4000 bytes of 'device': 'n' counts elements, not bytes
    cudaMemcpy(onDevice<float>(50), host, sizeof host, up); // expect: memcpy-size
    // CHECK: 'sizeof host' is the size of a pointer
    cudaMemcpy(onDevice<float>(102), host, 100 + 2 * sizeof(float), up); // expect: memcpy-size
    // CHECK: multiplies only part of it
    Point *cloud = onDevice<Point>(points.size());
    cudaMemcpy(cloud, points.data(), points.size() * sizeof(float), up); // expect: memcpy-size
    // CHECK: 'sizeof(float)' is 4, but each element is a 'Point' of 12 bytes
}

void otherMembersOfTheFamily(float *host) {
    cudaMemcpyToSymbol(weights, host, 8 * sizeof(float), 4 * sizeof(float)); // expect: memcpy-size
    cudaMemcpyPeer(onDevice<int>(4), 0, onDevice<int>(8), 1, 32); // expect: memcpy-size
    float image[4][10], *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, sizeof image[0], 4);
    cudaMemcpy2D(device, pitch, image, pitch, sizeof image[0], 4, up); // expect: memcpy-size
    cudaMemcpy2D(device, pitch, image, 10, sizeof image[0], 4, up); // expect: memcpy-size
    cudaMemset2D(device, pitch, 0, 10, 4); // expect: memcpy-size
    cudaMemcpy2D(device, pitch, image, sizeof image[0], sizeof image[0], 4, up);
}

void deliberatelyPartial(int n) {
    float host[64][64], first, *device = onDevice<float>(64 * 64);
    cudaMemcpy(&first, device, sizeof first, down);
    cudaMemcpy(device, host, 64 * sizeof(float), up);
    cudaMemcpy(device, host, sizeof host / 4, up);
    for (size_t bytes = 256; bytes <= sizeof host; bytes *= 2) cudaMemcpy(device, host, bytes, up);
    for (int part = 0; part < 4; part++) cudaMemset(device + part * 1024, 0, 4096);
    cudaMemcpy(onDevice<float *>(n), &device, sizeof device, up);
}

void inputsThatAreGuardedOrUnrelated() {
    int n, k;
    float host[100];
    if (scanf("%d %d", &n, &k) != 2 || n > 100) return;
    cudaMemcpy(host, onDevice<float>(k), n * sizeof(float), down);
}

int rejectedAndChecked(float *host) {
    int n;
    scanf("%d", &n);
    return cudaMemcpyToSymbol(weights, host, n * sizeof(float)) != cudaSuccess;
}

void sizesOutOfSight(float *host, int n) { cudaMemcpy(onDevice<float>(100), host, n * sizeof(float), up); }

void oneRowNeedsNoPitch(cudaArray_t array) {
    float row[9];
    cudaMemcpy2DToArray(array, 0, 0, row, 0, sizeof row, 1, up);
}

template <class Real> static void clear() {
    cudaMemset(onDevice<Real>(4), 0, typeid(Real) == typeid(float) ? 16 : 32);
    if (typeid(Real) != typeid(float)) cudaMemset(onDevice<Real>(4), 0, 4 * sizeof(double));
}
void chosenByType() { clear<float>(); }

void rowsAreNotContiguous() {
    std::vector<std::vector<int>> matrix(8, std::vector<int>(4));
    cudaMemcpy(onDevice<int>(32), &matrix[0][0], 32 * sizeof(int), up); // expect: memcpy-size
    cudaMemcpy(onDevice<int>(32), matrix[5].data(), 4 * sizeof(int), up);
}

void emptyForAReasonOutOfSight(int n) { cudaMemset(onDevice<int>(0), 0, n * sizeof(int)); }

template <class Real> struct Bodies {
    Real *device;
    virtual void allocate() { cudaMalloc(&device, 4 * sizeof(Real)); }
    void reset() {
        allocate();
        cudaMemset(device, 0, 4 * sizeof(Real));
    }
};
template struct Bodies<float>;
template struct Bodies<double>;

int countOutOfSight();
void emptyOnlyWhereTheCountIsZero(int *device) {
    int count = countOutOfSight();
    if (count > 0) return;
    cudaMemcpy(device, malloc(count * sizeof(int)), countOutOfSight() * sizeof(int), cudaMemcpyHostToDevice);
}

__global__ void unguarded(int *data) { data[threadIdx.x] = 1; } // expect: out-of-bounds
int aShortCopyDoesNotExplainAnOverrun() {
    int numbers[100], *device = onDevice<int>(100);
    unguarded<<<1, 128>>>(device);
    cudaMemcpy(numbers, device, 100, cudaMemcpyDeviceToHost); // expect: memcpy-size
    return cudaGetLastError();
}
