// REQUIRES: gpu
// RUN: %scenarios %s
#include "Inputs/scenario.cuh"

#include <vector>

__constant__ float weights[8];
__device__ int counters[4];
static int results[100];
int *kept;
struct Owner { int *memory = nullptr; ~Owner() { cudaFree(memory); } };
std::vector<Owner> owners(2);

SCENARIO(intoSmallLocal) {
    Zeros onDevice(4);
    int total, padding[16] = {};
    cudaMemcpy(&total, onDevice, 8 + padding[0], cudaMemcpyDeviceToHost); // expect: memcpy-size | writes 8 bytes to 'total', which has only 4
    _Exit(0);
}

SCENARIO(smashesItsStack) {
    Zeros onDevice(1000);
    int few[2];
    cudaMemcpy(few, onDevice, 400, cudaMemcpyDeviceToHost); // expect: memcpy-size | 'few'
} // summary: killed by signal

void upload(int *to, const int *from, int count) {
    cudaMemcpy(to, from, count * sizeof(int), cudaMemcpyHostToDevice); // expect(fromCallersArray): memcpy-size | 'shorter'
}

SCENARIO(fromCallersArray) {
    Zeros onDevice(64);
    int longer[64] = {}, shorter[60] = {};
    for (const int *array : {longer, shorter, longer}) upload(onDevice, array, 64);
}

SCENARIO(oneBytePastHeapBlock) {
    Zeros<char> onDevice(64);
    char *text = (char *)calloc(13, 1);
    cudaMemcpy(onDevice, text, 14, cudaMemcpyHostToDevice); // expect: memcpy-size | which has only 13
}

SCENARIO(lastBatchOfVector) {
    Zeros batch(4096);
    std::vector<int> all(1000000);
    for (size_t done = 0; done < all.size(); done += 4096)
        cudaMemcpy(batch, &all[done], 16384, cudaMemcpyHostToDevice); // expect: memcpy-size | at byte 3997696 of its 4000000
}

SCENARIO(lastBatchOfGlobal) {
    Zeros batch(2);
    for (int done = 0; done < 100; done++)
        cudaMemcpy(batch, results + done, 8, cudaMemcpyHostToDevice); // expect: memcpy-size | 'results', starting at byte 396
}

SCENARIO(pastDeviceBuffer) {
    Zeros onDevice(10);
    cudaMemcpyAsync(onDevice, results, 44, cudaMemcpyHostToDevice); // expect: memcpy-size | device memory, which has only 40
    cudaMemset(onDevice + 5, 0, 40); // expect: memcpy-size | starting at byte 20
}

SCENARIO(bytesAddedToPointer) {
    Zeros onDevice(20);
    cudaMemcpy(onDevice + 40, results, 40, cudaMemcpyHostToDevice); // expect: memcpy-size | at offset 160
}

SCENARIO(pastSymbol) {
    cudaMemcpyToSymbol(weights, results, 16, 20); // expect: memcpy-size | 'weights'
    cudaMemcpyFromSymbol(results, counters, 20); // expect: memcpy-size | 'counters', which has only 16
}

SCENARIO(tooManyRows) {
    int *rows;
    size_t pitch;
    OK(cudaMallocPitch(&rows, &pitch, 40, 5));
    OK(cudaMemcpy2D(rows, pitch, results, 40, 40, 5, cudaMemcpyHostToDevice));
    cudaMemcpy2D(rows, pitch, results, 40, 40, 6, cudaMemcpyHostToDevice); // expect: memcpy-size
    cudaFree(rows);
}

SCENARIO(exactAndPartialCopies) {
    Zeros onDevice(100);
    int count = 7, varying[count], grid[4][5];
    struct { int first[3], second[3]; } pair;
    std::vector<int> list(100);
    OK(cudaMemcpy(varying, onDevice, sizeof varying, cudaMemcpyDeviceToHost));
    OK(cudaMemcpy(grid[0], onDevice, sizeof grid, cudaMemcpyDeviceToHost));
    OK(cudaMemcpy(pair.first, onDevice, sizeof pair, cudaMemcpyDeviceToHost));
    { int early[20]; OK(cudaMemcpy(early, onDevice, sizeof early, cudaMemcpyDefault)); }
    { int late[90]; OK(cudaMemcpy(late + 80, onDevice, 40, cudaMemcpyDefault)); }
    OK(cudaMemcpy(onDevice + 99, &list[99], 4, cudaMemcpyHostToDevice));
    OK(cudaMemcpy(onDevice + 100, list.data() + 100, 0, cudaMemcpyHostToDevice));
    OK(cudaMemcpyToSymbol(weights, results, 12, 20));
} // summary: 16 bytes to the GPU, 252 back

SCENARIO(wrongDirections) {
    Zeros first(100), second(100);
    cudaMemcpy(first, results, 400, cudaMemcpyDeviceToHost); // expect: memcpy-direction | and its source for device memory
    cudaMemcpy(first, second, 400, cudaMemcpyHostToDevice); // expect: memcpy-direction | source for host memory
    cudaMemset(results, 0, 400); // expect: memcpy-direction
}

SCENARIO(managedAndPinnedAreEitherSide) {
    int *managed, *pinned;
    OK(cudaMallocManaged(&managed, 64));
    OK(cudaMallocHost(&pinned, 64));
    OK(cudaMemcpy(managed, pinned, 64, cudaMemcpyHostToDevice));
    OK(cudaMemcpy(pinned, managed, 64, cudaMemcpyHostToHost));
    OK(cudaFree(managed));
    OK(cudaFreeHost(pinned));
}

SCENARIO(copiesToNullAndFreed) {
    int *none = nullptr, *gone;
    cudaMemcpy(none, results, 4, cudaMemcpyHostToDevice); // expect: unallocated-pointer
    Zeros neighbour(1);
    OK(cudaMalloc(&gone, 4));
    OK(cudaFree(gone));
    cudaMemcpy(results, gone, 4, cudaMemcpyDeviceToHost); // expect: use-after-free
}

SCENARIO(badFrees) {
    int *onDevice, *pinned;
    OK(cudaMalloc(&onDevice, 64));
    OK(cudaMallocHost(&pinned, 64));
    cudaFree(onDevice + 1); // expect: bad-free | 4 bytes into
    cudaFree(pinned); // expect: bad-free | cudaFreeHost
    cudaFree(results); // expect: bad-free | ordinary host memory
    OK(cudaFreeHost(pinned));
    OK(cudaFree(onDevice));
    cudaFree(onDevice); // expect: bad-free | already freed
    OK(cudaFree(nullptr));
}

SCENARIO(deletesPinned) {
    int *pinned;
    OK(cudaMallocHost(&pinned, 64));
    delete[] pinned; // expect: bad-free | pinned host memory
} // summary: killed by signal

SCENARIO(leaks) {
    int *pointer;
    for (int round = 0; round < 3; round++)
        OK(cudaMalloc(&pointer, 100)); // expect: leak | 300 bytes in all | 3 times
    OK(cudaMallocAsync(&pointer, 100, 0)); // expect: leak
    OK(cudaMallocHost(&pointer, 100)); // expect: leak | pinned
}

SCENARIO(globalsMayStillFree) {
    OK(cudaMalloc(&kept, 100));
    OK(cudaMalloc(&owners[1].memory, 100));
}

SCENARIO(resetFreesAll) {
    int *pointer;
    OK(cudaMalloc(&pointer, 100));
    OK(cudaDeviceReset());
    Zeros after(1);
}
