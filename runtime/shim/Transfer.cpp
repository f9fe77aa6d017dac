#include "runtime/shim/Transfer.h"

#include "runtime/host/Session.h"

#include <algorithm>

namespace cuvet::runtime {

void Transfer::add(const Rows &target, const Rows &source) {
  for (const auto &[rows, use] : {std::pair(target, Span::Write), std::pair(source, Span::Read)}) {
    if (rows.width == 0)
      continue;
    const auto space = session().read([&](const Allocations &all) {
      const Allocation *buffer = all.liveAt(rows.start);
      return buffer ? std::optional(buffer->space) : std::nullopt;
    });
    usesHostMemory |= !space || (space >= Space::Managed && space <= Space::Registered);
    writesPageableMemory |= !space && use == Span::Write;
    for (std::uint64_t row = 0; space && row < std::max<std::uint64_t>(rows.height, 1); ++row)
      parts.push_back(
          {rows.start + row * rows.pitch, rows.start + row * rows.pitch + rows.width, use});
  }
}

std::vector<Span> Transfer::spans() const {
  std::vector<Span> sorted = parts;
  std::ranges::sort(sorted, {}, &Span::start);
  std::vector<Span> apart;
  for (Span span : sorted) {
    span.start = std::max(span.start, apart.empty() ? 0 : apart.back().end);
    if (span.start >= span.end)
      continue;
    if (!apart.empty() && apart.back().end == span.start && apart.back().uses == span.uses)
      apart.back().end = span.end;
    else
      apart.push_back(span);
  }
  return apart;
}

} // namespace cuvet::runtime
