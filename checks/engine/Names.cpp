#include "checks/engine/Names.h"

#include "checks/engine/World.h"
#include "checks/engine/interp/Storage.h"
#include "checks/engine/value/Algebra.h"

#include <llvm/ADT/StringExtras.h>

namespace cuvet::engine {

void Names::add(const Path &path, const Value &value, ir::TypeId id, const Size &name,
                Source source) {
  const ir::Type &type = world.program.types[id];
  if (type.kind == ir::Type::Kind::Pointer && source != Source::Argument) {
    const Value at = resolve(world.objects, value);
    buffers.try_emplace(at.object, Buffer{name.text, type.element, source});
    if (!llvm::StringRef(name.text).contains("->"))
      addParts(path, at, type.element, {name.text + "->", name.site}, source);
  } else if (type.kind == ir::Type::Kind::Scalar && !type.scalar.isReal() && !value.isKnown() &&
             !value.has(Value::Lost)) {
    const Term *atom = world.calculator.termOf(value);
    const bool isInput = atom->origins == Term::Input;
    if (atom->kind == Term::Kind::Atom && !name.text.empty())
      sizes.try_emplace(atom->hash,
                        Size{name.text, isInput ? atom->site : name.site,
                             isInput || source == Source::Parameter,
                             isInput ? INT32_MAX : rangeOf(type.scalar).high,
                             source != Source::Argument && rangeOf(type.scalar).low == 0});
  }
}

void Names::addParts(const Path &path, const Value &address, ir::TypeId type, const Size &prefix,
                     Source source) {
  if (address.kind != Value::Kind::Integer || !address.object)
    return;
  for (const ir::Type::Part &part : world.program.types[type].parts) {
    const Value at = world.calculator.add(address, Value::integer(part.offset));
    const ir::Scalar scalar = world.program.types[part.type].scalar;
    if (scalar.bytes != 0 && !part.isReference)
      add(path, path.memory.read(at.object, at.bits, scalar), part.type,
          {prefix.text + part.name, prefix.site}, source);
    else if (!part.isReference)
      addParts(path, at, part.type,
               {prefix.text + part.name + (part.name.empty() ? "" : "."), prefix.site}, source);
  }
}

void Names::addParameters(const Path &path, llvm::ArrayRef<Value> arguments) {
  const ir::Function &function = *path.frame().function;
  // The numbers that come with tensors often repeat their shapes.
  const bool hasTensors = llvm::any_of(function.parameters, [&](const ir::Parameter &parameter) {
    return world.program.types[parameter.type].library == "at::Tensor";
  });
  for (const auto &[parameter, value] : llvm::zip(function.parameters, arguments)) {
    const bool isThis = parameter.name == "this";
    const Source given =
        function.hasCallers || hasTensors ? Source::CalledParameter : Source::Parameter;
    const Source source = isThis ? Source::Member : given;
    if (parameter.isIndirect)
      addParts(path, resolve(world.objects, value), parameter.type,
               {isThis ? "" : parameter.name + ".", function.site}, source);
    else
      add(path, value, parameter.type, {parameter.name, function.site}, source);
  }
}

void Names::addArguments(const Path &path, const Launch &launch) {
  for (const auto &[index, parameter, value] : llvm::enumerate(
           llvm::ArrayRef(launch.kernel->parameters).take_front(launch.arguments.size()),
           llvm::ArrayRef(launch.arguments).take_front(launch.kernel->parameters.size()))) {
    const ir::SiteId site =
        index < launch.argumentSites.size() ? launch.argumentSites[index] : launch.kernel->site;
    const std::string &text =
        index < launch.argumentSites.size() ? world.program.sites[site].text : parameter.name;
    if (parameter.isIndirect)
      addParts(path, resolve(world.objects, value), parameter.type, {text + ".", site},
               Source::Argument);
    else
      add(path, value, parameter.type, {text, site}, Source::Argument);
  }
}

Names::Size Names::of(const Term *atom) const {
  if (const auto found = sizes.find(atom->hash); found != sizes.end())
    return found->second;
  if (atom->origins == Term::Input)
    return {llvm::StringRef(world.program.sites[atom->site].text).ltrim('&').str(), atom->site,
            true, INT32_MAX};
  return {};
}

const Names::Buffer *Names::of(ObjectId object) const {
  const auto found = buffers.find(object);
  return found == buffers.end() ? nullptr : &found->second;
}

std::string Names::spellFactor(const Term *term) const {
  const std::string text = spell(term);
  const bool isPlain = term->kind == Term::Kind::Atom || term->isConstant() ||
                       isOperation(term, ir::Arithmetic::Minimum) ||
                       isOperation(term, ir::Arithmetic::Maximum);
  return isPlain || text.empty() ? text : "(" + text + ")";
}

std::string Names::spell(const Term *term) const {
  using enum ir::Arithmetic;
  if (term->kind == Term::Kind::Atom)
    return of(term).text;
  if (term->isConstant())
    return std::to_string(term->constant);
  if (hasPart(term, [&](const Term *part) {
        return part->kind == Term::Kind::Atom
                   ? of(part).text.empty()
                   : part->kind >= Term::Kind::Select ||
                         (part->kind == Term::Kind::Operation &&
                          (part->type.isReal() ||
                           !llvm::is_contained({Divide, Remainder, Minimum, Maximum},
                                               part->operation)));
      }))
    return "";
  if (isOperation(term, Minimum) || isOperation(term, Maximum))
    return join(term->operation == Minimum ? "min(" : "max(", spell(term->operands[0]), ", ",
                spell(term->operands[1]), ")");
  if (term->kind == Term::Kind::Operation)
    return join(spellFactor(term->operands[0]), term->operation == Divide ? " / " : " % ",
                spellFactor(term->operands[1]));
  std::vector<std::tuple<bool, int, std::string>> parts;
  for (const Monomial &monomial : monomialsOf(term)) {
    const bool isAlone = monomial.factors.size() == 1 && std::abs(monomial.coefficient) == 1;
    auto factors = llvm::map_to_vector(
        monomial.factors, [&](const Term *t) { return isAlone ? spell(t) : spellFactor(t); });
    llvm::sort(factors);
    if (factors.empty() || std::abs(monomial.coefficient) != 1)
      factors.insert(factors.begin(), std::to_string(std::abs(monomial.coefficient)));
    parts.emplace_back(monomial.coefficient < 0, -static_cast<int>(monomial.factors.size()),
                       llvm::join(factors, " * "));
  }
  llvm::sort(parts);
  std::string text;
  for (const auto &[isNegative, degree, part] : parts)
    text += join(text.empty() ? "" : " ", isNegative ? "-" : "",
                 isNegative || text.empty() ? "" : "+", text.empty() ? "" : " ", part);
  return text;
}

} // namespace cuvet::engine
