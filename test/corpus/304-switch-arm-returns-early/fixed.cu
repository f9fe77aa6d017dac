#include <cstdlib>
#include <iostream>

void handle(cudaError_t result)
{
    if (!result) return;
    std::cerr << "CUDA: " << cudaGetErrorString(result) << std::endl;
    std::abort();
}

enum class Op { Negate, Double, Square };

__global__ void negateAll(int *v) { v[threadIdx.x] = -v[threadIdx.x]; }
__global__ void doubleAll(int *v) { v[threadIdx.x] *= 2; }
__global__ void squareAll(int *v) { v[threadIdx.x] *= v[threadIdx.x]; }

void execute(Op op, int *v, int n)
{
    switch (op) {
    case Op::Negate:
        negateAll<<<1, n>>>(v);
        break;
    case Op::Square:
        squareAll<<<1, n>>>(v);
        break;
    case Op::Double:
        doubleAll<<<1, n>>>(v);
        break;
    }
    handle(cudaGetLastError());
}

int main()
{
    int values[3] = {1, 2, 3};
    int *dev = nullptr;
    handle(cudaMalloc(&dev, sizeof(values)));
    handle(cudaMemcpy(dev, values, sizeof(values), cudaMemcpyHostToDevice));
    for (Op op : {Op::Negate, Op::Double, Op::Square})
        execute(op, dev, 3);
    handle(cudaMemcpy(values, dev, sizeof(values), cudaMemcpyDeviceToHost));
    handle(cudaFree(dev));
    return !(values[0] == 4 && values[1] == 16 && values[2] == 36);
}
