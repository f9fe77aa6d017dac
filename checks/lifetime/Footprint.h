// The bytes that a launch's sampled threads, a copy or the host are known to read and write.
#pragma once

#include "checks/engine/value/Value.h"

#include <llvm/ADT/MapVector.h>

#include <optional>
#include <vector>

namespace cuvet {

class Footprint {
public:
  struct Clash {
    engine::ObjectId object = 0;
    /// What each of the two does there.
    bool isWrittenByMe = false;
    bool isWrittenByOther = false;
  };

  /// Adds nothing if the address is not known.
  void add(const engine::Value &address, std::int64_t bytes, bool isWrite);
  /// Must follow the last `add`.
  void finish();
  [[nodiscard]] bool empty() const { return stretches.empty(); }
  /// A byte that one writes and the other uses.
  [[nodiscard]] std::optional<Clash> clashWith(const Footprint &other) const;

private:
  /// By object, and by whether they are written. Each has its first byte and its last.
  llvm::SmallMapVector<std::pair<engine::ObjectId, unsigned>, std::vector<engine::Interval>, 2>
      stretches;
};

} // namespace cuvet
