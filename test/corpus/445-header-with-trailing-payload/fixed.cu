#include <cstddef>
#include <cstdio>
#include <cstdlib>

static void must(cudaError_t status) {
    if (status == cudaSuccess) return;
    fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    exit(2);
}

struct Packet {
    int length;
    int checksum;
};

__host__ __device__ inline int *payload(Packet *p) { return reinterpret_cast<int *>(p + 1); }
static size_t packetBytes(int length) { return sizeof(Packet) + length * sizeof(int); }

__global__ void seal(Packet *p) {
    int part = 0;
    for (int i = threadIdx.x; i < p->length; i += blockDim.x) part += payload(p)[i];
    atomicAdd(&p->checksum, part);
}

int main(int argc, char **argv) {
    const int length = argc > 1 ? atoi(argv[1]) : 700;
    if (length < 1 || length > 30000) return 1;
    Packet *host = static_cast<Packet *>(malloc(packetBytes(length))), *dev;
    if (!host) return 1;
    host->length = length;
    host->checksum = -1;
    for (int i = 0; i < length; ++i) payload(host)[i] = i;

    must(cudaMalloc(&dev, (packetBytes(length) + 255) & ~size_t(255)));
    must(cudaMemcpy(dev, host, packetBytes(length), cudaMemcpyHostToDevice));
    must(cudaMemset(reinterpret_cast<char *>(dev) + offsetof(Packet, checksum), 0, sizeof(int)));
    seal<<<1, 128>>>(dev);
    must(cudaGetLastError());
    int echoed = 0;
    must(cudaMemcpy(&echoed, dev, sizeof echoed, cudaMemcpyDeviceToHost));
    must(cudaMemcpy(host, dev, sizeof(Packet), cudaMemcpyDeviceToHost));

    const bool good = echoed == length && host->checksum == length * (length - 1) / 2;
    must(cudaFree(dev));
    free(host);
    return good ? 0 : 1;
}
