// The accesses of one walk of a kernel, kept for the search for races.
#pragma once

#include "checks/engine/races/Phase.h"
#include "checks/engine/races/Race.h"

namespace cuvet::engine {

class AccessLog {
public:
  /// A thread between two changes of its phase or its guards.
  struct State {
    Thread thread;
    std::shared_ptr<const Phase> phase;
    llvm::SmallVector<Fact, 0> guards;
  };
  struct Entry {
    const State *state = nullptr;
    Value address;
    Value value;
    std::uint32_t step = 0;
    ir::SiteId site = 0;
    ir::SiteId caller = 0;
    std::uint32_t marks = 0;
    /// Sums up the rounds of the loops round it.
    std::uint32_t round = 0;
    std::int32_t bytes = 0;
    Access::Kind kind = Access::Kind::Load;
    Access::Atomicity atomicity;
    bool isVolatile = false;
    /// It stores what its thread has just loaded from another element of the same object.
    bool isMove = false;

    [[nodiscard]] const Thread &thread() const { return state->thread; }
    [[nodiscard]] bool isLoad() const { return kind == Access::Kind::Load; }
    [[nodiscard]] bool isAtomic() const { return kind == Access::Kind::Atomic; }
    [[nodiscard]] bool isUpdate() const { return kind == Access::Kind::Update; }
    [[nodiscard]] bool isPlainWrite() const { return !isLoad() && !isAtomic(); }
    [[nodiscard]] bool writes() const {
      return isAtomic() ? atomicity.effect != Access::Atomicity::Effect::Load : !isLoad();
    }
    [[nodiscard]] PastAccess recall() const { return {kind, site, caller, value, thread()}; }
  };
  struct OfObject {
    std::vector<Entry> entries;
    bool isWritten = false;
  };

  void record(const Path &path, const Access &access, bool isShared);
  /// The moment of whatever the thread does now.
  Moment next(const Thread &thread) { return Moment::of(thread, ++steps); }
  /// What `Handoffs` calls the address; 0 if it is not known.
  static std::uint64_t flagAt(const Value &address, const Thread &thread, bool isShared);

  llvm::MapVector<ObjectId, OfObject> objects;
  Handoffs handoffs;
  bool hasBarriers = false;
  /// Some code that a thread ran and that is out of sight.
  ir::SiteId unseenCode = 0;
  /// A barrier of some lanes that overlap those of another, so that a third lane may carry the
  /// order from one to the other.
  ir::SiteId overlappingMask = 0;

private:
  void noteFlag(const Entry &entry, bool isShared);

  std::deque<State> states;
  std::uint32_t steps = 0;
};

} // namespace cuvet::engine
