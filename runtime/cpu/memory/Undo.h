// What a launch has overwritten, so that it can be run again from its start.
#pragma once

#include "runtime/cpu/memory/Buffers.h"

#include <deque>

namespace cuvet::runtime::cpu {

class Undo {
public:
  /// Comes before each write, from any worker.
  void beforeWrite(Buffer &buffer, std::uint64_t offset, std::uint64_t size) {
    for (std::uint64_t page = offset / pageBytes; page <= (offset + size - 1) / pageBytes; ++page)
      if (std::atomic_ref(buffer.savedIn[page]).load(std::memory_order_acquire) != attempt)
        save(buffer, page);
  }

  void restore();
  [[nodiscard]] bool isUnchanged() const;

private:
  struct Page {
    Buffer *buffer;
    std::uint64_t number;
    /// Both are empty if nothing has written the page.
    std::vector<char> bytes;
    std::vector<std::uint8_t> written;
  };
  void save(Buffer &buffer, std::uint64_t number);

  static inline std::uint32_t attempts = 0;
  std::uint32_t attempt = ++attempts;
  std::mutex mutex;
  std::deque<Page> pages;
};

} // namespace cuvet::runtime::cpu
