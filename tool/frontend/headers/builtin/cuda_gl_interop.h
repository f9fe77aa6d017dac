// Sharing buffers and images with OpenGL.
#ifndef CUVET_CUDA_GL_INTEROP_H
#define CUVET_CUDA_GL_INTEROP_H

#include "cuda_runtime.h"

#if __has_include(<GL/gl.h>)
#include <GL/gl.h>
#endif

extern "C" {
cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t *resource, unsigned buffer,
                                         unsigned flags);
cudaError_t cudaGraphicsGLRegisterImage(cudaGraphicsResource_t *resource, unsigned image,
                                        unsigned target, unsigned flags);
cudaError_t cudaGLSetGLDevice(int device);
cudaError_t cudaGLRegisterBufferObject(unsigned buffer);
cudaError_t cudaGLUnregisterBufferObject(unsigned buffer);
cudaError_t cudaGLMapBufferObject(void **pointer, unsigned buffer);
cudaError_t cudaGLUnmapBufferObject(unsigned buffer);
}

#endif
