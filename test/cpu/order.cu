// Order between streams, graphs and the host, and the host's own accesses.
// RUN: %scenarios --cpu %s
#include "../gpu/Inputs/scenario.cuh"

#include <vector>

__global__ void fill(int *out, int step = 1) { out[threadIdx.x * step] = threadIdx.x; }
__global__ void add(int *out, const int *in) { out[threadIdx.x] += in[threadIdx.x]; }

struct Stream {
    explicit Stream(unsigned flags = 0) { OK(cudaStreamCreateWithFlags(&handle, flags)); }
    ~Stream() { cudaStreamDestroy(handle); }
    operator cudaStream_t() const { return handle; }
    cudaStream_t handle;
};

struct Pinned {
    explicit Pinned(size_t count) { OK(cudaMallocHost(&data, count * sizeof(int))); }
    ~Pinned() { cudaFreeHost(data); }
    operator int *() const { return data; }
    int *data;
};

void join(cudaStream_t later, cudaStream_t earlier) {
    cudaEvent_t mark;
    OK(cudaEventCreate(&mark));
    OK(cudaEventRecord(mark, earlier));
    OK(cudaStreamWaitEvent(later, mark));
    OK(cudaEventDestroy(mark));
}

SCENARIO(twoStreams) {
    Zeros a(32), b(32);
    Stream one, two;
    fill<<<1, 32, 0, one>>>(a);
    add<<<1, 32, 0, two>>>(b, a); // expect: missing-sync | while 'fill' may still be writing it
    DONE();
}

SCENARIO(joinedByAnEventOrTheDefaultStream) {
    Zeros a(32), b(32);
    Stream one, two;
    fill<<<1, 32, 0, one>>>(a);
    join(two, one);
    add<<<1, 32, 0, two>>>(b, a);
    fill<<<1, 32>>>(b);
    add<<<1, 32, 0, one>>>(a, b);
    DONE();
}

SCENARIO(interleavedWords) {
    Zeros a(64);
    Stream one, two;
    fill<<<1, 32, 0, one>>>(a, 2);
    fill<<<1, 32, 0, two>>>(a + 1, 2);
    DONE();
}

SCENARIO(defaultStreamDoesNotHoldANonBlockingOne) {
    Zeros a(32);
    Stream apart(cudaStreamNonBlocking);
    fill<<<1, 32, 0, apart>>>(a); // expect: missing-sync | while cudaMemset may still be writing it
    DONE();
}

SCENARIO(overwritesWhatAnotherStreamReads) {
    Zeros a(32), b(32), c(32);
    Stream one, two;
    add<<<1, 32, 0, one>>>(b, a);
    add<<<1, 32, 0, two>>>(c, a);
    OK(cudaMemsetAsync(a, 1, 128, two)); // expect: missing-sync | may still be reading it
    DONE();
}

SCENARIO(readsBeforeTheCopyIsDone) {
    Zeros a(64);
    Pinned host(64);
    OK(cudaMemcpyAsync(host, a, 128, cudaMemcpyDeviceToHost));
    host[32] = 1;
    printf("%d\n", host[31]); // expect: missing-sync | the host reads byte 124
}

SCENARIO(pageableCopiesWait) {
    Zeros a(32);
    std::vector<int> host(32);
    OK(cudaMemcpyAsync(a, host.data(), 128, cudaMemcpyHostToDevice));
    host[0] = 1;
    OK(cudaMemcpyAsync(host.data(), a, 128, cudaMemcpyDeviceToHost));
    OK(host[0]);
}

SCENARIO(managedBeforeTheWait) {
    int *both;
    OK(cudaMallocManaged(&both, 256));
    fill<<<1, 32>>>(both);
    both[40] = 1;
    printf("%d\n", both[3]); // expect: missing-sync
    printf("%d\n", both[4]);
    DONE();
    OK(both[31] != 31 || cudaFree(both));
}

__global__ void tally(int *bins) { atomicAdd(bins + threadIdx.x % 4, 1); } // expect(managedNeverCleared): uninitialized-memory
void tallyManaged(const char *start) {
    int *bins;
    OK(cudaMallocManaged(&bins, 16));
    sscanf(start, "%d %d %d %d", bins, bins + 1, bins + 2, bins + 3);
    tally<<<1, 32>>>(bins);
    OK(cudaGetLastError() || cudaFree(bins));
}
SCENARIO(managedNeverCleared) { tallyManaged(""); }
SCENARIO(managedFilledByTheCLibrary) { tallyManaged("0 0 0 0"); }

