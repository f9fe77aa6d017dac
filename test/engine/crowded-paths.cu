// RUN: %expect %s --disable status,lifetime
// However many ways the host's own bookkeeping can go, buffers and sizes that come later survive.
#include <cstdlib>

bool isWanted(int option);
void importLength(int *length);
char *options[4];

static void note(int option) {
    if (isWanted(option)) options[option] = (char *)malloc(8);
}
static void noteAll() { note(0), note(1), note(2), note(3); }

__global__ void guarded(float *a, int n) { // bounds: proved, races: proved
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) a[i] = i;
}
__global__ void unguarded(float *a) {
    a[blockIdx.x * blockDim.x + threadIdx.x] = 0; // expect: out-of-bounds
}
__global__ void anotherLength(float *a, int n) { // bounds: undecided
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) a[i] = i;
}

int main() {
    int n;
    float *a;
    noteAll();
    importLength(&n);
    cudaMalloc(&a, n * sizeof(float));
    noteAll();
    guarded<<<(n + 255) / 256, 256>>>(a, n);
    unguarded<<<(n + 255) / 256, 256>>>(a);
}

// One call gives a new size each time that a path comes to it.
void readTwice() {
    int n, round = 0;
    float *a;
again:
    importLength(&n);
    if (round++ == 0) {
        cudaMalloc(&a, n * sizeof(float));
        goto again;
    }
    anotherLength<<<(n + 255) / 256, 256>>>(a, n);
}
