/* Loads the shim as NVIDIA's driver would, and asks the heap library about a block. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  _Bool (*find)(void *, uint64_t *) = dlsym(RTLD_DEFAULT, "cuvetHeapFind");
  uint64_t block[3];
  if (find && find(calloc(100, 1), block))
    printf("a block of %d bytes\n", (int)block[1]);
  void *shim = dlopen(getenv("CUDA_INJECTION64_PATH"), RTLD_NOW);
  if (!shim)
    return puts(dlerror());
  int (*initialize)(void) = dlsym(shim, "InitializeInjection");
  return !initialize();
}
