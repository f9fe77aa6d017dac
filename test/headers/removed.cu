// Parses with and without a toolkit: what CUDA 12 and 13 removed.
#include <cuda.h>

texture<float> line;
texture<uchar4, 2, cudaReadModeNormalizedFloat> image;
texture<unsigned char, cudaTextureType3D, cudaReadModeNormalizedFloat> volume;
surface<void, 2> canvas;

__global__ void removedKernel(float *out, cudaTextureObject_t object) {
  float4 texel = tex2D(image, 0.5f, 0.5f);
  *out = tex1Dfetch(line, threadIdx.x) + tex3D(volume, 0, 0, 0) + tex2D<float>(object, 0, 0);
  *out += __shfl_down(*out, 1) + __shfl(1, 0) + __ballot(1) + __any(1) + __all(1);
  surf2Dwrite(texel, canvas, 0, 0);
  cudaDeviceSynchronize();
}

void useRemoved(float *data, cudaArray *array, CUcontext context) {
  image.filterMode = cudaFilterModeLinear;
  cudaBindTexture(0, line, data, 64);
  cudaBindTexture(NULL, &line, data, &line.channelDesc, 64);
  cudaBindTextureToArray(image, array, cudaCreateChannelDesc<uchar4>());
  cudaBindSurfaceToArray(canvas, array);
  cudaUnbindTexture(line);

  struct cudaDeviceProp properties = {};
  cudaGetDeviceProperties(&properties, 0);
  *data = properties.clockRate + properties.deviceOverlap + properties.major;
  cudaMemPrefetchAsync(data, 64, 0);
  cudaMemPrefetchAsync(data, 64, cudaCpuDeviceId, NULL);
  cudaMemAdvise(data, 64, cudaMemAdviseSetReadMostly, 0);
  cuCtxCreate(&context, 0, 0);
  cudaThreadSynchronize();
  cudaThreadExit();
}
