#include "runtime/cpu/api/Kernels.h"

#include "runtime/cpu/Model.h"

#include <cstring>

#include <unwind.h>

namespace cuvet::runtime::cpu {
namespace {

/// No kernel has more bytes of parameters.
constexpr std::size_t mostArgumentBytes = 32768;

constinit thread_local KernelCall *prepared = nullptr;

} // namespace

KernelFacts &factsOf(Address function) {
  return lasting<std::unordered_map<Address, KernelFacts>>()[function];
}

bool hasPreparedCall() { return prepared != nullptr; }

KernelCall takePreparedCall() {
  return std::move(*std::unique_ptr<KernelCall>(std::exchange(prepared, nullptr)));
}

std::optional<KernelCall> callByAddress(const void *function, void **arguments) {
  const KernelFacts &facts = factsOf(addressOf(function));
  if (!facts.call)
    return std::nullopt;
  static std::array<KernelCall::Chunk, mostArgumentBytes / sizeof(KernelCall::Chunk)> zeros;
  std::vector<void *> standIns(facts.parameters, zeros.data());
  facts.call(function, arguments ? arguments : standIns.data());
  return prepared ? std::optional(takePreparedCall()) : std::nullopt;
}

LaunchLimits limitsOf(const KernelCall &call) {
  const auto staticShared = static_cast<std::int64_t>(call.code.staticShared);
  return {.grid = {limits::gridWidth, limits::gridHeight, limits::gridHeight},
          .block = {limits::threadsPerBlock, limits::threadsPerBlock, limits::blockDepth},
          .threads = limits::threadsPerBlock,
          .kernelThreads = call.code.mostThreads,
          .staticShared = staticShared,
          // Static memory beyond the limit is refused where it is declared.
          .dynamicShared = factsOf(call.function)
                               .mostDynamicShared.value_or(std::max<std::int64_t>(
                                   limits::sharedBytesByDefault - staticShared, 0)),
          .sharedOnRequest = model::sharedBytesOnRequest,
          .architecture = model::architecture};
}

namespace {

[[gnu::always_inline]] inline cudaError_t aboutKernel(const void *kernel, auto &&work,
                                                      const char *name = __builtin_FUNCTION()) {
  return perform(
      [&](Call &) {
        const std::optional<KernelCall> call = callByAddress(kernel, nullptr);
        return call ? work(limitsOf(*call)) : cudaErrorInvalidDeviceFunction;
      },
      name);
}

} // namespace
} // namespace cuvet::runtime::cpu

using namespace cuvet;
using namespace cuvet::runtime;
using namespace cuvet::runtime::cpu;

void *__cuvet::prepareCall(const KernelCode &code) {
  if (running)
    running->runAlone();
  if (prepared)
    refuse(siteOfCall(prepared->function + 1),
           "a way to call a kernel without <<<...>>>, which nvcc does not allow either");
  prepared =
      new KernelCall{code, addressOf(_Unwind_FindEnclosingFunction(__builtin_return_address(0)))};
  prepared->closure.resize((code.closureBytes / sizeof(KernelCall::Chunk)) + 1);
  if (running)
    running->childClosure = {addressOf(prepared->closure.data()), code.closureBytes};
  return prepared->closure.data();
}

void __cuvet::noteArgument(unsigned parameter, const void *bytes, size_t size, bool isPointer) {
  for (std::size_t offset = 0; offset + sizeof(Address) <= size; offset += sizeof(Address)) {
    Argument &argument = prepared->arguments.emplace_back(parameter, !isPointer);
    std::memcpy(&argument.value, static_cast<const char *>(bytes) + offset, sizeof(Address));
  }
}

void __cuvet::describeKernel(const void *kernel, void (*call)(const void *, void **),
                             size_t parameters) {
  if (running)
    return;
  const std::scoped_lock lock(device().mutex);
  factsOf(addressOf(kernel)).call = call;
  factsOf(addressOf(kernel)).parameters = parameters;
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, const void *kernel) {
  return aboutKernel(kernel, [&](const LaunchLimits &limits) {
    constexpr int usualRegisters = 32;
    *attributes = {.sharedSizeBytes = static_cast<size_t>(limits.staticShared),
                   .maxThreadsPerBlock = static_cast<int>(limits.kernelThreads),
                   .numRegs = usualRegisters,
                   .ptxVersion = model::architecture,
                   .binaryVersion = model::architecture,
                   .maxDynamicSharedSizeBytes = static_cast<int>(limits.dynamicShared)};
    return cudaSuccess;
  });
}

cudaError_t cudaFuncSetAttribute(const void *kernel, cudaFuncAttribute attribute, int value) {
  return aboutKernel(kernel, [&](const LaunchLimits &limits) {
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize)
      return cudaSuccess;
    if (value < 0 || value + limits.staticShared > limits.sharedOnRequest)
      return cudaErrorInvalidValue;
    factsOf(addressOf(kernel)).mostDynamicShared = value;
    return cudaSuccess;
  });
}

cudaError_t cudaFuncSetCacheConfig(const void * /*kernel*/, cudaFuncCache /*preference*/) {
  return accept();
}
cudaError_t cudaFuncSetSharedMemConfig(const void * /*kernel*/, cudaSharedMemConfig /*banks*/) {
  return accept();
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int threads, size_t sharedBytes) {
  return aboutKernel(kernel, [&](const LaunchLimits &limits) {
    if (!blocks || threads <= 0)
      return cudaErrorInvalidValue;
    const bool fits =
        threads <= limits.kernelThreads && std::cmp_less_equal(sharedBytes, limits.dynamicShared);
    *blocks = fits ? model::blocksPerMultiprocessor(threads, limits.staticShared + sharedBytes) : 0;
    return cudaSuccess;
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *kernel,
                                                                   int threads, size_t sharedBytes,
                                                                   unsigned /*flags*/) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, threads, sharedBytes);
}
