// The machine that takes one thread through a kernel, with symbols for its indices and the sizes.
//
// It follows only the thread's own variables. What the thread reads from elsewhere may be anything.
#pragma once

#include "checks/engine/interp/Machine.h"
#include "checks/engine/models/Models.h"
#include "checks/engine/symbolic/ExactCalculator.h"
#include "checks/engine/symbolic/Summary.h"

namespace cuvet::engine {

/// What a walk finds out too late, and the next one knows from its start.
struct Hindsight {
  llvm::DenseSet<ObjectId> written;
  llvm::DenseSet<std::uint64_t> signedSizes;
};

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

  Value load(Path &path, const Value &address, ir::Scalar type) override;
  void store(Path &path, const Value &address, ir::Scalar type, const Value &value) override;
  void copy(Path &path, const Value &to, const Value &from, ir::TypeId type) override;
  void fill(Path &path, const Value &address, const Value &bytes, const Value &byte) override;
  void use(Path & /*path*/, const Value & /*value*/) override {}
  void callUnknown(Invocation &call) override;

  /// Records an access whose value is not followed.
  SymbolicAccess &touch(Path &path, Access::Kind kind, const Value &address, std::int64_t bytes);
  void passBarrier(Path &path);
  void giveUp() { summary.isIncomplete = true; }
  [[nodiscard]] bool isOwn(const Value &address) const {
    return world.objects[address.object].space == Space::Thread;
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
  /// The first name and the element of each buffer that is an argument.
  llvm::DenseMap<ObjectId, std::pair<std::string, ir::TypeId>> buffers;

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
  Value importValue(const Value &value, ir::Scalar type);
  Value importArgument(Path &path, const Value &value, const ir::Parameter &parameter);
  void importParts(Path &path, const Value &to, const Value &from, ir::TypeId type,
                   const std::string &name);
  const Term *extentOf(const Path &path, ObjectId object);
  Value readCommon(const Value &address, ir::Scalar type);

  const Path &host;
  Hindsight &hindsight;
  ModelCache models{Side::Symbolic};
  llvm::SmallVector<Confinement, 4> confinements;
  const Path *current = nullptr;
  /// The objects from out of sight that the host has handed over; any other is a lost pointer's.
  llvm::DenseSet<ObjectId> handedOver;
  llvm::DenseMap<ObjectId, const Term *> extents;
  /// What was read from buffers that no thread is known to write, by the address and the type.
  llvm::DenseMap<std::uint64_t, Value> constants;
  llvm::DenseSet<ObjectId> takenAsConstant;
  std::int64_t barriers = 0;
  bool isStale = false;
};

} // namespace cuvet::engine
