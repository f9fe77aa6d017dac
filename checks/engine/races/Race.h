// Two accesses that nothing orders, as the checks are told of them.
#pragma once

#include "checks/engine/Access.h"
#include "checks/engine/races/Handoffs.h"

namespace cuvet::engine {

/// An access, kept after its event.
struct PastAccess {
  Access::Kind kind = Access::Kind::Load;
  ir::SiteId site = 0;
  ir::SiteId caller = 0;
  Value value;
  Thread thread;

  [[nodiscard]] bool isUpdate() const { return kind == Access::Kind::Update; }
  [[nodiscard]] bool isAtomic() const { return kind == Access::Kind::Atomic; }
};

struct Race {
  enum class Form : std::uint8_t {
    /// A plain store, or an atomic that writes, and a load.
    WriteAndRead,
    /// A plain store and an atomic.
    WriteAndAtomic,
    TwoWrites,
    /// The scope of one leaves out the other's thread.
    TwoAtomics,
    /// Updates at places that the data pick, more of them than there are places.
    Crowd,
    /// The same, at places that are picked at random.
    RandomUpdates,
  };
  /// From the least to the most clear.
  enum class Reach : std::uint8_t {
    /// Lanes of a warp hand values to each other again and again, or through volatile memory.
    Lockstep,
    InWarp,
    InBlock,
    AcrossBlocks,
  };

  Form form = Form::WriteAndRead;
  Reach reach = Reach::InBlock;
  /// It does not depend on the data.
  bool isCertain = false;
  Value address;
  std::int64_t bytes = 0;
  PastAccess write;
  PastAccess other;
  /// How many walked threads write the address; for a crowd, how many updates there are.
  std::int64_t writers = 0;
  /// The two sites race within one round of their loops, and not only from one round to another.
  bool isInOneRound = false;
  /// A flag that was meant to order the two, and what it lacks.
  Handoff handoff;
  /// A shuffle or vote that was.
  ir::SiteId convergence = 0;
  /// The block's last barrier before both, and the call in the kernel that led to it.
  ir::SiteId barrier = 0;
  ir::SiteId barrierCaller = 0;
};

} // namespace cuvet::engine
