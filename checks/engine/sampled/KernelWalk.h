// Steps sample threads of one launch through a kernel, with their real indices.
#pragma once

#include "checks/engine/models/Models.h"
#include "checks/engine/sampled/DeviceMemory.h"
#include "checks/engine/interp/Machine.h"
#include "checks/engine/sampled/Strides.h"

namespace cuvet::engine {

/// Walks the launch and applies its effects to `memory`. Returns whether those are all of them.
bool walkKernel(World &world, const KernelRun &run, Memory &memory);

class KernelWalk final : public Machine {
public:
  enum class Scope : std::uint8_t { Warp, Block, Grid };

  KernelWalk(World &world, Calculator &calculator, const KernelRun &run);

  /// Walks these threads of these blocks. Returns how many blocks were walked to their end.
  std::size_t walk(llvm::ArrayRef<Triple> blocks, llvm::ArrayRef<Triple> indices);

  Value load(Path &path, const Value &address, ir::Scalar type) override;
  void store(Path &path, const Value &address, ir::Scalar type, const Value &value) override;
  void copy(Path &path, const Value &to, const Value &from, ir::TypeId type) override;
  void fill(Path &path, const Value &address, const Value &bytes, const Value &byte) override;
  void use(Path & /*path*/, const Value & /*value*/) override { thread().hasTestedData = true; }
  void callUnknown(Invocation &call) override;

  /// The thread waits for the others in the scope.
  void wait(Invocation &call, Scope scope);
  /// The thread waits at a barrier that every thread of its block must come to.
  void waitForWholeBlock(Invocation &call);
  /// The value leaves the block, or else steers the thread.
  void consume(ir::SiteId site, const Value &value, bool steers = false);
  /// Emits an event, unless the thread is only trying out the last rounds of a loop.
  template <typename... Parameters, typename... Arguments>
  void emit(void (Observer::*event)(Parameters...), Arguments &&...arguments) {
    if (!probed)
      world.emit(event, arguments...);
  }
  /// An atomic or a library function works on the address.
  void touch(Path &path, Access::Kind kind, const Value &address, std::int64_t bytes, bool writes);
  /// An atomic is about to build on the value at the address.
  void buildOn(Path &path, const Value &address, std::int64_t bytes);
  Thread &thread() { return current->thread; }

  const KernelRun &launched;
  DeviceMemory memory;
  Strides strides;
  /// The first number that the first thread tested its index of 0 against.
  std::optional<std::int64_t> firstBound;
  /// Nothing that the threads did was out of sight.
  bool sawEverything = true;
  /// The cooperative group that the tiles of each size are cut from; 0 if that is not one known
  /// group.
  std::map<std::int64_t, std::int64_t> parentsOfTiles;

private:
  struct Runner {
    Thread thread;
    Paths paths;
    std::uint64_t steps = 0;
    std::uint32_t barriers = 0;
    bool waitsForBlock = false;
    /// The barrier of the whole block at which it waits: the chain of calls to it, and its place.
    std::uint64_t barrier = 0;
    ir::SiteId barrierSite = 0;
    /// The rounds of the loops round it.
    std::uint64_t barrierRounds = 0;
    /// The tests of unknown values that lead there, if it can also go round.
    Facts barrierGuards;
    /// It is not certain which barriers it has passed.
    bool isUnsure = false;
  };

  bool callModel(Invocation &call) override { return models.run(call); }
  void launch(Invocation & /*call*/, const Value & /*kernel*/) override { sawEverything = false; }
  Value addressOf(Path &path, ir::VariableId variable) override;
  Value builtin(ir::Builtin variable, std::int64_t axis) override;
  void end(Path &path, Ending ending, const Value & /*result*/) override {
    thread().hasReturned |= path.hasReturned || ending == Ending::Error;
  }
  Value unset(ir::SiteId declaration) override;
  void probe(const Path &path, const LoopVisit &visit) override;
  void testedPosition(const Path &path, const ir::Instruction &branch) override;
  [[nodiscard]] std::uint64_t loopAllowance(bool hasMilestones) const override;
  void summarised(bool hasMilestones) override;
  void testedUnknown(const Fact &fact, const Value &value) override;

  Path startingPath();
  bool walkBlock(const Triple &block, llvm::ArrayRef<Triple> indices, const Path &start);
  bool resume(Runner &runner);
  // Barriers.cpp
  void releaseBlock(llvm::MutableArrayRef<Runner> runners);
  void compareBarriers(llvm::MutableArrayRef<Runner> runners);
  // KernelAccesses.cpp
  /// Returns whether the access strays.
  bool checkBounds(const Path &path, Access::Kind kind, const Value &address, std::int64_t bytes);
  Access describe(const Path &path, Access::Kind kind, const Value &address, std::int64_t bytes,
                  const Value &value);
  std::uint16_t numberOf(const UnwrittenRead &read);
  [[nodiscard]] bool isOwn(const Value &address) const {
    return !address.object || world.objects[address.object].space == Space::Thread;
  }
  Value loadShared(const Path &path, const Value &address, ir::Scalar type);
  bool storeShared(const Path &path, const Value &address, std::int64_t bytes, const Value &value);
  void announce(const Path &path, Access::Kind kind, const Value &address, std::int64_t bytes,
                const Value &value);

  ModelCache models{Side::Device};
  llvm::DenseMap<ObjectId, std::optional<std::int64_t>> extents;
  std::vector<UnwrittenRead> unwrittenReads;
  llvm::DenseMap<ir::SiteId, std::uint16_t> unsetVariables;
  Runner *current = nullptr;
  std::uint64_t totalSteps = 0;
  std::uint64_t stepsPerThread = 0;
};

} // namespace cuvet::engine
