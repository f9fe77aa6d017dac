#include "checks/engine/sampled/DeviceMemory.h"

#include "checks/engine/Budgets.h"

namespace cuvet::engine {
namespace {

bool isPlaced(const Value &address) {
  return address.kind == Value::Kind::Integer && address.bits >= 0 &&
         address.bits < Interval::infinity / 4;
}

} // namespace

Value DeviceMemory::concretise(const Value &value) {
  if (const auto chosen = value.isUnknown() && !value.has(Value::Lost) ? inputs.valueOf(value.bits)
                                                                       : std::nullopt) {
    sawInputs = true;
    return Value::integer(*chosen).into(value.object);
  }
  if (!value.isSymbolic())
    return value.without(Value::Presumed);
  const Term *term = value.term();
  const bool isReal = term->kind == Term::Kind::Operation && term->type.isReal() &&
                      term->operation != ir::Arithmetic::ToInteger;
  if (const auto known = inputs.evaluate(term)) {
    sawInputs = true;
    return {.kind = isReal ? Value::Kind::Real : Value::Kind::Integer,
            .object = value.object,
            .bits = *known};
  }
  if (term->isCondition())
    return value;
  const unsigned kept = value.flags & (Value::Arbitrary | Value::Random);
  return Value::unknown(term->hash, kept | ((term->origins & Term::Lost) != 0 ? Value::Lost : 0))
      .into(value.object);
}

std::uint32_t DeviceMemory::marksOf(const Value &address) {
  const std::uint64_t hash = address.identity();
  return 1U << (hash % 32) | 1U << (hash / 32 % 32) | 1U << (hash / 1024 % 32);
}

std::uint64_t DeviceMemory::keyOf(const Value &address, const Written *state) {
  return mix(address.identity(), state ? state->generation : 0);
}

Value DeviceMemory::initial(const Value &address, ir::Scalar type, const Written *state) {
  const Object &object = world.objects[address.object];
  if (state && state->scrambled)
    return Value::unknown(mix(state->scrambled->bits, address.identity())).from(*state->scrambled);
  const bool mayOverlap = state && (state->widths & ~(1U << type.bytes)) != 0;
  if (mayOverlap || !isPlaced(address))
    return Value::unknown(mix(address.identity(), 8), Value::Lost);
  if (object.space == Space::Shared)
    return Value::unknown(mix(address.identity(), 8), Value::Lost | Value::Unwritten);
  if (object.isSummary)
    return Value::unknown(mix(address.identity(), 8), type == ir::pointerScalar ? Value::Lost : 0);
  Value value = concretise(host.read(address.object, address.bits, type));
  value.marks = 0;
  return value;
}

std::optional<Value> DeviceMemory::load(const Thread &thread, const Value &address,
                                        ir::Scalar type) {
  const auto found = written.find(address.object);
  const Written *state = found == written.end() ? nullptr : &found->second;
  const Object &object = world.objects[address.object];
  Slot &slot = slots[keyOf(address, state)];
  slot.reader = thread.number;

  const bool isMine =
      slot.writer == thread.number && (!slot.isContested || slot.blockPhase == thread.blockPhase);
  const bool isEarlier =
      slot.blockPhase < thread.blockPhase ||
      (slot.writer / limits::threadsPerWarp == thread.number / limits::threadsPerWarp &&
       slot.warpPhase < thread.warpPhase);
  if (distrusted && object.space <= *distrusted && object.space != Space::Constant && !isMine &&
      (state || object.space == Space::Shared || distrusted != Space::Shared) &&
      type != ir::pointerScalar)
    return Value::unknown(mix(address.identity(), thread.blockPhase), Value::Lost | Value::Blurred);
  if (slot.writer < 0 && !isPlaced(address) && !state)
    return std::nullopt;
  if (slot.writer < 0)
    return initial(address, type, state);
  if (!isMine && !isEarlier && !slot.hadValue)
    return initial(address, type, state).without(Value::Unwritten);

  Value value = isMine || isEarlier ? slot.now : slot.before;
  const bool isPunned = slot.bytes != type.bytes ||
                        (value.isKnown() && (value.kind == Value::Kind::Real) != type.isReal());
  if (isPunned || (slot.isContested && !isMine))
    value = Value::unknown(mix(value.identity(), 9), Value::Lost).from(value);
  else if (value.isInteger())
    value.bits = wrap(value.bits, type);
  value.flags |= Value::Relayed;
  return value;
}

bool DeviceMemory::store(const Thread &thread, const Value &address, std::int64_t bytes,
                         const Value &value) {
  Written &state = written[address.object];
  const std::uint64_t key = keyOf(address, &state);
  Slot &slot = slots[key];
  const bool hadRead = slot.reader == thread.number;
  if (!isPlaced(address) || bytes > ir::longScalar.bytes) {
    const Value old = state.scrambled.value_or(Value::unknown(0, Value::Lost | Value::Relayed));
    state.scrambled =
        Value::unknown(mix(old.bits, address.identity(), value.identity())).from(old).from(value);
    ++state.generation;
    touched[address.object] = false;
    return hadRead;
  }

  touched.try_emplace(address.object, true);
  state.widths |= 1U << bytes;
  if (slot.writer < 0) {
    if (world.objects[address.object].space != Space::Shared &&
        storedInBlock.size() <= budget::kernelResults)
      storedInBlock.emplace_back(key, address);
  } else if (slot.blockPhase < thread.blockPhase || slot.warpPhase < thread.warpPhase) {
    slot.before = slot.now;
    slot.hadValue = true;
    slot.isContested = false;
  } else if (slot.writer != thread.number) {
    slot.isContested |= hadRead || !slot.now.sameAs(value);
  }
  slot.now = value;
  slot.writer = thread.number;
  slot.blockPhase = thread.blockPhase;
  slot.warpPhase = thread.warpPhase;
  slot.bytes = bytes;
  return hadRead;
}

bool DeviceMemory::isUnwritten(const Value &address, std::int64_t bytes) {
  const Object &object = world.objects[address.object];
  const auto found = written.find(address.object);
  const Written *state = found == written.end() ? nullptr : &found->second;
  if (distrusted && (object.space == Space::Shared || distrusted != Space::Shared))
    return false;
  if (!isPlaced(address)) {
    const Contents *contents = host.find(address.object);
    return !state && (object.space == Space::Shared || (contents && contents->isAllUnwritten()));
  }
  return slots.lookup(keyOf(address, state)).writer < 0 &&
         initial(address, {ir::Scalar::Kind::Signed, static_cast<std::uint8_t>(bytes)}, state)
             .has(Value::Unwritten);
}

void DeviceMemory::scramble(const Value &address, std::int64_t bytes, std::uint16_t flags) {
  // As if a thread outside the block had stored it before the block began.
  const Thread outsider{.number = std::numeric_limits<std::int32_t>::max()};
  const Value value = Value::unknown(mix(address.identity(), 10), flags | Value::Lost);
  store(outsider, address, bytes, value);
  if (isPlaced(address) && bytes <= ir::longScalar.bytes) {
    Slot &slot = slots[keyOf(address, &written[address.object])];
    slot.before = value;
    slot.hadValue = true;
  }
}

void DeviceMemory::endBlock() {
  for (const auto &[key, address] : storedInBlock) {
    const Slot &slot = slots[key];
    const auto [entry, isFirst] =
        results.try_emplace(address.identity(), Result{address, slot.bytes, slot.now});
    if (slot.isContested || !isFirst)
      entry->second.value = {};
  }
  if (results.size() > budget::kernelResults)
    for (auto &[object, isListed] : touched)
      isListed = false;
  storedInBlock.clear();
  slots.clear();
  written.clear();
  if (distrusted != Space::Shared)
    distrusted.reset();
}

void DeviceMemory::commit(Memory &memory, bool isExact, std::uint64_t seed) const {
  const auto isVisible = [&](ObjectId object) {
    return world.objects[object].space != Space::Shared && !isPageable(world.objects[object].space);
  };
  for (const auto &[object, isListed] : touched)
    if (isVisible(object) && !(isExact && isListed))
      memory.edit(object).forget(Value::unknown(mix(seed, object)));
  if (!isExact)
    return;
  std::vector<const Result *> ordered;
  for (const auto &[key, result] : results)
    if (isVisible(result.address.object) && touched.lookup(result.address.object))
      ordered.push_back(&result);
  std::ranges::stable_sort(ordered, {}, [](const Result *result) { return result->address.bits; });
  for (const Result *result : ordered) {
    Value value = result->value;
    if (!value.isKnown())
      value = Value::unknown(mix(seed, result->address.identity()));
    value.flags = 0;
    value.marks = 0;
    value.garbage = 0;
    memory.edit(result->address.object)
        .write({result->address.bits, result->bytes, result->bytes, value});
  }
}

} // namespace cuvet::engine
