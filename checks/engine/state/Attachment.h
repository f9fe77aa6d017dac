// State that a check, or a walk, keeps on each path. Paths share it until one changes it.
#pragma once

#include <memory>

namespace cuvet::engine {

struct Path;

class Attachment {
public:
  virtual ~Attachment() = default;

  /// Whether two paths may merge without losing what matters here.
  [[nodiscard]] virtual bool isAlike(const Attachment &other, bool hasEitherReturned) const = 0;
  /// The state for a path that stands for both.
  [[nodiscard]] virtual std::shared_ptr<Attachment> mergedWith(const Attachment &other) const = 0;
  /// It waits for something that the path has yet to do, so the way out of a loop that it takes
  /// must not be dropped for a later one.
  [[nodiscard]] virtual bool isPending() const { return false; }
  /// Whether a loop that has changed it from `before` needs another round.
  [[nodiscard]] virtual bool hasChangedSince(const Attachment & /*before*/) const { return false; }
  /// The state for a path that forgets a turn which it may not really be able to take; null if that
  /// changes nothing.
  [[nodiscard]] virtual std::shared_ptr<Attachment> doubted() const { return nullptr; }
};

/// Where each path keeps a `State`.
template <typename State> struct Slot {
  std::size_t index = 0;
};

} // namespace cuvet::engine
