// std::map and std::unordered_map, for keys that are known numbers or strings. A map holds a
// pointer to a table, in which a key's hash is the offset of a pointer to its value. Any other
// method makes the map lose its table.
#include "checks/engine/host/HostWalk.h"
#include "checks/engine/models/Strings.h"

#include <numeric>

namespace cuvet::engine {
namespace {

Value newTable(Invocation &call) {
  const Value table =
      call.host().allocate(call.path, {.space = Space::Heap, .site = call.site}, {});
  call.storePointer(call[0], table);
  return table;
}

void construct(Invocation &call) {
  if (call.size() != 1)
    call.unknown();
  else
    call.machine.fill(call.path, newTable(call), Value::integer(Interval::infinity / 16),
                      Value::integer(0));
}

/// Where the table keeps the value of the key that argument 1 is.
std::optional<Value> slotOf(Invocation &call) {
  std::optional<std::uint64_t> hash;
  if (call.typeOf(1).kind == ir::Type::Kind::Scalar) {
    if (const Value key = call.scalar(1); key.isInteger())
      hash = mix(key.bits, 0);
  } else if (const auto text = knownString(call, 1)) {
    hash = std::accumulate(text->begin(), text->end(), std::uint64_t{0},
                           [](std::uint64_t sum, char c) { return mix(sum, c); });
  }
  if (!hash)
    return std::nullopt;
  Value table = call.loadPointer(call[0]);
  if (!table.object)
    table = newTable(call);
  constexpr std::uint64_t slots = std::uint64_t{1} << 48U;
  return call.machine.advance(table,
                              static_cast<std::int64_t>(*hash % slots) * ir::pointerScalar.bytes);
}

Value addValue(Invocation &call, const Value &slot, ir::TypeId type) {
  const Value value = call.host().allocate(call.path,
                                           {.space = Space::Heap,
                                            .stride = call.program().types[type].size,
                                            .element = type,
                                            .site = call.site,
                                            .allocator = "std::map"},
                                           Value::integer(1));
  call.storePointer(slot, value);
  return value;
}

void lookUp(Invocation &call) {
  const std::optional<Value> slot = slotOf(call);
  if (!slot) {
    call.unknown();
    return;
  }
  const Value held = call.loadPointer(*slot);
  call.result = held.object ? held : addValue(call, *slot, call.call.type);
  if (!held.isInteger())
    return;
  if (call.resultType().scalar.bytes != 0)
    call.machine.fill(call.path, call.result, Value::integer(call.resultType().size),
                      Value::integer(0));
  else
    call.thenConstruct(call.result, call.call.type, call.size());
}

/// The type of its values is not known here, so only a pointer is kept, which needs no conversion.
void insert(Invocation &call) {
  const std::optional<Value> slot = call.size() == 3 &&
                                            call.typeOf(2).kind == ir::Type::Kind::Pointer &&
                                            llvm::StringRef(call.typeOf(0).name).ends_with("*>")
                                        ? slotOf(call)
                                        : std::nullopt;
  if (!slot || !call.loadPointer(*slot).isInteger()) {
    call.unknown();
    return;
  }
  call.storePointer(addValue(call, *slot, call.argument(2).type), call.scalar(2));
  call.machine.fill(call.path, call.slot, Value::integer(call.resultType().size),
                    call.machine.fresh());
}

} // namespace

void addMapModels(ModelTable &table) {
  const std::array<llvm::StringRef, 2> maps{"std::map", "std::unordered_map"};
  table.add(maps, {"(new)", "clear"}, construct);
  table.add(maps, {"operator[]", "at"}, lookUp);
  table.add(maps, {"emplace", "try_emplace", "insert_or_assign"}, insert);
}

} // namespace cuvet::engine
