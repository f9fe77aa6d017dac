// The part of KernelWalk that loads and stores, and tells the checks of it.
#include "checks/engine/sampled/KernelWalk.h"

namespace cuvet::engine {

Access KernelWalk::describe(const Path &path, Access::Kind kind, const Value &address,
                            std::int64_t bytes, const Value &value) {
  return {.kind = kind,
          .site = path.instruction().site,
          .caller = path.frames.size() > 1 ? launched.kernel->code[path.frames.front().pc].site : 0,
          .address = address,
          .bytes = bytes,
          .value = value,
          .thread = &thread(),
          .guards = path.facts,
          .marks = DeviceMemory::marksOf(address),
          .isVolatile = path.instruction().isVolatile};
}

bool KernelWalk::checkBounds(const Path &path, Access::Kind kind, const Value &address,
                             std::int64_t bytes) {
  if (address.kind != Value::Kind::Integer || kind == Access::Kind::Library ||
      !path.instruction().site)
    return false;
  std::optional<std::int64_t> extent = 0;
  if (const Object &object = world.objects[address.object]; object.space == Space::Thread) {
    const Contents *contents = path.memory.find(address.object);
    const bool isSized =
        contents && contents->count && contents->count->isInteger() && object.stride > 0;
    extent = isSized ? std::optional(contents->count->bits * object.stride) : std::nullopt;
  } else if (address.object) {
    const auto [entry, isNew] = extents.try_emplace(address.object);
    if (isNew)
      entry->second = world.extentIn(launched, address.object);
    extent = entry->second;
  }
  if (!extent || (address.bits >= 0 && address.bits <= *extent - bytes))
    return false;
  world.emit(&Observer::strayed, describe(path, kind, address, bytes, {}), *extent);
  return true;
}

std::uint16_t KernelWalk::numberOf(const UnwrittenRead &read) {
  if (unwrittenReads.size() >= std::numeric_limits<std::uint16_t>::max())
    return 0;
  unwrittenReads.push_back(read);
  return unwrittenReads.size();
}

Value KernelWalk::unset(ir::SiteId declaration) {
  Value value = fresh(Value::Lost | Value::Blurred);
  std::uint16_t &number = unsetVariables[declaration];
  if (number == 0)
    number = numberOf({.site = declaration, .thread = thread()});
  value.garbage = number;
  return value;
}

void KernelWalk::consume(ir::SiteId site, const Value &value, bool steers) {
  if (value.garbage != 0 && !value.isKnown())
    emit(&Observer::usedUnwritten, unwrittenReads[value.garbage - 1], site, steers);
}

void KernelWalk::announce(const Path &path, Access::Kind kind, const Value &address,
                          std::int64_t bytes, const Value &value) {
  steps += 2;
  checkBounds(path, kind, address, bytes);
  if (probed)
    return;
  const Access access = describe(path, kind, address, bytes, value);
  world.emit(&Observer::accessed, access);
  if (access.isWrite() && world.objects[address.object].space != Space::Shared) {
    strides.record(access);
    // A struct is copied with its padding and its unused members.
    if (path.instruction().op != ir::Op::Copy && !access.isBehindLostGuard())
      consume(access.site, value);
  }
}

Value KernelWalk::loadShared(const Path &path, const Value &address, ir::Scalar type) {
  // The rounds that were skipped may have stored anything.
  if (probed && (type != ir::pointerScalar || memory.isWritten(address.object)))
    return fresh(Value::Lost | Value::Blurred);
  std::optional<Value> value = memory.load(thread(), address, type);
  if (!value) {
    const Contents *contents = launched.host->memory.find(address.object);
    value = contents ? loadAnywhere(*contents, address.offset(), type)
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
    if (!value->has(Value::Relayed) && !thread().isElected &&
        llvm::none_of(path.facts, [](const Fact &fact) { return fact.flags & Value::Lost; }))
      value->garbage = numberOf({path.instruction().site, address, type.bytes, thread()});
  }
  return *value;
}

Value KernelWalk::load(Path &path, const Value &address, ir::Scalar type) {
  const Value at = resolve(address);
  if (isOwn(at)) {
    return checkBounds(path, Access::Kind::Load, at, type.bytes) ? fresh(Value::Lost)
                                                                 : Machine::load(path, at, type);
  }
  Value value = loadShared(path, at, type);
  announce(path, Access::Kind::Load, at, type.bytes, value);
  if (!path.instruction().isVolatile || value.object)
    return value;
  // A volatile load is there to see what other threads store meanwhile.
  const bool isShared = world.objects[at.object].space == Space::Shared;
  if (!thread().isElected)
    thread().lock = 0;
  return Value::unknown(mix(value.identity(), 12),
                        isShared ? Value::Lost | Value::Agreed : Value::Agreed)
      .from(value);
}

bool KernelWalk::storeShared(const Path &path, const Value &address, std::int64_t bytes,
                             const Value &value) {
  if (probed)
    return false;
  Value kept = value;
  if (!path.facts.empty()) {
    // The store may not happen, so the place holds either value.
    kept = Value::unknown(mix(value.identity(), path.facts.back().condition->hash)).from(value);
    kept.garbage = 0;
    for (const Fact &fact : path.facts)
      kept.flags |= fact.flags & ~Value::Unwritten;
  }
  const std::uint32_t marks = DeviceMemory::marksOf(address);
  return memory.store(thread(), address, bytes, kept) && (value.marks & marks) == marks;
}

void KernelWalk::store(Path &path, const Value &address, ir::Scalar type, const Value &value) {
  const Value at = resolve(address);
  if (isOwn(at)) {
    checkBounds(path, Access::Kind::Store, at, type.bytes);
    Machine::store(path, at, type, value);
    return;
  }
  const bool updates = storeShared(path, at, type.bytes, value);
  announce(path, updates ? Access::Kind::Update : Access::Kind::Store, at, type.bytes, value);
}

void KernelWalk::copy(Path &path, const Value &to, const Value &from, ir::TypeId type) {
  const Value target = resolve(to);
  const Value source = resolve(from);
  for (const auto &[address, kind] :
       {std::pair(source, Access::Kind::Load), std::pair(target, Access::Kind::Store)})
    if (isOwn(address) && !world.program.types[type].scalars.empty())
      checkBounds(path, kind, address, world.program.types[type].size);
  if (isOwn(target) && isOwn(source)) {
    Machine::copy(path, target, source, type);
    return;
  }
  const ir::Type &copied = world.program.types[type];
  steps += copied.scalars.size();
  Value whole = Value::unknown(0);
  bool updates = false;
  for (const ir::Type::Field &field : copied.scalars) {
    const Value inSource = advance(source, field.offset);
    const Value inTarget = advance(target, field.offset);
    const Value value = isOwn(source) ? Machine::load(path, inSource, field.scalar)
                                      : loadShared(path, inSource, field.scalar);
    whole = Value::unknown(mix(whole.bits, value.identity())).from(whole).from(value);
    if (isOwn(target))
      Machine::store(path, inTarget, field.scalar, value);
    else
      updates |= storeShared(path, inTarget, field.scalar.bytes, value);
  }
  if (copied.scalars.empty()) {
    whole = Value::unknown(mix(source.identity(), 13), Value::Lost);
    if (isOwn(target))
      Machine::fill(path, target, Value::integer(copied.size), whole);
    else if (!probed)
      memory.scramble(target, copied.size, 0);
  }
  if (!isOwn(source))
    announce(path, Access::Kind::Load, source, copied.size, whole);
  if (!isOwn(target))
    announce(path, updates ? Access::Kind::Update : Access::Kind::Store, target, copied.size,
             whole);
}

void KernelWalk::fill(Path &path, const Value &address, const Value &bytes, const Value &byte) {
  if (isOwn(resolve(address)))
    Machine::fill(path, address, bytes, byte);
  else
    touch(path, Access::Kind::Library, address, Contents::toTheEnd, true);
}

void KernelWalk::touch(Path &path, Access::Kind kind, const Value &address, std::int64_t bytes,
                       bool writes) {
  const Value at = resolve(address);
  if (isOwn(at)) {
    checkBounds(path, kind, at, bytes);
    if (writes)
      Machine::fill(path, at, Value::integer(bytes), fresh(Value::Lost | Value::Blurred));
    return;
  }
  if (writes && !probed)
    memory.scramble(at, bytes, kind == Access::Kind::Atomic ? Value::Agreed : Value::Blurred);
  announce(path, kind, at, bytes, {});
}

void KernelWalk::buildOn(Path &path, const Value &address, std::int64_t bytes) {
  const Value at = resolve(address);
  const ir::SiteId site = path.instruction().site;
  if (!isOwn(at) && !thread().isElected && memory.isUnwritten(at, bytes))
    emit(&Observer::usedUnwritten, UnwrittenRead{site, at, bytes, thread(), true}, site, false);
}

} // namespace cuvet::engine
