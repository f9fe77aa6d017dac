// Keeps a path's unfinished work up to date as streams, events and the host wait for each other.
// A stream or an event is known by its object, and the default stream by 0.
#pragma once

#include "checks/engine/World.h"

namespace cuvet {

class StreamOrder {
public:
  /// A stream or an event that is out of sight, and so may be any.
  static constexpr engine::ObjectId any = std::numeric_limits<engine::ObjectId>::max();

  StreamOrder(const engine::Objects &objects, engine::Path &path)
      : objects(objects), unfinished(path.unfinished) {}

  [[nodiscard]] engine::ObjectId queueOf(const engine::Value &handle) const;
  /// Whether what is given to the stream or event from now on may come after the work.
  [[nodiscard]] bool precedes(const engine::Unfinished &work, engine::ObjectId queue) const;
  /// `target` comes after all that `source` comes after.
  void follow(engine::ObjectId source, engine::ObjectId target);
  void start(std::uint32_t work, engine::ObjectId stream);
  void waitFor(engine::ObjectId queue);

private:
  [[nodiscard]] bool takesTurnsWithDefault(engine::ObjectId queue) const;

  const engine::Objects &objects;
  llvm::SmallVectorImpl<engine::Unfinished> &unfinished;
};

} // namespace cuvet
