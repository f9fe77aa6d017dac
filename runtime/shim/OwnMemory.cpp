#include "runtime/shim/OwnMemory.h"

#include "runtime/host/Session.h"

#include <algorithm>

namespace cuvet::runtime {

void *OwnMemory::take(const std::shared_ptr<Context> &context, Place place, std::uint64_t bytes) {
  void *start = nullptr;
  if ((place == Place::Gpu
           ? vendor.sanitizerAlloc(context->handle, &start, bytes)
           : vendor.sanitizerAllocHost(context->handle, &start, bytes)) != SANITIZER_SUCCESS)
    return nullptr;
  const std::scoped_lock lock(mutex);
  blocks[addressOf(start)] = {context, bytes};
  return start;
}

void OwnMemory::giveBack(const Context &context, void *start) {
  if (context.isDestroyed)
    return;
  vendor.sanitizerFree(context.handle, start);
  const std::scoped_lock lock(mutex);
  blocks.erase(addressOf(start));
}

bool OwnMemory::holds(Address address) {
  const std::scoped_lock lock(mutex);
  std::erase_if(blocks,
                [](const auto &entry) -> bool { return entry.second.context->isDestroyed; });
  return std::ranges::any_of(
      blocks, [&](const auto &entry) { return address - entry.first < entry.second.bytes; });
}

} // namespace cuvet::runtime
