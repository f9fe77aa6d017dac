#include <cstdio>
#include <cstdlib>

static void assertOk(cudaError_t e) {
    if (e != cudaSuccess) { fprintf(stderr, "%s\n", cudaGetErrorName(e)); exit(2); }
}

template <class Body> __global__ void parallelFor(Body body) { body(threadIdx.x); }

static void moveToDevice(int *&p, int n) {
    int *copy;
    assertOk(cudaMalloc(&copy, n * sizeof(int)));
    assertOk(cudaMemcpy(copy, p, n * sizeof(int), cudaMemcpyHostToDevice));
    p = copy;
}

struct Cipher {
    const char *name;
    int *text;
    int key[4];

    void encrypt(int n) {
        printf("running %s\n", name);
        parallelFor<<<1, n>>>([*this] __device__(int i) { text[i] = (text[i] + key[i % 4]) % 26; });
        assertOk(cudaGetLastError());
    }
};

int main() {
    int letters[6] = {0, 1, 2, 23, 24, 25};
    Cipher cipher{"vigenere", letters, {3, 1, 4, 5}};
    moveToDevice(cipher.text, 6);
    cipher.encrypt(6);
    assertOk(cudaMemcpy(letters, cipher.text, sizeof letters, cudaMemcpyDeviceToHost));
    assertOk(cudaFree(cipher.text));
    return letters[0] == 3 && letters[3] == 2 && letters[5] == 0 ? 0 : 1;
}
