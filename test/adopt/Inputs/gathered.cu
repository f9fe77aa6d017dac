__global__ void fill(int *a, int *b, int *c) {
    const int i = threadIdx.x;
    a[i] = 1;
    a[i + 1] += 0 * i;
    b[i] = 2;
    // room
}
int main() {
    int *a, *b, *c;
    cudaMalloc(&a, 8 * sizeof(int));
    cudaMalloc(&b, 8 * sizeof(int));
    cudaMalloc(&c, 8 * sizeof(int));
    fill<<<1, 16>>>(a, b, c);
}
