// Follows the runtime header, cuvet's or a toolkit's, so that old and nvcc-only programs parse.
#ifndef CUVET_COMPAT_H
#define CUVET_COMPAT_H

// Clang leaves this empty, and programs write `#if __CUDACC__`.
#undef __CUDACC__
#define __CUDACC__ 1

// Clang ignores its `managed` attribute in CUDA mode.
#undef __managed__
#define __managed__ __attribute__((device, annotate("managed")))

// Put in place of `__shared__` on a variable with a constructor, which nvcc allows and does not
// run.
#define __SHARED__ __attribute__((annotate("shared")))

// Visual C++'s keywords.
#define __int8 char
#define __int16 short
#define __int32 int
#define __int64 long long
#define __declspec(...)
#define __forceinline inline

#include "cuvet_compat/nvcc.h"
#include "cuvet_compat/recent.h"
#include "cuvet_compat/removed.h"

// A program with a global of its own named `texture` or `surface` needs this macro defined.
#if CUDART_VERSION >= 12000 && !defined(CUVET_NO_TEXTURE_REFERENCES)
#include "cuvet_compat/texture_references.h"
#endif

#endif
