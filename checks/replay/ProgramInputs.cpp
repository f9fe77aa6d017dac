#include "checks/replay/ProgramInputs.h"

#include "checks/engine/Budgets.h"
#include "checks/engine/interp/Storage.h"
#include "checks/engine/models/Strings.h"

namespace cuvet {
namespace {

using namespace engine;
using llvm::StringRef;

/// A witness's numbers come early in the input, and the data after them.
constexpr std::size_t mostTyped = 64;

const Term *inputIn(const Value &value) {
  return value.isSymbolic() && value.term()->kind == Term::Kind::Atom &&
                 value.term()->origins == Term::Input
             ? value.term()
             : nullptr;
}

} // namespace

std::size_t ProgramInputs::positionOf(const Value &text) const {
  if (text.object || !text.isUnknown() || world.rootArguments.size() < 2)
    return strings.lookup(text.object);
  const ObjectId words = resolve(world.objects, world.rootArguments[1]).object;
  for (std::int64_t position = 1; position < budget::programArguments; ++position)
    if (Memory().read(words, position * ir::pointerScalar.bytes, ir::pointerScalar).sameAs(text))
      return position;
  return 0;
}

void ProgramInputs::noteTyped(Invocation &call, std::size_t index, std::string before) {
  const ir::Argument &argument = call.argument(index);
  const ir::Type &type =
      world.program.types[argument.isIndirect ? argument.type : call.pointeeOf(index)];
  const Value target = call[index];
  const bool isNumber = type.kind == ir::Type::Kind::Scalar && Storage::isPlaced(target);
  if (typed.size() < mostTyped)
    typed.push_back({std::move(before), isNumber ? inputIn(call.path.memory.read(
                                                       target.object, target.bits, type.scalar))
                                                 : nullptr});
}

void ProgramInputs::noteScan(Invocation &call, std::size_t format) {
  const std::string text = knownString(call, format).value_or("");
  StringRef rest = text;
  for (std::size_t index = format + 1; index < call.size(); ++index) {
    const auto [literal, conversion] = rest.split('%');
    rest = conversion.ltrim("0123456789hljztL").substr(1);
    noteTyped(call, index, literal.trim().str());
  }
}

void ProgramInputs::note(Invocation &call) {
  const StringRef name = call.function.name;
  const auto isFirst = [&](StringRef stream) {
    return call.size() > 1 &&
           StringRef(world.program.sites[call.argument(0).site].text).contains(stream);
  };
  if (name == "scanf")
    noteScan(call, 0);
  else if (name == "fscanf" && isFirst("stdin"))
    noteScan(call, 1);
  else if (name.ends_with("operator>>") && isFirst("cin"))
    noteTyped(call, 1, "");
  else if (name.starts_with("std::basic_string") && name.ends_with("(new)") && call.size() > 1)
    strings[call[0].object] = positionOf(call[1]);
  else if (name == "sscanf" && call.size() == 3 && Storage::isPlaced(call[2]))
    positions.try_emplace(
        inputIn(call.path.memory.read(call[2].object, call[2].bits,
                                      world.program.types[call.pointeeOf(2)].scalar)),
        positionOf(call[0]));
  else if (const Term *atom = inputIn(call.result); atom && call.size() > 0)
    positions.try_emplace(atom, positionOf(call[0]));
}

Replay ProgramInputs::replayOf(const Inputs &chosen, Facts facts) const {
  Replay replay{.kind = Replay::Kind::Program};
  Terms &terms = world.calculator.terms;
  llvm::SmallVector<const Term *> atoms{world.argumentCount};
  std::int64_t lastWord = 0;
  std::size_t numbers = 0;
  for (const auto &[atom, value] : chosen) {
    facts.push_back({.condition = terms.within(atom, {value, value})});
    lastWord = std::max<std::int64_t>(lastWord, positions.lookup(atom));
    for (const auto &[index, number] : llvm::enumerate(typed))
      if (number.atom == atom)
        numbers = std::max(numbers, index + 1);
  }
  if (lastWord == 0 && numbers == 0)
    return replay;
  facts.push_back({.condition = terms.within(world.argumentCount, {.low = lastWord + 1})});
  for (const auto &[atom, position] : positions)
    if (atom && position != 0)
      atoms.push_back(atom);
  for (const Typed &number : typed)
    if (number.atom)
      atoms.push_back(number.atom);
  // The other inputs are small, since one may count the rounds of the whole program.
  const std::optional<Scenario> scenario =
      Scenario::find(facts, {.terms = atoms, .ordinary = 1, .exceptions = chosen});
  if (!scenario)
    return replay;

  replay.words.resize(scenario->evaluate(world.argumentCount).value_or(1) - 1);
  for (const auto &[atom, position] : positions)
    if (atom && position != 0 && position <= replay.words.size() &&
        (replay.words[position - 1].empty() ||
         llvm::is_contained(llvm::make_first_range(chosen), atom)))
      replay.words[position - 1] = join(scenario->evaluate(atom).value_or(1));
  for (const auto &[index, number] : llvm::enumerate(typed)) {
    if (index >= numbers && !number.atom)
      break;
    replay.typed += join(number.before.empty() && index > 0 ? " " : number.before,
                         number.atom ? scenario->evaluate(number.atom).value_or(1) : 0);
  }
  return replay;
}

} // namespace cuvet
