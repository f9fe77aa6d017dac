#include <cstdlib>
#include <iostream>

void orDie(cudaError_t result)
{
    if (!result) return;
    std::cerr << "CUDA: " << cudaGetErrorString(result) << std::endl;
    std::abort();
}

__global__ void moveParticles(int *position, int dt) { position[threadIdx.x] += dt * (int)threadIdx.x; }

class Swarm
{
public:
    Swarm()
    {
        orDie(cudaMalloc(&mPosition, 96 * sizeof(int)));
        orDie(cudaMemset(mPosition, 0, 96 * sizeof(int)));
    }
    ~Swarm() { orDie(cudaFree(mPosition)); }
    Swarm(const Swarm &) = delete;

    void advance(int dt)
    {
        moveParticles<<<1, 96>>>(mPosition, dt);
        mStatus = cudaGetLastError();
    }
    bool healthy() const { return mStatus == cudaSuccess; }
    int position(int i) const
    {
        int p;
        orDie(cudaMemcpy(&p, mPosition + i, sizeof p, cudaMemcpyDeviceToHost));
        return p;
    }

private:
    int *mPosition = nullptr;
    cudaError_t mStatus = cudaSuccess;
};

int main()
{
    Swarm swarm;
    swarm.advance(4);
    return swarm.position(50) == 200 ? 0 : 1;
}
