// A thread touches memory other than its own variables.
#pragma once

#include "checks/engine/Thread.h"
#include "checks/engine/state/Facts.h"

#include <llvm/ADT/STLExtras.h>

namespace cuvet::engine {

/// Whether a value with `all` of these marks was computed from what has `some`. One that comes from
/// so many addresses that half the marks are set says nothing.
inline bool hasMarks(std::uint32_t all, std::uint32_t some) {
  return (all & some) == some && std::popcount(all) < 16;
}

struct Access {
  enum class Kind : std::uint8_t {
    Load,
    Store,
    /// A store of something computed from what the thread read there.
    Update,
    Atomic,
    /// The address is handed to a library function.
    Library,
  };
  struct Atomicity {
    enum class Effect : std::uint8_t { Load, Store, Update, Swap };

    Effect effect = Effect::Update;
    Scope scope = Scope::Device;
    bool acquires = false;
    bool releases = false;
  };

  Kind kind = Kind::Load;
  ir::SiteId site = 0;
  /// If it is in a helper: the call in the kernel that led there.
  ir::SiteId caller = 0;
  Value address;
  std::int64_t bytes = 0;
  Value value;
  const Thread *thread = nullptr;
  /// The conditions on unknown values under which it happens.
  llvm::ArrayRef<Fact> guards;
  /// The marks that a value read from this address carries.
  std::uint32_t marks = 0;
  bool isVolatile = false;
  Atomicity atomicity;
  /// What the address must be a multiple of.
  std::int64_t alignment = 1;

  [[nodiscard]] bool isWrite() const { return kind == Kind::Store || kind == Kind::Update; }
  /// A test of data says nothing of where a buffer ends, unless it compares an index with them, or
  /// they are whole numbers that the program has arranged, such as the marks of a grid's border.
  [[nodiscard]] bool mayBeKeptInBounds() const {
    constexpr unsigned mayKnow = Value::Lost | Value::Blurred | Value::Agreed | Value::Positional;
    return llvm::any_of(guards, [](const Fact &guard) {
      return guard.marks == 0 || (guard.flags & mayKnow) != 0 ||
             guard.reason != Fact::Reason::Branch ||
             ((guard.flags & (Value::Fractional | Value::Arbitrary)) == 0 && !guard.isThreshold());
    });
  }
  [[nodiscard]] bool isBehindLostGuard() const {
    return llvm::any_of(guards, [](const Fact &guard) { return guard.flags & Value::Lost; });
  }
};

} // namespace cuvet::engine
