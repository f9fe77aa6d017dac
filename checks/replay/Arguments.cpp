#include "checks/replay/Arguments.h"

#include "checks/engine/interp/Storage.h"
#include "checks/engine/value/Algebra.h"

#include <llvm/ADT/StringExtras.h>

namespace cuvet {
namespace {

using namespace engine;
using llvm::StringRef;
using Kind = ir::Type::Kind;

/// Pointers are followed this far, since a list may go on for ever.
constexpr unsigned mostDepth = 2;

std::string spellingOf(const ir::Type &type) { return asWritten(type.name); }

/// `count_`, `m_count` and `Count` are one name.
std::string stemOf(StringRef name) {
  name.consume_front("m_");
  return name.trim('_').lower();
}

bool isInteger(const ir::Type &type) { return type.kind == Kind::Scalar && !type.scalar.isReal(); }

bool isBuiltInInteger(StringRef name) {
  name.consume_front("unsigned ");
  name.consume_front("signed ");
  return llvm::is_contained({"char", "short", "int", "long", "long long"}, name);
}

/// What the walk read there before anything was stored.
Value initialValue(const Value &address, const ir::Type &type) {
  return Memory().read(address.object, address.bits, type.scalar);
}

Value advanced(Value address, std::int64_t bytes) {
  address.bits += bytes;
  return address;
}

} // namespace

std::string asWritten(StringRef name) {
  return llvm::join(llvm::split(name, "(anonymous namespace)::"), "");
}

Arguments::Arguments(World &world, const Given &given, const ir::Function &function,
                     llvm::ArrayRef<Value> values)
    : world(world), program(world.program), given(given) {
  if (!StringRef(function.name).ends_with("(new)")) {
    for (const auto &[parameter, value] : llvm::zip(function.parameters, values))
      list.push_back(ofParameter(parameter, value, 0));
    return;
  }
  Datum object{Datum::Kind::Constructed, "this", spellingOf(program.types[function.owner])};
  for (const auto &[parameter, value] : llvm::drop_begin(llvm::zip(function.parameters, values)))
    object.parts.push_back(ofParameter(parameter, value, 0));
  list.push_back(std::move(object));
}

Replay::Datum Arguments::refuse(const std::string &name, const ir::Type &type) {
  if (obstacle.empty())
    obstacle = join("cuvet cannot make a value of the type '", spellingOf(type), "'",
                    name.empty() ? "" : join(" for '", name, "'"));
  return {};
}

Replay::Datum Arguments::ofParameter(const ir::Parameter &parameter, const Value &value,
                                     unsigned depth) {
  return parameter.isIndirect
             ? ofObject(parameter.name, parameter.type, resolve(world.objects, value), depth)
             : ofScalar(parameter.name, parameter.type, value, depth);
}

Replay::Datum Arguments::ofScalar(const std::string &name, ir::TypeId id, const Value &value,
                                  unsigned depth) {
  const ir::Type &type = program.types[id];
  if (type.kind == Kind::Pointer)
    return ofPointer(name, id, value, depth);
  if (type.kind != Kind::Scalar)
    return refuse(name, type);
  if (type.scalar.isReal())
    return {Datum::Kind::Real, name, spellingOf(type), 1};
  const Term *atom = world.calculator.termOf(value);
  integers.push_back({atom, rangeOf(type.scalar), !isBuiltInInteger(type.name)});
  const std::optional<std::int64_t> fixed = given.witness.evaluate(atom);
  return {Datum::Kind::Integer, name, spellingOf(type),
          fixed.value_or(given.rest.evaluate(atom).value_or(0)), fixed.has_value()};
}

Replay::Datum Arguments::ofPointer(const std::string &name, ir::TypeId id, const Value &value,
                                   unsigned depth) {
  const ir::Type &type = program.types[id];
  const ir::Type &element = program.types[type.element];
  if (element.name == "CUstream_st")
    return {Datum::Kind::Zero, name, "cudaStream_t"};
  if (decide(world.calculator.conditionOf(value), given.facts) == false)
    return {Datum::Kind::Zero, name, spellingOf(type)};
  const bool isVoid = element.name == "void";
  if ((element.size <= 0 && !isVoid) || StringRef(element.library).contains("::"))
    return refuse(name, type);

  const Value address = resolve(world.objects, value);
  Datum pointer{.kind = Datum::Kind::Buffer,
                .name = name,
                .type = isVoid ? "std::byte" : spellingOf(element),
                .number = -1,
                .elementBytes = isVoid ? 1 : element.size,
                .holdsIntegers = isBuiltInInteger(element.name) || element.name == "bool",
                .isConst =
                    StringRef(type.name).starts_with("const ") && element.kind != Kind::Pointer};
  if (const auto length = given.bytes.find(address.object); length != given.bytes.end()) {
    pointer.number = length->second;
    pointer.isOfWitness = llvm::is_contained(given.overrun, address.object);
    buffers.push_back(address.object);
  } else if (depth < mostDepth &&
             (element.kind == Kind::Pointer || isDescriptor(type.element, address))) {
    pointer.kind = Datum::Kind::Address;
    pointer.parts.push_back(ofObject(name, type.element, address, depth + 1));
  }
  return pointer;
}

Replay::Datum Arguments::ofObject(const std::string &name, ir::TypeId id, const Value &address,
                                  unsigned depth) {
  const ir::Type &type = program.types[id];
  if (type.scalar.bytes != 0)
    return ofScalar(name, id, initialValue(address, type), depth);
  if (type.kind == Kind::Array)
    return {Datum::Kind::Record, name, spellingOf(type)};
  // CUDA's own plain types are in no namespace.
  if (type.kind != Kind::Record || StringRef(type.library).contains("::"))
    return refuse(name, type);
  Datum object{Datum::Kind::Record, name, spellingOf(type)};
  // Members that were set one by one could be in a state that the class never allows.
  if (const ir::Function *constructor = constructorOf(id))
    return ofConstruction(std::move(object), id, *constructor, address, depth);
  for (const ir::Type::Part &member : membersOf(id)) {
    const Value at = advanced(address, member.offset);
    const ir::Type &held = program.types[member.type];
    const bool hasDefault = !type.constructors.empty() && held.kind == Kind::Scalar;
    if (!hasDefault ||
        llvm::is_contained(given.heeded, world.calculator.termOf(initialValue(at, held))))
      object.parts.push_back(ofObject(member.name, member.type, at, depth));
  }
  return object;
}

Replay::Datum Arguments::ofConstruction(Datum object, ir::TypeId id,
                                        const ir::Function &constructor, const Value &address,
                                        unsigned depth) {
  if (depth > mostDepth)
    return refuse(object.name, program.types[id]);
  object.kind = Datum::Kind::Constructed;
  const std::vector<ir::Type::Part> members = membersOf(id);
  for (const ir::Parameter &parameter : llvm::drop_begin(constructor.parameters)) {
    const auto member = llvm::find_if(members, [&](const ir::Type::Part &part) {
      return stemOf(part.name) == stemOf(parameter.name) &&
             (part.type == parameter.type ||
              (isInteger(program.types[part.type]) && isInteger(program.types[parameter.type])));
    });
    const Value other = Value::unknown(mix(address.identity(), object.parts.size(), id));
    if (member == members.end())
      object.parts.push_back(ofParameter(parameter, other, depth + 1));
    else if (const Value at = advanced(address, member->offset); parameter.isIndirect)
      object.parts.push_back(ofObject(parameter.name, parameter.type, at, depth + 1));
    else
      object.parts.push_back(ofScalar(parameter.name, parameter.type,
                                      initialValue(at, program.types[member->type]), depth));
  }
  return object;
}

std::vector<ir::Type::Part> Arguments::membersOf(ir::TypeId id) const {
  const ir::Type &type = program.types[id];
  std::vector<ir::Type::Part> members;
  for (const ir::Type::Part &part : type.parts)
    if (!part.name.empty())
      members.push_back(part);
    else
      for (const ir::Type::Part &inherited : membersOf(part.type))
        members.push_back({inherited.name, part.offset + inherited.offset, inherited.type});

  const StringRef library = type.library;
  if (!members.empty() || library.empty() || library.starts_with("_") ||
      !llvm::isDigit(library.back()))
    return members;
  for (const auto &[axis, field] : llvm::zip(StringRef("xyzw"), type.scalars))
    if (const auto held = llvm::find_if(program.types,
                                        [&](const ir::Type &other) {
                                          return other.scalar == field.scalar &&
                                                 isBuiltInInteger(other.name);
                                        });
        held != program.types.end())
      members.push_back(
          {{axis}, field.offset, static_cast<ir::TypeId>(held - program.types.begin())});
  return members;
}

const ir::Function *Arguments::constructorOf(ir::TypeId id) const {
  const std::vector<ir::Type::Part> members = membersOf(id);
  const ir::Function *best = nullptr;
  std::ptrdiff_t mostNamed = -1;
  for (const ir::FunctionId candidate : program.types[id].constructors) {
    const ir::Function &constructor = program.functions[candidate];
    if (constructor.parameters.size() < 2 || constructor.parameters[1].type == id)
      continue;
    const auto named = llvm::count_if(constructor.parameters, [&](const ir::Parameter &parameter) {
      return llvm::any_of(members, [&](const ir::Type::Part &member) {
        return stemOf(member.name) == stemOf(parameter.name);
      });
    });
    if (named > mostNamed) {
      best = &constructor;
      mostNamed = named;
    }
  }
  return best;
}

bool Arguments::isDescriptor(ir::TypeId id, const Value &address) const {
  return llvm::any_of(membersOf(id), [&](const ir::Type::Part &member) {
    const ir::Type &held = program.types[member.type];
    const Value at = advanced(address, member.offset);
    return held.kind == Kind::Pointer ||
           (isInteger(held)
                ? llvm::is_contained(given.heeded, world.calculator.termOf(initialValue(at, held)))
                : isDescriptor(member.type, at));
  });
}

} // namespace cuvet
