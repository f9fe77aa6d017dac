// Global and shared memory as the threads of a kernel see it.
//
// Threads take turns between barriers, but none sees what another stored in the same phase, and no
// block sees another's stores. That is one of the orders that a GPU may choose, and the one in
// which races show.
#pragma once

#include "checks/engine/World.h"
#include "checks/engine/solver/Scenario.h"

namespace cuvet::engine {

class DeviceMemory {
public:
  DeviceMemory(const World &world, const Memory &host, const Scenario &inputs)
      : world(world), host(host), inputs(inputs) {}

  /// A host value as the kernel sees it, with the inputs filled in.
  Value concretise(const Value &value);
  /// The marks of what is read from an address.
  [[nodiscard]] static std::uint32_t marksOf(const Value &address);

  /// Gives nothing if the address is unknown and the kernel has not written the object.
  std::optional<Value> load(const Thread &thread, const Value &address, ir::Scalar type);
  /// Returns whether the thread had read the address since it last changed hands.
  bool store(const Thread &thread, const Value &address, std::int64_t bytes, const Value &value);
  [[nodiscard]] bool isWritten(ObjectId object) const { return written.contains(object); }
  /// Whether neither the host nor this block has stored at the address.
  bool isUnwritten(const Value &address, std::int64_t bytes);
  /// The value there is now out of sight, as after an atomic.
  void scramble(const Value &address, std::int64_t bytes, std::uint16_t flags);
  /// From now on other blocks' stores may be seen, or those of threads that are not walked.
  void distrust(bool sharedToo) { distrusted = sharedToo ? Space::Shared : Space::Constant; }

  void endBlock();
  /// Whether any value that the kernel read was chosen by the scenario.
  [[nodiscard]] bool usedInputs() const { return sawInputs; }
  /// Brings the host's view up to date: with the values stored if `isExact`, else with unknowns.
  void commit(Memory &memory, bool isExact, std::uint64_t seed) const;

private:
  struct Slot {
    Value before;
    Value now;
    std::int32_t writer = -1;
    std::int32_t reader = -1;
    std::uint32_t blockPhase = 0;
    std::uint32_t warpPhase = 0;
    std::uint8_t bytes = 0;
    bool hadValue = false;
    bool isContested = false;
  };
  struct Written {
    /// Sums up the stores to unknown places, after which nothing known of the object holds.
    std::optional<Value> scrambled;
    std::uint32_t widths = 0;
    std::uint32_t generation = 0;
  };
  struct Result {
    Value address;
    std::uint8_t bytes = 0;
    Value value;
  };

  Value initial(const Value &address, ir::Scalar type, const Written *state);
  static std::uint64_t keyOf(const Value &address, const Written *state);

  const World &world;
  const Memory &host;
  const Scenario &inputs;
  llvm::DenseMap<std::uint64_t, Slot> slots;
  llvm::DenseMap<ObjectId, Written> written;
  std::vector<std::pair<std::uint64_t, Value>> storedInBlock;
  /// Over all blocks: the objects stored to, with whether every store is in `results`.
  llvm::SmallMapVector<ObjectId, bool, 4> touched;
  llvm::MapVector<std::uint64_t, Result> results;
  std::optional<Space> distrusted;
  bool sawInputs = false;
};

} // namespace cuvet::engine
