#include "checks/replay/Replays.h"

#include "checks/engine/value/Algebra.h"
#include "checks/replay/Arguments.h"

namespace cuvet {

using namespace engine;

struct Replays::Request {
  const ir::Function *function = nullptr;
  llvm::ArrayRef<Value> values;
  Facts facts;
  /// The witness's sizes.
  Inputs chosen;
  /// Null for a fault of the host.
  const KernelRun *run = nullptr;
  llvm::ArrayRef<ObjectId> overrun;
};

namespace {

/// What a kernel gets whose launch is out of sight. It leaves room for the kernel's own arrays.
constexpr std::int64_t guessedSharedBytes = 16384;

/// For the sizes that a witness leaves open. Their product must stay small enough to run.
std::int64_t ordinaryFor(std::size_t sizes, const KernelRun *run) {
  constexpr std::int64_t usual = 256;
  if (sizes == 1 && run && !run->site)
    return std::max(usual, static_cast<std::int64_t>(run->threads()));
  if (sizes <= 2)
    return usual;
  return sizes <= 4 ? 32 : 4;
}

/// Values for the integers that the witness leaves open, which lead down the path and, if they can,
/// give the launch the shape that was walked.
Scenario complete(World &world, const Arguments::Given &given,
                  llvm::ArrayRef<Arguments::Integer> integers, const KernelRun *run) {
  Terms &terms = world.calculator.terms;
  Facts facts(given.facts);
  llvm::SmallVector<const Term *> atoms;
  Inputs preferred;
  for (const Arguments::Integer &integer : integers) {
    const std::optional<std::int64_t> fixed = given.witness.evaluate(integer.atom);
    atoms.push_back(integer.atom);
    facts.push_back({.condition = terms.within(integer.atom,
                                               fixed ? Interval{*fixed, *fixed} : integer.range)});
    if (fixed || integer.isChoice)
      preferred.emplace_back(integer.atom, fixed.value_or(0));
  }
  const Scenario::SearchOptions options{.terms = atoms,
                                        .ordinary =
                                            ordinaryFor(atoms.size() - preferred.size(), run),
                                        .exceptions = preferred};
  const std::size_t withoutShape = facts.size();
  if (run && run->site)
    for (const auto &[extent, walked] :
         llvm::zip(run->launch->shape, llvm::concat<const std::int64_t>(run->grid, run->block)))
      if (const Term *term = world.calculator.termOf(extent); (term->origins & Term::Lost) == 0)
        facts.push_back({.condition = terms.within(term, {walked, walked})});
  std::optional<Scenario> found = Scenario::find(facts, options);
  if (!found)
    found = Scenario::find(llvm::ArrayRef(facts).take_front(withoutShape), options);
  if (!found)
    found = Scenario::find(llvm::ArrayRef(facts).slice(given.facts.size(), atoms.size()), options);
  return found.value_or(Scenario());
}

/// A variable of the program's that holds this size when a root begins.
const ir::Variable *variableHolding(World &world, const Term *size) {
  for (const auto &[id, variable] : llvm::enumerate(world.program.variables))
    if (const ir::Type &type = world.program.types[variable.type];
        variable.storage == ir::Variable::Storage::Static && variable.definition == id &&
        type.kind == ir::Type::Kind::Scalar &&
        world.calculator.termOf(Memory().read(world.objectOf(id), 0, type.scalar)) == size)
      return &variable;
  return nullptr;
}

Replay::Kind kindOf(const ir::Function &function) {
  if (function.isKernel)
    return Replay::Kind::Kernel;
  if (llvm::StringRef(function.name).ends_with("(new)"))
    return Replay::Kind::Constructor;
  return !function.parameters.empty() && function.parameters.front().name == "this"
             ? Replay::Kind::Method
             : Replay::Kind::Function;
}

/// With its template arguments, and without the class of a method that has an object.
std::string spellingOf(const ir::Program &program, const ir::Function &function) {
  llvm::StringRef name = function.linkName;
  name.consume_back(" const");
  for (int depth = 0; !name.empty() && (depth > 0 || name.back() == ')');) {
    depth += static_cast<int>(name.back() == ')') - static_cast<int>(name.back() == '(');
    name = name.drop_back();
  }
  if (kindOf(function) == Replay::Kind::Method)
    name.consume_front(program.types[function.owner].name + "::");
  return asWritten(name);
}

} // namespace

void Replays::rootBegan(const Root &started) { root = started.function; }

void Replays::calledLibrary(Invocation &call) {
  if (root && root->isMain())
    inputs.note(call);
}

Replay Replays::of(const KernelRun &run, llvm::ArrayRef<ObjectId> overrun) {
  if (overrun.empty() && ofRun)
    return *ofRun;
  Request request{root, world.rootArguments, run.host->facts, run.sizeInputs, &run, overrun};
  if (!run.site) {
    root = nullptr;
    request.function = run.kernel;
    request.values = run.launch->arguments;
  }
  for (const auto &input :
       run.scenario->inputsBehind(world.calculator.termOf(run.launch->sharedBytes), true))
    if (!llvm::is_contained(request.chosen, input))
      request.chosen.push_back(input);
  // The walk of a kernel uses each size that has a value, whether or not a buffer depends on it.
  llvm::SmallVector<const Term *> atoms;
  for (const Value &argument : run.launch->arguments)
    if (!argument.object)
      world.calculator.termOf(argument)->collectAtoms(atoms);
  for (const auto &input : run.scenario->inputsBehind(atoms, true))
    if (!llvm::is_contained(request.chosen, input))
      request.chosen.push_back(input);
  Replay replay = make(request);
  if (overrun.empty())
    ofRun = replay;
  return replay;
}

Replay Replays::of(const Path &path, const Scenario &scenario) {
  Request request{root, world.rootArguments, path.facts};
  std::ignore = scenario.only([&](const Term *atom) {
    if (atom->origins == Term::Input || atom->origins == Term::Opaque)
      request.chosen.emplace_back(atom, scenario.evaluate(atom).value_or(0));
    return true;
  });
  return make(request);
}

Replay Replays::ofRoot() { return make({root, world.rootArguments}); }

Replay Replays::make(const Request &request) {
  if (!request.function)
    return {};
  const ir::Function &function = *request.function;
  Replay replay =
      function.isMain() ? inputs.replayOf(request.chosen, request.facts) : makeCall(request);
  replay.file = world.program.sites[function.site].place.path;
  replay.unit = world.program.sources[function.unit];
  return replay;
}

Replay Replays::makeCall(const Request &request) {
  const ir::Function &function = *request.function;
  const KernelRun *run = request.run;
  Replay replay{.kind = kindOf(function), .function = spellingOf(world.program, function)};
  if (function.isLambda || llvm::StringRef(function.name).ends_with("(delete)")) {
    replay.obstacle = "no function that a program can call is known to lead here";
    return replay;
  }

  Arguments::Given given{.facts = request.facts, .overrun = request.overrun};
  for (const auto &[atom, value] : request.chosen) {
    given.witness.choose(atom, value);
    given.heeded.push_back(atom);
  }
  for (const Fact &fact : request.facts)
    fact.condition->collectAtoms(given.heeded);
  if (run) {
    for (const Value &value : llvm::concat<const Value>(run->launch->shape, run->launch->arguments))
      world.calculator.termOf(value.offset())->collectAtoms(given.heeded);
    for (const auto &[object, length] : run->lengths)
      if (const std::optional<std::int64_t> bytes = run->scenario->evaluate(length))
        given.bytes[object] = std::max<std::int64_t>(*bytes, 0);
  }
  given.rest =
      complete(world, given, Arguments(world, given, function, request.values).integers, run);
  Arguments arguments(world, given, function, request.values);
  replay.arguments = std::move(arguments.list);
  replay.obstacle = arguments.obstacle;

  for (const auto &[atom, value] : request.chosen) {
    if (llvm::is_contained(
            llvm::map_range(arguments.integers, std::mem_fn(&Arguments::Integer::atom)), atom))
      continue;
    // Left as it starts, it could cause a fault that no caller has who sets it first.
    if (const ir::Variable *variable = variableHolding(world, atom))
      replay.obstacle = join("the witness needs a value in the variable '", variable->name,
                             "', and how the code means that to be set is not known");
    else if (const std::string name = world.names.of(atom).text; !name.empty())
      replay.unset.push_back(name);
  }
  if (replay.obstacle.empty() && llvm::any_of(request.overrun, [&](ObjectId object) {
        return given.bytes.contains(object) && !llvm::is_contained(arguments.buffers, object);
      }))
    replay.obstacle = "the buffer is none that a caller passes";
  if (function.hasCallers || function.isAddressTaken)
    replay.assumptions.emplace_back("its callers, which were not followed, may pass these values");
  if (function.isKernel && run) {
    replay.grid = run->grid;
    replay.block = run->block;
    if (llvm::is_contained(
            llvm::map_range(world.program.variables, std::mem_fn(&ir::Variable::storage)),
            ir::Variable::Storage::DynamicShared))
      replay.sharedBytes = guessedSharedBytes;
    replay.assumptions.emplace_back("the kernel may be launched with that shape");
  }
  return replay;
}

} // namespace cuvet
