// RUN: %expect %s --disable all --enable missing-sync
// RUN: %expect %s --disable all --enable missing-sync --cuda-path none
// RUN: exits 1 cuvet check %s --disable all --enable missing-sync | FileCheck %s
#include <cstdio>

constexpr auto up = cudaMemcpyHostToDevice, down = cudaMemcpyDeviceToHost;
__global__ void fill(int *out) { out[threadIdx.x] = 1; }
__global__ void copy(int *out, const int *in) { out[threadIdx.x] = in[threadIdx.x]; }
__global__ void greet() { printf("hello\n"); }
__global__ void signal(volatile int *flag) { *flag = 1; }

static int *onDevice() { int *p; cudaMalloc(&p, 256); return p; }
static int *managed() { int *p; cudaMallocManaged(&p, 256); return p; }
static int *pinned() { int *p; cudaMallocHost(&p, 256); return p; }
static cudaEvent_t newEvent() { cudaEvent_t e; cudaEventCreate(&e); return e; }
static cudaStream_t newStream(unsigned flags = 0) { cudaStream_t s; cudaStreamCreateWithFlags(&s, flags); return s; }

int readsAResultTooSoon() {
    int *result = managed();
    fill<<<1, 32>>>(result);
    return result[0]; // expect: missing-sync
    // CHECK: :[[@LINE-1]]:12: error: the host reads 'result[0]' while the kernel 'fill' may still be writing it
    // CHECK: :[[@LINE-3]]:5: note: this only starts the work, and nothing waits for it
}

void reusesASourceTooSoon() {
    int *staging = pinned();
    cudaMemcpyAsync(onDevice(), staging, 128, up, newStream());
    cudaStreamSynchronize(newStream());
    staging[0] = 2; // expect: missing-sync
    // CHECK: :[[@LINE-1]]:5: error: the host writes 'staging[0]' while cudaMemcpyAsync may still be reading it
}

void acrossStreams(int *host) {
    int *a = onDevice(), *b = onDevice();
    fill<<<1, 32, 0, newStream()>>>(a);
    copy<<<1, 32, 0, newStream()>>>(onDevice(), a); // expect: missing-sync
    // CHECK: :[[@LINE-1]]:5: error: the kernel 'copy' reads memory while the kernel 'fill' may still be writing it
    // CHECK: help: the two are in different streams
    fill<<<1, 32, 0, newStream(cudaStreamNonBlocking)>>>(b);
    cudaMemcpy(host, b, 128, down); // expect: missing-sync
}

void timing(float *time) {
    cudaEvent_t start = newEvent(), stop = newEvent();
    cudaEventRecord(start);
    cudaEventRecord(stop);
    cudaEventElapsedTime(time, start, stop); // expect: missing-sync
    // CHECK: :[[@LINE-1]]:5: warning: cudaEventElapsedTime is called before its second event is known
    cudaEventSynchronize(stop);
    cudaEventElapsedTime(time, start, stop);
}

void timingAgain(float *time) {
    cudaEvent_t start = newEvent(), stop = newEvent();
    cudaEventRecord(start);
    cudaEventRecord(stop);
    cudaEventRecord(stop);
    cudaEventElapsedTime(time, start, stop); // expect: missing-sync
    // CHECK: :[[@LINE-1]]:5: warning: cudaEventElapsedTime
    // CHECK: :[[@LINE-3]]:5: note: this only puts the event
}

int main() {
    greet<<<1, 1>>>();
    cudaDeviceSynchronize();
    greet<<<1, 1>>>(); // expect: missing-sync
    // CHECK: :[[@LINE-1]]:5: warning: the program ends without waiting for the kernel 'greet', so what it prints is lost
}

void theCallerMayWait() { greet<<<1, 1>>>(); }

void waitElsewhere();
void eachWayToWait(cudaStream_t unknown) {
    int host[32], *result = managed();
    cudaStream_t stream = newStream();
    fill<<<1, 32, 0, stream>>>(result), cudaDeviceSynchronize(), result[0]++;
    fill<<<1, 32, 0, stream>>>(result), cudaStreamSynchronize(stream), result[0]++;
    fill<<<1, 32, 0, unknown>>>(result), cudaStreamSynchronize(unknown), result[0]++;
    fill<<<1, 32, 0, stream>>>(result), cudaMemcpy(host, onDevice(), 128, down), result[0]++;
    fill<<<1, 32, 0, stream>>>(result), waitElsewhere(), result[0]++;
}

int pageableMemoryIsCopiedAtOnce() {
    int host[32] = {}, *device = onDevice();
    cudaStream_t stream = newStream();
    cudaMemcpyAsync(device, host, sizeof host, up, stream);
    host[0] = 1;
    cudaMemcpyAsync(host, device, sizeof host, down, stream);
    return host[0];
}

int noClash() {
    int *in = pinned(), *out = pinned();
    copy<<<1, 32, 0, newStream()>>>(out, in);
    copy<<<1, 16, 0, newStream()>>>(out + 32, in);
    out[60] = 0;
    return in[0];
}

void orderedByAnEventOrTheDefaultStream() {
    int *a = onDevice(), *b = onDevice();
    cudaStream_t first = newStream(), second = newStream();
    cudaEvent_t filled = newEvent();
    fill<<<1, 32, 0, first>>>(a);
    cudaEventRecord(filled, first);
    cudaStreamWaitEvent(second, filled);
    copy<<<1, 32, 0, second>>>(b, a);
    copy<<<1, 32>>>(a, b);
}

void repeatedForTiming() {
    int *out = onDevice();
    for (int i = 0; i < 2; i++) fill<<<1, 32, 0, newStream()>>>(out);
}

void polls() {
    volatile int *flag = pinned();
    *flag = 0;
    signal<<<1, 1>>>(flag);
    while (!*flag) {}
}

void onlyCaptured(cudaGraph_t *graph) {
    int *data = managed();
    cudaStream_t stream = newStream();
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    fill<<<1, 32, 0, stream>>>(data);
    cudaStreamEndCapture(stream, graph);
    data[0] = 0;
}

__global__ void addsForTheWholeSystem(int *totals) { atomicAdd_system(&totals[threadIdx.x], 1); }
void worksBesideTheKernel() {
    int *totals;
    cudaMallocManaged(&totals, 2 * sizeof(int));
    totals[0] = totals[1] = 0;
    addsForTheWholeSystem<<<1, 2>>>(totals);
    __sync_fetch_and_add(&totals[0], 1);
    for (int seen = totals[1]; !__sync_bool_compare_and_swap(&totals[1], seen, seen + 1);) seen = totals[1];
    cudaDeviceSynchronize();
}
