#include <cstdio>
#include <cstdlib>

static void guard(cudaError_t e) {
    if (e != cudaSuccess) { fprintf(stderr, "%s\n", cudaGetErrorName(e)); exit(2); }
}

struct Pinned {
    static void *operator new(size_t bytes) {
        void *p;
        guard(cudaMallocHost(&p, bytes));
        return p;
    }
    static void operator delete(void *p) { guard(cudaFreeHost(p)); }
};

struct Wind : Pinned { int speed = 3; };
struct Balloon : Pinned { int x = 10; };

__global__ void drift(Balloon *balloons, const Wind *wind) {
    balloons[threadIdx.x].x += wind->speed;
}

int main() {
    Wind *wind = new Wind;
    Balloon *balloons = new Balloon[12];
    drift<<<1, 12>>>(balloons, wind);
    guard(cudaGetLastError());
    guard(cudaDeviceSynchronize());
    bool moved = balloons[0].x == 13 && balloons[11].x == 13;
    delete[] balloons;
    delete wind;
    return moved ? 0 : 1;
}
