// RUN: %expect %s
// RUN: %expect %s --cuda-path none
// RUN: exits 1 cuvet check %s | FileCheck %s
// Each function that nothing calls is judged by itself, as a library's would be.
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

__global__ void work() {}
static void must(cudaError_t status) {
    if (status != cudaSuccess) exit(1);
}

void neverFetched() {
    work<<<1, 1>>>(); // expect: unchecked-launch
    // CHECK: :[[@LINE-1]]:5: warning: the launch of 'work' is never checked
}

void onlySynchronised() {
    work<<<1, 1>>>(); // expect: unchecked-launch
    must(cudaDeviceSynchronize());
    // CHECK: :[[@LINE-2]]:5: warning: {{.*}} only cudaDeviceSynchronize is checked, which does not report a rejected launch
    // CHECK: :[[@LINE-2]]:10: note: this returns cudaSuccess even if the kernel never started
}

void clearedBeforeTheCheck() {
    work<<<1, 1>>>(); // expect: unchecked-launch
    cudaGetLastError();
    must(cudaGetLastError());
    // CHECK: :[[@LINE-3]]:5: warning: the error from launching 'work' is fetched but never looked at
    // CHECK: :[[@LINE-3]]:5: note: nothing tests or prints the result
}

void textThrownAway() {
    work<<<1, 1>>>(); // expect: unchecked-launch
    cudaGetErrorString(cudaGetLastError());
}

void onlyWhenVerbose(bool verbose) {
    work<<<1, 1>>>(); // expect: unchecked-launch
    if (verbose) must(cudaGetLastError());
    // CHECK: :[[@LINE-2]]:5: warning: the launch of 'work' is checked for errors on some paths only
    // CHECK: :[[@LINE-2]]:9: note: this condition can lead past the check
}

void statusDropped() {
    cudaLaunchKernel((void *)work, 1, 1, nullptr); // expect: unchecked-launch
    // CHECK: :[[@LINE-1]]:5: warning: the status that cudaLaunchKernel returns for 'work' is never looked at
}

void statusTested() { must(cudaLaunchKernel((void *)work, 1, 1, nullptr)); }

void peekedThenTested() {
    work<<<1, 1>>>();
    cudaPeekAtLastError();
    must(cudaGetLastError());
}

void printed() {
    work<<<1, 1>>>();
    std::cerr << cudaGetErrorString(cudaGetLastError());
}

void thrown() {
    work<<<1, 1>>>();
    throw std::runtime_error(std::string("failed: ") + cudaGetErrorName(cudaGetLastError()));
}

cudaError_t returned() {
    work<<<1, 1>>>();
    return cudaGetLastError();
}

void collected(std::vector<cudaError_t> &statuses) {
    work<<<1, 1>>>();
    statuses.push_back(cudaGetLastError());
}

void skippedOnlyByAnErrorExit(const char *path) {
    work<<<1, 1>>>();
    if (!path) abort();
    must(cudaGetLastError());
}

void underTheSameCondition(int n, bool fast) {
    if (n > 0 || fast) work<<<1, 1>>>();
    if (fast || n >= 1) must(cudaGetLastError());
}

void inTheLastRoundOfALongLoop(int n) {
    for (int step = 1; step <= 50000; step++) {
        work<<<1, 1>>>();
        if (step % 1000 == 0 || step == 50000) must(cudaGetLastError());
    }
    for (int step = 0; step < n; step++) {
        work<<<1, 1>>>();
        if (step == n - 1) must(cudaGetLastError());
    }
}

struct CheckOnExit {
    ~CheckOnExit() { must(cudaGetLastError()); }
};

void byADestructor(bool early) {
    CheckOnExit guard;
    work<<<1, 1>>>();
    if (early) return;
    work<<<1, 1>>>();
}

void captured(cudaStream_t stream, cudaGraph_t *graph) {
    must(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    work<<<1, 1, 0, stream>>>();
    must(cudaStreamEndCapture(stream, graph));
}

void oneChoiceOfAMenu() {
    for (int choice; scanf("%d", &choice) == 1;) {
        if (choice == 1) work<<<1, 1>>>(); // expect: unchecked-launch
        if (choice == 2) must(cudaGetLastError());
    }
}

static std::pair<float, cudaError_t> timed() {
    work<<<1, 1>>>(); // expect: unchecked-launch
    return {1.5f, cudaGetLastError()};
}
void halfOfAPairUsed() {
    auto [seconds, status] = timed();
    printf("%f\n", seconds);
}
