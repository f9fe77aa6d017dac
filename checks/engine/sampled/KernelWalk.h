// The machine that steps one thread at a time through a kernel, with its real indices.
#pragma once

#include "checks/engine/Audit.h"
#include "checks/engine/interp/Machine.h"
#include "checks/engine/models/Models.h"
#include "checks/engine/races/AccessLog.h"
#include "checks/engine/sampled/KernelMemory.h"
#include "checks/engine/sampled/Landmarks.h"
#include "checks/engine/sampled/SkippedRounds.h"
#include "checks/engine/sampled/Synchronisation.h"

namespace cuvet::engine {

class KernelWalk final : public Machine {
public:
  KernelWalk(World &world, Calculator &calculator, const KernelRun &run, Audit &audit);

  /// Every thread starts as this path.
  Path startingPath();
  /// Runs the thread until it ends, waits, or has taken `allowance` more steps.
  Stop resume(Runner &next, std::uint64_t allowance);
  /// Runs a path that has skipped some rounds of a loop, until it leaves that loop. The checks hear
  /// only of its strays and races.
  void probe(const Path &path, const LoopVisit &visit, std::uint64_t allowance);
  [[nodiscard]] bool isProbing() const { return confinedTo != nullptr; }

  Value load(Path &path, const Value &address, ir::Scalar type) override {
    return memory.load(path, address, type, path.instruction().isVolatile);
  }
  void store(Path &path, const Value &address, ir::Scalar type, const Value &value) override {
    memory.store(path, address, type, value);
  }
  void copy(Path &path, const Value &to, const Value &from, ir::TypeId type) override;
  void fill(Path &path, const Value &address, const Value &bytes, const Value &byte) override;
  void use(Path &path, const Value &value) override;
  void callUnknown(Invocation &call) override;

  /// An unknown call whose result depends on the thread, or on others, besides its arguments.
  void callForEachThread(Invocation &call);
  /// The call runs code that is out of sight, which may use any memory and wait for any thread.
  void loseSight(Invocation &call, std::string what);
  template <typename... Parameters, typename... Arguments>
  void emit(void (Observer::*event)(Parameters...), Arguments &&...arguments) {
    if (!isProbing())
      world.emit(event, arguments...);
  }
  Runner &runner() { return *current; }
  Thread &thread() { return current->thread; }

  const KernelRun &launched;
  Audit &audit;
  AccessLog log;
  KernelMemory memory;
  Synchronisation synchronisation;
  Landmarks landmarks;
  /// Nothing that the threads did was out of sight.
  bool sawEverything = true;
  bool hasSkippedRounds = false;
  /// The cooperative group that the tiles of each size are cut from; 0 if that is not one known
  /// group.
  std::map<std::int64_t, std::int64_t> parentsOfTiles;

private:
  bool callModel(Invocation &call) override {
    emit(&Observer::callingFromKernel, call);
    return models.run(call);
  }
  void launch(Invocation &call, const Value &kernel) override;
  Value addressOf(Path &path, ir::VariableId variable) override;
  Value builtin(ir::Builtin variable, std::int64_t axis) override;
  Value unset(ir::SiteId declaration) override { return memory.unset(declaration); }
  void end(Path &path, Ending ending, const Value &result) override;
  [[nodiscard]] unsigned mostActiveCalls(const Path &path,
                                         const ir::Function &function) const override;
  void leftInnerArray(const Path &path) override;
  void createdLocal(Path &path, ObjectId object) override;
  void testedKnown(Path &path, const Value &value, const ir::Instruction *comparison) override;
  void settled(const Fact &fact, bool isInherited) override;
  void willFork(Path &path, const Fact &fact, const Value &value) override;
  void forked(Path &path, Path &other, const LoopVisit *left) override;

  [[nodiscard]] std::uint64_t loopAllowance(bool hasMilestones) const override;
  void repeating(const Path &path, LoopVisit &visit) override;
  void summarised(const Path &before, const Path &now, const Path &widened,
                  const LoopVisit &visit) override;
  /// The rounds that were skipped have lowered the account already.
  void unsettled(const Path & /*path*/) override {}

  void testedPosition(const Path &path, const ir::Instruction &comparison);

  ModelCache models{Side::Device};
  SkippedRounds skippedRounds;
  std::deque<Stretch> stretches;
  Runner *current = nullptr;
  std::uint64_t stepsPerThread = 0;
};

} // namespace cuvet::engine
