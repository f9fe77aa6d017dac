#include "checks/engine/World.h"

#include "checks/engine/host/Tensors.h"

namespace cuvet::engine {
namespace {

using Storage = ir::Variable::Storage;

Space spaceOf(Storage storage) {
  switch (storage) {
  case Storage::Device:
    return Space::Device;
  case Storage::Constant:
    return Space::Constant;
  case Storage::Managed:
    return Space::Managed;
  case Storage::Shared:
  case Storage::DynamicShared:
    return Space::Shared;
  default:
    return Space::Static;
  }
}

Value::Kind kindOf(ir::Constant::Kind kind) {
  if (kind == ir::Constant::Kind::Function)
    return Value::Kind::Function;
  return kind == ir::Constant::Kind::Real ? Value::Kind::Real : Value::Kind::Integer;
}

} // namespace

World::~World() = default;

World::World(const ir::Program &program)
    : program(program), tensors(std::make_unique<Tensors>(*this)) {
  for (const ir::Constant &constant : program.constants) {
    Value &value = constants.emplace_back(
        Value{.kind = kindOf(constant.kind), .unit = constant.unit, .bits = constant.bits});
    if (value.kind == Value::Kind::Function)
      value.bits = program.functions[value.bits].definition;
  }
}

ObjectId World::objectOf(ir::VariableId variable, ir::FunctionId kernel) {
  variable = program.variables[variable].definition;
  const ir::Variable &declared = program.variables[variable];
  // All of a kernel's `extern __shared__` arrays are one.
  const std::uint64_t key =
      declared.storage == Storage::DynamicShared ? mix(kernel, 21) : mix(variable, 1);
  return objects.keyed(key, {.space = spaceOf(declared.storage),
                             .isConst = declared.isConst,
                             .stride = program.types[declared.type].size,
                             .element = declared.type,
                             .variable = variable,
                             .site = declared.site});
}

std::optional<Value> World::extentOf(const Memory &memory, ObjectId object) {
  const Contents *contents = memory.find(object);
  if (!contents || !contents->count || objects[object].stride <= 0)
    return std::nullopt;
  return calculator.times(*contents->count, objects[object].stride);
}

std::optional<std::int64_t> World::extentIn(const KernelRun &run, ObjectId object) {
  const Object &described = objects[object];
  const ir::Variable &variable = program.variables[described.variable];
  std::optional<Value> bytes = extentOf(run.host->memory, object);
  if (variable.storage == Storage::DynamicShared)
    bytes = run.launch->sharedBytes;
  else if (variable.storage >= Storage::Device && described.stride > 0)
    return described.stride;
  if (const Term *length = run.lengths.lookup(object))
    return run.scenario->evaluate(length);
  return bytes ? run.scenario->evaluate(calculator.termOf(*bytes)) : std::nullopt;
}

} // namespace cuvet::engine
