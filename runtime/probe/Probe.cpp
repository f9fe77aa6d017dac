// Asks the driver for its GPUs, in a process of its own, since a driver may crash. Prints each
// GPU's architecture, one a line; or, with status 1, why there is none.
#include <cstdio>

#include <cuda.h>
#include <dlfcn.h>

#define DRIVER(name) reinterpret_cast<decltype(&::name)>(dlsym(driver, #name))

int main() {
  void *driver = dlopen("libcuda.so.1", RTLD_LAZY);
  const CUresult result = driver ? DRIVER(cuInit)(0) : CUDA_ERROR_STUB_LIBRARY;
  if (result == CUDA_ERROR_STUB_LIBRARY) {
    std::puts("there is no NVIDIA driver here (libcuda.so.1); install one, or in a container pass "
              "the GPU in, as with 'docker run --gpus all'");
    return 1;
  }
  int count = 0;
  if (result == CUDA_SUCCESS)
    DRIVER(cuDeviceGetCount)(&count);
  if (count == 0 && (result == CUDA_SUCCESS || result == CUDA_ERROR_NO_DEVICE)) {
    std::puts("the driver finds no GPU; check what nvidia-smi lists, and CUDA_VISIBLE_DEVICES");
    return 1;
  }
  if (count == 0) {
    const char *name = "an unknown error";
    DRIVER(cuGetErrorName)(result, &name);
    std::printf("the NVIDIA driver does not start (%s); check nvidia-smi, and reboot if the driver "
                "was just updated\n",
                name);
    return 1;
  }

  for (CUdevice device = 0; device < count; ++device) {
    int major = 0;
    int minor = 0;
    DRIVER(cuDeviceGetAttribute)(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
    DRIVER(cuDeviceGetAttribute)(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
    std::printf("%d%d\n", major, minor);
  }
}
