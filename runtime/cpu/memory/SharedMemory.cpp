#include "runtime/cpu/memory/SharedMemory.h"

#include <cstring>

namespace cuvet::runtime::cpu {
namespace {

constexpr std::uint64_t gap = 2 * pageBytes;
constexpr std::uint64_t firstOffset = 8 * gap;
constexpr std::uint64_t dynamicOffset = SharedMemory::bytes * 5 / 8;

std::uint64_t wordsIn(std::uint64_t size) { return roundUp(size, wordBytes) / wordBytes; }

} // namespace

SharedMemory::SharedMemory(Address place)
    : start(place + footprint - bytes), cells(pointerTo<SharedCell>(place)),
      readAt(reinterpret_cast<Time *>(cells + (bytes / wordBytes))),
      valid(reinterpret_cast<std::uint8_t *>(readAt + (bytes / wordBytes))) {}

void SharedMemory::mark(const Array &array, bool isValid) {
  std::uint8_t *first = valid + (array.offset / wordBytes);
  std::memset(first, isValid ? wholeWord : 0, wordsIn(array.size));
  if (isValid && array.size % wordBytes != 0)
    first[array.size / wordBytes] = (1U << array.size % wordBytes) - 1;
}

void SharedMemory::startLaunch(std::uint64_t dynamicBytes) {
  for (const Array &array : arrays)
    mark(array, false);
  arrays = {{.offset = dynamicOffset, .size = dynamicBytes}};
  mark(arrays.front(), true);
}

Address SharedMemory::find(const void *identity) const {
  for (const Array &array : arrays)
    if (array.identity == identity)
      return start + array.offset;
  return 0;
}

Address SharedMemory::add(const void *identity, const char *name, std::uint64_t size) {
  const Array &last = arrays.back();
  const std::uint64_t offset =
      arrays.size() == 1 ? firstOffset : roundUp(last.offset + (2 * last.size), pageBytes) + gap;
  if (offset + (2 * size) + gap > dynamicOffset)
    return 0;
  mark(arrays.emplace_back(identity, name, offset, size), true);
  return start + offset;
}

Address SharedMemory::dynamic(const char *name) {
  Array &array = arrays.front();
  array.name = array.name ? array.name : name;
  return start + array.offset;
}

std::uint64_t SharedMemory::staticBytes() const {
  std::uint64_t total = 0;
  for (const Array &array : arrays)
    total += array.identity ? array.size : 0;
  return total;
}

SharedLaidOut SharedMemory::layout() const {
  SharedLaidOut event;
  for (const Array &array : arrays)
    if (array.name)
      event.arrays.push_back({array.name, array.offset, array.size, !array.identity});
  return event;
}

void SharedMemory::wipe() {
  for (const Array &array : arrays)
    std::fill_n(cells + (array.offset / wordBytes), wordsIn(array.size), SharedCell{});
}

void SharedMemory::forEachPart(auto &&visit) {
  for (const Array &array : arrays) {
    visit(pointerTo(start + array.offset), array.size);
    visit(cells + (array.offset / wordBytes), wordsIn(array.size) * sizeof(SharedCell));
  }
}

void SharedMemory::save(Image &image) {
  image.clear();
  forEachPart([&](void *part, std::uint64_t size) {
    image.insert(image.end(), static_cast<char *>(part), static_cast<char *>(part) + size);
  });
  wipe();
}

void SharedMemory::restore(const Image &image) {
  // Other blocks may have placed further arrays since.
  wipe();
  std::size_t taken = 0;
  forEachPart([&](void *part, std::uint64_t size) {
    if (taken < image.size())
      std::memcpy(part, &image[taken], size);
    taken += size;
  });
}

} // namespace cuvet::runtime::cpu
