/* Stands in for the NVIDIA driver, as far as cuvet's probe asks. GPUS says how many there are. */
#include <stdlib.h>

#ifndef GPUS
#define GPUS getenv("GPUS")
#endif

int cuInit(unsigned flags) { return GPUS ? flags : 803; }

int cuDeviceGetCount(int *count) {
  *count = atoi(GPUS);
  return 0;
}

int cuDeviceGetAttribute(int *value, int attribute, int device) {
  *value = attribute == 75 ? 8 : device;
  return 0;
}

int cuGetErrorName(int error, const char **name) {
  *name = error == 803 ? "CUDA_ERROR_SYSTEM_DRIVER_MISMATCH" : "";
  return 0;
}
