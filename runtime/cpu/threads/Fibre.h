// Runs one CUDA thread at a time on one stack. A thread that has to wait has the used part of that
// copied out, which is a few hundred bytes; so a grid of any size can wait at once, and each thread
// may still have half a megabyte of local memory.
#pragma once

#include "runtime/cpu/memory/Pages.h"

namespace cuvet::runtime::cpu {

using SavedStack = std::vector<char>;

class Fibre {
public:
  static constexpr std::uint64_t stackBytes = 1U << 20U;

  /// `place` is the start of `stackBytes` usable bytes.
  explicit Fibre(Address place) : stack{place, stackBytes} {}

  /// Both return when the thread leaves. `entry` must not return.
  void start(void (*entry)());
  void resume(const SavedStack &saved);
  /// For the thread.
  void leave();

  /// Of the thread that has just left.
  void save(SavedStack &saved) const;
  [[nodiscard]] bool isAsSaved(const SavedStack &saved) const;

  Range stack;

private:
  /// A local array that is overrun finds room above the first frame.
  [[nodiscard]] Address top() const { return stack.end() - (stackBytes / 16); }

  Address ofThread = 0;
  Address ofScheduler = 0;
};

} // namespace cuvet::runtime::cpu
