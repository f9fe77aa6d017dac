// Recognises how an index was computed, from the values that the sampled threads got.
#pragma once

#include "checks/engine/KernelEvents.h"

namespace cuvet {

class IndexFormula {
public:
  /// Rules out the formulas that do not give this thread this index.
  void observe(const engine::KernelRun &run, const engine::Thread &thread, std::int64_t index);

  /// How far the launch takes the index, if it follows a sound formula: one past its highest value.
  struct Reach {
    std::int64_t end = 0;
    std::size_t axis = 0;
    /// The formula has no block in it, or no thread.
    bool lacksBlock = false;
    bool lacksThread = false;
  };
  [[nodiscard]] std::optional<Reach> reach(const engine::KernelRun &run) const;

  /// The formula, if it is a known slip for the usual one.
  struct Slip {
    llvm::StringRef text;
    /// It has fair uses too, as the start of a sliding window.
    bool hasFairUses = false;
  };
  [[nodiscard]] std::optional<Slip> slip() const;

private:
  void observeLine(std::int64_t position, std::int64_t index);

  /// Whether the index is `start + step *` the usual one in x, as when each thread has a few
  /// elements.
  bool isOnLine = true;
  std::optional<std::int64_t> start;
  std::int64_t step = 0;
  std::optional<std::int64_t> firstIndex;
  bool isVaried = false;
  bool hasLaterBlock = false;
  /// One bit for each formula that still fits.
  std::uint32_t fitting = UINT32_MAX;
};

} // namespace cuvet
