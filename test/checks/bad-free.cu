// RUN: %expect %s --disable all --enable bad-free,leak
// RUN: %expect %s --disable all --enable bad-free,leak --cuda-path none
// RUN: exits 1 cuvet check %s --disable all --enable bad-free | FileCheck %s
#include <cstdlib>
#include <vector>
#include <memory>

static float *onDevice() {
    float *p;
    cudaMalloc(&p, 128);
    return p;
}
static float *pinned() {
    float *p;
    cudaMallocHost(&p, 128);
    return p;
}

void twice(cudaStream_t stream) {
    float *device = onDevice(), *alias = device;
    cudaFree(device);
    cudaFree(alias); // expect: bad-free
    // CHECK: :[[@LINE-1]]:5: error: cudaFree is given 'alias', which has already been freed
    // CHECK: :[[@LINE-3]]:5: note: the first time is here
    cudaStreamCreate(&stream);
    cudaStreamDestroy(stream);
    cudaStreamDestroy(stream); // expect: bad-free
    // CHECK: 'stream', which has already been destroyed
}

void wrongFunction() {
    free(onDevice()); // expect: bad-free
    // CHECK: :[[@LINE-1]]:5: error: free is given 'onDevice()', which came from cudaMalloc
    // CHECK: help: release it with cudaFree
    delete[] pinned(); // expect: bad-free
    cudaFree(pinned()); // expect: bad-free
    cudaFreeHost(onDevice()); // expect: bad-free
    cudaFree(malloc(128)); // expect: bad-free
    cudaFreeHost(new float[32]); // expect: bad-free
}

__device__ float table[32];
void ownedByAnother() {
    float local[32], *symbol;
    std::vector<float> vector(32);
    cudaGetSymbolAddress((void **)&symbol, table);
    cudaFree(local); // expect: bad-free
    cudaFree(vector.data()); // expect: bad-free
    cudaFree(symbol); // expect: bad-free
}

void notFromTheStart() {
    float *unset;
    cudaFree(unset); // expect: bad-free
    cudaFree(onDevice() + 4); // expect: bad-free
    // CHECK: :[[@LINE-1]]:5: error: {{.*}} which points 16 bytes into its allocation
}

int main() {
    float *device = onDevice();
    cudaFree(&device); // expect: bad-free
    // CHECK: help: pass the pointer itself, without '&'
}

void eachByItsOwn(cudaStream_t stream, cudaEvent_t event) {
    float *managed, *pooled;
    cudaMallocManaged(&managed, 128);
    cudaMallocAsync(&pooled, 128, stream);
    cudaEventCreate(&event);
    cudaFree(managed);
    cudaFree(pooled);
    cudaEventDestroy(event);
    cudaFreeAsync(onDevice(), stream);
    cudaFreeHost(pinned());
    free(malloc(128));
    delete[] new float[32];
}

void nullIsHarmless() {
    float *device = onDevice();
    cudaFree(device);
    device = nullptr;
    cudaFree(device);
    cudaFree(0);
}

void onceOnEachPath(bool early) {
    float *device = onDevice();
    if (early) cudaFree(device);
    if (!early) cudaFree(device);
}

void chosenTogether(bool pin) {
    float *host = pin ? pinned() : (float *)malloc(128);
    if (pin) cudaFreeHost(host);
    else free(host);
}

void oneForEachRow(int rows) {
    std::vector<float *> buffers(rows);
    for (float *&buffer : buffers) buffer = onDevice();
    for (float *buffer : buffers) cudaFree(buffer);
}

void backAtTheStart() {
    float *inner = onDevice() + 4;
    cudaFree(inner - 4);
}

void nothingLeftAfterAReset() {
    float *device = onDevice();
    cudaDeviceReset();
    cudaFree(device);
}

extern float *definedElsewhere;
void originOutOfSight(float *a, float *b) {
    cudaFree(a);
    free(b);
    cudaFree(definedElsewhere);
}

void leftToHostTools() { free(new float[32]); }

struct FreeOnDevice {
    void operator()(float *p) const { cudaFree(p); }
};
void inSmartPointers() {
    std::unique_ptr<float, FreeOnDevice> right(onDevice());
    std::shared_ptr<float> alsoRight(onDevice(), cudaFree);
    std::unique_ptr<float[]> unique(onDevice()); // expect: bad-free
    std::shared_ptr<float> shared(onDevice()); // expect: bad-free
}
