// RUN: %expect %s --disable status,lifetime
#define BLOCKS(n) (((n) + 255) / 256)

__global__ void widened(char *x, size_t n) { // bounds: faulty
    size_t i = blockIdx.x * blockDim.x + threadIdx.x; // expect: index-overflow
    if (i < n) x[i] = 0;
}
__global__ void product(char *x, int width) {
    size_t start = blockIdx.x * width; // expect: index-overflow
    for (int column = threadIdx.x; column < width; column += 256) x[start + column] = 0;
}
__global__ void hugeGrid(char *x, size_t n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i > 0) x[i] = 0; // expect: index-overflow
}
__global__ void widenedFirst(char *x, size_t n) { // bounds: proved
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) x[i] = 0;
}
__global__ void ordinary(char *x, int n) { // bounds: proved
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) x[i] = 0;
}
__global__ void sizeIsAnInt(char *x, int n) {
    size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) x[i] = 0;
}
__global__ void gridIsCapped(char *x, size_t n) {
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) x[i] = 0;
}
__global__ void sizeIsTested(char *x, size_t n) {
    size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) x[i] = 0;
}
__global__ void staysNarrow(char *x, int width) {
    for (int column = threadIdx.x; column < width; column += 256) x[blockIdx.x * width + column] = 0;
}

void large(char *x, size_t n) {
    widened<<<BLOCKS(n), 256>>>(x, n);
    widenedFirst<<<BLOCKS(n), 256>>>(x, n);
    gridIsCapped<<<1024, 256>>>(x, n);
    hugeGrid<<<3 << 22, 256>>>(x, 0);
    if (n < 1 << 30) sizeIsTested<<<BLOCKS(n), 256>>>(x, n);
}
void small(char *x, int n, int rows) {
    ordinary<<<BLOCKS(n), 256>>>(x, n);
    sizeIsAnInt<<<BLOCKS(n), 256>>>(x, n);
    product<<<rows, 256>>>(x, n);
    staysNarrow<<<rows, 256>>>(x, n);
}
