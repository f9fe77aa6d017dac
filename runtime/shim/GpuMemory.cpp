#include "runtime/shim/GpuMemory.h"

#include "runtime/host/Session.h"
#include "runtime/shim/OwnMemory.h"

namespace cuvet::runtime {
namespace {

constexpr std::uint64_t smallBytes = 64U << 20;

} // namespace

bool GpuMemory::reserve(std::uint64_t wanted) {
  if (wanted <= bytes)
    return true;
  release();
  wanted = roundUp(wanted, gpuPageBytes);
  start = static_cast<std::uint8_t *>(
      lasting<OwnMemory>().take(context, OwnMemory::Place::Gpu, wanted));
  bytes = start ? wanted : 0;
  return start;
}

void GpuMemory::release() {
  if (start)
    lasting<OwnMemory>().giveBack(*context, start);
  start = nullptr;
  bytes = 0;
}

bool GpuMemory::isLarge() const { return bytes > smallBytes && !context->isDestroyed; }

std::uint64_t GpuMemory::budget(std::uint64_t limit) const {
  std::size_t free = 0;
  std::size_t total = 0;
  aside(context->handle, [&] { return vendor.cuMemGetInfo_v2(&free, &total); }).wait();
  return limit ? std::min(limit, (free + bytes) / 8 * 7) : (free + bytes) / 2;
}

void *pinnedMemory(const std::shared_ptr<Context> &context, std::uint64_t bytes) {
  return lasting<OwnMemory>().take(context, OwnMemory::Place::PinnedHost,
                                   roundUp(bytes, gpuPageBytes));
}

bool fillOnGpu(void *target, std::uint8_t value, std::uint64_t bytes) {
  return bytes == 0 || vendor.sanitizerMemset(target, value, bytes, nullptr) == SANITIZER_SUCCESS;
}

bool sendToGpu(void *target, const void *source, std::uint64_t bytes) {
  return vendor.sanitizerMemcpyHostToDeviceAsync(target, const_cast<void *>(source), bytes,
                                                 nullptr) == SANITIZER_SUCCESS;
}

bool finishTransfers() { return vendor.sanitizerStreamSynchronize(nullptr) == SANITIZER_SUCCESS; }

bool fetchFromGpu(void *target, const void *source, std::uint64_t bytes) {
  return vendor.sanitizerMemcpyDeviceToHost(target, const_cast<void *>(source), bytes, nullptr) ==
         SANITIZER_SUCCESS;
}

} // namespace cuvet::runtime
