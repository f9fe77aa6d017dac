// Choosing, querying and configuring the device.
#include "runtime/cpu/Model.h"
#include "runtime/cpu/api/Device.h"

#include <cuda_profiler_api.h>

using namespace cuvet;
using namespace cuvet::runtime;
using namespace cuvet::runtime::cpu;

namespace {

constexpr cudaDeviceProp properties{
    .name = "cuvet's CPU device",
    .totalGlobalMem = model::memoryBytes,
    .sharedMemPerBlock = limits::sharedBytesByDefault,
    .regsPerBlock = 65536,
    .warpSize = limits::threadsPerWarp,
    .memPitch = INT32_MAX,
    .maxThreadsPerBlock = limits::threadsPerBlock,
    .maxThreadsDim = {limits::threadsPerBlock, limits::threadsPerBlock, limits::blockDepth},
    .maxGridSize = {limits::gridWidth, limits::gridHeight, limits::gridHeight},
    .totalConstMem = 65536,
    .major = model::architecture / 10,
    .minor = model::architecture % 10,
    .textureAlignment = 512,
    .texturePitchAlignment = 32,
    .multiProcessorCount = model::multiprocessors,
    .canMapHostMemory = 1,
    .maxTexture1D = 131072,
    .maxTexture2D = {131072, 65536},
    .maxTexture2DLinear = {131072, 65000, 2097120},
    .maxTexture3D = {16384, 16384, 16384},
    .maxTextureCubemap = 32768,
    .maxTexture1DLayered = {32768, 2048},
    .maxTexture2DLayered = {32768, 32768, 2048},
    .surfaceAlignment = 512,
    .concurrentKernels = 1,
    .ECCEnabled = 1,
    .asyncEngineCount = 3,
    .unifiedAddressing = 1,
    .memoryBusWidth = 5120,
    .l2CacheSize = 50 << 20,
    .persistingL2CacheMaxSize = 30 << 20,
    .maxThreadsPerMultiProcessor = limits::threadsPerMultiprocessor,
    .streamPrioritiesSupported = 1,
    .globalL1CacheSupported = 1,
    .localL1CacheSupported = 1,
    .sharedMemPerMultiprocessor = model::sharedBytesPerMultiprocessor,
    .regsPerMultiprocessor = 65536,
    .managedMemory = 1,
    .concurrentManagedAccess = 1,
    .computePreemptionSupported = 1,
    .canUseHostPointerForRegisteredMem = 1,
    .cooperativeLaunch = 1,
    .sharedMemPerBlockOptin = model::sharedBytesOnRequest,
    .maxBlocksPerMultiProcessor = limits::blocksPerMultiprocessor,
    .accessPolicyMaxWindowSize = 128 << 20,
    .reservedSharedMemPerBlock = model::sharedBytesReserved,
    .hostRegisterSupported = 1,
    .memoryPoolsSupported = 1,
    .clockRate = 1980000,
    .memoryClockRate = 2619000,
    .deviceOverlap = 1,
    .maxTexture1DLinear = 1 << 28,
    .singleToDoublePrecisionPerfRatio = 2};

/// Those that are not listed are 0.
const std::map<cudaDeviceAttr, std::int64_t> &attributes() {
  const cudaDeviceProp &p = properties;
  static const auto &table = *new std::map<cudaDeviceAttr, std::int64_t>{
      {cudaDevAttrMaxThreadsPerBlock, p.maxThreadsPerBlock},
      {cudaDevAttrMaxBlockDimX, p.maxThreadsDim[0]},
      {cudaDevAttrMaxBlockDimY, p.maxThreadsDim[1]},
      {cudaDevAttrMaxBlockDimZ, p.maxThreadsDim[2]},
      {cudaDevAttrMaxGridDimX, p.maxGridSize[0]},
      {cudaDevAttrMaxGridDimY, p.maxGridSize[1]},
      {cudaDevAttrMaxGridDimZ, p.maxGridSize[2]},
      {cudaDevAttrMaxSharedMemoryPerBlock, p.sharedMemPerBlock},
      {cudaDevAttrTotalConstantMemory, p.totalConstMem},
      {cudaDevAttrWarpSize, p.warpSize},
      {cudaDevAttrMaxPitch, p.memPitch},
      {cudaDevAttrMaxRegistersPerBlock, p.regsPerBlock},
      {cudaDevAttrClockRate, p.clockRate},
      {cudaDevAttrTextureAlignment, p.textureAlignment},
      {cudaDevAttrGpuOverlap, p.deviceOverlap},
      {cudaDevAttrMultiProcessorCount, p.multiProcessorCount},
      {cudaDevAttrCanMapHostMemory, p.canMapHostMemory},
      {cudaDevAttrMaxTexture1DWidth, p.maxTexture1D},
      {cudaDevAttrMaxTexture2DWidth, p.maxTexture2D[0]},
      {cudaDevAttrMaxTexture2DHeight, p.maxTexture2D[1]},
      {cudaDevAttrMaxTexture3DWidth, p.maxTexture3D[0]},
      {cudaDevAttrMaxTexture3DHeight, p.maxTexture3D[1]},
      {cudaDevAttrMaxTexture3DDepth, p.maxTexture3D[2]},
      {cudaDevAttrSurfaceAlignment, p.surfaceAlignment},
      {cudaDevAttrConcurrentKernels, p.concurrentKernels},
      {cudaDevAttrEccEnabled, p.ECCEnabled},
      {cudaDevAttrMemoryClockRate, p.memoryClockRate},
      {cudaDevAttrGlobalMemoryBusWidth, p.memoryBusWidth},
      {cudaDevAttrL2CacheSize, p.l2CacheSize},
      {cudaDevAttrMaxThreadsPerMultiProcessor, p.maxThreadsPerMultiProcessor},
      {cudaDevAttrAsyncEngineCount, p.asyncEngineCount},
      {cudaDevAttrUnifiedAddressing, p.unifiedAddressing},
      {cudaDevAttrTexturePitchAlignment, p.texturePitchAlignment},
      {cudaDevAttrComputeCapabilityMajor, p.major},
      {cudaDevAttrComputeCapabilityMinor, p.minor},
      {cudaDevAttrStreamPrioritiesSupported, p.streamPrioritiesSupported},
      {cudaDevAttrGlobalL1CacheSupported, p.globalL1CacheSupported},
      {cudaDevAttrLocalL1CacheSupported, p.localL1CacheSupported},
      {cudaDevAttrMaxSharedMemoryPerMultiprocessor, p.sharedMemPerMultiprocessor},
      {cudaDevAttrMaxRegistersPerMultiprocessor, p.regsPerMultiprocessor},
      {cudaDevAttrManagedMemory, p.managedMemory},
      {cudaDevAttrSingleToDoublePrecisionPerfRatio, p.singleToDoublePrecisionPerfRatio},
      {cudaDevAttrConcurrentManagedAccess, p.concurrentManagedAccess},
      {cudaDevAttrComputePreemptionSupported, p.computePreemptionSupported},
      {cudaDevAttrCanUseHostPointerForRegisteredMem, p.canUseHostPointerForRegisteredMem},
      {cudaDevAttrCooperativeLaunch, p.cooperativeLaunch},
      {cudaDevAttrMaxSharedMemoryPerBlockOptin, p.sharedMemPerBlockOptin},
      {cudaDevAttrHostRegisterSupported, p.hostRegisterSupported},
      {cudaDevAttrMaxBlocksPerMultiprocessor, p.maxBlocksPerMultiProcessor},
      {cudaDevAttrMaxPersistingL2CacheSize, p.persistingL2CacheMaxSize},
      {cudaDevAttrMaxAccessPolicyWindowSize, p.accessPolicyMaxWindowSize},
      {cudaDevAttrReservedSharedMemoryPerBlock, p.reservedSharedMemPerBlock},
      {cudaDevAttrMemoryPoolsSupported, p.memoryPoolsSupported}};
  return table;
}

std::array<std::size_t, cudaLimitPersistingL2CacheSize + 1> limitValues{1024, 8650752, 8U << 20U, 2,
                                                                        2048, 64,      0};
unsigned deviceFlags = cudaDeviceMapHost;
cudaFuncCache cachePreference = cudaFuncCachePreferNone;

cudaError_t checkDevice(int number) { return number == 0 ? cudaSuccess : cudaErrorInvalidDevice; }

} // namespace

