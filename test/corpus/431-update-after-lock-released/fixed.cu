#include <cstdio>
#include <cstdlib>

#define CHECK(call)                                                            \
    do {                                                                       \
        cudaError_t err_ = (call);                                             \
        if (err_ != cudaSuccess) {                                             \
            fprintf(stderr, "%d: %s\n", __LINE__, cudaGetErrorString(err_));   \
            exit(2);                                                           \
        }                                                                      \
    } while (0)

struct Ledger {
    int lock;
    volatile long long sum;
    volatile int entries;
};

__device__ void acquire(int *lock) {
    while (atomicCAS(lock, 0, 1) != 0) {}
    __threadfence();
}

__device__ void release(int *lock) {
    __threadfence();
    atomicExch(lock, 0);
}

__global__ void post(Ledger *book) {
    if (threadIdx.x != 0) return;
    acquire(&book->lock);
    book->sum = book->sum + blockIdx.x;
    book->entries = book->entries + 1;
    release(&book->lock);
}

int main() {
    const int blocks = 60;
    Ledger *book, copy;
    CHECK(cudaMalloc(&book, sizeof(Ledger)));
    CHECK(cudaMemset(book, 0, sizeof(Ledger)));
    post<<<blocks, 32>>>(book);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(&copy, book, sizeof(Ledger), cudaMemcpyDeviceToHost));
    CHECK(cudaFree(book));
    return !(copy.entries == blocks && copy.sum == blocks * (blocks - 1) / 2);
}
