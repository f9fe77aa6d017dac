// Follows the host program from a root function to each launch and copy.
#pragma once

#include "checks/engine/host/Launcher.h"
#include "checks/engine/host/UnknownCalls.h"
#include "checks/engine/interp/Machine.h"
#include "checks/engine/models/Models.h"

namespace cuvet::engine {

class HostWalk final : public Machine {
public:
  explicit HostWalk(World &world);

  /// Returns false if every path fails or loops for ever.
  bool walk(const Root &root);

  Value load(Path &path, const Value &address, ir::Scalar type) override {
    return storage.load(path, address, type);
  }
  void store(Path &path, const Value &address, ir::Scalar type, const Value &value) override;
  void fill(Path &path, const Value &address, const Value &bytes, const Value &byte) override {
    storage.fill(path, address, bytes, byte);
  }
  void use(Path &path, const Value &value) override;
  void callUnknown(Invocation &call) override;

  /// A new object of `count` elements.
  Value allocate(Path &path, const Object &object, const std::optional<Value> &count);
  /// A new object whose bytes nothing has written.
  Value allocateUnwritten(Path &path, const Object &object, const Value &bytes);
  /// Where a library class's memory comes from: the heap, unless the program has a say in that.
  [[nodiscard]] Space heapFor(bool hasOwnAllocator) const {
    return hasOwnAllocator || replacesNew ? Space::Unknown : Space::Heap;
  }
  /// A number that the user chooses.
  Value input(ir::SiteId site, Interval range = {});
  /// The result of a CUDA call. Calls are taken to succeed, since paths on which they fail are
  /// error exits; the mark shows where the program looks at the result.
  Value success(const Invocation &call);

  Launcher launcher;
  UnknownCalls unknownCalls;
  /// Where and why the walk of this root has left out a way that the program may take. Later
  /// launches are at most sampled.
  std::optional<std::pair<ir::SiteId, const char *>> shortCut;

private:
  bool callModel(Invocation &call) override;
  void launch(Invocation &call, const Value &kernel) override;
  Value addressOf(Path &path, ir::VariableId variable) override;
  Value builtin(ir::Builtin /*variable*/, std::int64_t /*axis*/) override { return fresh(); }
  void end(Path &path, Ending ending, const Value &result) override;
  void testedKnown(Path &path, const Value &value, const ir::Instruction *comparison) override;
  void willReturn(Path &path) override;
  void willCall(const Path &path, const ir::Call &call) override;
  [[nodiscard]] unsigned mostActiveCalls(const Path &path,
                                         const ir::Function &function) const override;

  void willAccess(Path &path, const Value &address, std::int64_t bytes, bool isWrite) override;
  Value unset(ir::SiteId /*declaration*/) override {
    return fresh(Value::Lost | Value::Blurred | Value::Unwritten);
  }
  [[nodiscard]] std::uint64_t loopAllowance(bool hasMilestones) const override;
  [[nodiscard]] std::uint32_t uncertainRounds(bool hasMilestones) const override;
  [[nodiscard]] bool isHurried() const override;
  void willEnterLoop(const Path &path) override;
  void unsettled(const Path &path) override;

  Memory initialMemory(bool fromMain);
  /// Gives up the call with the context `busyIn` if the paths are still in it. Returns the one that
  /// they are in now.
  std::uint64_t abandonCostlyCall(Paths &paths, std::uint64_t busyIn);

  ModelCache models{Side::Host};
  bool replacesNew = false;
  bool hasEndedNormally = false;
  llvm::DenseSet<const ir::Function *> tooCostly;
  llvm::DenseMap<const ir::Function *, bool> selfContained;
  const Root *root = nullptr;
  /// Receives the memory that an initialiser leaves, while one is being run.
  Memory *initialised = nullptr;
  std::optional<Memory> constantsOnly;
  std::uint64_t stepsAtRoot = 0;
  /// As a path last came to a call or a loop that no loop repeats.
  std::uint64_t stepsOutsideLoops = 0;
  llvm::DenseMap<ir::SiteId, Status> statuses;
};

} // namespace cuvet::engine
