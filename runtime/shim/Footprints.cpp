#include "runtime/shim/Footprints.h"

#include "runtime/device/Layout.h"
#include "runtime/host/Session.h"
#include "runtime/track/HostPages.h"

#include <cstring>

namespace cuvet::runtime {
namespace {

using namespace device;

/// Each map is cleared, fetched and read for each launch.
constexpr std::uint64_t mostWords = 64U << 20;
constexpr std::size_t mostSpans = 1U << 18;

void noteGap() {
  session().post(Gap{"missing waits for a launch whose buffers have over 256 MiB, or "
                     "are used in very many pieces"});
}

void extend(std::vector<Span> &spans, Address start, Address end, unsigned marks) {
  static_assert(WasRead >> 4 == Span::Read && WasWritten >> 4 == Span::Write &&
                WasAtomic >> 4 == Span::Atomic);
  const auto uses = static_cast<std::uint8_t>(marks >> 4);
  if (!spans.empty() && spans.back().end == start && spans.back().uses == uses)
    spans.back().end = end;
  else
    spans.push_back({start, end, uses});
}

/// The end of the equal bytes that start here.
std::size_t endOfRun(const std::vector<std::uint8_t> &map, std::size_t first) {
  constexpr std::size_t stride = 256;
  std::size_t end = first + 1;
  while (end + stride <= map.size() && std::memcmp(&map[end - 1], &map[end], stride) == 0)
    end += stride;
  while (end < map.size() && map[end] == map[first])
    ++end;
  return end;
}

} // namespace

void Footprints::add(Maps &maps, Address start, Need need) {
  const std::uint64_t size = need == Need::None ? 0 : session().read([&](const Allocations &all) {
    const Allocation *buffer = all.liveAt(start);
    return (buffer && need == Need::All) || isSharedWithHost(buffer) ? buffer->size : 0;
  });
  const std::uint64_t words = (start + size - 1) / wordBytes - start / wordBytes + 1;
  if (size == 0 || maps.contains(start))
    return;
  if (used + words > mostWords)
    noteGap();
  else
    maps[start] = {start / wordBytes * wordBytes, words,
                   std::exchange(used, roundUp(used + words, 16))};
}

void Footprints::install() {
  isInstalled = memory.reserve(used) && fillOnGpu(memory.data(), 0, used);
  if (!isInstalled)
    session().post(Gap{"missing waits, since the GPU had no memory to spare"});
}

std::uint8_t *Footprints::find(const Maps &maps, Address start) const {
  const auto found = maps.find(start);
  return isInstalled && found != maps.end() ? memory.data() + found->second.offset : nullptr;
}

std::vector<Span> Footprints::read(const Maps &maps) const {
  std::vector<Span> spans;
  std::vector<std::uint8_t> marks;
  for (const auto &[buffer, map] : maps) {
    marks.resize(map.words);
    if (!isInstalled)
      return {};
    if (!fetchFromGpu(marks.data(), find(maps, buffer), map.words)) {
      session().post(Gap{"missing waits for a launch whose accesses could not be read back"});
      return {};
    }
    for (std::size_t word = 0, end = 0; word < map.words && spans.size() < mostSpans; word = end) {
      const unsigned bytes = marks[word] & UsedBytes;
      const Address start = map.start + word * wordBytes;
      end = bytes == 0 || bytes == UsedBytes ? endOfRun(marks, word) : word + 1;
      if (bytes == UsedBytes)
        extend(spans, start, map.start + end * wordBytes, marks[word]);
      for (unsigned byte = 0; bytes != UsedBytes && byte < wordBytes; ++byte)
        if (bytes >> byte & 1)
          extend(spans, start + byte, start + byte + 1, marks[word]);
    }
  }
  if (spans.size() >= mostSpans)
    noteGap();
  return spans;
}

} // namespace cuvet::runtime
