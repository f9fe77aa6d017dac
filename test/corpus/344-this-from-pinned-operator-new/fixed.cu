#include <cstdio>
#include <cstdlib>
#include <memory>
#include <new>

static void test(cudaError_t e) {
    if (e != cudaSuccess) { fprintf(stderr, "%s\n", cudaGetErrorName(e)); exit(2); }
}

struct Dice {
    int faces[6] = {};
    void roll(int times);

    static void *operator new(size_t bytes) {
        void *p = nullptr;
        test(cudaMallocHost(&p, bytes));
        return p;
    }
    static void operator delete(void *p) { test(cudaFreeHost(p)); }
};

__global__ void tally(Dice *dice, int times) { dice->faces[threadIdx.x] += times / 6; }

void Dice::roll(int times) {
    tally<<<1, 6>>>(this, times);
    test(cudaGetLastError());
    test(cudaDeviceSynchronize());
}

int main() {
    auto red = std::make_unique<Dice>();
    red->roll(60);

    void *storage;
    test(cudaHostAlloc(&storage, sizeof(Dice), cudaHostAllocDefault));
    Dice *blue = ::new (storage) Dice;
    blue->roll(18);
    const int total = red->faces[5] + blue->faces[0];
    blue->~Dice();
    test(cudaFreeHost(storage));
    return total != 13;
}
