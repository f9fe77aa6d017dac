#include <stdio.h>
#include <stdlib.h>

#define CU(x) do { cudaError_t e_ = (x); if (e_) { puts(cudaGetErrorName(e_)); exit(2); } } while (0)
#define SLOTS 100

__device__ short ring[SLOTS];
static size_t head;

static int push(const short *samples, size_t count)
{
    if (count > SLOTS) return 0;
    size_t room = SLOTS - head;
    if (count <= room) {
        CU(cudaMemcpyToSymbol(ring, samples, count * sizeof *samples, head * sizeof *samples));
    } else {
        CU(cudaMemcpyToSymbol(ring, samples, room << 1, head << 1));
        CU(cudaMemcpyToSymbol(ring, samples + room, (count - room) << 1));
    }
    head = (head + count) % SLOTS;
    return 1;
}

int main(void)
{
    short burst[37], flood[250] = {0}, copy[SLOTS];
    int sent = 0;
    if (push(flood, 250)) return 1;
    for (int round = 0; round < 500; round++) {
        for (int i = 0; i < 37; i++) burst[i] = (short)sent++;
        if (!push(burst, 37)) return 1;
    }
    CU(cudaMemcpyFromSymbol(copy, ring, 2 * SLOTS));
    for (int s = sent - SLOTS; s < sent; s++)
        if (copy[s % SLOTS] != s) return 1;
    return 0;
}
