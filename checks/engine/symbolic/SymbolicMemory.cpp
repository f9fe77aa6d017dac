#include "checks/engine/symbolic/SymbolicMemory.h"

#include "checks/engine/symbolic/SymbolicWalk.h"

namespace cuvet::engine {
namespace {

using Kind = Access::Kind;

bool isWhole(ir::Scalar type) {
  return type.bytes != 0 && !type.isReal() && type != ir::pointerScalar;
}

} // namespace

SymbolicMemory::SymbolicMemory(SymbolicWalk &walk, const Path &host, Hindsight &hindsight)
    : walk(walk), world(walk.world), symbols(walk.symbols), exact(walk.exact), host(host),
      hindsight(hindsight) {}

bool SymbolicMemory::wasRightOfConstants() const {
  return llvm::none_of(takenAsConstant,
                       [&](ObjectId id) { return hindsight.written.contains(id); });
}

Value SymbolicMemory::importValue(const Value &value, ir::Scalar type) {
  if (value.kind == Value::Kind::Function || (value.isKnown() && !value.object))
    return {.kind = value.kind, .bits = value.bits};
  if (type.isReal() || type.bytes == 0)
    return exact.anyOf({});
  const Value at = type == ir::pointerScalar ? walk.resolve(value) : value;
  handedOver.insert(at.object);
  const Term *term = symbols.import(world.calculator.termOf(at.offset()));
  if (!at.object) {
    // The host's arithmetic does not wrap, so an unsigned result may seem negative.
    if (type.kind == ir::Scalar::Kind::Unsigned && !walk.eliminationOn({}).isNotNegative(term))
      term = symbols.terms.select(symbols.terms.within(term, {.low = 0}), term,
                                  symbols.make({Symbol::Kind::Size}, {.low = 0}));
    (type.bytes < 4 ? symbols.given : walk.largeLimits)
        .push_back(symbols.terms.within(term, {.high = rangeOf(type).high}));
  }
  return Value::of(term).into(at.object);
}

void SymbolicMemory::importParts(Path &path, const Value &to, const Value &from, ir::TypeId id,
                                 const std::string &name) {
  constexpr std::int64_t mostElements = 16;
  const ir::Type &type = world.program.types[id];
  const auto inside = [&](std::int64_t offset, ir::TypeId part, const std::string &suffix) {
    importParts(path, walk.advance(to, offset), world.calculator.add(from, Value::integer(offset)),
                part, name + suffix);
  };
  const auto import = [&](std::int64_t offset, ir::Scalar scalar) {
    const Value value =
        importValue(host.memory.read(from.object, from.bits + offset, scalar), scalar);
    walk.storage.store(path, walk.advance(to, offset), scalar, value);
    return value;
  };
  if (type.kind == ir::Type::Kind::Scalar || type.kind == ir::Type::Kind::Pointer) {
    buffers.try_emplace(import(0, type.scalar).object, name, type.element);
  } else if (const std::int64_t size = world.program.types[type.element].size;
             type.kind == ir::Type::Kind::Array && size > 0) {
    for (std::int64_t element = 0; element < std::min(type.size / size, mostElements); ++element)
      inside(element * size, type.element, join("[", element, "]"));
  } else if (type.parts.empty()) {
    for (const ir::Type::Field &field : type.scalars)
      import(field.offset, field.scalar);
  }
  for (const ir::Type::Part &part : type.parts)
    if (!part.isReference)
      inside(part.offset, part.type, part.name.empty() ? "" : "." + part.name);
}

Value SymbolicMemory::importArgument(Path &path, const Value &value,
                                     const ir::Parameter &parameter) {
  const ir::Type &type = world.program.types[parameter.type];
  if (!parameter.isCopy) {
    const Value imported =
        importValue(value, parameter.isIndirect ? ir::pointerScalar : type.scalar);
    buffers.try_emplace(imported.object, parameter.name,
                        parameter.isIndirect ? parameter.type : type.element);
    return imported;
  }
  const Value own = Value::pointer(
      world.objects.add({.space = Space::Thread, .stride = type.size, .element = parameter.type}));
  path.memory.edit(own.object).count = Value::integer(1);
  if (const Value original = walk.resolve(value);
      original.kind == Value::Kind::Integer && !world.objects[original.object].isSummary)
    importParts(path, own, original, parameter.type, parameter.name);
  return own;
}

const Term *SymbolicMemory::extentOf(const Path &path, ObjectId id) {
  const Object &object = world.objects[id];
  if (object.space == Space::Thread) {
    const Contents *contents = path.memory.find(id);
    return contents && contents->count ? exact.termOf(exact.times(*contents->count, object.stride))
                                       : nullptr;
  }
  const auto [entry, isNew] = extents.try_emplace(id);
  if (!isNew)
    return entry->second;
  const ir::Variable &variable = world.program.variables[object.variable];
  const Contents *contents = host.memory.find(id);
  std::optional<Value> bytes = world.extentOf(host.memory, id);
  if (variable.storage == ir::Variable::Storage::DynamicShared)
    bytes = walk.launched.sharedBytes;
  else if ((variable.storage >= ir::Variable::Storage::Device || object.isConst) &&
           object.stride > 0)
    bytes = Value::integer(object.stride);
  const bool isReachable = !isPageable(object.space) || object.isConst ||
                           (contents && contents->isRegistered && !contents->isPartlyRegistered);
  const bool isCallers = (object.space == Space::Unknown || object.isOfTensor) &&
                         !object.isSummary && !object.isChoice && handedOver.contains(id);
  if (!isReachable || object.isUnset || (!bytes && !isCallers) ||
      (contents && !contents->isReleased.isUnknown() &&
       !contents->isReleased.sameAs(Value::integer(0))))
    walk.overlook(id);
  return entry->second = bytes ? symbols.import(world.calculator.termOf(*bytes)) : nullptr;
}

SymbolicAccess &SymbolicMemory::touch(Path &path, Kind kind, const Value &address,
                                      std::int64_t bytes) {
  if (!address.object) {
    walk.overlook();
    return unplaced;
  }
  if (kind != Kind::Load)
    hindsight.written.insert(address.object);
  SymbolicAccess access{walk.circumstancesOf(path),
                        kind,
                        Scope::Device,
                        address.object,
                        exact.termOf(address.offset()),
                        bytes,
                        extentOf(path, address.object)};
  for (auto [part, term] : llvm::enumerate(access.phase))
    term = exact.termOf(path.memory.read(
        walk.phaseObject, static_cast<std::int64_t>(part * ir::longScalar.bytes), ir::longScalar));
  // What a model has made to hold its result has no length.
  if (isOwn(address) && !access.extent && access.offset->isConstant())
    access.extent = symbols.terms.constant(access.offset->constant + bytes);
  if (isOwn(address) && !access.extent)
    walk.overlook(address.object);
  return walk.summary.accesses.emplace_back(std::move(access));
}

Value SymbolicMemory::readCommon(const Path &path, const Value &address, ir::Scalar type) {
  const Object &object = world.objects[address.object];
  if (type.isReal() || path.instruction().isVolatile)
    return exact.anyOf(type);
  const Term *offset = exact.termOf(address.offset());
  // Threads that read one address get one value, unless there is a race, which is then found.
  if (object.space == Space::Shared || object.isSummary ||
      hindsight.written.contains(address.object))
    return isWhole(type) ? Value::of(symbols.make({.sources = {offset}}, rangeOf(type)))
                         : exact.anyOf(type);
  takenAsConstant.insert(address.object);
  const auto [entry, isNew] = constants.try_emplace(
      mix(address.object, offset->hash, type.bytes, static_cast<unsigned>(type.kind)));
  if (!isNew)
    return entry->second;
  if (offset->isConstant() && (object.space == Space::Constant ||
                               (type == ir::pointerScalar && object.space == Space::Unknown)))
    return entry->second =
               importValue(host.memory.read(address.object, offset->constant, type), type);
  if (!isWhole(type))
    return entry->second = exact.anyOf(type);
  Symbol data{.kind = Symbol::Kind::Data, .rank = 1, .sources = {offset}, .object = address.object};
  forEachPart(offset, [&](const Term *part) {
    if (part->kind == Term::Kind::Atom)
      data.rank = std::max(data.rank, std::min(symbols.of(part).rank, symbols.nextRank()));
  });
  return entry->second = Value::of(symbols.make(std::move(data), rangeOf(type)));
}

Value SymbolicMemory::load(Path &path, const Value &address, ir::Scalar type) {
  const Value at = walk.resolve(address);
  touch(path, Kind::Load, at, type.bytes).alignment = type.bytes;
  if (!isOwn(at))
    return readCommon(path, at, type);
  const Value value = Storage::isPlaced(at) ? walk.storage.load(path, at, type) : Value{};
  // A term is the number that was stored, which a read as another type may not be.
  if (value.isUnknown() || (value.isSymbolic() && type.isReal()))
    return exact.anyOf(type);
  return value.isSymbolic() && !value.object && type.bytes <= 4 ? exact.convert(value, type, type)
                                                                : value;
}

void SymbolicMemory::store(Path &path, const Value &address, ir::Scalar type, const Value &value) {
  const Value at = walk.resolve(address);
  touch(path, Kind::Store, at, type.bytes).value =
      value.isUnknown() || value.object ? nullptr : exact.termOf(value);
  if (isOwn(at) && Storage::isPlaced(at))
    walk.storage.store(path, at, type, value);
  else if (isOwn(at))
    path.memory.edit(at.object).forget(exact.anyOf({}));
}

void SymbolicMemory::copy(Path &path, const Value &to, const Value &from, ir::TypeId id) {
  const ir::Type &type = world.program.types[id];
  const Value target = walk.resolve(to);
  const Value source = walk.resolve(from);
  touch(path, Kind::Load, source, type.size).alignment = type.alignment;
  if (isOwn(target) && isOwn(source) && Storage::isPlaced(target) && Storage::isPlaced(source)) {
    touch(path, Kind::Store, target, type.size);
    walk.storage.copyBytes(path, target, source, Value::integer(type.size));
    return;
  }
  fill(path, target, Value::integer(type.size), exact.anyOf({}));
  if (target.object && type.size > 0)
    walk.summary.accesses.back().alignment = type.alignment;
  if (isOwn(target) && Storage::isPlaced(target) && !isOwn(source))
    for (const ir::Type::Field &field : type.scalars)
      walk.storage.store(path, walk.advance(target, field.offset), field.scalar,
                         readCommon(path, walk.advance(source, field.offset), field.scalar));
}

void SymbolicMemory::fill(Path &path, const Value &address, const Value &bytes, const Value &byte) {
  const Value at = walk.resolve(address);
  const bool isSized = bytes.isInteger() && bytes.bits >= 0;
  if (!isSized)
    walk.overlook(at.object);
  else if (bytes.bits > 0)
    touch(path, Kind::Store, at, bytes.bits);
  if (isOwn(at) && Storage::isPlaced(at) && isSized)
    walk.storage.fill(path, at, bytes, byte);
  else if (isOwn(at))
    path.memory.edit(at.object).forget(exact.anyOf({}));
}

} // namespace cuvet::engine
