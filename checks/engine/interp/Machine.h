// The interpreter that the walks share: it steps paths through the instructions, and asks the walk
// for what differs between the host and a kernel.
#pragma once

#include "checks/engine/interp/Loops.h"
#include "checks/engine/interp/Storage.h"

namespace cuvet::engine {

struct Invocation;

class Machine : protected LoopPolicy {
public:
  enum class Stop : std::uint8_t { Finished, Suspended, OutOfSteps };

  Machine(World &world, Calculator &calculator, Space localSpace)
      : world(world), calculator(calculator), storage(world, localSpace, steps),
        scheduler(world.objects, calculator, steps), loops(world, calculator, *this, steps) {}

  /// Advances the paths until all have ended, they wait at a barrier, or `steps` passes the limit.
  Stop run(Paths &paths, std::uint64_t limit);

  virtual Value load(Path &path, const Value &address, ir::Scalar type) = 0;
  virtual void store(Path &path, const Value &address, ir::Scalar type, const Value &value) = 0;
  /// Copies one object of the given type.
  virtual void copy(Path &path, const Value &to, const Value &from, ir::TypeId type);
  /// Sets `bytes` bytes to a known byte, or else makes them unknown.
  virtual void fill(Path &path, const Value &address, const Value &bytes, const Value &byte) = 0;
  /// The value steers the program or leaves it.
  virtual void use(Path &path, const Value &value) = 0;
  /// Assumes the worst of a call that has neither a body nor a model.
  virtual void callUnknown(Invocation &call) = 0;

  Value resolve(const Value &address) { return engine::resolve(world.objects, address); }
  Value advance(const Value &address, const Value &bytes) {
    return calculator.add(resolve(address), bytes);
  }
  Value advance(const Value &address, std::int64_t bytes) {
    return advance(address, Value::integer(bytes));
  }
  [[nodiscard]] const Value &read(const Path &path, ir::Operand operand) const {
    return operand < 0 ? world.constants[~operand] : path.registers[path.frame().base + operand];
  }
  Value fresh(std::uint16_t flags = 0) { return world.fresh(flags); }

  World &world;
  Calculator &calculator;
  std::uint64_t steps = 0;
  Storage storage;
  Scheduler scheduler;
  Loops loops;

protected:
  /// Runs the model of a library function; false if it has none.
  virtual bool callModel(Invocation &call) = 0;
  virtual void launch(Invocation &call, const Value &kernel) = 0;
  virtual Value addressOf(Path &path, ir::VariableId variable) = 0;
  virtual Value builtin(ir::Builtin variable, std::int64_t axis) = 0;
  virtual Value unset(ir::SiteId declaration) = 0;
  virtual void end(Path &path, Ending ending, const Value &result) = 0;
  /// How deep a function's recursion is followed; with 0 it is not entered at all.
  [[nodiscard]] virtual unsigned mostActiveCalls(const Path &path,
                                                 const ir::Function &function) const = 0;

  virtual void willReturn(Path & /*path*/) {}
  virtual void willCall(const Path & /*path*/, const ir::Call & /*call*/) {}
  /// The program's own code is about to load or store.
  virtual void willAccess(Path & /*path*/, const Value & /*address*/, std::int64_t /*bytes*/,
                          bool /*isWrite*/) {}
  /// An index lies outside its row, or its member of a struct.
  virtual void leftInnerArray(const Path & /*path*/) {}
  virtual void createdLocal(Path & /*path*/, ObjectId /*object*/) {}
  /// The branch is on a known value; `comparison` made it, if it comes just before.
  virtual void testedKnown(Path & /*path*/, const Value & /*value*/,
                           const ir::Instruction * /*comparison*/) {}
  /// The branch is on an unknown value, but facts decide it: the path's own, or the inherited ones.
  virtual void settled(const Fact & /*fact*/, bool /*isInherited*/) {}
  /// The branch is on an unknown value, so both ways are taken.
  virtual void willFork(Path & /*path*/, const Fact & /*fact*/, const Value & /*value*/) {}
  /// If the branch is a loop's test, `other` is the path that leaves that visit.
  virtual void forked(Path & /*path*/, Path & /*other*/, const LoopVisit * /*left*/) {}

  /// Called before each instruction if `followsLoopsItself` is set. Returns true if it has taken
  /// the path over.
  virtual bool divert(Path & /*path*/, Paths & /*paths*/) { return false; }

  bool followsLoopsItself = false;
  /// What is known of the host's unknown values when a kernel starts.
  llvm::ArrayRef<Fact> inheritedFacts;
  /// While this is set, a path ends where it leaves that loop.
  const LoopVisit *confinedTo = nullptr;

private:
  enum class Flow : std::uint8_t { Continue, Yield, End, Suspend };

  Flow advancePath(Path &path, Paths &paths, std::uint64_t limit);
  /// An instruction that only goes on to the next.
  void execute(Path &path, const ir::Instruction &in);
  void branch(Path &path, Paths &paths, const ir::Instruction &instruction);
  Flow call(Path &path, Paths &paths, const ir::Instruction &instruction);
  ir::FunctionId calleeOf(Path &path, const ir::Call &call, llvm::SmallVectorImpl<Value> &values);
  [[nodiscard]] bool shouldEnter(const Path &path, const ir::Function &function) const;
  bool callEachOverrider(Path &path, Paths &paths, const ir::Call &call, const Value &slot,
                         llvm::ArrayRef<Value> values);
};

} // namespace cuvet::engine
