// Small value types and helpers that host and device code both use.
#include "checks/engine/models/Invocation.h"
#include "checks/engine/models/Models.h"

namespace cuvet::engine {
namespace {

/// Builds a flat struct from one argument for each of its members.
void buildFields(Invocation &call, const Value &address, const ir::Type &type, std::size_t first) {
  const auto isRecord = [&](std::size_t index) {
    return call.typeOf(index).kind == ir::Type::Kind::Record;
  };
  if (call.size() - first != type.scalars.size() ||
      llvm::any_of(llvm::seq(first, call.size()), isRecord)) {
    call.unknown();
    return;
  }
  for (const auto &[index, field] : llvm::enumerate(type.scalars)) {
    const ir::Scalar given = call.typeOf(first + index).scalar;
    const Value value = call.scalar(first + index);
    call.machine.store(call.path, call.machine.advance(address, field.offset), field.scalar,
                       given.bytes == 0 ? value
                                        : call.calculator().convert(value, given, field.scalar));
  }
}

void constructFlat(Invocation &call) {
  // dim3 from uint3, and the like.
  if (call.size() == 2 && call.typeOf(1).size == call.owner().size && call.argument(1).isIndirect)
    call.machine.copy(call.path, call[0], call[1], call.function.owner);
  else
    buildFields(call, call[0], call.owner(), 1);
}

void swap(Invocation &call) {
  const ir::Type &type = call.typeOf(0);
  if (call.size() != 2 || type.scalars.empty()) {
    call.unknown();
    return;
  }
  Machine &machine = call.machine;
  for (const ir::Type::Field &field : type.scalars) {
    const Value a = machine.advance(call[0], field.offset);
    const Value b = machine.advance(call[1], field.offset);
    const Value held = machine.load(call.path, a, field.scalar);
    machine.store(call.path, a, field.scalar, machine.load(call.path, b, field.scalar));
    machine.store(call.path, b, field.scalar, held);
  }
}

void exchange(Invocation &call) {
  if (call.typeOf(0).scalar.bytes == 0) {
    call.unknown();
    return;
  }
  call.result = call.scalar(0);
  call.assign(call[0], call.argument(0).type, 1);
}

Value elementOfArray(Invocation &call, const Value &index) {
  const std::int64_t size = call.program().types[call.owner().element].size;
  return call.machine.advance(call[0], call.calculator().times(index, size));
}

void addArrayModels(ModelTable &table) {
  const std::array<llvm::StringRef, 2> arrays{"std::array", "cuda::std::array"};
  table.add(arrays, {"data", "begin", "cbegin", "front"},
            [](Invocation &call) { call.result = call[0]; });
  table.add(arrays, {"end", "cend"}, [](Invocation &call) {
    call.result = elementOfArray(call, Value::integer(call.owner().count));
  });
  table.add(arrays, {"back"}, [](Invocation &call) {
    call.result = elementOfArray(call, Value::integer(call.owner().count - 1));
  });
  table.add(arrays, {"operator[]", "at"},
            [](Invocation &call) { call.result = elementOfArray(call, call[1]); });
  table.add(arrays, {"size", "max_size"},
            [](Invocation &call) { call.result = Value::integer(call.owner().count); });
}

} // namespace

void addUtilityModels(ModelTable &table) {
  table.add({"std::forward", "std::as_const", "std::addressof", "std::__addressof", "std::launder",
             "cuda::std::forward", "__builtin_expect", "__builtin_addressof",
             "__builtin_assume_aligned"},
            [](Invocation &call) { call.result = call[0]; });
  table.add({"std::move", "cuda::std::move"}, [](Invocation &call) {
    if (call.size() == 1)
      call.result = call[0];
    else
      call.unknown();
  });
  table.add({"std::ref", "std::cref"}, [](Invocation &call) { call.give(call[0]); });
  table.add({"std::swap", "cuda::std::swap", "thrust::swap"}, swap);
  table.add({"std::exchange"}, exchange);
  table.add({"dim3::(new)"}, constructFlat);
  table.add({"dim3::operator uint3"}, [](Invocation &call) {
    call.machine.copy(call.path, call.slot, call[0], call.call.type);
  });
  table.add({"make_*"},
            [](Invocation &call) { buildFields(call, call.slot, call.resultType(), 0); });
  addArrayModels(table);
}

} // namespace cuvet::engine
