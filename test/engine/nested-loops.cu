// Deeply nested loops that never settle are still followed to the end of the program.
// RUN: %expect %s
__global__ void step() {}

#define LOOP(i) for (int i = 0, a = 0, b = 0, c = 0, d = 0, e = 0; i < n; i++, e = d, d = c, c = b, b = a, a++)

int main(int argc, char **argv) {
    const int n = atoi(argv[1]);
    LOOP(i) LOOP(j) LOOP(k) LOOP(l) LOOP(m) LOOP(o) LOOP(p) {
        step<<<1, 1>>>();
        if (cudaGetLastError() != cudaSuccess) return 1;
    }
    step<<<1, 1>>>(); // expect: unchecked-launch
}
