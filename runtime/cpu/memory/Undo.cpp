#include "runtime/cpu/memory/Undo.h"

#include <span>

namespace cuvet::runtime::cpu {
namespace {

std::span<char> bytesOf(const Buffer &buffer, std::uint64_t page) {
  const std::uint64_t offset = page * pageBytes;
  return {pointerTo<char>(buffer.start + offset), std::min(pageBytes, buffer.size - offset)};
}

std::span<std::uint8_t> marksOf(const Buffer &buffer, std::uint64_t page) {
  if (!buffer.written)
    return {};
  const std::uint64_t first = page * pageBytes / wordBytes;
  return {buffer.written + first, std::min(pageBytes / wordBytes, buffer.words() - first)};
}

} // namespace

void Undo::save(Buffer &buffer, std::uint64_t number) {
  const std::scoped_lock lock(mutex);
  const std::atomic_ref savedIn(buffer.savedIn[number]);
  if (savedIn == attempt)
    return;
  const std::span bytes = bytesOf(buffer, number);
  const std::span marks = marksOf(buffer, number);
  if (!marks.empty() && std::ranges::count(marks, 0) == std::ssize(marks))
    pages.push_back({&buffer, number});
  else
    pages.push_back({&buffer, number, {bytes.begin(), bytes.end()}, {marks.begin(), marks.end()}});
  savedIn.store(attempt, std::memory_order_release);
}

bool Undo::isUnchanged() const {
  return std::ranges::all_of(pages, [](const Page &page) {
    return std::ranges::equal(page.bytes, bytesOf(*page.buffer, page.number)) &&
           std::ranges::equal(page.written, marksOf(*page.buffer, page.number));
  });
}

void Undo::restore() {
  for (Page &page : pages) {
    const std::span bytes = bytesOf(*page.buffer, page.number);
    const std::span marks = marksOf(*page.buffer, page.number);
    page.bytes.resize(bytes.size());
    page.written.resize(marks.size());
    std::ranges::copy(page.bytes, bytes.begin());
    std::ranges::copy(page.written, marks.begin());
    page = {};
  }
}

} // namespace cuvet::runtime::cpu
