#include "checks/engine/models/Invocation.h"

#include "checks/engine/host/HostWalk.h"
#include "checks/engine/sampled/KernelWalk.h"

#include <llvm/ADT/StringExtras.h>

namespace cuvet::engine {

HostWalk &Invocation::host() const { return static_cast<HostWalk &>(machine); }

KernelWalk &Invocation::kernel() const { return static_cast<KernelWalk &>(machine); }

const ir::Argument &Invocation::argument(std::size_t index) const {
  static const ir::Argument missing;
  return index < size() ? call.arguments[index] : missing;
}

ir::TypeId Invocation::pointeeOf(std::size_t index) const {
  const ir::Type &type = typeOf(index);
  const ir::Type &inner = program().types[type.element];
  // An iterator is a template over a pointer, or over another iterator.
  const bool wraps =
      type.kind == ir::Type::Kind::Record && !type.isContainer &&
      (inner.kind == ir::Type::Kind::Pointer || inner.library == "thrust::device_ptr");
  return wraps ? inner.element : type.element;
}

ir::TypeId Invocation::declaredPointeeOf(std::size_t index) const {
  const ir::TypeId declared = index < function.parameters.size()
                                  ? program().types[function.parameters[index].type].element
                                  : 0;
  return program().types[declared].size > 0 ? declared : pointeeOf(index);
}

Value Invocation::scalar(std::size_t index) const {
  const ir::Type &type = typeOf(index);
  if (!argument(index).isIndirect || type.kind == ir::Type::Kind::Array)
    return (*this)[index];
  return machine.load(path, (*this)[index],
                      type.kind == ir::Type::Kind::Record ? ir::pointerScalar : type.scalar);
}

Conversion Invocation::conversionOf(std::size_t index) const {
  const ir::Argument &passed = argument(index);
  if (passed.given == ir::noOperand)
    return {(*this)[index], passed.type, passed.type, passed.site};
  return {machine.read(path, passed.given), passed.givenType, passed.type, passed.site};
}

Value Invocation::member(std::size_t index, const llvm::Twine &name) const {
  ir::TypeId type = argument(index).isIndirect ? argument(index).type : pointeeOf(index);
  std::int64_t offset = 0;
  const std::string path = name.str();
  for (const llvm::StringRef step : llvm::split(path, '.')) {
    const auto found = program().findPart(type, step);
    if (!found)
      return machine.fresh(Value::Lost);
    offset += found->offset;
    type = found->type;
  }
  return machine.advance((*this)[index], offset);
}

void Invocation::assign(const Value &address, ir::TypeId type, std::size_t index) const {
  const ir::Scalar scalar = program().types[type].scalar;
  const ir::Scalar given = typeOf(index).scalar;
  if (argument(index).isIndirect && typeOf(index).kind != ir::Type::Kind::Array)
    assign(address, type, (*this)[index], argument(index).type);
  else if (scalar.bytes != 0)
    machine.store(path, address, scalar,
                  given.bytes == 0 ? (*this)[index]
                                   : calculator().convert((*this)[index], given, scalar));
  else
    machine.fill(path, address, Value::integer(program().types[type].size),
                 machine.fresh(Value::Lost));
}

void Invocation::assign(const Value &address, ir::TypeId type, const Value &source,
                        ir::TypeId sourceType) const {
  const ir::Type &target = program().types[type];
  const ir::Scalar given = program().types[sourceType].scalar;
  if (target.scalar.bytes != 0 && given.bytes != 0)
    machine.store(path, address, target.scalar,
                  calculator().convert(machine.load(path, source, given), given, target.scalar));
  // Two containers must not come to share their elements.
  else if (sourceType == type && !target.isContainer)
    machine.copy(path, address, source, type);
  else
    machine.fill(path, address, Value::integer(target.size), machine.fresh(Value::Lost));
}

void Invocation::give(const Value &value) {
  result = value;
  if (call.slot != ir::noOperand) {
    storePointer(slot, value);
  } else if (call.returnsReference) {
    const Space space = path.frames.front().function->isKernel ? Space::Thread : Space::Stack;
    result = Value::pointer(machine.world.objects.keyed(
        mix(path.frame().context, path.frame().pc, 14), {.space = space, .site = site}));
    machine.store(path, result, resultType().scalar, value);
  }
}

void Invocation::thenCall(ir::FunctionId callee, llvm::ArrayRef<Value> leading, std::size_t first,
                          bool givesResult) {
  const ir::Function &definition = program().definitionOf(callee);
  if (!definition.hasBody()) {
    unknown();
    return;
  }
  continuation = {&definition, llvm::to_vector(leading), givesResult};
  for (const auto &[index, parameter] :
       llvm::enumerate(llvm::ArrayRef(definition.parameters).drop_front(leading.size()))) {
    const std::size_t given = first + index;
    // A reference wrapper holds the address that a reference parameter wants.
    const bool isWrapped = typeOf(given).library == "std::reference_wrapper";
    continuation->arguments.push_back(parameter.isIndirect && !isWrapped ? (*this)[given]
                                                                         : scalar(given));
  }
}

void Invocation::thenConstruct(const Value &address, ir::TypeId type, std::size_t first) {
  const ir::Type &built = program().types[type];
  const std::size_t count = size() - first;
  llvm::SmallVector<ir::FunctionId> fitting;
  for (const ir::FunctionId id : built.constructors) {
    const std::vector<ir::Parameter> &parameters = program().definitionOf(id).parameters;
    if (parameters.size() == count + 1 && program().definitionOf(id).hasBody() &&
        (count != 1 || (parameters[1].type == type) == (argument(first).type == type)))
      fitting.push_back(id);
  }
  // Clang defines an implicit constructor only for code that it has seen.
  if (!built.overriders.empty())
    machine.store(path, address, ir::longScalar, Value::integer(type));
  if (fitting.size() == 1)
    thenCall(fitting.front(), address, first, false);
  else if (count == 1)
    assign(address, type, first);
  else if (count == 0 && built.constructors.empty() && built.library.empty() &&
           built.overriders.empty())
    machine.fill(path, address, Value::integer(built.size), Value::integer(0));
}

} // namespace cuvet::engine
