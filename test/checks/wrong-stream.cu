// DEFINE: %{only} = --disable all --enable wrong-stream
// RUN: %expect %s %{only}
// RUN: %expect %s %{only} --cuda-path none
// RUN: exits 1 cuvet check %s %{only} | FileCheck %s
#include <torch/extension.h>

__global__ void clear(float *values) { values[threadIdx.x] = 0; }

void ignoresIt(float *values, cudaStream_t stream) {
    clear<<<1, 32>>>(values); // expect: wrong-stream
    // CHECK: 'clear' runs in the default stream, though 'ignoresIt' is given 'stream'
}

void clearsOutsideIt(float *values, cudaStream_t stream) {
    cudaMemset(values, 0, 128); // expect: wrong-stream
    // CHECK: call cudaMemsetAsync
    clear<<<1, 32, 0, stream>>>(values);
}

void usesIt(float *values, cudaStream_t stream) {
    cudaMemsetAsync(values, 0, 128, stream);
    clear<<<1, 32, 0, stream>>>(values);
}

void keepsItsOwnOrder(float *values, cudaStream_t stream) {
    cudaStreamSynchronize(stream);
    clear<<<1, 32>>>(values);
    cudaDeviceSynchronize();
}

void isGivenNone(float *values) { clear<<<1, 32>>>(values); }

static void takesTurns(float *values, cudaStream_t stream) { clear<<<1, 32>>>(values); }
void givesABlockingOne(float *values) {
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    takesTurns(values, stream);
}

void leavesPyTorchs(torch::Tensor x) {
    clear<<<1, 32>>>(x.data_ptr<float>()); // expect: wrong-stream
    // CHECK: and not in PyTorch's current one
}

void staysInPyTorchs(torch::Tensor x) {
    clear<<<1, 32, 0, at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>());
}

void ofAnotherGpu(float *values) {
    cudaStream_t streams[2];
    for (int gpu = 0; gpu < 2; gpu++) {
        cudaSetDevice(gpu);
        cudaStreamCreate(&streams[gpu]);
    }
    clear<<<1, 32, 0, streams[1]>>>(values);
    clear<<<1, 32, 0, streams[0]>>>(values); // expect: wrong-stream
    // CHECK: GPU 1 is the current one, but its stream belongs to GPU 0
}

void timesAnotherStream(float *values, cudaEvent_t start, cudaEvent_t stop, cudaStream_t stream) {
    cudaEventRecord(start); // expect: wrong-stream
    // CHECK: cudaEventRecord runs in the default stream
    clear<<<1, 32, 0, stream>>>(values);
    cudaEventRecord(stop, stream);
    cudaEventSynchronize(stop);
}

static void leavesItOnce(float *values, cudaStream_t stream) {
    clear<<<1, 32, 0, stream>>>(values);
    clear<<<1, 32>>>(values); // expect: wrong-stream
}
void givesAnotherBlockingOne(float *values) {
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    leavesItOnce(values, stream);
}

void takesOneFromThePool(torch::Tensor x) {
    clear<<<1, 32, 0, at::cuda::getStreamFromPool()>>>(x.data_ptr<float>()); // expect: wrong-stream
    // CHECK: runs in a stream from PyTorch's pool
}

void ordersOneFromThePool(torch::Tensor x) {
    const auto side = at::cuda::getStreamFromPool();
    at::cuda::getCurrentCUDAStream().synchronize();
    clear<<<1, 32, 0, side>>>(x.data_ptr<float>());
    side.synchronize();
}
