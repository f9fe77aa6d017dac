// Follows the host program from a root function to each launch and copy.
#pragma once

#include "checks/engine/models/Models.h"
#include "checks/engine/host/Launcher.h"
#include "checks/engine/interp/Machine.h"

namespace cuvet::engine {

class HostWalk final : public Machine {
public:
  explicit HostWalk(World &world);

  /// Returns false if every path fails or loops for ever.
  bool walk(const Root &root);

  void store(Path &path, const Value &address, ir::Scalar type, const Value &value) override;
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
  Value success(const Invocation &call, bool isAboutLaunches = false);

  /// The library reads an argument, and any status in it counts as looked at.
  void handOn(Invocation &call, std::size_t index);
  /// Forgets what a callee may write through this argument.
  void forgetThrough(Path &path, const ir::Parameter &argument, const Value &value, bool isLibrary);

  /// Announces that a library function is about to use memory.
  void accessFor(Invocation &call, const Value &address, const Value &bytes, bool isWrite);
  /// Announces that the first argument is given back, and marks its object.
  void release(Invocation &call);
  /// Code that is out of sight may free whatever the pointer leads to.
  void handOver(Path &path, const Value &pointer);
  /// Code that is out of sight may have filled any memory, or only what the GPU can reach.
  void assumeAllWritten(Path &path, bool onlyForGpu);

  Launcher launcher;

private:
  bool callModel(Invocation &call) override;
  void launch(Invocation &call, const Value &kernel) override;
  Value addressOf(Path &path, ir::VariableId variable) override;
  Value builtin(ir::Builtin /*variable*/, std::int64_t /*axis*/) override { return fresh(); }
  void end(Path &path, Ending ending, const Value &result) override;
  [[nodiscard]] std::uint64_t loopAllowance(bool hasMilestones) const override;
  [[nodiscard]] unsigned mostActiveCalls(const ir::Function &function) const override;

  void willAccess(Path &path, const Value &address, std::int64_t bytes, bool isWrite) override;
  Value unset(ir::SiteId /*declaration*/) override {
    return fresh(Value::Lost | Value::Blurred | Value::Unwritten);
  }
  void announceArguments(Invocation &call);
  void loseSightOfReach(Invocation &call);

  Memory initialMemory(bool fromMain);
  /// Gives up the call with the context `busyIn` if the paths are still in it. Returns the one that
  /// they are in now.
  std::uint64_t abandonCostlyCall(Paths &paths, std::uint64_t busyIn);
  [[nodiscard]] bool isHurried() const;
  /// A library function that can write nothing gives the same result for the same arguments.
  std::optional<Value> resultOfPureCall(const Invocation &call);
  void forgetStatics(Path &path, const ir::Function &callee);

  ModelCache models{Side::Host};
  bool replacesNew = false;
  bool hasEndedNormally = false;
  llvm::DenseSet<const ir::Function *> tooCostly;
  llvm::DenseMap<const ir::Function *, std::vector<ir::VariableId>> staticsOf;
  const Root *root = nullptr;
  /// Receives the memory that an initialiser leaves, while one is being run.
  Memory *initialised = nullptr;
  std::optional<Memory> constantsOnly;
  std::uint64_t stepsAtRoot = 0;
  std::array<llvm::DenseMap<ir::SiteId, std::uint32_t>, 2> statusNumbers;
};

} // namespace cuvet::engine
