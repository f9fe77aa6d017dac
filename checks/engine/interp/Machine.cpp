// Stepping and scheduling of paths.
#include "checks/engine/interp/Machine.h"

#include "checks/engine/state/Join.h"

namespace cuvet::engine {
namespace {

using ir::Op;

/// Forking or merging a path costs about as much as this many plain instructions.
constexpr std::uint64_t forkSteps = 40;

std::strong_ordering comparePositions(const Path &a, const Path &b) {
  for (const auto &[x, y] : llvm::zip(a.frames, b.frames)) {
    // Only a call through a pointer puts different functions at one depth.
    if (x.function != y.function)
      return x.function->definition <=> y.function->definition;
    if (x.pc != y.pc)
      return x.pc <=> y.pc;
  }
  return a.frames.size() <=> b.frames.size();
}

bool isEarliest(const Path &path, const Machine::Paths &others) {
  return llvm::all_of(others,
                      [&](const auto &other) { return comparePositions(path, *other) < 0; });
}

} // namespace

std::unique_ptr<Path> Machine::takePartner(const Path &path, Paths &paths) const {
  // The one that parted from it last has the facts that cancel.
  llvm::SmallVector<std::pair<std::ptrdiff_t, Paths::iterator>> here;
  for (auto other = paths.begin(); other != paths.end(); ++other)
    if (comparePositions(**other, path) == 0)
      here.emplace_back(
          std::ranges::mismatch(path.facts, (*other)->facts, {}, &Fact::condition, &Fact::condition)
                  .in1 -
              path.facts.begin(),
          other);
  std::ranges::sort(here, std::greater{});
  const auto others = llvm::make_second_range(here);
  auto found = llvm::find_if(others, [&](Paths::iterator other) {
    return mostPaths == 1 || areAlike(path, **other, world.objects);
  });
  // Paths that are not alike merge only when there are too many kinds of them.
  if (found == others.end() && here.size() >= mostPaths) {
    llvm::SmallVector<const Path *> kinds;
    for (const std::unique_ptr<Path> &other : paths)
      if (kinds.size() < mostPaths && comparePositions(*other, path) == 0 &&
          llvm::none_of(kinds,
                        [&](const Path *kind) { return areAlike(*kind, *other, world.objects); }))
        kinds.push_back(other.get());
    found = kinds.size() == mostPaths ? others.begin() : found;
  }
  if (found == others.end())
    return nullptr;
  const auto best = *found;
  std::unique_ptr<Path> partner = std::move(*best);
  paths.erase(best);
  return partner;
}

std::unique_ptr<Path> Machine::takeEarliest(Paths &paths) {
  // Of equals, the newest: its facts share the most with those of the one before it.
  auto earliest = paths.begin();
  for (auto other = paths.begin(); other != paths.end(); ++other)
    if (comparePositions(**other, **earliest) <= 0)
      earliest = other;
  std::unique_ptr<Path> path = std::move(*earliest);
  paths.erase(earliest);
  path->leftLoop = 0;
  steps += 2 * paths.size();

  while (const std::unique_ptr<Path> partner = takePartner(*path, paths)) {
    merge(*path, *partner, world.objects, calculator);
    steps += forkSteps + (2 * path->memory.objects.size()) + (path->registers.size() / 2);
  }
  return path;
}

Machine::Stop Machine::run(Paths &paths, std::uint64_t limit) {
  while (!paths.empty()) {
    if (steps > limit)
      return Stop::OutOfSteps;
    std::unique_ptr<Path> path = takeEarliest(paths);
    const Flow flow = advancePath(*path, paths, limit);
    if (flow != Flow::End)
      paths.push_back(std::move(path));
    if (flow == Flow::Suspend)
      return Stop::Suspended;
  }
  return Stop::Finished;
}

Machine::Flow Machine::advancePath(Path &path, Paths &paths, std::uint64_t limit) {
  for (;;) {
    Frame &frame = path.frame();
    const ir::Instruction &in = frame.function->code[frame.pc];
    Value *registers = &path.registers[frame.base];
    const auto get = [&](ir::Operand operand) -> const Value & {
      return operand < 0 ? world.constants[~operand] : registers[operand];
    };
    Flow flow = Flow::Continue;
    bool moved = true;
    ++steps;
    switch (in.op) {
    case Op::Jump:
      path.hasReturned |= in.number != 0 && path.frames.size() == 1;
      frame.pc = in.target;
      break;
    case Op::Branch:
      branch(path, paths, in);
      break;
    case Op::RepeatLoop:
      flow = repeatLoop(path, in);
      break;
    case Op::Call:
      flow = call(path, paths, in);
      break;
    case Op::Return:
      flow = leave(path);
      break;
    default:
      moved = false;
    }
    if (moved) {
      if (flow != Flow::Continue)
        return flow;
      if (probed && !isInside(path, *probed))
        return Flow::End;
      if (steps > limit || !isEarliest(path, paths))
        return Flow::Yield;
      continue;
    }

    switch (in.op) {
    case Op::Move:
      registers[in.result] = get(in.a);
      break;
    case Op::Compute:
      registers[in.result] = calculator.compute(in.arithmetic, in.scalar, get(in.a), get(in.b));
      break;
    case Op::Convert:
      registers[in.result] = calculator.convert(get(in.a), in.source, in.scalar);
      break;
    case Op::Offset:
      registers[in.result] = advance(get(in.a), calculator.times(get(in.b), in.number));
      break;
    case Op::Local:
      registers[in.result] = createLocal(path, in);
      break;
    case Op::Global:
      registers[in.result] = addressOf(path, in.index);
      break;
    case Op::Builtin:
      registers[in.result] = builtin(static_cast<ir::Builtin>(in.index), in.number);
      break;
    case Op::Load:
      willAccess(path, get(in.a), in.scalar.bytes, false);
      registers[in.result] = load(path, get(in.a), in.scalar);
      break;
    case Op::Store:
      willAccess(path, get(in.a), in.scalar.bytes, true);
      store(path, get(in.a), in.scalar, get(in.b));
      break;
    case Op::Copy:
      willAccess(path, get(in.b), world.program.types[in.index].size, false);
      willAccess(path, get(in.a), world.program.types[in.index].size, true);
      copy(path, get(in.a), get(in.b), in.index);
      break;
    case Op::Zero:
      fill(path, get(in.a), Value::integer(in.number), Value::integer(0));
      break;
    case Op::Unset:
      registers[in.result] = unset(in.site);
      break;
    case Op::EnterLoop:
      enterLoop(path, in.index);
      break;
    default:
      registers[in.result] = fresh(Value::Lost | Value::Blurred);
    }
    ++frame.pc;
    if (!paths.empty() && path.instruction().isJoin && !isEarliest(path, paths))
      return Flow::Yield;
  }
}

void Machine::branch(Path &path, Paths &paths, const ir::Instruction &instruction) {
  const Value value = read(path, instruction.a);
  if (value.marks != 0)
    use(path, value);
  const auto take = [&](bool holds) {
    path.frame().pc = holds ? instruction.target : instruction.otherwise;
  };
  if (value.object || (!value.isUnknown() && !value.isSymbolic())) {
    if (instruction.index != 0)
      predictRounds(path, instruction);
    if (value.has(Value::Positional))
      testedPosition(path, instruction);
    take(value.object || value.bits != 0);
    return;
  }

  Fact fact{.condition = calculator.conditionOf(value),
            .reason = instruction.index != 0 ? Fact::Reason::Loop : Fact::Reason::Branch,
            .flags = value.flags,
            .marks = value.marks,
            .site = instruction.site};
  steps += path.facts.size() / 2;
  for (const llvm::ArrayRef<Fact> known : {llvm::ArrayRef<Fact>(path.facts), inheritedFacts})
    if (const auto holds = decide(fact.condition, known)) {
      take(*holds);
      return;
    }
  testedUnknown(fact, value);
  steps += forkSteps + (path.memory.objects.size() / 4);
  if (instruction.index != 0) {
    forkAtLoopTest(path, paths, instruction, fact);
    return;
  }
  Path &other = *paths.emplace_back(std::make_unique<Path>(path));
  path.facts.push_back(fact);
  take(true);
  fact.condition = calculator.terms.negate(fact.condition);
  other.facts.push_back(fact);
  other.frame().pc = instruction.otherwise;
}

} // namespace cuvet::engine
