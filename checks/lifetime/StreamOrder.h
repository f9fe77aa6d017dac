// Keeps a path's unfinished work up to date as streams, events and the host wait for each other.
// A stream or an event is known by its object, and the default stream by 0.
#pragma once

#include "checks/engine/World.h"

#include "checks/engine/World.h"

namespace cuvet {

/// A launch or a copy that the host has not waited for, by the number that the check gave it.
struct Unfinished {
  std::uint32_t work = 0;
  /// The streams and events that come after it.
  llvm::SmallVector<engine::ObjectId, 2> followers;
  /// The GPU that does it, if that is known.
  std::optional<std::int64_t> device;
};

struct UnfinishedWork final : engine::Attachment {
  /// An early way out must not hide what the other path leaves running.
  [[nodiscard]] bool isAlike(const Attachment &other, bool hasEitherReturned) const override {
    return !hasEitherReturned ||
           list.empty() == static_cast<const UnfinishedWork &>(other).list.empty();
  }
  /// Only what is unfinished on both stays.
  [[nodiscard]] std::shared_ptr<Attachment> mergedWith(const Attachment &other) const override;

  std::vector<Unfinished> list;
};

class StreamOrder {
public:
  /// A stream or an event that is out of sight, and so may be any.
  static constexpr engine::ObjectId any = std::numeric_limits<engine::ObjectId>::max();

  StreamOrder(const engine::World &world, const engine::Path &path, UnfinishedWork &work);

  [[nodiscard]] engine::ObjectId queueOf(const engine::Value &handle) const;
  /// Whether what is given to the stream or event from now on may come after the work.
  [[nodiscard]] bool precedes(const Unfinished &work, engine::ObjectId queue) const;
  /// `target` comes after all that `source` comes after.
  void follow(engine::ObjectId source, engine::ObjectId target);
  void start(std::uint32_t work, engine::ObjectId stream);
  void waitFor(engine::ObjectId queue);
  void waitForDevice();

private:
  [[nodiscard]] bool takesTurnsWithDefault(engine::ObjectId queue) const;

  const engine::Objects &objects;
  std::vector<Unfinished> &unfinished;
  bool hasPerThreadStream;
  /// The current one.
  std::optional<std::int64_t> device;
};

} // namespace cuvet
