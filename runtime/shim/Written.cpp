#include "runtime/shim/Written.h"

#include "runtime/device/Layout.h"
#include "runtime/host/Session.h"
#include "runtime/shim/OwnMemory.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace cuvet::runtime {
namespace {

using device::wordBytes;

constexpr std::size_t mostRanges = 1024;
constexpr std::uint64_t chunkBytes = 4U << 20;

std::uint64_t wordsIn(std::uint64_t bytes) { return (bytes + wordBytes - 1) / wordBytes; }

bool isFull(const std::uint8_t *map, std::uint64_t words) {
  std::vector<std::uint8_t> part(std::min(words, chunkBytes));
  for (std::uint64_t done = 0; done < words; done += part.size()) {
    part.resize(std::min<std::uint64_t>(part.size(), words - done));
    if (!fetchFromGpu(part.data(), map + done, part.size()) ||
        std::memchr(part.data(), 0, part.size()))
      return false;
  }
  return true;
}

} // namespace

void Written::review(KernelWatched &watched, std::uint64_t versionThen) {
  // A copy may have come while the kernel ran.
  if (version() != versionThen)
    std::erase_if(watched.incidents, [](const Incident &incident) {
      return incident.kind == Incident::Kind::Unwritten && !incident.isShared;
    });
  if (watched.hasUnknownSync)
    forgetAll();
}

void Written::allocated(Address start, std::uint64_t size) {
  const std::scoped_lock lock(mutex);
  entries[start] = {size};
}

void Written::released(Address start) {
  const std::scoped_lock lock(mutex);
  entries.erase(start);
}

void Written::filled(Address address, std::uint64_t size) {
  const std::scoped_lock lock(mutex);
  const auto after = entries.upper_bound(address);
  if (after == entries.begin())
    return;
  const auto entry = std::prev(after);
  if (address - entry->first >= entry->second.size)
    return;
  ++fills;
  auto &ranges = entry->second.ranges;
  const std::uint64_t from = address - entry->first;
  const std::uint64_t to = std::min(from + size, entry->second.size);
  if (!ranges.empty() && from >= ranges.back().first && from <= ranges.back().second)
    ranges.back().second = std::max(ranges.back().second, to);
  else
    ranges.emplace_back(from, to);
  if (ranges.back().second - ranges.back().first == entry->second.size ||
      ranges.size() > mostRanges)
    entries.erase(entry);
}

void Written::forgetAll() {
  const std::scoped_lock lock(mutex);
  entries.clear();
}

Written::Map Written::cut(std::uint64_t size, const std::shared_ptr<Context> &context) {
  if (chunks.empty() || chunks.back()->context != context ||
      chunks.back()->size - chunks.back()->used < size) {
    const std::uint64_t bytes = (size + chunkBytes - 1) / chunkBytes * chunkBytes;
    void *memory = lasting<OwnMemory>().take(context, OwnMemory::Place::Gpu, bytes);
    if (!memory)
      return {};
    chunks.push_back(std::make_shared<Chunk>(context, static_cast<std::uint8_t *>(memory), bytes));
  }
  Chunk &chunk = *chunks.back();
  return {chunks.back(), chunk.memory + std::exchange(chunk.used, chunk.used + size)};
}

std::map<Address, std::uint8_t *> Written::prepare(const std::vector<Address> &starts,
                                                   bool keepsOthers,
                                                   const std::shared_ptr<Context> &context) {
  // The driver is called only without the lock, which its callbacks take.
  std::map<Address, Entry> due;
  std::unique_lock lock(mutex);
  std::erase_if(entries, [&](const auto &entry) {
    const Map &map = entry.second.map;
    return std::ranges::binary_search(starts, entry.first)
               ? map.chunk && map.chunk->context != context
               : !keepsOthers;
  });
  for (auto &[start, entry] : entries)
    if (std::ranges::binary_search(starts, start))
      due[start] = {entry.size, std::exchange(entry.ranges, {}), entry.map, entry.launches++};
  lock.unlock();

  std::erase_if(chunks, [&](const std::shared_ptr<Chunk> &chunk) {
    const bool isSpent =
        chunk.use_count() == 1 && (chunk != chunks.back() || chunk->size > chunkBytes);
    if (isSpent && chunk->context == context)
      lasting<OwnMemory>().giveBack(*context, chunk->memory);
    return chunk->context->isDestroyed || (isSpent && chunk->context == context);
  });
  std::map<Address, std::uint8_t *> maps;
  for (auto &[start, entry] : due) {
    // A buffer that kernels have filled needs no more watching. It is looked at ever more seldom.
    if (entry.map.bytes && std::has_single_bit(entry.launches) &&
        isFull(entry.map.bytes, wordsIn(entry.size))) {
      entry.map = {};
      continue;
    }
    if (!entry.map.bytes) {
      const std::uint64_t size = device::mapMargin + wordsIn(entry.size) + device::mapMargin;
      entry.map = cut(size, context);
      if (!entry.map.bytes)
        continue;
      fillOnGpu(entry.map.bytes, 0, size);
      entry.map.bytes += device::mapMargin;
    }
    for (const auto &[from, to] : entry.ranges)
      fillOnGpu(entry.map.bytes + from / wordBytes, 1, wordsIn(to) - from / wordBytes);
    maps[start] = entry.map.bytes;
  }

  lock.lock();
  for (const auto &[start, prepared] : due)
    if (const auto entry = entries.find(start); entry != entries.end()) {
      if (prepared.map.bytes && prepared.size == entry->second.size)
        entry->second.map = prepared.map;
      else
        entries.erase(entry);
    }
  return maps;
}

} // namespace cuvet::runtime
