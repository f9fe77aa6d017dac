// The interpreter that the host walk and the kernel walk share.
//
// Code lies in source order, so always advancing the path that is furthest behind brings the two
// sides of a branch together again, where they merge. That needs no control-flow analysis and copes
// with `goto`, `break` and early returns alike.
#pragma once

#include "checks/engine/World.h"

namespace cuvet::engine {

struct Invocation;

class Machine {
public:
  using Paths = std::vector<std::unique_ptr<Path>>;
  enum class Stop : std::uint8_t { Finished, Suspended, OutOfSteps };

  Machine(World &world, Calculator &calculator, Space localSpace)
      : world(world), calculator(calculator), localSpace(localSpace) {}
  virtual ~Machine() = default;

  virtual Value load(Path &path, const Value &address, ir::Scalar type);
  virtual void store(Path &path, const Value &address, ir::Scalar type, const Value &value);
  /// Copies one object of the given type.
  virtual void copy(Path &path, const Value &to, const Value &from, ir::TypeId type);
  /// Sets `bytes` bytes to a known byte, or else makes them unknown.
  virtual void fill(Path &path, const Value &address, const Value &bytes, const Value &byte);
  void copyBytes(Path &path, const Value &to, const Value &from, const Value &bytes);
  /// A pointer whose source is out of sight gets an object of its own.
  Value resolve(const Value &address);
  Value advance(const Value &address, const Value &bytes) {
    return calculator.add(resolve(address), bytes);
  }
  Value advance(const Value &address, std::int64_t bytes) {
    return advance(address, Value::integer(bytes));
  }
  [[nodiscard]] const Value &read(const Path &path, ir::Operand operand) const {
    return operand < 0 ? world.constants[~operand] : path.registers[path.frame().base + operand];
  }
  /// A value that nothing else is known to equal.
  Value fresh(std::uint16_t flags = 0) { return Value::unknown(world.freshIdentity(), flags); }
  /// The value steers the program or leaves it.
  virtual void use(Path &path, const Value &value) = 0;
  /// Assumes the worst of a call that has neither a body nor a model.
  virtual void callUnknown(Invocation &call) = 0;

  World &world;
  Calculator &calculator;

protected:
  /// Advances the paths until all have ended, one waits at a barrier, or `steps` passes the limit.
  Stop run(Paths &paths, std::uint64_t limit);
  void enter(Path &path, const ir::Function &function, const Value &slot,
             llvm::ArrayRef<Value> arguments);
  /// What a load from an unknown place in these contents gives.
  Value loadAnywhere(const Contents &contents, const Value &offset, ir::Scalar type);

  /// Runs the model of a library function; false if it has none.
  virtual bool callModel(Invocation &call) = 0;
  virtual void launch(Invocation &call, const Value &kernel) = 0;
  virtual Value addressOf(Path &path, ir::VariableId variable) = 0;
  virtual Value builtin(ir::Builtin variable, std::int64_t axis) = 0;
  virtual void end(Path &path, Ending ending, const Value &result) = 0;
  /// The steps that one visit to a loop may take before it is summarised.
  [[nodiscard]] virtual std::uint64_t loopAllowance(bool hasMilestones) const = 0;
  /// How deep a function's recursion is followed; with 0 it is not entered at all.
  [[nodiscard]] virtual unsigned mostActiveCalls(const ir::Function & /*function*/) const {
    return 2;
  }
  virtual void summarised(bool /*hasMilestones*/) {}
  virtual void testedUnknown(const Fact & /*fact*/, const Value & /*value*/) {}
  /// The branch is on a known value that comes from the thread's index.
  virtual void testedPosition(const Path & /*path*/, const ir::Instruction & /*branch*/) {}
  /// The program's own code is about to load or store.
  virtual void willAccess(Path & /*path*/, const Value & /*address*/, std::int64_t /*bytes*/,
                          bool /*isWrite*/) {}
  virtual Value unset(ir::SiteId declaration) = 0;
  /// Offers a path that stands just before the last rounds of a loop which is being summarised.
  virtual void probe(const Path & /*path*/, const LoopVisit & /*visit*/) {}
  /// The comparison whose result a branch tests, if it comes just before it.
  static const ir::Instruction *comparisonBefore(const Path &path, const ir::Instruction &branch);
  static bool isInside(const Path &path, const LoopVisit &visit);

  std::uint64_t steps = 0;
  /// Counts CUDA calls on the host and barriers in a kernel: loops with some are worth more rounds.
  std::uint32_t milestones = 0;
  /// What is known of the host's unknown values when a kernel starts.
  llvm::ArrayRef<Fact> inheritedFacts;
  /// Paths that differ in more than numbers stay apart, up to this many at one instruction.
  std::size_t mostPaths = 1;
  /// While this is set, a path ends where it leaves that loop.
  const LoopVisit *probed = nullptr;

private:
  enum class Flow : std::uint8_t { Continue, Yield, End, Suspend };

  Flow advancePath(Path &path, Paths &paths, std::uint64_t limit);
  std::unique_ptr<Path> takeEarliest(Paths &paths);
  /// A path at the same instruction that `path` should merge with, if there is one.
  std::unique_ptr<Path> takePartner(const Path &path, Paths &paths) const;

  [[nodiscard]] bool shouldEnter(const Path &path, const ir::Function &function) const;
  Value createLocal(Path &path, const ir::Instruction &instruction);
  void branch(Path &path, Paths &paths, const ir::Instruction &instruction);
  Flow call(Path &path, Paths &paths, const ir::Instruction &instruction);
  bool callEachOverrider(Path &path, Paths &paths, const ir::Call &call, const Value &slot,
                         llvm::ArrayRef<Value> values);
  ir::FunctionId calleeOf(Path &path, const ir::Call &call, llvm::SmallVectorImpl<Value> &values);
  Flow leave(Path &path);
  void storeAnywhere(Path &path, const Value &address, std::int64_t bytes, const Value &value);

  // Loops.cpp
  [[nodiscard]] bool hasNoStepsToSpare() const;
  void enterLoop(Path &path, std::uint32_t loop);
  LoopVisit &visitOf(Path &path, std::uint32_t loop);
  void predictRounds(Path &path, const ir::Instruction &test);
  void forkAtLoopTest(Path &path, Paths &paths, const ir::Instruction &test, Fact fact);
  [[nodiscard]] bool isTooLong(const Path &path, const LoopVisit &visit) const;
  void skipToLastRounds(const Path &now, const Path &before, const Path &widened,
                        const LoopVisit &visit);
  Flow repeatLoop(Path &path, const ir::Instruction &instruction);

  Space localSpace;
  std::uint32_t visits = 0;
};

} // namespace cuvet::engine
