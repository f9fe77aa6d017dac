// RUN: %expect %s --disable status,lifetime
// Sizes that a library or a parser gives may be related in ways that are out of sight.
#include <cstdio>
#define X (int)(blockIdx.x * blockDim.x + threadIdx.x)
#define Y (int)(blockIdx.y * blockDim.y + threadIdx.y)

float *importMatrix(int *rows, int *columns);

__global__ void unguardedRow(float *a, int rows, int columns) {
    if (X < columns) a[Y * columns + X] = 0; // expect: out-of-bounds
}
__global__ void product(const float *a, const float *b, int rows, int columnsOfA, int columnsOfB, float *c) { // bounds: proved, races: proved
    if (Y < rows && X < columnsOfB)
        for (int k = 0; k < columnsOfA; ++k) c[Y * columnsOfB + X] += a[Y * columnsOfA + k] * b[k * columnsOfB + X];
}
__global__ void wrongStride(const float *a, const float *b, int rows, int columnsOfA, int columnsOfB, float *c) {
    if (Y < rows && X < columnsOfB)
        for (int k = 0; k < columnsOfA; ++k)
            c[Y * columnsOfB + X] += a[Y * columnsOfB + k] * b[k * columnsOfB + X]; // expect: out-of-bounds
}
__global__ void twoImages(const float *a, int rows, int columns, float *b, int columnsOfB) { // bounds: proved, races: proved
    if (Y < rows && X < columns) b[Y * columnsOfB + X] = a[Y * columns + X];
}
__global__ void flatTotal(float *a, int rows, int columns) { // bounds: undecided
    if (X < columns && Y < rows) a[Y * columns + X] = 0;
}
__global__ void afterParsing(float *a, int n) { a[X] = 0; } // expect: out-of-bounds

static float *buffer(int count) {
    float *a;
    cudaMalloc(&a, count * sizeof(float));
    return a;
}
static void countCommas(FILE *file, int *count) {
    char line[80];
    *count = 0;
    while (fgets(line, sizeof line, file))
        for (char *c = line; *c; ++c) *count += *c == ',';
}

void launchOnImports(FILE *file) {
    int rowsOfA, columnsOfA, rowsOfB, columnsOfB, total, one, n;
    importMatrix(&rowsOfA, &columnsOfA);
    importMatrix(&rowsOfB, &columnsOfB);
    importMatrix(&total, &one);
    const dim3 block(16, 16), ofA((columnsOfA + 15) / 16, (rowsOfA + 15) / 16), ofC((columnsOfB + 15) / 16, ofA.y);
    unguardedRow<<<ofA, block>>>(buffer(rowsOfA * columnsOfA), rowsOfA, columnsOfA);
    product<<<ofC, block>>>(buffer(rowsOfA * columnsOfA), buffer(rowsOfB * columnsOfB), rowsOfA, columnsOfA, columnsOfB, buffer(rowsOfA * columnsOfB));
    wrongStride<<<ofC, block>>>(buffer(rowsOfA * columnsOfA), buffer(rowsOfB * columnsOfB), rowsOfA, columnsOfA, columnsOfB, buffer(rowsOfA * columnsOfB));
    twoImages<<<ofA, block>>>(buffer(rowsOfA * columnsOfA), rowsOfA, columnsOfA, buffer(rowsOfB * columnsOfB), columnsOfB);
    flatTotal<<<ofA, block>>>(buffer(total), rowsOfA, columnsOfA);
    countCommas(file, &n);
    afterParsing<<<(n + 255) / 256, 256>>>(buffer(n), n);
}

__global__ void checkedTotal(float *a, int rows, int columns) { // bounds: proved, races: proved
    if (X < columns && Y < rows) a[Y * columns + X] = 0;
}
__global__ void checkedTotalOffByOne(float *a, int rows, int columns) {
    if (X < columns && Y <= rows) a[Y * columns + X] = 0; // expect: out-of-bounds
}
void launchAfterACheck() {
    int rows, columns, total, one;
    importMatrix(&rows, &columns);
    importMatrix(&total, &one);
    if (total != rows * columns + 2) return;
    const dim3 block(16, 16), grid((columns + 15) / 16, (rows + 15) / 16);
    checkedTotal<<<grid, block>>>(buffer(total - 2), rows, columns);
    checkedTotalOffByOne<<<grid, block>>>(buffer(total - 2), rows, columns);
}

// No caller's strides let two elements overlap, but none can keep apart what the index does not.
__global__ void strided(float *a, int rowStride, int columnStride) { // races: undecided
    a[blockIdx.x * rowStride + threadIdx.x * columnStride] = threadIdx.x;
}
__global__ void stridedWithoutBlock(float *a, int rowStride, int columnStride) {
    a[threadIdx.y * rowStride + threadIdx.x * columnStride] = blockIdx.x; // expect: same-address-write
}
void launchStrided(float *a, int rows, int rowStride, int columnStride) {
    strided<<<rows, 32>>>(a, rowStride, columnStride);
    stridedWithoutBlock<<<rows, dim3(8, 8)>>>(a, rowStride, columnStride);
}

// A launch that is taken only where several sizes together are small is walked as it is written.
__global__ void inOneBlock(int *counts, int n) { // bounds: proved, races: proved
    for (int i = X; i < n; i += gridDim.x * blockDim.x) counts[i] = 0;
    __syncthreads();
    if (n > 0) atomicAdd(&counts[0], 1);
}
void forLittleWork(int a, int b, int c, int d, int e, int n) {
    int *counts;
    cudaMalloc(&counts, n * sizeof(int));
    if (a > 0 && b > 0 && c > 0 && d > 0 && e > 0 && 2L * a + 4L * b * n + 8L * c + 9L * d + 7L * e <= 4096)
        inOneBlock<<<1, 256>>>(counts, n);
}

// If no sizes are found that lead to a launch, its constants still hold.
__global__ void neverStarted(int *counts) { // bounds: proved, races: proved
    if (X == 0) counts[0] = 0;
    __syncthreads();
    atomicAdd(&counts[0], 1);
}
void forRareSizes(int n) {
    int *counts;
    cudaMalloc(&counts, n * sizeof(int));
    if (n % 1009 == 777 && n % 1013 == 555) neverStarted<<<1, 256>>>(counts);
}
