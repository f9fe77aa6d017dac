#include "runtime/cpu/memory/Buffers.h"

#include "runtime/cpu/Model.h"
#include "runtime/cpu/api/Lacks.h"

#include <cstring>
#include <shared_mutex>

#include <sys/mman.h>
#include <unistd.h>

namespace cuvet::runtime::cpu {

bool Region::overlaps(Range range) const {
  if (range.size == 0 || span() == 0 || range.end() <= start || range.start >= start + span())
    return false;
  if (rows == 1 || range.start < start)
    return true;
  const std::uint64_t column = (range.start - start) % pitch;
  return column < width || column + range.size > pitch;
}

namespace buffers {

std::array<Buffer *, (bufferRange.size >> granuleBits)> byGranule;
Range outlierRange;

namespace {

constexpr std::uint64_t granuleBytes = std::uint64_t{1} << granuleBits;
/// An index that counts bytes for doubles goes so many times too far.
constexpr std::uint64_t reach = 8;
/// Stamps for atomics take address space, but seldom memory.
constexpr std::uint64_t stampsPerWord = 4;
constexpr std::uint64_t usualStampsPerWord = 3;

struct State {
  std::set<Buffer *> all;
  /// The managed ones whose pages were all untouched at the last launch.
  std::set<Buffer *> untouched;
  /// Sorted. A host thread may search it while another registers memory, so it is replaced whole.
  std::atomic<const std::vector<Buffer *> *> outliers = new std::vector<Buffer *>;
  std::uint64_t nextGranule = 0;
  std::uint64_t bytesInUse = 0;
  std::uint64_t shadowBytes = 0;
};

std::uint64_t granulesFor(std::uint64_t size) { return 2 + (reach * size / granuleBytes); }

std::uint64_t shadowBytesOf(const Buffer &buffer) {
  return buffer.words() * usualStampsPerWord * sizeof(Stamp);
}

std::uint64_t mostShadowBytes() {
  const char *chosen = std::getenv(environment::shadowBytes);
  const std::uint64_t bytes = chosen ? std::strtoull(chosen, nullptr, 10) : 0;
  return bytes ? bytes : sysconf(_SC_PHYS_PAGES) * pageBytes / 2;
}

void addStamps(Buffer &buffer) {
  auto &state = lasting<State>();
  static const std::uint64_t most = mostShadowBytes();
  if (state.shadowBytes + shadowBytesOf(buffer) <= most)
    buffer.writes =
        static_cast<Stamp *>(std::calloc(buffer.words() * stampsPerWord, sizeof(Stamp)));
  if (!buffer.writes) {
    post(KernelGap{"races and missing waits in some large buffers, for want of memory; "
                   "--shadow-memory, or a rubric's 'memory', allows more"});
    return;
  }
  buffer.reads = reinterpret_cast<ReadStamps *>(buffer.writes + buffer.words());
  buffer.atomics = reinterpret_cast<Stamp *>(buffer.reads + buffer.words());
  if (shadowBytesOf(buffer) > 2 * granuleBytes)
    madvise(pointerTo(roundUp(addressOf(buffer.writes), pageBytes)), shadowBytesOf(buffer),
            MADV_HUGEPAGE);
  state.shadowBytes += shadowBytesOf(buffer);
}

Buffer &add(Range range, Space space) {
  Buffer &buffer = *new Buffer{range};
  buffer.space = space;
  buffer.savedIn.resize((range.size / pageBytes) + 1);
  addStamps(buffer);
  lasting<State>().all.insert(&buffer);
  return buffer;
}

/// The first of so many granules that no buffer has. They go round, so an address is not soon used
/// again.
std::optional<std::uint64_t> findGranules(std::uint64_t count) {
  std::uint64_t &next = lasting<State>().nextGranule;
  for (std::uint64_t free = 0, seen = 0; seen < 2 * byGranule.size(); ++seen) {
    if (next == byGranule.size())
      free = next = 0;
    free = byGranule[next++] ? 0 : free + 1;
    if (free == count)
      return next - count;
  }
  return std::nullopt;
}

void changeOutliers(auto &&change) {
  auto &outliers = *new std::vector(*lasting<State>().outliers.load());
  change(outliers);
  std::ranges::sort(outliers, {}, &Buffer::start);
  lasting<State>().outliers = &outliers;
  outlierRange = outliers.empty() ? Range{}
                                  : Range{outliers.front()->start,
                                          outliers.back()->end() - outliers.front()->start};
}

} // namespace

Buffer *outlierBefore(Address address) {
  const std::vector<Buffer *> &outliers = *lasting<State>().outliers.load();
  const auto after = std::ranges::upper_bound(outliers, address, {}, &Buffer::start);
  return after == outliers.begin() ? nullptr : *std::prev(after);
}

Buffer *at(Address address) {
  Buffer *buffer = bufferRange.holds(address) ? around(address) : outlierBefore(address);
  return buffer && buffer->holds(address) ? buffer : nullptr;
}

Buffer *allocate(std::uint64_t size, Space space) {
  auto &state = lasting<State>();
  if (size > model::memoryBytes - state.bytesInUse)
    return nullptr;
  const auto first = findGranules(granulesFor(size));
  const Address start = bufferRange.start + ((first.value_or(0) + 1) << granuleBits);
  if (!first || !openPages(start, size))
    refuse(0, join("the memory for a buffer of ", size, " bytes"));
  Buffer &buffer = add({start, size}, space);
  std::fill_n(&byGranule[*first], granulesFor(size), &buffer);
  if (space != Space::Pinned)
    buffer.written = static_cast<std::uint8_t *>(std::calloc(buffer.words(), 1));
  if (space == Space::Managed)
    state.untouched.insert(&buffer);
  state.bytesInUse += buffer.isForHost() ? 0 : size;
  return &buffer;
}

Buffer &addOutlier(Range range, Space space) {
  Buffer &buffer = add(range, space);
  buffer.isOutlier = true;
  changeOutliers([&](std::vector<Buffer *> &outliers) { outliers.push_back(&buffer); });
  return buffer;
}

void release(Buffer &buffer) {
  auto &state = lasting<State>();
  state.all.erase(&buffer);
  state.untouched.erase(&buffer);
  state.shadowBytes -= buffer.writes ? shadowBytesOf(buffer) : 0;
  std::free(buffer.writes);
  std::free(buffer.written);
  if (buffer.isOutlier) {
    changeOutliers([&](std::vector<Buffer *> &outliers) { std::erase(outliers, &buffer); });
    // Another thread may still be looking at it.
    buffer = {};
    return;
  }
  state.bytesInUse -= buffer.isForHost() ? 0 : buffer.size;
  const Address first = buffer.start - granuleBytes;
  std::fill_n(&byGranule[(first - bufferRange.start) >> granuleBits], granulesFor(buffer.size),
              nullptr);
  closePages(first, granulesFor(buffer.size) << granuleBits);
  delete &buffer;
}

const std::set<Buffer *> &all() { return lasting<State>().all; }

std::uint64_t bytesInUse() { return lasting<State>().bytesInUse; }

void trustTouchedMemory() {
  std::erase_if(lasting<State>().untouched, [](Buffer *buffer) {
    std::vector<unsigned char> isResident(roundUp(buffer->size, pageBytes) / pageBytes);
    if (mincore(pointerTo(buffer->start), buffer->size, isResident.data()) == 0 &&
        std::ranges::none_of(isResident, [](unsigned char page) { return page & 1U; }))
      return false;
    std::free(std::exchange(buffer->written, nullptr));
    return true;
  });
}

void markWritten(Range target, Address source) {
  Buffer *buffer = at(target.start);
  const Buffer *origin = at(source);
  if (!buffer || !buffer->written || target.size == 0)
    return;
  const std::uint64_t first = (target.start - buffer->start) / wordBytes;
  const std::uint64_t count = ((target.end() - 1 - buffer->start) / wordBytes) + 1 - first;
  if (origin && origin->written && !origin->isForHost() && (target.start | source) % wordBytes == 0)
    std::memmove(buffer->written + first, origin->written + ((source - origin->start) / wordBytes),
                 count);
  else if (count == buffer->words())
    std::free(std::exchange(buffer->written, nullptr));
  else
    std::memset(buffer->written + first, 1, count);
}

} // namespace buffers
} // namespace cuvet::runtime::cpu
