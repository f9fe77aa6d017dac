// The machine that takes one thread through a kernel, with symbols for its indices and the sizes.
#pragma once

#include "checks/engine/interp/Machine.h"
#include "checks/engine/models/Models.h"
#include "checks/engine/symbolic/SymbolicMemory.h"

namespace cuvet::engine {

/// The calculator has to exist before the machine that uses it.
struct SymbolicArithmetic : ExactCalculator::Context {
  SymbolicArithmetic(const World &world, const Hindsight &hindsight)
      : symbols(world, hindsight.signedSizes), exact(symbols, *this) {}

  Symbols symbols;
  ExactCalculator exact;
};

class SymbolicWalk final : public SymbolicArithmetic, public Machine {
public:
  /// A fact with this flag parts no threads at a barrier: it is implied, or the others have
  /// returned.
  static constexpr std::uint16_t isHarmless = Value::Agreed;
  static bool mayPartThreads(const Fact &fact) {
    return (fact.flags & isHarmless) == 0 || fact.reason == Fact::Reason::Merge;
  }

  SymbolicWalk(World &world, const Path &host, const Launch &launch, Hindsight &hindsight);

  /// Returns false if `hindsight` has grown in a way that calls for another walk.
  bool walk();

  Value load(Path &path, const Value &address, ir::Scalar type) override {
    return memory.load(path, address, type);
  }
  void store(Path &path, const Value &address, ir::Scalar type, const Value &value) override {
    memory.store(path, address, type, value);
  }
  void copy(Path &path, const Value &to, const Value &from, ir::TypeId type) override {
    memory.copy(path, to, from, type);
  }
  void fill(Path &path, const Value &address, const Value &bytes, const Value &byte) override {
    memory.fill(path, address, bytes, byte);
  }
  void use(Path & /*path*/, const Value & /*value*/) override {}
  void callUnknown(Invocation &call) override;

  void passBarrier(Path &path);
  void giveUp() { summary.isIncomplete = true; }
  /// Something here is not followed, and may use any part of the buffer. That rules out a proof,
  /// but the rest may still give an example.
  void overlook(ObjectId buffer = 0) { summary.overlooked.insert(buffer); }
  void overlook(const Invocation &call);
  /// Whether the launch's shape or some guard depends on the size.
  [[nodiscard]] bool heeds(const Term *size) const {
    return summary.tests(size) ||
           llvm::any_of(shape, [&](const Term *extent) { return hasPart(extent, size); });
  }
  [[nodiscard]] Circumstances circumstancesOf(const Path &path) const;
  /// With the latest test first, and the launch's own conditions last.
  Elimination eliminationOn(llvm::ArrayRef<const Term *> guards);

  /// The ways in which one round of a loop ends.
  struct Round {
    std::unique_ptr<Path> again;
    Paths exits;
  };
  /// The path stands at the start of the loop's code.
  Round runRound(Path start, std::uint32_t loop);

  const Launch &launched;
  SymbolicMemory memory;
  Summary summary;
  /// The grid's extents and then the block's, and the thread's index in each.
  std::array<const Term *, 6> shape{};
  std::array<const Term *, 6> index{};
  /// What holds of the indices of any thread that runs.
  Conditions indexLimits;
  /// Those of the types and the grid. They slow the solver down, and matter only to what may
  /// overflow.
  Conditions largeLimits;
  /// The rounds of the loops that the walk is in, outermost first.
  llvm::SmallVector<const Term *, 4> rounds;
  /// One of the thread's objects holds its `BarrierPhase`, so that it merges as any variable does.
  ObjectId phaseObject = 0;

private:
  struct Confinement {
    std::size_t depth = 0;
    std::uint32_t loop = 0;
    Round *round = nullptr;
  };

  bool divert(Path &path, Paths &paths) override;
  bool callModel(Invocation &call) override;
  void launch(Invocation & /*call*/, const Value & /*kernel*/) override { giveUp(); }
  Value addressOf(Path &path, ir::VariableId variable) override;
  Value builtin(ir::Builtin variable, std::int64_t axis) override;
  Value unset(ir::SiteId /*declaration*/) override { return exact.anyOf({}); }
  void end(Path & /*path*/, Ending /*ending*/, const Value & /*result*/) override {}
  [[nodiscard]] unsigned mostActiveCalls(const Path & /*path*/,
                                         const ir::Function & /*function*/) const override {
    return 1;
  }
  void forked(Path &path, Path &other, const LoopVisit *left) override;
  [[nodiscard]] std::uint64_t loopAllowance(bool /*hasMilestones*/) const override { return 0; }
  void unsettled(const Path & /*path*/) override { giveUp(); }

  bool isNotNegative(const Term *term) override;
  bool mayBeTakenToFit(const Term *term, ir::Scalar type, bool isWidened) override;
  void testedSign(const Term *size) override;
  void divided(const Term *result) override { summary.divisions.push_back(result); }

  void describeLaunch();

  const Path &host;
  Hindsight &hindsight;
  ModelCache models{Side::Symbolic};
  llvm::SmallVector<Confinement, 4> confinements;
  const Path *current = nullptr;
  std::int64_t barriers = 0;
  bool isStale = false;
};

} // namespace cuvet::engine
