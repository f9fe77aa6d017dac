// RUN: %{set-apart} && %expect %{alone} --disable status,lifetime
// RUN: %expect %{alone} --disable status,lifetime --cuda-path none
// RUN: exits 1 cuvet check %{alone} --disable unchecked-launch | FileCheck %s
#include <algorithm>
#include <cstring>
#include <list>
#include <string>
#include <sys/mman.h>
#include <deque>
#include <tuple>
#include <vector>

struct Layer { int size; float *weights[2]; };
__global__ void twice(float *p) { p[threadIdx.x] *= 2; }
__global__ void second(Layer *layers) { layers[1].weights[1][threadIdx.x] = 0; }
__global__ void byReference(const int &n, float *p) { p[threadIdx.x] = n; }
__global__ void firstFew(float *p, const float *extra, int n) {
    if (threadIdx.x < n) p[threadIdx.x] = extra[threadIdx.x];
}
__global__ void rows(float **table) { table[threadIdx.x][0] = 1; }
__global__ void rarely(float *p, float *log) {
    for (int step = 1; step <= 100000; step++)
        if (step % 1000 == 0) log[threadIdx.x] = p[threadIdx.x];
}
template <class F> __global__ void each(F f) { f(threadIdx.x); }

void direct() {
    float values[8];
    twice<<<1, 8>>>(values); // expect: host-pointer-to-kernel
    // CHECK: :[[@LINE-1]]:5: error: the kernel 'twice' uses 'values', which points to host memory
    // CHECK: :[[@LINE-3]]:11: note: the host memory behind 'values': declared here as 'float[8]'
}

void insideACopiedStruct() {
    Layer layers[2] = {}, *onDevice;
    layers[1].weights[1] = new float[8];
    cudaMalloc(&onDevice, sizeof layers);
    cudaMemcpy(onDevice, layers, sizeof layers, cudaMemcpyHostToDevice);
    second<<<1, 8>>>(onDevice); // expect: host-pointer-to-kernel
    // CHECK: :[[@LINE-1]]:5: error: {{.*}} uses 'onDevice[1].weights[1]'
    // CHECK: help: copying a struct or a table copies its pointers
}

void referenceParameter(float *p) {
    int n = 3;
    byReference<<<1, 8>>>(n, p); // expect: host-pointer-to-kernel
    // CHECK: help: a reference parameter
}

struct Scaler {
    float *data;
    void run() {
        each<<<1, 8>>>([=] __device__(int i) { data[i] = 0; }); // expect: host-pointer-to-kernel
        // CHECK: :[[@LINE-1]]:9: error: {{.*}} uses 'this'
        // CHECK: help: a lambda that names a member captures 'this'
    }
};
void capturedThis(float *p) { Scaler{p}.run(); }

void mappedCase() {
    void *file = mmap(nullptr, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    twice<<<1, 8>>>((float *)file); // expect: host-pointer-to-kernel
}

void longTableFilledByAnAlgorithm(int n) {
    std::vector<std::vector<float>> matrix(n, std::vector<float>(4));
    std::vector<float *> starts(n);
    std::transform(matrix.begin(), matrix.end(), starts.begin(), [](auto &row) { return row.data(); });
    float **table;
    cudaMalloc(&table, n * sizeof(float *));
    cudaMemcpy(table, starts.data(), n * sizeof(float *), cudaMemcpyHostToDevice);
    rows<<<1, 8>>>(table); // expect: host-pointer-to-kernel
}

void lateInALongLoop(float *p) {
    float log[8];
    rarely<<<1, 8>>>(p, log); // expect: host-pointer-to-kernel
}

void longTableMadeGood(int n) {
    float **starts = new float *[n], **table;
    for (int i = 0; i < n; i++) starts[i] = new float[4];
    for (int i = 0; i < n; i++) cudaMalloc(&starts[i], 16);
    cudaMalloc(&table, n * sizeof(float *));
    cudaMemcpy(table, starts, n * sizeof(float *), cudaMemcpyHostToDevice);
    rows<<<1, 8>>>(table);
}

void neverFollowed(float *p) {
    float extra[8];
    firstFew<<<1, 8>>>(p, extra, 0);
}

void sourceOutOfSight(float *p) { twice<<<1, 8>>>(p); }

void chosenTwiceByOneString(const char *mode, const std::string &name) {
    float *p = new float[8], *q = new float[8];
    if (strcmp(mode, "gpu") == 0) cudaMalloc(&p, 32);
    if (!strcmp(mode, "gpu")) twice<<<1, 8>>>(p);
    if (name != "cpu") cudaMalloc(&q, 32);
    if (name == "cuda") twice<<<1, 8>>>(q);
}

void registeredThroughLibraries() {
    std::vector<float> a(8), b(8);
    std::vector<std::vector<float> *> first{&a};
    std::for_each(first.begin(), first.end(), [](auto *v) { cudaHostRegister(v->data(), 32, 0); });
    twice<<<1, 8>>>(a.data());
    for (auto *v : std::list<std::vector<float> *>{&b}) cudaHostRegister(v->data(), 32, 0);
    twice<<<1, 8>>>(b.data());
}

void onlyWhereTheGpuCan() {
    int can = 0;
    cudaDeviceGetAttribute(&can, cudaDevAttrPageableMemoryAccess, 0);
    float *p = nullptr;
    if (can) p = new float[8];
    else cudaMallocManaged(&p, 32);
    twice<<<1, 8>>>(p);
}

void registeredInAQueue(std::deque<std::vector<float>> &queue) {
    for (auto &each : queue) cudaHostRegister(each.data(), 32, 0);
    twice<<<1, 8>>>(queue[0].data());
}

void unpackedInTheWrongOrder(float *onDevice) {
    float *device, *host;
    std::tie(device, host) = std::make_tuple(new float[8], onDevice);
    twice<<<1, 8>>>(host);
    twice<<<1, 8>>>(device); // expect: host-pointer-to-kernel
}
