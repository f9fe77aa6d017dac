// RUN: %expect %s --disable status,lifetime -- -std=c++20
// Faults that only one block, round, run or route to the kernel has.
#include <cstdio>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>
#define T threadIdx.x
#define ID (blockIdx.x * blockDim.x + threadIdx.x)

__global__ void inOneBlock(int *out) { if (blockIdx.x == 77) out[1000] = 0; } // expect: out-of-bounds
__global__ void inOneBlockOfTwoAxes(int *out) {
    if (blockIdx.x == 30 && blockIdx.y == 41) out[1000] = 0; // expect: out-of-bounds
}
__global__ void inOneThread(int *out) { if (ID == 123456) out[1000] = 0; } // expect: out-of-bounds
__global__ void inSomeBlocks(int *out) {
    if (blockIdx.x > 100 && blockIdx.x < 200) out[1000] = 0; // expect: out-of-bounds
}
__global__ void inOneCorner(int *out) { out[(int)blockIdx.y * 20 - (int)blockIdx.x + 30] = 0; } // expect: out-of-bounds
__global__ void inOneRound(int *out) {
    for (int round = 0; round < 100000; round++)
        if (round == 5000) out[1000] = 0; // expect: out-of-bounds
}
__global__ void inTheLastRound(float *p) {
    for (int i = T * 4096; i <= (T + 1) * 4096; i++) p[i] += 1; // expect: same-address-write
}
__global__ void behindData(const float *in, int *out) { if (in[T] != 0) out[T + 990] = 1; } // expect: out-of-bounds
__global__ void behindALengthInMemory(const int *length, int *out) { if (T < *length) out[T + 990] = 1; }
__global__ void behindMarksOfABorder(const int *isInner, int *out) { if (isInner[T]) out[(int)T - 1] = 1; }

void inKernels(float *data, int *marks) {
    int *out;
    cudaMalloc(&out, 1000 * sizeof(int));
    inOneBlock<<<1000, 256>>>(out);
    inOneBlockOfTwoAxes<<<dim3(100, 100), 64>>>(out);
    inOneThread<<<1000, 256>>>(out);
    inSomeBlocks<<<1000, 256>>>(out);
    inOneCorner<<<dim3(40, 40), 256>>>(out);
    inOneRound<<<1, 32>>>(out);
    inTheLastRound<<<1, 32>>>(data);
    behindData<<<1, 32>>>(data, out);
    behindALengthInMemory<<<1, 32>>>(marks, out);
    behindMarksOfABorder<<<1, 32>>>(marks, out);
}

template <int Route> __global__ void fill(int *out) { out[ID] = 1; }
static int *ints(size_t count) { int *p; cudaMalloc(&p, count * sizeof(int)); return p; }

__global__ void chunk(int *out, int first) { out[first + T] = 1; } // expect: out-of-bounds
void lastOfManyChunks() {
    int *out = ints(100 * 256 - 1);
    for (int i = 0; i < 100; i++) chunk<<<1, 256>>>(out, i * 256);
}
__global__ void swept(int *out) { out[ID] = 1; } // expect: out-of-bounds
void middleOfASweep() {
    for (int n : {256, 512, 768, 1024, 1280, 1500, 1792, 2048}) swept<<<(n + 255) / 256, 256>>>(ints(n));
}
__global__ void mapped(int *out) { out[T] = 1; } // expect: out-of-bounds
void throughAMap() {
    std::map<std::string, int *> buffers;
    std::map<int, int> sizes;
    buffers.emplace("large", ints(64));
    buffers["small"] = ints(63);
    sizes[3] = 64;
    fill<0><<<1, sizes[3]>>>(buffers.at("large"));
    mapped<<<1, sizes.at(3)>>>(buffers["small"]);
}
__global__ void perhaps(int *out) { out[T] = 1; } // expect: out-of-bounds
void throughAnOptional() {
    std::optional<int *> buffer;
    std::optional<int> none;
    if (!buffer) buffer = ints(63);
    perhaps<<<1, none.value_or(64)>>>(*buffer);
}
__global__ void viewed(int *out) { out[T] = 1; } // expect: out-of-bounds
void throughASpan() {
    std::span<int> whole(ints(100), 100);
    fill<1><<<1, whole.first(50).size()>>>(whole.subspan(50).data());
    viewed<<<1, whole.first(50).size()>>>(whole.subspan(51).data());
}
__global__ void asLongAsTheInput(int *out) { out[ID] = 1; } // expect: out-of-bounds
__global__ void guarded(int *out, int n) { if (ID < n) out[ID] = 1; }
void untilTheEndOfAFile() {
    std::vector<int> all;
    for (int x; scanf("%d", &x) == 1;) all.push_back(x);
    const int n = all.size();
    guarded<<<(n + 255) / 256, 256>>>(ints(n), n);
    asLongAsTheInput<<<(n + 255) / 256, 256>>>(ints(n));
}
