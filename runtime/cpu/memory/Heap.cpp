#include "runtime/cpu/memory/Heap.h"

#include "runtime/heap/Heap.h"

#include <bit>
#include <cstring>
#include <deque>

namespace cuvet::runtime::cpu::heap {

std::array<std::atomic<std::uint64_t>, 32> slotsUsed;

namespace {

/// Slots of this size are opened one by one, and closed when they are freed.
constexpr unsigned largeBits = 20;
/// A freed slot is used again only after so many others of its class, which keeps a late use in
/// sight.
constexpr std::size_t quarantine = 64;

struct Classes {
  std::mutex mutex;
  std::array<std::deque<Address>, classCount> freed;
};

Address takeSlot(unsigned sizeClass) {
  auto &[mutex, freed] = lasting<Classes>();
  const std::scoped_lock lock(mutex);
  if (std::deque<Address> &waiting = freed[sizeClass]; waiting.size() > quarantine) {
    const Address slot = waiting.front();
    waiting.pop_front();
    return slot;
  }
  const unsigned bits = sizeClass + smallestBits;
  const std::uint64_t number = slotsUsed[sizeClass];
  const Address slot = heapRange.start + (Address{sizeClass} << classBits) + (number << bits);
  const Address record =
      heapRecordRange.start + (Address{sizeClass} << (classBits - 2)) + (number * sizeof(Record));
  // A megabyte is open beyond the last slot, so that an overrun goes on as it would in the C
  // library's heap.
  const bool startsMegabyte = bits < largeBits && slot % (1U << largeBits) == 0;
  if (number >> (classBits - bits) != 0 ||
      (record % pageBytes == 0 && !openPages(record, pageBytes)) ||
      (startsMegabyte && !openPages(slot, 2U << largeBits)))
    return 0;
  ++slotsUsed[sizeClass];
  return slot;
}

} // namespace

void *allocate(std::uint64_t size, Address origin, bool isOfDevice, bool isZeroed) {
  if (size >> (classCount + smallestBits - 2) != 0)
    return nullptr;
  const unsigned bits =
      std::max<unsigned>(std::bit_width(size + (size / 8) + (2 * margin)), smallestBits);
  const Address slot = takeSlot(bits - smallestBits);
  if (slot == 0 || (bits >= largeBits && !openPages(slot, std::min(size + (2 * margin) + pageBytes,
                                                                   std::uint64_t{1} << bits))))
    return nullptr;
  const Block block = blockAt(slot);
  *block.record = {.size = size, .origin = origin, .isOfDevice = isOfDevice};
  if (isZeroed && bits < largeBits)
    std::memset(pointerTo(block.start), 0, size);
  return pointerTo(block.start);
}

bool release(Address address) {
  const Block block = blockAt(address);
  if (!block.record || block.start != address || block.record->isFreed)
    return false;
  block.record->sizeWhenFreed = std::exchange(block.record->size, 0);
  block.record->isFreed = true;
  const unsigned sizeClass = (address - heapRange.start) >> classBits;
  if (sizeClass + smallestBits >= largeBits)
    closePages(address - margin, std::uint64_t{1} << (sizeClass + smallestBits));
  auto &[mutex, freed] = lasting<Classes>();
  const std::scoped_lock lock(mutex);
  freed[sizeClass].push_back(address - margin);
  return true;
}

} // namespace cuvet::runtime::cpu::heap

bool cuvetHeapFind(std::uint64_t address, cuvet::runtime::HeapBlock *block) {
  using namespace cuvet::runtime::cpu;
  const heap::Block found = heapRange.holds(address) ? heap::blockAt(address) : heap::Block{};
  if (!found.record || found.record->isFreed || address < found.start)
    return false;
  *block = {found.start, found.record->size, found.record->origin};
  return true;
}
