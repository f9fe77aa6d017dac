#include "checks/ir/Append.h"

#include <llvm/ADT/STLExtras.h>

namespace cuvet::ir {
namespace {

/// Moves an index past the entries that a table had before. "None" stays 0.
struct Shift {
  std::size_t entries;

  template <typename Id> void operator()(Id &id) const {
    const std::size_t shifted = id + entries - 1;
    id = id == 0 || std::cmp_greater(shifted, std::numeric_limits<Id>::max()) ? 0 : shifted;
  }
};

class Renumberer {
public:
  explicit Renumberer(const Program &before)
      : site{before.sites.size()}, type{before.types.size()}, variable{before.variables.size()},
        function{before.functions.size()}, unit{before.units.size()},
        constants(static_cast<Operand>(before.constants.size())), source(before.sources.size()) {}

  void operator()(Site & /*entry*/) const {}

  void operator()(Type &entry) const {
    type(entry.element);
    for (Type::Part &part : entry.parts)
      type(part.type);
    llvm::for_each(entry.constructors, function);
    function(entry.destructor);
    function(entry.callOperator);
    llvm::for_each(llvm::make_second_range(entry.overriders), function);
  }

  void operator()(Unit &entry) const {
    type(entry.type);
    site(entry.site);
  }

  void operator()(Constant &entry) const {
    unit(entry.unit);
    if (entry.kind == Constant::Kind::Function)
      function(entry.bits);
    if (entry.kind == Constant::Kind::Type)
      type(entry.bits);
  }

  void operator()(Variable &entry) const {
    type(entry.type);
    site(entry.site);
    function(entry.initialiser);
  }

  void operator()(Function &entry) const {
    entry.unit = source;
    site(entry.site);
    site(entry.flaw);
    type(entry.owner);
    type(entry.templateType);
    for (Parameter &parameter : entry.parameters)
      type(parameter.type);
    llvm::for_each(llvm::make_second_range(entry.properties), site);
    llvm::for_each(entry.code, *this);
    llvm::for_each(entry.calls, *this);
  }

  void operator()(Instruction &instruction) const {
    operand(instruction.a);
    operand(instruction.b);
    site(instruction.site);
    site(instruction.sourceSite);
    if (instruction.op == Op::Local || instruction.op == Op::Global)
      variable(instruction.index);
    if (instruction.op == Op::Copy)
      type(instruction.index);
  }

  void operator()(Call &call) const {
    function(call.function);
    operand(call.callee);
    operand(call.slot);
    type(call.type);
    for (Argument &argument : call.arguments) {
      type(argument.type);
      operand(argument.value);
      site(argument.site);
      operand(argument.given);
      type(argument.givenType);
    }
  }

private:
  void operand(Operand &value) const { value = value < 0 ? ~(~value + constants) : value; }

  Shift site;
  Shift type;
  Shift variable;
  Shift function;
  Shift unit;
  Operand constants;
  unsigned source;
};

} // namespace

void append(Program &program, const Program &unit) {
  const Renumberer renumber(program);
  const auto add = [&](auto &table, const auto &entries) {
    for (const auto &entry : entries)
      renumber(table.emplace_back(entry));
  };
  add(program.sites, llvm::drop_begin(unit.sites));
  add(program.types, llvm::drop_begin(unit.types));
  add(program.variables, llvm::drop_begin(unit.variables));
  add(program.functions, llvm::drop_begin(unit.functions));
  add(program.units, llvm::drop_begin(unit.units));
  add(program.constants, unit.constants);
  llvm::append_range(program.sources, unit.sources);
}

} // namespace cuvet::ir
