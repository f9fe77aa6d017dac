// The order between streams comes from the calls, whatever the timing was.
// REQUIRES: gpu
// RUN: env -u RECORDINGS %scenarios %s
// RUN: env -u RECORDINGS %scenarios %s --clones
#include "Inputs/scenario.cuh"

__global__ void fill(int *a, int first, int step) { a[first + threadIdx.x * step] = 1; }
__global__ void copy(const int *from, int *to) { to[threadIdx.x] = from[threadIdx.x]; }
__global__ void count(int *total) { atomicAdd(total, 1); }

struct Two {
    explicit Two(unsigned flags = 0) {
        OK(cudaStreamCreateWithFlags(&one, flags) || cudaStreamCreateWithFlags(&other, flags));
        OK(cudaEventCreate(&event) || cudaMallocHost(&pinned, 256) || cudaDeviceSynchronize());
    }
    ~Two() { DONE(); cudaFreeHost(pinned); }
    cudaStream_t one, other;
    cudaEvent_t event;
    int *pinned;
    Zeros<> a{64}, b{64};
};
#define FILL(stream) fill<<<1, 64, 0, stream>>>(t.a, 0, 1)
#define COPY(stream) copy<<<1, 64, 0, stream>>>(t.a, t.b)

SCENARIO(readsTooEarly) { Two t; FILL(t.one); COPY(t.other); } // expect: missing-sync | 'copy' reads byte 0 | 'fill' may still be writing
SCENARIO(writesTooEarly) { Two t; COPY(t.one); FILL(t.other); } // expect: missing-sync | may still be reading
SCENARIO(oneStream) { Two t; FILL(t.one); COPY(t.one); }
SCENARIO(hostWaits) { Two t; FILL(t.one); OK(cudaStreamSynchronize(t.one)); COPY(t.other); }
SCENARIO(deviceWaits) { Two t; FILL(t.one); DONE(); COPY(t.other); }
SCENARIO(eventJoins) { Two t; FILL(t.one); OK(cudaEventRecord(t.event, t.one) || cudaStreamWaitEvent(t.other, t.event)); COPY(t.other); }
SCENARIO(hostWaitsForEvent) { Two t; FILL(t.one); OK(cudaEventRecord(t.event, t.one) || cudaEventSynchronize(t.event)); COPY(t.other); }
SCENARIO(eventTooEarly) { Two t; OK(cudaEventRecord(t.event, t.one)); FILL(t.one); OK(cudaStreamWaitEvent(t.other, t.event)); COPY(t.other); } // expect: missing-sync
SCENARIO(defaultStreamJoins) { Two t; FILL(t.one); COPY(0); FILL(t.other); }
SCENARIO(defaultStreamDoesNot) { Two t(cudaStreamNonBlocking); FILL(0); COPY(t.one); } // expect: missing-sync
SCENARIO(interleaved) { Two t; fill<<<1, 32, 0, t.one>>>(t.a, 0, 2); fill<<<1, 32, 0, t.other>>>(t.a, 1, 2); }
SCENARIO(bothAtomic) { Two t; count<<<1, 32, 0, t.one>>>(t.a); count<<<1, 32, 0, t.other>>>(t.a); }
SCENARIO(copiedTooEarly) { Two t; FILL(t.one); OK(cudaMemcpyAsync(t.pinned, t.a, 256, cudaMemcpyDefault, t.other)); } // expect: missing-sync | cudaMemcpyAsync reads
SCENARIO(copiedInOrder) { Two t(cudaStreamNonBlocking); OK(cudaMemcpy(t.a, t.pinned, 256, cudaMemcpyDefault)); COPY(t.one); }

SCENARIO(freedTooEarly) {
    Two t;
    int *own;
    OK(cudaMallocAsync(&own, 256, t.one) || cudaStreamSynchronize(t.one));
    fill<<<1, 64, 0, t.other>>>(own, 0, 1);
    OK(cudaFreeAsync(own, t.one)); // expect: use-after-free | may still be writing
}

SCENARIO(hostFollowsIt) {
    Zeros a(4);
    printf("%d\n", a.data[1]); // expect: device-pointer-on-host | the host reads
}

struct Managed {
    explicit Managed(int count) { OK(cudaMallocManaged(&data, count * sizeof(int))); memset(data, 0, count * sizeof(int)); }
    ~Managed() { cudaFree(data); }
    int *data;
};
__global__ void twice(const int *from, int *to) { to[blockIdx.x * 64 + threadIdx.x] = 2 * from[blockIdx.x * 64 + threadIdx.x]; }
#define TWICE(blocks) Managed a(64 * blocks), b(64 * blocks); twice<<<blocks, 64>>>(a.data, b.data); OK(cudaGetLastError())

SCENARIO(hostReadsTooEarly) { TWICE(1); printf("%d\n", b.data[3]); } // expect: missing-sync | the host reads byte 12 | status 0
SCENARIO(hostWritesTooEarly) { TWICE(256); a.data[5000] = 1; } // expect: missing-sync | may still be reading
SCENARIO(hostReadsTheInput) { TWICE(1); printf("%d\n", a.data[3]); DONE(); printf("%d\n", b.data[3]); } // summary: status 0
SCENARIO(hostSavesTheInput) { TWICE(100); OK(fwrite(a.data, 256, 100, tmpfile()) != 100); DONE(); } // summary: status 0
SCENARIO(hostReadsACopyTooEarly) { Two t; OK(cudaMemcpyAsync(t.pinned, t.a, 256, cudaMemcpyDefault, t.one)); printf("%d\n", *t.pinned); } // expect: missing-sync
SCENARIO(manyRounds) { TWICE(100); for (int round = 0; round < 50; round++) { DONE(); a.data[round] = b.data[round] + 1; twice<<<100, 64>>>(a.data, b.data); } DONE(); } // summary: status 0
