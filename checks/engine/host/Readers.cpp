#include "checks/engine/host/Readers.h"

namespace cuvet::engine {
namespace {

/// A larger object holds data rather than sizes.
constexpr std::size_t mostCells = 32;

bool isLostNumber(const Value &value) {
  return !value.object && !value.has(Value::Unwritten) &&
         (value.isUnknown() ? value.has(Value::Lost)
                            : value.isSymbolic() && (value.term()->origins & Term::Lost) != 0);
}

} // namespace

void takeLostForInput(World &world, Path &path) {
  const Frame &frame = path.frame();
  Value &result = path.registers[frame.base + ir::resultRegister];
  llvm::SmallVector<ObjectId> outputs{result.object};
  const Frame &caller = path.frames.end()[-2];
  const ir::Call &call = caller.function->calls[caller.function->code[caller.pc].index];
  for (const ir::Argument &argument : call.arguments)
    if (argument.isWritable && argument.value >= 0)
      outputs.push_back(path.registers[caller.base + argument.value].object);
  const std::uint64_t occasion = world.occasionOf(path);
  const auto sizeAt = [&](ObjectId object, std::int64_t offset) {
    return Value::unknown(mix(occasion, object, offset));
  };
  const ir::Scalar type = world.program.types[call.type].scalar;
  if (isLostNumber(result) && type != ir::pointerScalar && !call.returnsReference)
    result = sizeAt(0, 0);
  for (const ObjectId object : path.memory.reachedFrom(outputs)) {
    const Contents *contents = path.memory.find(object);
    if (!contents || contents->cells.size() > mostCells)
      continue;
    // A lost pointer must stay so, and only a scalar variable's type tells it from a long.
    const bool holdsNumber =
        world.program.types[world.objects[object].element].kind == ir::Type::Kind::Scalar;
    for (Contents::Cell &cell : path.memory.edit(object).cells)
      if (cell.isScalar() && isLostNumber(cell.value) &&
          (holdsNumber || cell.width < ir::pointerScalar.bytes))
        cell.value = sizeAt(object, cell.offset);
  }
}

} // namespace cuvet::engine
