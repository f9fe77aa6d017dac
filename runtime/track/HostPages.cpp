#include "runtime/track/HostPages.h"

#include <algorithm>

namespace cuvet::runtime {
namespace {

/// The libraries of C and C++ copy less than this themselves, and do not pass it on.
constexpr std::uint64_t smallBuffer = 1024;

void append(std::vector<Span> &merged, const Span &span) {
  if (!merged.empty() && span.start <= merged.back().end)
    merged.back().end = std::max(merged.back().end, span.end);
  else if (span.start < span.end)
    merged.push_back(span);
}

bool isFilled(Address page, const std::vector<Span> &spans, const Allocations &allocations) {
  for (const Allocation *buffer = allocations.lastBefore(page + pageBytes - 1);
       buffer && buffer->end() > page; buffer = allocations.lastBefore(buffer->start - 1)) {
    const Address first = std::max(buffer->start, page);
    const auto span = std::ranges::upper_bound(spans, first, {}, &Span::end);
    if (buffer->size >= smallBuffer && (span == spans.end() || span->start > first ||
                                        span->end < std::min(buffer->end(), page + pageBytes)))
      return false;
  }
  return true;
}

} // namespace

std::vector<Span> pagesFilledBy(std::vector<Span> spans, const Allocations &allocations) {
  std::erase_if(
      spans, [&](const Span &span) { return !isSharedWithHost(allocations.liveAt(span.start)); });
  std::ranges::sort(spans, {}, &Span::start);
  std::vector<Span> merged;
  for (const Span &span : spans)
    append(merged, span);
  std::vector<Span> pages;
  for (const Span &span : merged) {
    const Address first = span.start / pageBytes * pageBytes;
    const Address last = (span.end - 1) / pageBytes * pageBytes;
    append(pages, {isFilled(first, merged, allocations) ? first : first + pageBytes,
                   isFilled(last, merged, allocations) ? last + pageBytes : last});
  }
  return pages;
}

} // namespace cuvet::runtime
