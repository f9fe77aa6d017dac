// Arrays, textures and surfaces.
// RUN: cuvet nvcc --device cpu %s -o %t
// RUN: cuvet run --device cpu --disable leak,unchecked-launch,call-failed %t 2>&1 | FileCheck %s --implicit-check-not 'wrong on'
// CHECK: ended with cudaSuccess
// CHECK: no findings
#include "Inputs/device-expect.h"

// Each texel holds its own index.
template <class T> cudaResourceDesc arrayOf(cudaExtent extent, unsigned flags = 0) {
    T values[64];
    for (int index = 0; index < 64; ++index)
        values[index] = index;
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
    cudaResourceDesc resource{cudaResourceTypeArray};
    EXPECT(cudaMalloc3DArray(&resource.res.array.array, &format, extent, flags) == cudaSuccess);
    cudaMemcpy3DParms copy{};
    copy.extent = {extent.width, max(extent.height, 1ul), max(extent.depth, 1ul)};
    copy.srcPtr = {values, extent.width * sizeof(T), extent.width, copy.extent.height};
    copy.dstArray = resource.res.array.array;
    copy.kind = cudaMemcpyHostToDevice;
    EXPECT(cudaMemcpy3D(&copy) == cudaSuccess);
    return resource;
}

struct Sampling : cudaTextureDesc {
    Sampling(cudaTextureAddressMode mode = cudaAddressModeClamp, bool isFiltered = false,
             bool isScaled = false, bool isFraction = false)
        : cudaTextureDesc{{mode, mode, mode},
                          cudaTextureFilterMode(isFiltered),
                          cudaTextureReadMode(isFraction),
                          0,
                          {-1},
                          isScaled} {}
};

cudaTextureObject_t textureOf(cudaResourceDesc resource, Sampling sampling = {},
                              cudaError_t wanted = cudaSuccess) {
    cudaTextureObject_t object = 0;
    EXPECT(cudaCreateTextureObject(&object, &resource, &sampling, nullptr) == wanted);
    return object;
}

struct Objects {
    cudaTextureObject_t clamped, wrapped, mirrored, bordered, filtered, volume, layers, cube, bytes,
        linear, pitched;
};

__global__ void read(Objects t) {
    EXPECT(tex2D<float>(t.clamped, 1.9f, 2) == 9 && tex2D<float>(t.clamped, -5, 70) == 12);
    EXPECT(tex2D<float>(t.wrapped, 1.3f, -0.1f) == 13 &&
           tex2D<float>(t.mirrored, 1.3f, -0.1f) == 2);
    EXPECT(tex2D<float>(t.bordered, 4, 0) == -1 && tex2D<float>(t.bordered, 3.5f, 0) == 3);
    EXPECT(tex2D<float>(t.filtered, 1.5f, 1.5f) == 5 && tex2D<float>(t.filtered, 1, 1.75f) == 5.5f);
    EXPECT(tex2D<float>(t.filtered, 0.8f, 0) == 77 / 256.f &&
           tex3D<float>(t.volume, 1, 1, 1) == 3.5f);
    const float4 corners = tex2Dgather<float4>(t.clamped, 1, 1);
    EXPECT(corners.x == 4 && corners.y == 5 && corners.z == 1 && corners.w == 0);
    EXPECT(tex2DLayered<int>(t.layers, 1, 0, 2) == 9 && tex2DLayered<int>(t.layers, 0, 0, 7) == 8);
    EXPECT(texCubemap<float>(t.cube, 1, 0.5f, -0.5f) == 1 &&
           texCubemap<float>(t.cube, 0.5f, -2, -0.5f) == 15);
    EXPECT(tex1D<float>(t.bytes, 51) == 0.2f);
    EXPECT(tex1Dfetch<short2>(t.linear, 3).y == -7 && tex1Dfetch<short2>(t.linear, 32).x == 0);
    EXPECT(tex2D<short>(t.pitched, 9, 1) == -35);
}

__global__ void write(cudaSurfaceObject_t surface) {
    const int x = threadIdx.x * sizeof(float), y = threadIdx.y;
    surf2Dwrite(2 * surf2Dread<float>(surface, x, y, cudaBoundaryModeZero), surface, x, y,
                cudaBoundaryModeZero);
    __syncthreads();
    EXPECT(surf2Dread<float>(surface, 400, -1, cudaBoundaryModeClamp) == 6);
}

int main() {
    const cudaResourceDesc square = arrayOf<float>({4, 4, 0}, cudaArraySurfaceLoadStore |
                                                                  cudaArrayTextureGather),
                           bytes = arrayOf<unsigned char>({64, 0, 0});
    short *memory;
    cudaMallocManaged(&memory, 128);
    for (int index = 0; index < 64; ++index)
        memory[index] = -index;
    cudaResourceDesc linear{cudaResourceTypeLinear}, pitched{cudaResourceTypePitch2D};
    linear.res.linear = {memory, cudaCreateChannelDesc<short2>(), 128};
    pitched.res.pitch2D = {memory, cudaCreateChannelDesc<short>(), 4, 2, 64};
    read<<<1, 1>>>({textureOf(square), textureOf(square, {cudaAddressModeWrap, false, true}),
                    textureOf(square, {cudaAddressModeMirror, false, true}),
                    textureOf(square, cudaAddressModeBorder),
                    textureOf(square, {cudaAddressModeClamp, true}),
                    textureOf(arrayOf<float>({2, 2, 2}), {cudaAddressModeClamp, true}),
                    textureOf(arrayOf<int>({2, 2, 3}, cudaArrayLayered)),
                    textureOf(arrayOf<float>({2, 2, 6}, cudaArrayCubemap),
                              {cudaAddressModeClamp, false, true}),
                    textureOf(bytes, {cudaAddressModeClamp, false, false, true}), textureOf(linear),
                    textureOf(pitched)});
    cudaSurfaceObject_t surface;
    cudaCreateSurfaceObject(&surface, &square);
    write<<<1, dim3(5, 5)>>>(surface);
    float part[2][2];
    cudaMemcpy2DFromArray(part, 8, square.res.array.array, 4, 2, 8, 2, cudaMemcpyDeviceToHost);
    EXPECT(part[0][0] == 18 && part[1][1] == 28);

    EXPECT(cudaMemcpy2DFromArray(part, 8, square.res.array.array, 12, 0, 8, 2,
                                 cudaMemcpyDeviceToHost) == cudaErrorInvalidValue);
    textureOf(bytes, {cudaAddressModeClamp, true}, cudaErrorInvalidFilterSetting);
    textureOf(arrayOf<int>({4, 0, 0}), {cudaAddressModeClamp, false, false, true},
              cudaErrorInvalidNormSetting);
    pitched.res.pitch2D.pitchInBytes = 8;
    textureOf(pitched, {}, cudaErrorInvalidValue);
    cudaArray_t array;
    const cudaChannelFormatDesc three =
        cudaCreateChannelDesc(32, 32, 32, 0, cudaChannelFormatKindFloat);
    EXPECT(cudaMallocArray(&array, &three, 4, 4) == cudaErrorInvalidChannelDescriptor);
    EXPECT(cudaFreeArray(square.res.array.array) == cudaSuccess);
    return finish();
}
