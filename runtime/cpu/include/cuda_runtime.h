// What nvcc gives every file implicitly. Programs test the guard's name, so it is the toolkit's.
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__

#define CUDART_VERSION 13000

// Programs test these to learn which parts of CUDA are declared.
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __VECTOR_TYPES_H__

#ifdef __CUDACC__
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#define __CUDACC_EXTENDED_LAMBDA__
#include "cuvet/standard_library.h"
#include "cuvet/translation.h"
#endif

#include "cuvet/arrays.h"
#include "cuvet/copies.h"
#include "cuvet/devices.h"
#include "cuvet/errors.h"
#include "cuvet/fetches.h"
#include "cuvet/graphs.h"
#include "cuvet/interop.h"
#include "cuvet/launch.h"
#include "cuvet/memory.h"
#include "cuvet/occupancy.h"
#include "cuvet/pools.h"
#include "cuvet/removed.h"
#include "cuvet/streams.h"
#include "cuvet/textures.h"
#include "cuvet/vectors.h"
#include "library_types.h"

#ifdef __CUDACC__
#include "cuvet/atomics.h"
#include "cuvet/threads.h"
// It declares again some of what the above define.
#include "cuvet/intrinsics.h"
#endif

#endif
