#include "runtime/shim/Calls.h"

#include "runtime/host/Session.h"

#include <algorithm>
#include <atomic>

#include <cuda_runtime_api.h>
// These need the header above.
#include <generated_cuda_meta.h>
#include <generated_cuda_runtime_api_meta.h>

namespace cuvet::runtime {
namespace {

using Declared = Side::Declared;
using Kind = CallInfo::Kind;

Address addressOf(CUdeviceptr pointer) { return pointer; }
using runtime::addressOf;

Side linear(Declared declared, auto pointer, std::uint64_t bytes, std::uint64_t offset = 0) {
  return {declared, addressOf(pointer), offset, bytes};
}

Side rows(Declared declared, auto pointer, std::uint64_t pitch, std::uint64_t width,
          std::uint64_t height, std::uint64_t offset = 0) {
  return linear(declared, pointer, width && height ? pitch * (height - 1) + width : 0, offset);
}

Declared targetOf(cudaMemcpyKind kind) {
  return kind == cudaMemcpyDefault                                        ? Declared::Either
         : kind == cudaMemcpyHostToHost || kind == cudaMemcpyDeviceToHost ? Declared::Host
                                                                          : Declared::Device;
}

Declared sourceOf(cudaMemcpyKind kind) {
  return kind == cudaMemcpyDefault                                        ? Declared::Either
         : kind == cudaMemcpyHostToHost || kind == cudaMemcpyHostToDevice ? Declared::Host
                                                                          : Declared::Device;
}

Side volume(Declared declared, const cudaPitchedPtr &memory, const cudaPos &at,
            const cudaExtent &extent) {
  const std::uint64_t height = extent.depth ? memory.ysize * (extent.depth - 1) + extent.height : 0;
  return rows(declared, memory.ptr, memory.pitch, extent.width, extent.height ? height : 0,
              (at.z * memory.ysize + at.y) * memory.pitch + at.x);
}

Request copy3D(const cudaMemcpy3DParms *copy) {
  // With an array, the width counts elements of a size that is not at hand.
  if (!copy || copy->srcArray || copy->dstArray)
    return {};
  return {volume(targetOf(copy->kind), copy->dstPtr, copy->dstPos, copy->extent),
          volume(sourceOf(copy->kind), copy->srcPtr, copy->srcPos, copy->extent)};
}

Request copy2D(const CUDA_MEMCPY2D *copy) {
  if (!copy)
    return {};
  const auto side = [&](CUmemorytype type, const void *host, CUdeviceptr device, std::size_t pitch,
                        std::size_t x, std::size_t y) {
    return type == CU_MEMORYTYPE_ARRAY
               ? Side{}
               : rows(Declared::Either,
                      type == CU_MEMORYTYPE_HOST ? addressOf(host) : addressOf(device), pitch,
                      copy->WidthInBytes, copy->Height, y * pitch + x);
  };
  return {side(copy->dstMemoryType, copy->dstHost, copy->dstDevice, copy->dstPitch,
               copy->dstXInBytes, copy->dstY),
          side(copy->srcMemoryType, copy->srcHost, copy->srcDevice, copy->srcPitch,
               copy->srcXInBytes, copy->srcY)};
}

Triple tripleOf(const dim3 &size) { return {size.x, size.y, size.z}; }

Request runtimeLaunch(const void *entry, const dim3 &grid, const dim3 &block,
                      std::uint64_t sharedBytes) {
  return {.grid = tripleOf(grid),
          .block = tripleOf(block),
          .sharedBytes = sharedBytes,
          .entry = addressOf(entry)};
}

Request driverLaunch(const auto &shape, const auto &call) {
  auto &own = const_cast<std::remove_cvref_t<decltype(call)> &>(call);
  Request request{.grid = {shape.gridDimX, shape.gridDimY, shape.gridDimZ},
                  .block = {shape.blockDimX, shape.blockDimY, shape.blockDimZ},
                  .sharedBytes = shape.sharedMemBytes,
                  .function = call.f,
                  .arguments = call.kernelParams,
                  .stream = shape.hStream,
                  .places = {&own.f, &own.kernelParams}};
  if constexpr (requires { call.extra; })
    request.packedArguments = *(request.places.packedArguments = &own.extra);
  else
    request.mayBeCooperative = true;
  if constexpr (requires { call.config; }) {
    request.places.config = &own.config;
    request.mayBeCooperative = shape.numAttrs > 0;
  } else {
    request.places.sharedBytes = &own.sharedMemBytes;
  }
  return request;
}

Request allocation(const auto *variable, std::uint64_t size) {
  return {.address = reinterpret_cast<Address>(variable), .size = size};
}

struct Entry {
  std::string_view name;
  Kind kind;
  Request (*decode)(const void *);
};

// A call's Async and per-thread forms start with the same arguments, and share its entry.
#define CALL(name, version, kind, ...)                                                             \
  Entry {                                                                                          \
    #name, Kind::kind, [](const void *parameters) -> Request {                                     \
      const auto &p = *static_cast<const name##version##_params *>(parameters);                    \
      return __VA_ARGS__;                                                                          \
    }                                                                                              \
  }

// clang-format off
constexpr std::array decoded{
  CALL(cudaMemcpy, _v3020, Copy, {linear(targetOf(p.kind), p.dst, p.count), linear(sourceOf(p.kind), p.src, p.count)}),
  CALL(cudaMemcpyPeer, _v4000, Copy, {linear(Declared::Device, p.dst, p.count), linear(Declared::Device, p.src, p.count)}),
  CALL(cudaMemcpy2D, _v3020, Copy, {rows(targetOf(p.kind), p.dst, p.dpitch, p.width, p.height), rows(sourceOf(p.kind), p.src, p.spitch, p.width, p.height)}),
  CALL(cudaMemcpy2DToArray, _v3020, Copy, {{}, rows(sourceOf(p.kind), p.src, p.spitch, p.width, p.height)}),
  CALL(cudaMemcpy2DFromArray, _v3020, Copy, {rows(targetOf(p.kind), p.dst, p.dpitch, p.width, p.height)}),
  CALL(cudaMemcpy3D, _v3020, Copy, copy3D(p.p)),
  CALL(cudaMemcpyToSymbol, _v3020, Copy, {linear(Declared::Symbol, p.symbol, p.count, p.offset), linear(sourceOf(p.kind), p.src, p.count)}),
  CALL(cudaMemcpyFromSymbol, _v3020, Copy, {linear(targetOf(p.kind), p.dst, p.count), linear(Declared::Symbol, p.symbol, p.count, p.offset)}),
  CALL(cudaMemset, _v3020, Copy, {linear(Declared::Device, p.devPtr, p.count)}),
  CALL(cudaMemset2D, _v3020, Copy, {rows(Declared::Device, p.devPtr, p.pitch, p.width, p.height)}),
  CALL(cudaMemset3D, _v3020, Copy, {volume(Declared::Device, p.pitchedDevPtr, {}, p.extent)}),
  CALL(cuMemcpy, , Copy, {linear(Declared::Either, p.dst, p.ByteCount), linear(Declared::Either, p.src, p.ByteCount)}),
  CALL(cuMemcpyHtoD, _v2, Copy, {linear(Declared::Device, p.dstDevice, p.ByteCount), linear(Declared::Host, p.srcHost, p.ByteCount)}),
  CALL(cuMemcpyDtoH, _v2, Copy, {linear(Declared::Host, p.dstHost, p.ByteCount), linear(Declared::Device, p.srcDevice, p.ByteCount)}),
  CALL(cuMemcpyDtoD, _v2, Copy, {linear(Declared::Device, p.dstDevice, p.ByteCount), linear(Declared::Device, p.srcDevice, p.ByteCount)}),
  CALL(cuMemcpy2D, _v2, Copy, copy2D(p.pCopy)),
  CALL(cuMemsetD8, _v2, Copy, {linear(Declared::Device, p.dstDevice, p.N)}),
  CALL(cuMemsetD16, _v2, Copy, {linear(Declared::Device, p.dstDevice, p.N * 2)}),
  CALL(cuMemsetD32, _v2, Copy, {linear(Declared::Device, p.dstDevice, p.N * 4)}),

  CALL(cudaMalloc, _v3020, Allocate, allocation(p.devPtr, p.size)),
  CALL(cudaMallocHost, _v3020, Allocate, allocation(p.ptr, p.size)),
  CALL(cudaHostAlloc, _v3020, Allocate, allocation(p.pHost, p.size)),
  CALL(cudaMallocManaged, _v6000, Allocate, allocation(p.devPtr, p.size)),
  CALL(cudaMallocPitch, _v3020, Allocate, allocation(p.devPtr, p.width * p.height)),
  CALL(cudaMalloc3D, _v3020, Allocate, allocation(p.pitchedDevPtr, p.extent.width * p.extent.height * p.extent.depth)),
  CALL(cudaMallocFromPoolAsync, _v11020, Allocate, allocation(p.ptr, p.size)),
  CALL(cuMemAlloc, _v2, Allocate, allocation(p.dptr, p.bytesize)),
  CALL(cuMemAllocHost, _v2, Allocate, allocation(p.pp, p.bytesize)),
  CALL(cuMemHostAlloc, , Allocate, allocation(p.pp, p.bytesize)),
  CALL(cuMemAllocManaged, , Allocate, allocation(p.dptr, p.bytesize)),
  CALL(cuMemAllocPitch, _v2, Allocate, allocation(p.dptr, p.WidthInBytes * p.Height)),
  CALL(cuMemCreate, , Allocate, allocation(p.handle, p.size)),

  CALL(cudaFree, _v3020, Free, {.address = addressOf(p.devPtr)}),
  CALL(cudaFreeHost, _v3020, Free, {.address = addressOf(p.ptr)}),
  CALL(cuMemFree, _v2, Free, {.address = p.dptr}),
  CALL(cuMemFreeHost, , Free, {.address = addressOf(p.p)}),

  CALL(cudaLaunchKernel, _v7000, Launch, runtimeLaunch(p.func, p.gridDim, p.blockDim, p.sharedMem)),
  CALL(cudaLaunchCooperativeKernel, _v9000, Launch, runtimeLaunch(p.func, p.gridDim, p.blockDim, p.sharedMem)),
  CALL(cudaLaunchKernelExC, _v11060, Launch, p.config ? runtimeLaunch(p.func, p.config->gridDim, p.config->blockDim, p.config->dynamicSmemBytes) : Request{}),
  CALL(cuLaunchKernel, , Launch, driverLaunch(p, p)),
  CALL(cuLaunchCooperativeKernel, , Launch, driverLaunch(p, p)),
  CALL(cuLaunchKernelEx, , Launch, p.config ? driverLaunch(*p.config, p) : Request{}),
  Entry{"cuLaunch", Kind::DeprecatedLaunch, nullptr},
  Entry{"cuLaunchGrid", Kind::DeprecatedLaunch, nullptr},
  Entry{"cuLaunchCooperativeKernelMultiDevice", Kind::DeprecatedLaunch, nullptr},
  Entry{"cudaLaunchCooperativeKernelMultiDevice", Kind::DeprecatedLaunch, nullptr},
};
// clang-format on
#undef CALL

/// Any other call has the kind of the first of these words that is in its name.
constexpr std::array<std::pair<std::string_view, Kind>, 22> words{{
    {"GetLastError", Kind::LastError},
    {"PeekAtLastError", Kind::LastError},
    {"GetError", Kind::ErrorText},
    {"MemGetInfo", Kind::MeasureMemory},
    {"BeginCapture", Kind::BeginCapture},
    {"EndCapture", Kind::EndCapture},
    {"Ipc", Kind::Share},
    {"WriteValue", Kind::Share},
    {"BatchMemOp", Kind::Share},
    {"ExportPointer", Kind::Share},
    {"Graphics", Kind::Other},
    {"ExecUpdate", Kind::Query},
    {"Graph", Kind::Graph},
    {"GetSymbol", Kind::Other},
    {"Get", Kind::Query},
    {"Query", Kind::Query},
    {"Occupancy", Kind::Query},
    {"PeerAccess", Kind::Query},
    {"Memcpy", Kind::Copy},
    {"Memset", Kind::Copy},
    {"cuCtx", Kind::Query},
    {"cuDevice", Kind::Query},
}};

/// Each of these calls starts with the same arguments in all of its versions.
void classifyGraphCall(CallInfo &info, std::string_view whole) {
  using Step = CallInfo::GraphStep;
#define STEP(step, call, ...)                                                                      \
  (                                                                                                \
      info.graphStep = Step::step, info.decodeGraph = [](const void *parameters) -> Request {      \
        const auto &p = *static_cast<const call##_params *>(parameters);                           \
        return __VA_ARGS__;                                                                        \
      })
  const std::string &name = info.name;
  if (name.starts_with("cuGraphAdd") && name.ends_with("Node"))
    STEP(AddNode, cuGraphAddEmptyNode, {.node = *p.phGraphNode});
  else if (name.starts_with("cuGraphInstantiate"))
    STEP(Instantiate, cuGraphInstantiateWithFlags,
         {.graph = p.hGraph, .executable = *p.phGraphExec});
  else if (name == "cuGraphExecUpdate")
    STEP(Instantiate, cuGraphExecUpdate_v2, {.graph = p.hGraph, .executable = p.hGraphExec});
  else if (whole == "cuGraphExecKernelNodeSetParams_v2")
    STEP(SetKernel, cuGraphExecKernelNodeSetParams_v2,
         {.executable = p.hGraphExec, .node = p.hNode, .kernelNode = p.nodeParams});
  else if (name == "cuGraphLaunch")
    STEP(Launch, cuGraphLaunch,
         {.stream = p.hStream,
          .executable = p.hGraph,
          .places = {.executable = const_cast<CUgraphExec *>(&p.hGraph)}});
  else if (name == "cuGraphNodeSetEnabled" ||
           (name.starts_with("cuGraphExec") && name.find("Get") == std::string::npos))
    STEP(Forget, cuGraphExecDestroy, {.executable = p.hGraphExec});
#undef STEP
}

CallInfo kindOf(std::string_view name) {
  for (const Entry &entry : decoded)
    if (name == entry.name || name == join(entry.name, "Async"))
      return {std::string(name), entry.kind, entry.decode};
  const auto *word = std::ranges::find_if(
      words, [&](const auto &entry) { return name.find(entry.first) != std::string_view::npos; });
  return {std::string(name), word == words.end() ? Kind::Other : word->second};
}

CallInfo classify(std::string_view whole) {
  if (whole.starts_with("__"))
    whole.remove_prefix(2);
  CallInfo info = kindOf(whole.substr(0, whole.find('_')));
  classifyGraphCall(info, whole);
  info.queueing = queueingReaderOf(info.name);
  info.isPerThread = whole.find("_pt") != std::string_view::npos;
  return info;
}

} // namespace

const CallInfo &describeCall(bool isRuntime, Sanitizer_CallbackId id, const char *name) {
  static std::array<std::atomic<const CallInfo *>, 1U << 14> known;
  std::atomic<const CallInfo *> &slot = known[(2 * id + isRuntime) % known.size()];
  if (!slot)
    slot = new CallInfo(classify(name));
  return *slot;
}

} // namespace cuvet::runtime
