// Launches overrun.cu's kernel with cuLaunchKernel, and then with cuLaunchGrid.
#include <cuda.h>

int main(int, char **argv) {
    CUcontext context;
    CUmodule module;
    CUfunction kernel;
    CUdeviceptr out;
    void *arguments[] = {&out};
    return cuInit(0) || cuDevicePrimaryCtxRetain(&context, 0) || cuCtxSetCurrent(context) ||
           cuModuleLoad(&module, argv[1]) || cuModuleGetFunction(&kernel, module, "_Z6numberPi") ||
           cuMemAlloc(&out, 40) || cuLaunchKernel(kernel, 1, 1, 1, 10, 1, 1, 0, 0, arguments, nullptr) ||
           cuFuncSetBlockShape(kernel, 10, 1, 1) || cuParamSetv(kernel, 0, &out, sizeof out) ||
           cuParamSetSize(kernel, sizeof out) || cuLaunchGrid(kernel, 1, 1) || cuCtxSynchronize() ||
           cuMemFree(out);
}
