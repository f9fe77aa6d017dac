#include <cstdlib>
#include <iostream>
#include <vector>

inline void verify(cudaError_t code, const char *step) {
    if (code != cudaSuccess) {
        std::cerr << step << ": " << cudaGetErrorString(code) << '\n';
        std::exit(2);
    }
}

struct Cursor {
    int *at;
    __device__ void put(int v) { *at++ = v; }
};

struct Tally {
    int sum = 0;
    __device__ void add(int v) { sum += v; }
};

__device__ void seekOwnRecord(Cursor &c, int width) {
    c.at += (blockIdx.x * blockDim.x + threadIdx.x) * width;
}

__global__ void writeRecords(Cursor out, int fields) {
    seekOwnRecord(out, fields + 1);
    Tally tally;
    for (int f = 0; f < fields; ++f) {
        const int v = blockIdx.x + threadIdx.x * f;
        tally.add(v);
        out.put(v);
    }
    out.at[0] = tally.sum;
}

int main() {
    const int blocks = 5, threads = 64, fields = 4;
    std::vector<int> table(blocks * threads * (fields + 1));
    int *store;
    verify(cudaMalloc(&store, table.size() * sizeof(int)), "allocate");
    writeRecords<<<blocks, threads>>>(Cursor{store}, fields);
    verify(cudaGetLastError(), "launch");
    verify(cudaMemcpy(table.data(), store, table.size() * sizeof(int), cudaMemcpyDeviceToHost), "read");
    verify(cudaFree(store), "free");
    for (int r = 0; r < blocks * threads; ++r)
        if (table[r * 5 + 4] != 4 * (r / threads) + 6 * (r % threads)) return 1;
    return 0;
}