SCENARIO(capturedFork) {
    Zeros a(32), b(32);
    Stream origin, side;
    cudaGraph_t graph;
    cudaGraphExec_t runnable;
    OK(cudaStreamBeginCapture(origin, cudaStreamCaptureModeGlobal));
    join(side, origin);
    fill<<<1, 32, 0, side>>>(a);
    join(origin, side);
    add<<<1, 32, 0, origin>>>(b, a);
    cudaGraph_t outer;
    cudaGraphNode_t inner;
    OK(cudaStreamEndCapture(origin, &graph) || cudaGraphCreate(&outer, 0));
    OK(cudaGraphAddChildGraphNode(&inner, outer, nullptr, 0, graph) || cudaGraphInstantiate(&runnable, outer));
    OK(cudaGraphLaunch(runnable, origin) || cudaGraphLaunch(runnable, side));
    int last;
    OK(cudaMemcpy(&last, b + 31, 4, cudaMemcpyDeviceToHost) || last != 62);
} // says: exited with status 0

__global__ void climb(int *out, const int *top) { int &own = out[blockIdx.x * 256 + threadIdx.x]; own = min(own + 1, *top); }
SCENARIO(repeatsThatChangeNothing) {
    Zeros a(1 << 16), top(1);
    Stream one, two;
    int last;
    for (const int height : {5, 7}) {
        OK(cudaMemcpy(top, &height, 4, cudaMemcpyHostToDevice));
        for (int round = 0; round < 20000; round++) climb<<<256, 256, 0, one>>>(a, top);
        OK(cudaGetLastError() || cudaMemcpy(&last, a + 65535, 4, cudaMemcpyDeviceToHost) || last != height);
    }
    climb<<<256, 256, 0, one>>>(a, top);
    DONE();
    climb<<<256, 256, 0, one>>>(a, top);
    OK(cudaGetLastError() || cudaMemsetAsync(top, 0, 4, two)); // expect: missing-sync | 40002 made
}

SCENARIO(toldByAHostFunction) {
    static volatile bool isDone;
    Zeros a(32);
    Pinned host(32);
    OK(cudaMemcpyAsync(host, a, 128, cudaMemcpyDeviceToHost));
    OK(cudaLaunchHostFunc(0, [](void *) { isDone = true; }, nullptr));
    while (!isDone) {}
    OK(host[0]);
}

SCENARIO(timedBeforeTheEnd) {
    Zeros a(32);
    cudaEvent_t start, end;
    float time;
    OK(cudaEventCreate(&start) || cudaEventCreate(&end) || cudaEventRecord(start));
    fill<<<1, 32>>>(a);
    OK(cudaGetLastError() || cudaEventRecord(end));
    cudaEventElapsedTime(&time, start, end); // expect: call-failed | cudaErrorNotReady
}

__global__ void greet() { printf("hello\n"); }
SCENARIO(endsBeforeTheOutput) { greet<<<1, 1>>>(); OK(cudaGetLastError()); } // expect: missing-sync | is lost

SCENARIO(hostFollowsADevicePointer) { Zeros a(4); printf("%d\n", a[1]); } // expect: device-pointer-on-host | killed by

__device__ int counter;
SCENARIO(hostReadsADeviceVariable) { DONE(); printf("%d\n", counter); } // expect: symbol-misuse | 'counter'

SCENARIO(hostOverrunsItsHeap) {
    int *values = (int *)malloc(10);
    for (int k = 0; k < 10; k++) values[k] = k; // expect: out-of-bounds | 4 bytes at offset 8 of a buffer of 10 bytes
    free(values);
}

SCENARIO(hostUsesFreedMemory) {
    std::vector<int> values(4);
    int *first = values.data();
    values.resize(400);
    *first = 1; // expect: use-after-free
}

__global__ void await(volatile int *flag) { while (!*flag) {} } // refused(kernelWaitsForTheHost): to end this wait
SCENARIO(kernelWaitsForTheHost) { Pinned flag(1); await<<<1, 1>>>(flag); *flag = 1; DONE(); }
