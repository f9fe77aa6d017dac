// Follows the runtime header, cuvet's or a toolkit's, so that old and nvcc-only programs parse.
#ifndef CUVET_COMPAT_H
#define CUVET_COMPAT_H

// Clang ignores its `managed` attribute in CUDA mode.
#undef __managed__
#define __managed__ __attribute__((device, annotate("managed")))

#include "cuvet_compat/nvcc.h"
#include "cuvet_compat/removed.h"

// A program with a global of its own named `texture` or `surface` needs this macro defined.
#if CUDART_VERSION >= 12000 && !defined(CUVET_NO_TEXTURE_REFERENCES)
#include "cuvet_compat/texture_references.h"
#endif

#endif
