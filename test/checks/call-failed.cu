// DEFINE: %{only} = --disable all --enable call-failed
// RUN: %expect %s %{only}
// RUN: %expect %s %{only} --cuda-path none
// RUN: exits 1 cuvet check %s %{only} | FileCheck %s

float neverRecorded() {
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventRecord(start);
    float time;
    cudaEventElapsedTime(&time, start, stop); // expect: call-failed
    // CHECK: cudaEventElapsedTime fails: 'stop' was never recorded
    return time;
}

float withoutTiming() {
    cudaEvent_t start, stop;
    cudaEventCreateWithFlags(&start, cudaEventDisableTiming);
    cudaEventCreate(&stop);
    cudaEventRecord(start);
    cudaEventRecord(stop);
    float time;
    cudaEventElapsedTime(&time, start, stop); // expect: call-failed
    // CHECK: 'start' keeps no time
    return time;
}

void recordElsewhere(cudaEvent_t event);
float recordedOutOfSight(cudaEvent_t given) {
    cudaEvent_t stop;
    cudaEventCreate(&stop);
    recordElsewhere(stop);
    float time;
    cudaEventElapsedTime(&time, given, stop);
    return time;
}

float recordedInALoop(int rounds) {
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventRecord(start);
    for (int round = 0; round < rounds; round++) cudaEventRecord(stop);
    float time;
    cudaEventElapsedTime(&time, start, stop);
    return time;
}

void waitsInCapture(cudaGraph_t *graph) {
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaStreamSynchronize(stream); // expect: call-failed
    // CHECK: the stream is being captured
    cudaStreamEndCapture(stream, graph);
}

void waitsAfterCapture(cudaGraph_t *graph) {
    cudaStream_t stream, other;
    cudaStreamCreate(&stream);
    cudaStreamCreate(&other);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
    cudaStreamSynchronize(other);
    cudaStreamEndCapture(stream, graph);
    cudaStreamSynchronize(stream);
    cudaDeviceSynchronize();
}

void capturesTheDefaultStream() {
    cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal); // expect: call-failed
    // CHECK: the default stream cannot be captured
}

void capturesTheThreadsStream(cudaGraph_t *graph) {
    cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal);
    cudaStreamEndCapture(cudaStreamPerThread, graph);
}
