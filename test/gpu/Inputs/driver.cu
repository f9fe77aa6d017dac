// Loads overrun.cu's kernel through the driver API, and packs its arguments into one buffer.
#include <cuda.h>

int main(int, char **argv) {
    CUcontext context;
    CUmodule module;
    CUfunction kernel;
    CUdeviceptr out;
    size_t size = sizeof out;
    void *packed[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &out, CU_LAUNCH_PARAM_BUFFER_SIZE, &size, CU_LAUNCH_PARAM_END};
    int values[4];
    if (cuInit(0) || cuDevicePrimaryCtxRetain(&context, 0) || cuCtxSetCurrent(context) ||
        cuModuleLoad(&module, argv[1]) || cuModuleGetFunction(&kernel, module, "_Z6numberPi") ||
        cuMemAlloc(&out, 40) || cuLaunchKernel(kernel, 1, 1, 1, 11, 1, 1, 0, 0, nullptr, packed))
        return 1;
    cuMemcpyDtoH(values, out, 20);
    return cuMemFree(out);
}
