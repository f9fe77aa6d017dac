// CUDA arrays, and the formats of their elements.
#include "checks/engine/host/HostWalk.h"
#include "checks/engine/host/Ownership.h"
#include "checks/engine/models/Invocation.h"
#include "checks/engine/models/Models.h"

namespace cuvet::engine {
namespace {

void allocateArray(Invocation &call) {
  const Value array = call.host().allocate(
      call.path, {.space = Space::Handle, .site = call.site, .allocator = call.function.name},
      std::nullopt);
  call.machine.world.emit(&Observer::allocated, call.path, array.object, Value::integer(0));
  call.storePointer(call[0], array);
  call.result = call.host().success(call);
}

/// The bits of four channels, then their kind.
void describeChannels(Invocation &call) {
  enum Kind : std::uint8_t { Signed, Unsigned, Float };
  constexpr std::size_t mostChannels = 4;
  const ir::Type &type = call.program().types[call.function.templateType];
  const auto isNumber = [](const ir::Type::Field &field) {
    return field.scalar != ir::pointerScalar;
  };
  llvm::SmallVector<Value> fields(call.arguments);
  if (fields.empty() && !type.scalars.empty() && type.scalars.size() <= mostChannels &&
      llvm::all_of(type.scalars, isNumber) && !type.library.starts_with("__")) {
    const ir::Scalar channel = type.scalars.front().scalar;
    fields.assign(type.scalars.size(), Value::integer(std::int64_t{channel.bytes} * CHAR_BIT));
    fields.resize(mostChannels, Value::integer(0));
    const Kind whole = channel.kind == ir::Scalar::Kind::Signed ? Signed : Unsigned;
    fields.push_back(Value::integer(channel.isReal() ? Float : whole));
  }
  if (fields.size() != mostChannels + 1)
    return call.unknown();
  for (const auto [index, field] : llvm::enumerate(fields))
    call.machine.store(
        call.path,
        call.machine.advance(call.slot, static_cast<std::int64_t>(index) * ir::intScalar.bytes),
        ir::intScalar, field);
}

} // namespace

void addCudaArrayModels(ModelTable &table) {
  table.add({"cudaMallocArray", "cudaMalloc3DArray"}, allocateArray);
  table.add({"cudaFreeArray"}, [](Invocation &call) {
    release(call);
    call.machine.world.awaitEverything(call.path);
    call.result = call.host().success(call);
  });
  table.add({"cudaCreateChannelDesc"}, describeChannels);
}

} // namespace cuvet::engine
