// The standard library in device code, and the standard headers that nvcc includes unasked.
#ifndef CUVET_STANDARD_LIBRARY_H
#define CUVET_STANDARD_LIBRARY_H

// The device overloads come before the standard headers, whose using-declarations then bring them
// into namespace std.
#include "maths.h"
#include "qualifiers.h"

#include <stddef.h>

extern "C" {
__device__ int printf(const char *format, ...);
__device__ void *malloc(size_t bytes);
__device__ void free(void *pointer);
__device__ void *memcpy(void *destination, const void *source, size_t bytes);
__device__ void *memset(void *destination, int value, size_t bytes);
__device__ long clock();
__device__ void __assert_fail(const char *condition, const char *file, unsigned line,
                              const char *function);
}

__device__ void *operator new(size_t bytes);
__device__ void *operator new[](size_t bytes);
__device__ void *operator new(size_t bytes, void *place) noexcept;
__device__ void *operator new[](size_t bytes, void *place) noexcept;
__device__ void operator delete(void *pointer) noexcept;
__device__ void operator delete[](void *pointer) noexcept;
__device__ void operator delete(void *pointer, size_t bytes) noexcept;
__device__ void operator delete[](void *pointer, size_t bytes) noexcept;
__device__ void operator delete(void *pointer, void *place) noexcept;
__device__ void operator delete[](void *pointer, void *place) noexcept;

#include <limits.h>
#if __has_include(<cmath>)
#include <math.h>
#include <new>
#include <stdlib.h>
#include <string.h>
#endif

#endif