cudaError_t cudaGetDevice(int *number) { return answer(number, 0); }
cudaError_t cudaGetDeviceCount(int *count) { return answer(count, 1); }
cudaError_t cudaSetDevice(int number) { return accept(checkDevice(number)); }
cudaError_t cudaInitDevice(int number, unsigned /*flags*/, unsigned /*more*/) {
  return accept(checkDevice(number));
}
cudaError_t cudaChooseDevice(int *number, const cudaDeviceProp * /*wanted*/) {
  return answer(number, 0);
}
cudaError_t cudaDriverGetVersion(int *version) { return answer(version, CUDART_VERSION); }
cudaError_t cudaRuntimeGetVersion(int *version) { return answer(version, CUDART_VERSION); }

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *result, int number) {
  return number == 0 ? answer(result, properties) : accept(cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int number) {
  return number == 0
             ? answer(value, attributes().contains(attribute) ? attributes().at(attribute) : 0)
             : accept(cudaErrorInvalidDevice);
}

cudaError_t cudaGetDeviceFlags(unsigned *flags) { return answer(flags, deviceFlags); }

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  deviceFlags = flags | cudaDeviceMapHost;
  return accept();
}

cudaError_t cudaDeviceGetLimit(size_t *value, cudaLimit limit) {
  return limit < limitValues.size() ? answer(value, limitValues[limit])
                                    : accept(cudaErrorUnsupportedLimit);
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  if (limit >= limitValues.size())
    return accept(cudaErrorUnsupportedLimit);
  limitValues[limit] = value;
  return accept();
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache *preference) {
  return answer(preference, cachePreference);
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
  cachePreference = preference;
  return accept();
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig *banks) {
  return answer(banks, cudaSharedMemBankSizeFourByte);
}
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig /*banks*/) { return accept(); }
cudaError_t cudaCtxResetPersistingL2Cache() { return accept(); }
cudaError_t cudaProfilerStart() { return accept(); }
cudaError_t cudaProfilerStop() { return accept(); }

cudaError_t cudaDeviceCanAccessPeer(int *can, int number, int peer) {
  return number == 0 && peer == 0 ? answer(can, 0) : accept(cudaErrorInvalidDevice);
}
cudaError_t cudaDeviceEnablePeerAccess(int /*peer*/, unsigned /*flags*/) {
  return accept(cudaErrorInvalidDevice);
}
cudaError_t cudaDeviceDisablePeerAccess(int /*peer*/) { return accept(cudaErrorInvalidDevice); }
