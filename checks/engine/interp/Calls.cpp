// Entering and leaving functions, and finding the one that a call means.
#include "checks/engine/models/Invocation.h"
#include "checks/engine/interp/Machine.h"
#include "checks/ir/Link.h"

#include <llvm/ADT/SetVector.h>

namespace cuvet::engine {
namespace {

constexpr std::size_t deepestCall = 64;

/// Any other recursion is summarised after its first rounds, as a loop is.
bool alwaysCallsItself(const ir::Program &program, const ir::Function &function) {
  for (const ir::Instruction &instruction : function.code) {
    if (llvm::is_contained({ir::Op::Branch, ir::Op::Jump, ir::Op::Return}, instruction.op))
      return false;
    if (instruction.op == ir::Op::Call &&
        function.calls[instruction.index].kind == ir::Call::Kind::Direct &&
        &program.definitionOf(function.calls[instruction.index].function) == &function)
      return true;
  }
  return false;
}

} // namespace

bool Machine::shouldEnter(const Path &path, const ir::Function &function) const {
  const auto active =
      llvm::count_if(path.frames, [&](const Frame &frame) { return frame.function == &function; });
  // A plain call through a pointer to a kernel does not run it.
  return !function.isKernel && path.frames.size() < deepestCall &&
         active < mostActiveCalls(function);
}

void Machine::enter(Path &path, const ir::Function &function, const Value &slot,
                    llvm::ArrayRef<Value> arguments) {
  const std::uint64_t context =
      path.frames.empty() ? function.definition
                          : mix(path.frame().context, path.frame().pc, function.definition);
  const auto base = static_cast<std::uint32_t>(path.registers.size());
  path.frames.push_back({.function = &function,
                         .base = base,
                         .context = context,
                         .factsAtEntry = static_cast<std::uint32_t>(path.facts.size())});
  path.registers.resize(base + function.registers);
  path.registers[base + ir::resultRegister] = slot;
  for (std::size_t index = 0; index < function.parameters.size(); ++index)
    path.registers[base + ir::firstParameter + index] =
        index < arguments.size() ? arguments[index] : fresh(Value::Lost);
  world.entered.insert(&function);
}

ir::FunctionId Machine::calleeOf(Path &path, const ir::Call &call,
                                 llvm::SmallVectorImpl<Value> &values) {
  const ir::Program &program = world.program;
  if (call.kind == ir::Call::Kind::Direct)
    return call.function;
  if (call.kind == ir::Call::Kind::Virtual) {
    // A polymorphic object starts with the number of its class.
    const Value type = load(path, values.front(), ir::longScalar);
    const ir::Function &declared = program.functions[call.function];
    if (!type.isInteger() || static_cast<std::size_t>(type.bits) >= program.types.size())
      return declared.isLibrary ? call.function : 0;
    const auto &overriders = program.types[type.bits].overriders;
    const auto found = overriders.find(declared.signature);
    return found == overriders.end() ? 0 : found->second;
  }
  const Value &callee = read(path, call.callee);
  if (callee.kind != Value::Kind::Function)
    return 0;
  // A lambda that became a function pointer has no closure.
  if (program.functions[callee.bits].isLambda)
    values.insert(values.begin(), Value::integer(0));
  return callee.bits;
}

/// The class of the object is not known, so it may be any that has the method.
bool Machine::callEachOverrider(Path &path, Paths &paths, const ir::Call &call, const Value &slot,
                                llvm::ArrayRef<Value> values) {
  llvm::SmallSetVector<const ir::Function *, 4> candidates;
  for (const ir::FunctionId id : ir::overridersOf(world.program, call))
    if (const ir::Function &overrider = world.program.functions[id];
        overrider.hasBody() && shouldEnter(path, overrider))
      candidates.insert(&overrider);
  if (candidates.empty() || candidates.size() > mostPaths)
    return false;
  const Term *choice = calculator.termOf(Value::unknown(mix(values.front().identity(), 16)));
  for (const auto [index, overrider] : llvm::enumerate(candidates)) {
    Path &taker =
        index + 1 == candidates.size() ? path : *paths.emplace_back(std::make_unique<Path>(path));
    const auto number = static_cast<std::int64_t>(index);
    if (candidates.size() > 1)
      taker.facts.push_back({.condition = calculator.terms.within(choice, {number, number})});
    enter(taker, *overrider, slot, values);
  }
  return true;
}

Machine::Flow Machine::call(Path &path, Paths &paths, const ir::Instruction &instruction) {
  const ir::Call &call = path.frame().function->calls[instruction.index];
  if (localSpace == Space::Stack)
    world.called.insert(&call);
  llvm::SmallVector<Value, 8> values;
  for (const ir::Argument &argument : call.arguments)
    values.push_back(read(path, argument.value));
  const Value slot = call.slot == ir::noOperand ? Value::integer(0) : read(path, call.slot);
  const bool isLaunch = call.kind == ir::Call::Kind::Launch;
  const ir::Function &callee =
      world.program.definitionOf(isLaunch ? 0 : calleeOf(path, call, values));
  if (callee.hasBody() && shouldEnter(path, callee)) {
    enter(path, callee, slot, values);
    return Flow::Continue;
  }
  if (callee.hasBody() && !callee.isKernel && path.frames.size() >= deepestCall)
    world.noteGap(instruction.site, join("calls nest deeper than the limit of ", deepestCall));
  else if (callee.hasBody() && alwaysCallsItself(world.program, callee))
    world.noteGap(callee.site, "'" + callee.name + "' calls itself without end");

  if (call.kind == ir::Call::Kind::Virtual && callee.definition == 0 &&
      callEachOverrider(path, paths, call, slot, values))
    return Flow::Continue;

  Invocation invocation{.machine = *this,
                        .path = path,
                        .call = call,
                        .function = callee,
                        .site = instruction.site,
                        .arguments = llvm::ArrayRef(values).take_back(call.arguments.size()),
                        .slot = slot};
  if (isLaunch)
    launch(invocation, read(path, call.callee));
  else if ((!callee.isLibrary && !callee.role) || !callModel(invocation))
    callUnknown(invocation);
  if (callee.neverReturns && !invocation.ending)
    invocation.ending = Ending::Error;
  if (invocation.ending) {
    end(path, *invocation.ending, invocation.result);
    return Flow::End;
  }
  if (instruction.result != ir::noOperand)
    path.registers[path.frame().base + instruction.result] = invocation.result;
  if (const auto &next = invocation.continuation) {
    if (shouldEnter(path, *next->function)) {
      enter(path, *next->function, slot, next->arguments);
      path.frame().discardsResult = !next->givesResult;
      return Flow::Continue;
    }
  }
  ++path.frame().pc;
  return invocation.waits ? Flow::Suspend : Flow::Continue;
}

Machine::Flow Machine::leave(Path &path) {
  const Value result = read(path, ir::resultRegister);
  if (path.frames.size() == 1) {
    end(path, Ending::Normal, result);
    return Flow::End;
  }
  const Frame frame = path.popFrame();
  if (const ir::Operand to = path.instruction().result;
      to != ir::noOperand && !frame.discardsResult)
    path.registers[path.frame().base + to] = result;
  ++path.frame().pc;
  return Flow::Continue;
}

} // namespace cuvet::engine
