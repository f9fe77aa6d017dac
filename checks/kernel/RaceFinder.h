// Logs a run's accesses, and finds the pairs of a write and another kind of access that nothing
// orders. Two plain writes are `same-address-write`'s.
#pragma once

#include "checks/engine/World.h"
#include "checks/kernel/Concurrency.h"

namespace cuvet {

struct Race {
  /// From the least to the most clear.
  enum class Kind : std::uint8_t {
    /// Lanes of a warp hand values to each other again and again, or through volatile memory.
    Lockstep,
    InWarp,
    InBlock,
    AcrossBlocks,
  };

  Kind kind = Kind::InBlock;
  engine::Value address;
  std::int64_t bytes = 0;
  PastAccess write;
  PastAccess other;
  bool isWriteAtomic = false;
  bool isOtherAtomic = false;
  bool isCertain = false;
};

class RaceFinder final : public engine::Observer {
public:
  explicit RaceFinder(engine::World &world) : world(world) {}

  /// Must be called before the walks, by a check that is not yet an observer itself.
  RaceFinder &start();
  /// Of the run that has just ended: the clearest for each object, and one of lockstep.
  [[nodiscard]] llvm::ArrayRef<Race> races() const { return found; }
  /// One for each pair of sites that race on an object which `races` names.
  [[nodiscard]] std::vector<Race> allRacesOn(engine::ObjectId object) const;

  void kernelBegan(const engine::KernelRun &started) override;
  void accessed(const engine::Access &access) override;
  void kernelEnded() override;

private:
  struct Entry {
    /// The address, with the block for shared memory.
    std::uint64_t place = 0;
    engine::Value address;
    engine::Value value;
    std::uint32_t state = 0;
    ir::SiteId site = 0;
    ir::SiteId caller = 0;
    std::uint32_t marks = 0;
    std::int32_t bytes = 0;
    engine::Access::Kind kind = engine::Access::Kind::Load;
    bool isVolatile = false;

    [[nodiscard]] bool isLoad() const { return kind == engine::Access::Kind::Load; }
    [[nodiscard]] bool isAtomic() const { return kind == engine::Access::Kind::Atomic; }
  };
  /// A thread between two changes of its phases or its guards.
  struct State {
    engine::Thread thread;
    llvm::SmallVector<engine::Fact, 0> guards;
  };
  struct Log {
    std::vector<Entry> entries;
    /// Those at addresses that only the data decide.
    std::vector<Entry> wild;
    bool isWritten = false;
  };
  using Entries = llvm::ArrayRef<const Entry *>;

  [[nodiscard]] const engine::Thread &threadOf(const Entry *entry) const {
    return states[entry->state].thread;
  }
  static bool isOfOtherKind(const Entry &write, const Entry &other) {
    return other.isLoad() || (other.isAtomic() && !write.isAtomic());
  }
  [[nodiscard]] bool isSameThread(const Entry *a, const Entry *b) const;
  [[nodiscard]] PastAccess recall(const Entry &entry) const;
  void searchPlace(Entries place);
  void searchSites(Entries place);
  void searchWild(const Log &log, engine::ObjectId object);
  [[nodiscard]] bool isHarmless(const Entry &write, const Entry &other, Entries place) const;
  [[nodiscard]] Race::Kind kindOf(const Entry &write, const Entry &other, Entries place) const;
  [[nodiscard]] std::optional<Race> judge(const Entry &write, const Entry &other,
                                          Entries place) const;
  void consider(const Entry &write, const Entry &other, Entries place);

  engine::World &world;
  const engine::KernelRun *run = nullptr;
  std::vector<State> states;
  llvm::MapVector<engine::ObjectId, Log> logs;
  bool hasBarriers = false;
  bool isShared = false;
  /// For the object being searched.
  std::optional<Race> clearest;
  std::optional<Race> lockstep;
  std::vector<Race> found;
  std::map<std::tuple<engine::ObjectId, ir::SiteId, ir::SiteId>, Race> bySites;
};

} // namespace cuvet
