#include "checks/engine/symbolic/SymbolicWalk.h"

#include "checks/engine/Budgets.h"
#include "checks/engine/interp/Calls.h"
#include "checks/engine/models/Invocation.h"
#include "checks/engine/state/Join.h"
#include "checks/engine/symbolic/AnyRound.h"

namespace cuvet::engine {
namespace {

using Kind = Access::Kind;
using enum ir::Arithmetic;

constexpr std::size_t axes = 3;
/// What counts as small for a size, or for a number of rounds.
constexpr std::int64_t modestSize = 16;

} // namespace

SymbolicWalk::SymbolicWalk(World &world, const Path &host, const Launch &launch,
                           Hindsight &hindsight)
    : SymbolicArithmetic(world, hindsight), Machine(world, exact, Space::Thread), launched(launch),
      memory(*this, host, hindsight), host(host), hindsight(hindsight) {
  followsLoopsItself = true;
  scheduler.mostPaths = budget::threadPaths;
  scheduler.separatesPointers = true;
}

void SymbolicWalk::describeLaunch() {
  Terms &terms = symbols.terms;
  for (const Fact &fact : host.facts)
    forEachPart(fact.condition, [&](const Term *part) {
      if (part->kind == Term::Kind::Atom && rangeOf(part, host.facts).high < 0)
        hindsight.signedSizes.insert(part->hash);
    });
  symbols.define(host.facts, world.calculator.terms);
  // An equal identity does not make two lost values equal.
  for (const Fact &fact : host.facts)
    if ((fact.condition->origins & Term::Lost) == 0)
      symbols.given.push_back(symbols.import(fact.condition));
  constexpr std::array<std::int64_t, 2 * axes> most{
      limits::gridWidth,       limits::gridHeight,      limits::gridHeight,
      limits::threadsPerBlock, limits::threadsPerBlock, limits::blockDepth};
  // The thread's index is made before its block's, so that the block's is traded for a guard first.
  for (const std::size_t axis : {3, 4, 5, 0, 1, 2}) {
    const Term *extent = shape[axis] =
        symbols.import(world.calculator.termOf(launched.shape[axis]));
    symbols.given.push_back(terms.within(extent, {.low = 1}));
    (axis < axes ? largeLimits : symbols.given)
        .push_back(terms.within(extent, {.high = most[axis]}));
    const std::int64_t last = std::clamp<std::int64_t>(extent->range.high, 1, most[axis]) - 1;
    index[axis] =
        last == 0
            ? terms.constant(0)
            : symbols.make({axis < axes ? Symbol::Kind::Block : Symbol::Kind::Thread}, {0, last});
    indexLimits.push_back(terms.compute(Less, ir::longScalar, index[axis], extent));
  }
  symbols.given.push_back(terms.within(terms.multiply(shape[3], terms.multiply(shape[4], shape[5])),
                                       {.high = limits::threadsPerBlock}));
}

bool SymbolicWalk::walk() {
  describeLaunch();
  Paths paths;
  Path &path = *paths.emplace_back(std::make_unique<Path>());
  llvm::SmallVector<Value> arguments;
  for (const auto &[parameter, value] : llvm::zip(launched.kernel->parameters, launched.arguments))
    arguments.push_back(memory.importArgument(path, value, parameter));
  // A launch that never starts would prove anything.
  if (llvm::is_contained(llvm::concat<const Term *>(symbols.given, largeLimits),
                         symbols.terms.constant(0)))
    giveUp();
  llvm::erase_if(symbols.given, std::mem_fn(&Term::isConstant));
  llvm::erase_if(indexLimits, std::mem_fn(&Term::isConstant));
  phaseObject = world.objects.keyed(mix(0, 24), {.space = Space::Thread});
  for (std::int64_t part = 0; part < std::ssize(BarrierPhase{}); ++part)
    storage.store(path, advance(Value::pointer(phaseObject), part * ir::longScalar.bytes),
                  ir::longScalar, Value::integer(0));
  // A kernel that no sampled walk could start is still to be walked by itself.
  const bool wasEntered = world.entered.contains(launched.kernel);
  enterFunction(world, path, *launched.kernel, Value::integer(0), arguments);
  if (!wasEntered)
    world.entered.erase(launched.kernel);
  if (run(paths, budget::symbolicSteps) != Stop::Finished)
    giveUp();
  for (const auto &[identity, atom] : symbols.hostAtoms)
    if (const Term *fits =
            symbols.terms.within(symbols.import(atom), {.high = world.names.of(atom).most});
        !fits->isConstant())
      largeLimits.push_back(fits);
  return !isStale && memory.wasRightOfConstants();
}

SymbolicWalk::Round SymbolicWalk::runRound(Path start, std::uint32_t loop) {
  Round round;
  confinements.push_back({start.frames.size(), loop, &round});
  Paths paths;
  paths.push_back(std::make_unique<Path>(std::move(start)));
  if (run(paths, budget::symbolicSteps) != Stop::Finished)
    giveUp();
  confinements.pop_back();
  return round;
}

bool SymbolicWalk::divert(Path &path, Paths &paths) {
  current = &path;
  const ir::Instruction &in = path.instruction();
  const Frame &frame = path.frame();
  if (!confinements.empty() && confinements.back().depth == path.frames.size()) {
    const auto [depth, number, round] = confinements.back();
    const ir::Loop &loop = frame.function->loops[number];
    if (frame.pc < loop.head || frame.pc >= loop.exit) {
      round->exits.push_back(std::make_unique<Path>(path));
      return true;
    }
    if (in.op == ir::Op::RepeatLoop && in.index == number) {
      if (round->again)
        merge(*round->again, path, world.objects, exact);
      else
        round->again = std::make_unique<Path>(path);
      return true;
    }
  }
  if (in.op == ir::Op::EnterLoop) {
    llvm::append_range(paths, llvm::map_range(followLoop(*this, path),
                                              [](auto &exit) { return std::move(exit); }));
    return true;
  }
  // A jump into a loop, or back without one.
  if (in.op == ir::Op::RepeatLoop || (in.op == ir::Op::Jump && in.target <= frame.pc) ||
      frame.function->flaw) {
    giveUp();
    return true;
  }
  if (in.op == ir::Op::Compute && in.sourceSite)
    summary.products.try_emplace(
        symbols.terms.multiply(exact.termOf(read(path, in.a)), exact.termOf(read(path, in.b))),
        in.sourceSite);
  if (in.op == ir::Op::Offset && in.index != 0)
    summary.accesses.push_back({circumstancesOf(path), Kind::Load, Scope::Device, 0,
                                exact.termOf(read(path, in.b)), 1,
                                symbols.terms.constant(in.index)});
  return false;
}

void SymbolicWalk::forked(Path &path, Path &other, const LoopVisit * /*left*/) {
  for (const auto &[stays, leaves] : {std::pair(&path, &other), std::pair(&other, &path)})
    if (const ir::Instruction &next = leaves->instruction();
        leaves->frames.size() == 1 && next.op == ir::Op::Jump && next.number != 0 &&
        leaves->frame().function->code[next.target].op == ir::Op::Return) {
      stays->facts.back().flags |= isHarmless;
      summary.survivals.push_back(stays->facts.back().condition);
    }
}

Circumstances SymbolicWalk::circumstancesOf(const Path &path) const {
  return {path.nextSite(), llvm::map_to_vector<4>(path.facts, std::mem_fn(&Fact::condition)),
          llvm::map_to_vector<4>(path.facts, std::mem_fn(&Fact::site)), summary.exits.size()};
}

Elimination SymbolicWalk::eliminationOn(llvm::ArrayRef<const Term *> guards) {
  llvm::SmallVector<const Term *, 16> facts(llvm::reverse(guards));
  facts.append(indexLimits);
  facts.append(symbols.given);
  facts.append(largeLimits);
  return symbols.eliminationWith(facts);
}

bool SymbolicWalk::isNotNegative(const Term *term) {
  if (term->range.low >= 0)
    return true;
  steps += forkSteps;
  return eliminationOn(current ? circumstancesOf(*current).guards : Conditions())
      .isNotNegative(term);
}

bool SymbolicWalk::mayBeTakenToFit(const Term *term, ir::Scalar type, bool isWidened) {
  if (current && term->kind != Term::Kind::Atom && type.bytes == 4)
    summary.narrows.push_back(
        {circumstancesOf(*current), term, type, isWidened && current->instruction().site != 0});
  const std::function<Interval(const Term *)> modest = [&](const Term *atom) {
    if (const auto *found = llvm::find(index, atom); found != index.end())
      return atom->range.intersect({0, intervalOf(shape[found - index.begin()], modest).high});
    const std::int64_t least = std::clamp<std::int64_t>(0, atom->range.low, atom->range.high);
    return atom->range.intersect({least - modestSize, least + modestSize});
  };
  const std::int64_t high = rangeOf(type).high;
  // A loop may have many rounds however small the sizes are.
  if (current && symbols.has(term, Symbol::Kind::Round)) {
    const auto bounds = eliminationOn(circumstancesOf(*current).guards).upperBounds(term);
    if (!bounds.empty() && intervalOf(bounds.front(), modest).high > high)
      return false;
  }
  return Interval{-high - 1, high}.contains(intervalOf(term, modest));
}

void SymbolicWalk::testedSign(const Term *size) {
  isStale |=
      symbols.hostAtoms.contains(size->hash) && hindsight.signedSizes.insert(size->hash).second;
}

void SymbolicWalk::passBarrier(Path &path) {
  for (const Fact &fact : path.facts)
    if (mayPartThreads(fact))
      summary.steering.push_back(fact.condition);
  if (rounds.size() >= BarrierPhase{}.size())
    overlook();
  ++barriers;
  for (std::size_t part = 0; part < BarrierPhase{}.size(); ++part) {
    const Value round =
        part > 0 && part <= rounds.size() ? Value::of(rounds[part - 1]) : Value::integer(0);
    storage.store(path,
                  advance(Value::pointer(phaseObject),
                          static_cast<std::int64_t>(part * ir::longScalar.bytes)),
                  ir::longScalar, part == 0 ? Value::integer(barriers) : round);
  }
}

Value SymbolicWalk::addressOf(Path & /*path*/, ir::VariableId variable) {
  return Value::pointer(world.objectOf(variable, launched.kernel->definition));
}

Value SymbolicWalk::builtin(ir::Builtin variable, std::int64_t axis) {
  const bool isOfBlock = variable == ir::Builtin::ThreadIndex || variable == ir::Builtin::BlockSize;
  const bool isIndex = variable == ir::Builtin::ThreadIndex || variable == ir::Builtin::BlockIndex;
  return Value::of((isIndex ? index : shape)[axis + (isOfBlock ? axes : 0)]);
}

void SymbolicWalk::overlook(const Invocation &call) {
  overlook();
  for (const Value &argument : call.arguments)
    overlook(argument.object);
}

bool SymbolicWalk::callModel(Invocation &call) {
  if (models.run(call))
    return true;
  // What the sampled walk needs a model for is more than a function of its arguments.
  if (hasModel(Side::Device, call.function.name))
    overlook(call);
  return false;
}

void SymbolicWalk::callUnknown(Invocation &call) {
  if (!call.function.isLibrary)
    overlook(call);
  for (const auto &[argument, value] : llvm::zip(call.call.arguments, call.arguments)) {
    const ir::Type &type = world.program.types[argument.type];
    const bool isPointer =
        type.kind == ir::Type::Kind::Pointer || type.kind == ir::Type::Kind::Array;
    const auto holdsPointer = [](const ir::Type::Field &field) {
      return field.scalar == ir::pointerScalar;
    };
    // How much a library uses through a pointer is known only for a lone variable.
    const ir::Type &pointee = world.program.types[world.objects[value.object].element];
    const bool isLone = memory.isOwn(value) && pointee.kind == ir::Type::Kind::Scalar;
    if (value.kind == Value::Kind::Function || type.callOperator != 0 || (isPointer && !isLone) ||
        (!isPointer && argument.isIndirect && type.kind != ir::Type::Kind::Scalar &&
         (type.scalars.empty() || llvm::any_of(type.scalars, holdsPointer)))) {
      overlook(call);
      if (memory.isOwn(value) && argument.isWritable && !argument.isCopy)
        call.path.memory.edit(value.object).forget(exact.anyOf({}));
      continue;
    }
    if (!isPointer && !argument.isIndirect)
      continue;
    const std::int64_t bytes = isPointer ? pointee.size : type.size;
    memory.touch(call.path, Kind::Load, resolve(value), bytes);
    if (argument.isWritable && !argument.isCopy)
      fill(call.path, value, Value::integer(bytes), exact.anyOf({}));
  }
  call.result =
      exact.anyOf(call.call.returnsReference ? ir::pointerScalar : call.resultType().scalar);
  if (call.call.slot != ir::noOperand)
    fill(call.path, call.slot, Value::integer(call.resultType().size), exact.anyOf({}));
}

} // namespace cuvet::engine
