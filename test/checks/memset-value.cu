// RUN: %expect %s --disable all --enable memset-value,uninitialized-memory
// RUN: %expect %s --disable all --enable memset-value,uninitialized-memory --cuda-path none
// RUN: exits 1 cuvet check %s --disable all --enable memset-value | FileCheck %s
#include <cfloat>
#include <climits>

__global__ void count(int *total) { atomicAdd(total, 1); }

void smallNumbers(int *counts, float *weights, short *levels) {
    cudaMemset(counts, 1, 64); // expect: memset-value
    // CHECK: :[[@LINE-1]]:5: warning: cudaMemset sets bytes, so the elements of 'counts' become 16843009, not '1'
    // CHECK: help: fill the buffer with a small kernel
    cudaMemset(weights, 1, 64); // expect: memset-value
    cudaMemset(levels, -2, 64); // expect: memset-value
    // CHECK: the elements of 'levels' become -258, not '-2'
}

void widerThanAByte(int *distances) {
    cudaMemset(distances, INT_MAX, 64); // expect: memset-value
    // CHECK: :[[@LINE-1]]:5: error: cudaMemset sets bytes, so the elements of 'distances' become -1, not 'INT_MAX'
    cudaMemset(distances, 1000, 64); // expect: memset-value
}

void realNumbers(float *weights, double *sums) {
    cudaMemset(weights, 1.0f, 64); // expect: memset-value
    // CHECK: :[[@LINE-1]]:5: error: {{.*}} become 2.36943e-38, not '1.0f'
    cudaMemset(sums, 0.5, 64); // expect: memset-value
    cudaMemset(weights, FLT_MAX, 64); // expect: memset-value
    // CHECK: the elements of 'weights' do not become 'FLT_MAX'
}

void swappedAndSoUnwritten() {
    int *total;
    cudaMalloc(&total, sizeof(int));
    cudaMemset(total, sizeof(int), 0); // expect: memset-value
    // CHECK: :[[@LINE-1]]:5: error: cudaMemset sets 0 bytes to 'sizeof(int)': the value and the count are swapped
    count<<<1, 32>>>(total);
}

void otherMembersOfTheFamily(int *image, size_t pitch, cudaStream_t stream) {
    cudaMemsetAsync(image, 7, 64, stream); // expect: memset-value
    cudaMemset2D(image, pitch, 7, 64, 4); // expect: memset-value
}

static void set(int *data, int value) { cudaMemset(data, value, 64); } // expect: memset-value
void throughAHelper(int *data) { set(data, 5); }

void zeros(int *counts, float *weights) {
    cudaMemset(counts, 0, 64);
    cudaMemset(weights, 0.0f, 64);
    cudaMemset(counts, 0, 0);
}

void allBytesAlike(int *counts, unsigned *masks) {
    cudaMemset(counts, -1, 64);
    cudaMemset(masks, UINT_MAX, 64);
    cudaMemset(counts, 0x3f3f3f3f, 64);
}

void chosenAsBytes(int *distances) {
    constexpr int poison = 0xcd;
    cudaMemset(distances, 63, 64);
    cudaMemset(distances, 127, 64);
    cudaMemset(distances, 128, 64);
    cudaMemset(distances, 255, 64);
    cudaMemset(distances, 0x11, 64);
    cudaMemset(distances, poison, 64);
}

void elementsOfOneByte(char *text, bool *flags, unsigned char (*image)[8]) {
    cudaMemset(text, ' ', 64);
    cudaMemset(flags, true, 64);
    cudaMemset(image, 200, 64);
}

void onlyTheLowestByte(int *flag) {
    cudaMemset(flag, 0, sizeof(int));
    cudaMemset(flag, 1, 1);
}

void elementsThatAreNotNumbers(void *raw, uchar4 *pixels) {
    cudaMemset(raw, 1, 64);
    cudaMemset(pixels, 200, 64);
}

void valuesOutOfSight(int *counts, float *weights, int byte, float start) {
    cudaMemset(counts, byte, 64);
    cudaMemset(weights, start, 64);
}

static void fillBytes(char *data, size_t bytes) { cudaMemset(data, 1, bytes); }
void happensToBeEmpty(char *data) { fillBytes(data, 0); }
