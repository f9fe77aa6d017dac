#include "checks/engine/sampled/KernelMemory.h"

#include "checks/engine/sampled/KernelWalk.h"

namespace cuvet::engine {

using Kind = Access::Kind;

KernelMemory::KernelMemory(KernelWalk &walk)
    : device(walk.world, walk.launched.host->memory, *walk.launched.scenario), walk(walk),
      world(walk.world) {}

std::int64_t KernelMemory::alignmentOf(const ir::Instruction &instruction, Kind kind,
                                       std::int64_t bytes) const {
  if (instruction.op == ir::Op::Copy)
    return world.program.types[instruction.index].alignment;
  return instruction.op == ir::Op::Load || instruction.op == ir::Op::Store || kind == Kind::Atomic
             ? bytes
             : 1;
}

Access KernelMemory::describe(const Path &path, Kind kind, const Value &address, std::int64_t bytes,
                              const Value &value) {
  const ir::SiteId source = kind == Kind::Load ? path.instruction().sourceSite : 0;
  return {.kind = kind,
          .site = source ? source : path.nextSite(),
          .caller = path.outermostCall(),
          .address = address,
          .bytes = bytes,
          .value = value,
          .thread = &walk.thread(),
          .guards = path.facts,
          .marks = DeviceMemory::marksOf(address),
          .isVolatile = path.instruction().isVolatile,
          .alignment = alignmentOf(path.instruction(), kind, bytes)};
}

std::optional<std::int64_t> KernelMemory::extentOf(const Path &path, ObjectId object) {
  if (!object)
    return 0;
  if (const Object &own = world.objects[object]; own.space == Space::Thread) {
    const Contents *contents = path.memory.find(object);
    const bool isSized =
        contents && contents->count && contents->count->isInteger() && own.stride > 0;
    return isSized ? std::optional(contents->count->bits * own.stride) : std::nullopt;
  }
  const auto [entry, isNew] = extents.try_emplace(object);
  if (isNew) {
    entry->second = world.extentIn(walk.launched, object);
    const Contents *contents = walk.launched.host->memory.find(object);
    const Object &common = world.objects[object];
    if ((isPageable(common.space) && !common.isConst && !(contents && contents->isRegistered)) ||
        common.isUnset || (contents && contents->isReleased.sameAs(Value::integer(1))))
      walk.audit.lower(Property::Bounds, Assurance::Undecided, path.instruction().site, seenStray);
    else if (contents && contents->isPartlyRegistered)
      walk.audit.lower(Property::Bounds, Assurance::Undecided, path.instruction().site,
                       "only a part of this host memory may be registered");
  }
  return entry->second;
}

bool KernelMemory::checkBounds(const Path &path, Kind kind, const Value &address,
                               std::int64_t bytes) {
  const ir::SiteId site = path.instruction().site;
  const bool isPlaced = address.kind == Value::Kind::Integer;
  if (!isPlaced) {
    walk.audit.unplaced(Property::Bounds, site, address, walk.thread());
    return false;
  }
  const Object &object = world.objects[address.object];
  // The compiler's own accesses, such as those to a temporary, have no site.
  if (!site && object.space == Space::Thread)
    return false;
  const std::optional<std::int64_t> extent = extentOf(path, address.object);
  if (object.space != Space::Thread || object.variable || extent)
    walk.audit.placed(site, address.object, extent.has_value());
  if (address.marks != 0)
    walk.audit.lower(Property::Both, Assurance::Sampled, site, Audit::dataInSight);
  if (!extent || (address.bits >= 0 && address.bits <= *extent - bytes))
    return false;
  if (walk.launched.onlyObject.value_or(address.object) != address.object)
    return true;
  if (address.bits < 0 && object.space == Space::Unknown) {
    walk.audit.lower(Property::Bounds, Assurance::Undecided, site,
                     "this lies before the pointer that was given, which must then point into the "
                     "middle of a buffer");
    return false;
  }
  walk.audit.lower(Property::Bounds, Assurance::Undecided, site, seenStray);
  walk.audit.isFaultCertain |= path.facts.empty() && walk.launched.shape == KernelRun::Shape::Given;
  walk.audit.lower(Property::Races, Assurance::Sampled, site,
                   "an access that is out of bounds may meet any other");
  if (site)
    world.emit(&Observer::strayed, describe(path, kind, address, bytes), *extent);
  return true;
}

void KernelMemory::log(const Path &path, const Access &access) {
  const Object &object = world.objects[access.address.object];
  const Contents *contents =
      isPageable(object.space) ? walk.launched.host->memory.find(access.address.object) : nullptr;
  if (llvm::is_contained(walk.launched.withOpenLayout, access.address.object))
    return walk.audit.lower(Property::Races, Assurance::Undecided, access.site,
                            "whether threads meet here depends on how the strides are related");
  if (walk.launched.looksForRaces &&
      walk.launched.onlyObject.value_or(access.address.object) == access.address.object &&
      !object.isSummary && !object.isUnset &&
      (!isPageable(object.space) || (contents && contents->isRegistered)) &&
      object.space != Space::Constant && walk.synchronisation.isPhaseKnown())
    walk.log.record(path, access, object.space == Space::Shared);
}

void KernelMemory::announce(const Path &path, const Access &access) {
  walk.steps += 2;
  const Object &object = world.objects[access.address.object];
  if (access.kind != Kind::Library) {
    checkBounds(path, access.kind, access.address, access.bytes);
    walk.audit.used(access.site, access.address.object, access.kind != Kind::Load);
    if (path[Phase::slot].isBlurred)
      walk.audit.lower(Property::Races, Assurance::Undecided, access.site,
                       "too many ways, past different barriers, lead here");
    log(path, access);
  }
  if (walk.isProbing())
    return;
  world.emit(&Observer::accessed, access);
  if (access.isWrite() && object.space != Space::Shared) {
    strides.record(access);
    // A struct is copied with its padding and its unused members.
    if (path.instruction().op != ir::Op::Copy && !access.isBehindLostGuard())
      consume(access.site, access.value);
  }
}

std::uint16_t KernelMemory::numberOf(const UnwrittenRead &read) {
  if (unwrittenReads.size() >= std::numeric_limits<std::uint16_t>::max())
    return 0;
  unwrittenReads.push_back(read);
  return unwrittenReads.size();
}

Value KernelMemory::unset(ir::SiteId declaration) {
  Value value = world.fresh(Value::Lost | Value::Blurred);
  std::uint16_t &number = unsetVariables[declaration];
  if (number == 0)
    number = numberOf({.site = declaration, .thread = walk.thread()});
  value.garbage = number;
  return value;
}

void KernelMemory::consume(ir::SiteId site, const Value &value, bool steers) {
  if (value.garbage != 0 && !value.isKnown())
    walk.emit(&Observer::usedUnwritten, unwrittenReads[value.garbage - 1], site, steers);
}

Value KernelMemory::loadCommon(const Path &path, const Value &address, ir::Scalar type) {
  std::optional<Value> value;
  // The rounds that were skipped may have stored anything.
  if (walk.isProbing() && (type != ir::pointerScalar || device.isWritten(address.object)))
    value = world.fresh(Value::Lost | Value::Blurred);
  else
    value = device.load(walk.thread(), address, type);
  if (!value) {
    const Contents *contents = walk.launched.host->memory.find(address.object);
    value = contents ? walk.storage.loadAnywhere(*contents, address.offset(), type)
                     : Value::unknown(mix(address.identity(), 11)).from(address);
  }
  value->marks |= DeviceMemory::marksOf(address);
  // What lies at a lost address is as lost as the address.
  if (!value->isKnown())
    value->flags |= address.flags & (Value::Lost | Value::Blurred);
  if (!value->has(Value::Relayed))
    value->flags &= ~Value::Positional;
  // A thread that is not walked may have stored a pointer there.
  if (type == ir::pointerScalar && world.objects[address.object].space == Space::Shared)
    value = value->without(Value::Unwritten);
  if (value->has(Value::Unwritten) && type != ir::pointerScalar) {
    value = value->without(Value::Unwritten);
    if (!value->has(Value::Relayed) && !walk.thread().hasWaited &&
        llvm::none_of(path.facts, [](const Fact &fact) { return fact.flags & Value::Lost; }))
      value->garbage = numberOf({path.instruction().site, address, type.bytes, walk.thread()});
  }
  return *value;
}

Value KernelMemory::load(Path &path, const Value &address, ir::Scalar type, bool isVolatile) {
  const Value at = walk.resolve(address);
  if (isOwn(at))
    return checkBounds(path, Kind::Load, at, type.bytes) ? world.fresh(Value::Lost)
                                                         : walk.storage.load(path, at, type);
  const Value value = loadCommon(path, at, type);
  Access access = describe(path, Kind::Load, at, type.bytes, value);
  access.isVolatile = isVolatile;
  announce(path, access);
  if (!path.instruction().isVolatile || value.object)
    return value;
  // A volatile load is there to see what other threads store meanwhile.
  const bool isShared = world.objects[at.object].space == Space::Shared;
  return Value::unknown(mix(value.identity(), 12),
                        isShared ? Value::Lost | Value::Agreed : Value::Agreed)
      .from(value)
      .without(Value::Relayed);
}

bool KernelMemory::storeCommon(const Path &path, const Value &address, std::int64_t bytes,
                               const Value &value) {
  const std::uint32_t marks = DeviceMemory::marksOf(address);

  if (walk.isProbing())
    return hasMarks(value.marks, marks);
  Value kept = value;
  if (!path.facts.empty()) {
    // The store may not happen, so the place holds either value.
    kept = Value::unknown(mix(value.identity(), path.facts.back().condition->hash)).from(value);
    kept.garbage = 0;
    for (const Fact &fact : path.facts)
      kept.flags |= fact.flags & ~Value::Unwritten;
  }
  return device.store(walk.thread(), address, bytes, kept) && (value.marks & marks) == marks;
}

void KernelMemory::store(Path &path, const Value &address, ir::Scalar type, const Value &value) {
  const Value at = walk.resolve(address);
  if (isOwn(at)) {
    checkBounds(path, Kind::Store, at, type.bytes);
    walk.storage.store(path, at, type, value);
    return;
  }
  const bool updates = storeCommon(path, at, type.bytes, value);
  announce(path, describe(path, updates ? Kind::Update : Kind::Store, at, type.bytes, value));
}

bool KernelMemory::copy(Path &path, const Value &target, const Value &source, ir::TypeId type) {
  const ir::Type &copied = world.program.types[type];
  for (const auto &[address, kind] :
       {std::pair(source, Kind::Load), std::pair(target, Kind::Store)})
    if (isOwn(address) && (!copied.scalars.empty() || !address.offset().sameAs(Value::integer(0))))
      checkBounds(path, kind, address, copied.size);
  if (isOwn(target) && isOwn(source))
    return false;

  walk.steps += copied.scalars.size();
  Value whole = Value::unknown(0);
  bool updates = false;
  for (const ir::Type::Field &field : copied.scalars) {
    const Value inSource = walk.advance(source, field.offset);
    const Value inTarget = walk.advance(target, field.offset);
    const Value value = isOwn(source) ? walk.storage.load(path, inSource, field.scalar)
                                      : loadCommon(path, inSource, field.scalar);
    whole = Value::unknown(mix(whole.bits, value.identity())).from(whole).from(value);
    if (isOwn(target))
      walk.storage.store(path, inTarget, field.scalar, value);
    else
      updates |= storeCommon(path, inTarget, field.scalar.bytes, value);
  }
  if (copied.scalars.empty()) {
    whole = Value::unknown(mix(source.identity(), 13), Value::Lost);
    if (isOwn(target))
      walk.storage.fill(path, target, Value::integer(copied.size), whole);
    else if (!walk.isProbing())
      device.scramble(target, copied.size, 0);
  }
  if (!isOwn(source))
    announce(path, describe(path, Kind::Load, source, copied.size, whole));
  if (!isOwn(target))
    announce(path,
             describe(path, updates ? Kind::Update : Kind::Store, target, copied.size, whole));
  return true;
}

void KernelMemory::touch(Path &path, Kind kind, const Value &address, std::int64_t bytes,
                         const Value &value) {
  const Value at = walk.resolve(address);
  if (isOwn(at)) {
    checkBounds(path, kind, at, bytes);
    if (kind != Kind::Load)
      walk.storage.fill(path, at, Value::integer(bytes), world.fresh(Value::Lost | Value::Blurred));
    return;
  }
  if (kind != Kind::Load && !walk.isProbing())
    device.scramble(at, bytes, Value::Blurred);
  announce(path, describe(path, kind, at, bytes, value));
}

void KernelMemory::atomic(Path &path, const Value &address, std::int64_t bytes,
                          Access::Atomicity atomicity) {
  const Value at = walk.resolve(address);
  if (isOwn(at))
    return touch(path, Kind::Atomic, at, bytes, {});
  if (!walk.isProbing())
    device.scramble(at, bytes, Value::Agreed);
  Access access = describe(path, Kind::Atomic, at, bytes);
  access.atomicity = atomicity;
  announce(path, access);
}

void KernelMemory::handOn(Path &path, const Value &address, std::int64_t bytes, bool writes) {
  if (isOwn(address)) {
    if (bytes == Contents::toTheEnd &&
        world.program.types[world.objects[address.object].element].kind == ir::Type::Kind::Array)
      walk.audit.lower(Property::Bounds, Assurance::Undecided, path.instruction().site,
                       Audit::handedToLibrary);
    if (writes)
      walk.storage.fill(path, address, Value::integer(bytes),
                        world.fresh(Value::Lost | Value::Blurred));
    return;
  }
  if (world.program.variables[world.objects[address.object].variable].storage !=
      ir::Variable::Storage::Literal)
    walk.audit.lower(Property::Both, Assurance::Undecided, path.instruction().site,
                     Audit::handedToLibrary);
  if (writes && !walk.isProbing())
    device.scramble(address, bytes, Value::Blurred);
  announce(path, describe(path, Kind::Library, address, bytes));
}

void KernelMemory::buildOn(const Path &path, const Value &address, std::int64_t bytes) {
  const Value at = walk.resolve(address);
  const ir::SiteId site = path.instruction().site;
  if (!isOwn(at) && !walk.thread().hasWaited && device.isUnwritten(at, bytes))
    walk.emit(&Observer::usedUnwritten, UnwrittenRead{site, at, bytes, walk.thread(), true}, site,
              false);
}

} // namespace cuvet::engine
