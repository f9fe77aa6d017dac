// std::pair and std::tuple, element by element.
#include "checks/engine/models/Invocation.h"
#include "checks/engine/models/Models.h"

namespace cuvet::engine {
namespace {

using Part = ir::Type::Part;

/// The address of an element, or of what it refers to.
Value elementOf(Invocation &call, const Value &tuple, const Part &part) {
  const Value address = call.machine.advance(tuple, part.offset);
  return part.isReference ? call.loadPointer(address) : address;
}

void build(Invocation &call, const Value &tuple, const ir::Type &type, std::size_t first) {
  for (const auto &[index, part] : llvm::enumerate(type.parts)) {
    const Value address = call.machine.advance(tuple, part.offset);
    if (part.isReference)
      call.storePointer(address, call[first + index]);
    else
      call.assign(address, part.type, first + index);
  }
}

/// Gives each element of the first argument the value of the second's.
void assign(Invocation &call) {
  const std::vector<Part> &parts = call.typeOf(0).parts;
  if (parts.size() != call.typeOf(1).parts.size()) {
    call.unknown();
    return;
  }
  for (const auto &[to, from] : llvm::zip(parts, call.typeOf(1).parts))
    call.assign(elementOf(call, call[0], to), to.type, elementOf(call, call[1], from), from.type);
  call.result = call[0];
}

void construct(Invocation &call) {
  const ir::Type &type = call.typeOf(0);
  if (call.size() == 2 && type.parts.size() > 1 &&
      llvm::none_of(type.parts, std::mem_fn(&Part::isReference)))
    assign(call);
  else if (call.size() == type.parts.size() + 1)
    build(call, call[0], type, 1);
  else
    call.unknown();
}

void get(Invocation &call) {
  const ir::Type &type = call.typeOf(0);
  const std::optional<std::int64_t> index = call.function.templateNumber;
  if (index && type.library == "std::array")
    call.result = call.machine.advance(call[0], *index * call.resultType().size);
  else if (index && std::cmp_less(*index, type.parts.size()))
    call.result = elementOf(call, call[0], type.parts[*index]);
  else
    call.unknown();
}

} // namespace

void addTupleModels(ModelTable &table) {
  table.add({"std::pair::(new)", "std::tuple::(new)"}, construct);
  table.add({"std::pair::operator=", "std::tuple::operator="}, assign);
  table.add({"std::make_pair", "std::make_tuple", "std::tie", "std::forward_as_tuple"},
            [](Invocation &call) { build(call, call.slot, call.resultType(), 0); });
  table.add({"std::get"}, get);
}

} // namespace cuvet::engine
