// RUN: %expect %s --disable all --enable leak
// RUN: %expect %s --disable all --enable leak --cuda-path none
// RUN: exits 1 cuvet check %s --disable all --enable leak | FileCheck %s
#include <cstdlib>
#include <memory>
#include <vector>

static void severalKinds() {
    float *device, *managed, *pinned;
    cudaMalloc(&device, 128); // expect: leak
    cudaMallocManaged(&managed, 128);
    cudaMallocHost(&pinned, 128);
    // CHECK: :[[@LINE-3]]:5: warning: the memory from this cudaMalloc is never freed
    // CHECK: :[[@LINE-3]]:5: note: the memory from this cudaMallocManaged is never freed either
    // CHECK: help: call cudaFree after its last use
}

static void pinnedOnly() {
    float *pinned;
    cudaHostAlloc(&pinned, 128, cudaHostAllocDefault); // expect: leak
    // CHECK: help: call cudaFreeHost
}

static void aStream() {
    cudaStream_t stream;
    cudaStreamCreate(&stream); // expect: leak
    // CHECK: :[[@LINE-1]]:5: warning: this stream is never destroyed
    // CHECK: help: call cudaStreamDestroy
}

static void overwritten() {
    float *device;
    cudaMalloc(&device, 128); // expect: leak
    cudaMalloc(&device, 256);
    cudaFree(device);
}

static void onlyTheLastOfALoop() {
    float *device;
    for (int round = 0; round < 3; round++) cudaMalloc(&device, 128); // expect: leak
    cudaFree(device);
}

struct NoDestructor {
    float *data;
    NoDestructor() { cudaMalloc(&data, 128); } // expect: leak
};

static float *onDevice() {
    float *p;
    cudaMalloc(&p, 128);
    return p;
}

struct Owner {
    float *data = onDevice();
    ~Owner() { cudaFree(data); }
};

static void freedByOwners() {
    Owner owner;
    std::unique_ptr<float, cudaError_t (*)(void *)> unique(onDevice(), cudaFree);
    std::shared_ptr<float> shared(onDevice(), [](float *p) { cudaFree(p); });
}

static void freedFromAContainer(int count) {
    std::vector<float *> buffers;
    for (int i = 0; i < count; i++) buffers.push_back(onDevice());
    for (float *buffer : buffers) cudaFree(buffer);
}

static void freedUnderTheSameTest(bool wanted) {
    float *device = nullptr;
    if (wanted) device = onDevice();
    if (device) cudaFree(device);
}

static float *cache;
static void keptForAnExitHandler() {
    cache = onDevice();
    atexit([] { cudaFree(cache); });
}

static void leftOnlyByAFailure() {
    float *device = onDevice();
    if (cudaMemset(device, 0, 128) != cudaSuccess) exit(1);
    cudaFree(device);
}

void adoptElsewhere(float *p);
static void handedOver() { adoptElsewhere(onDevice()); }

static float *workspace;
void keptByALibraryThatCouldReplaceIt() {
    cudaMalloc(&workspace, 128);
    rand_r((unsigned *)&workspace);
}

void stopOrGoOn() {
    while (rand() != 0) {}
    exit(0);
}
void cutShortByACallee() {
    float *device;
    cudaMalloc(&device, 128);
    stopOrGoOn();
    cudaFree(device);
}

static void leftToHostTools() { malloc(128); }

int main(int argc, char **) {
    // First, since a release through a pointer that is not known may free whatever exists.
    freedFromAContainer(argc);
    severalKinds();
    pinnedOnly();
    aStream();
    overwritten();
    onlyTheLastOfALoop();
    NoDestructor object;
    freedByOwners();
    freedUnderTheSameTest(argc > 1);
    keptForAnExitHandler();
    leftOnlyByAFailure();
    handedOver();
    leftToHostTools();
}

float *returnedToACallerOutOfSight() { return onDevice(); }
void storedForACallerOutOfSight(float **out) { *out = onDevice(); }
