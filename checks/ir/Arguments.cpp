#include "checks/ir/Arguments.h"

namespace cuvet::ir {
namespace {

/// No source can declare this. The strings are the variables after it.
constexpr std::string_view tableName = "main's argv";

void addArray(Program &program, Variable variable, TypeId element, std::size_t count) {
  variable.type = program.types.size();
  variable.definition = program.variables.size();
  program.types.push_back({.kind = Type::Kind::Array,
                           .name = join(program.types[element].name, "[", count, "]"),
                           .size = program.types[element].size * static_cast<std::int64_t>(count),
                           .alignment = program.types[element].alignment,
                           .element = element});
  program.variables.push_back(std::move(variable));
}

} // namespace

void giveArguments(Program &program, const std::vector<std::string> &words) {
  const auto main = std::ranges::find_if(program.functions, [](const Function &function) {
    return function.isMain() && function.parameters.size() >= 2;
  });
  if (main == program.functions.end())
    return;
  const TypeId string = program.types[main->parameters[1].type].element;
  addArray(program,
           {.name = "argv",
            .site = main->site,
            .storage = Variable::Storage::Static,
            .linkName = std::string(tableName)},
           string, words.size() + 2);
  const auto add = [&](const std::string &word) {
    addArray(program,
             {.site = main->site,
              .storage = Variable::Storage::Literal,
              .isConst = true,
              .characters = word + '\0'},
             program.types[string].element, word.size() + 1);
  };
  add("program");
  std::ranges::for_each(words, add);
}

GivenArguments argumentsOf(const Program &program) {
  GivenArguments given;
  for (VariableId id = 1; id < program.variables.size(); ++id)
    if (given.table != 0)
      given.strings.push_back(id);
    else if (program.variables[id].linkName == tableName)
      given.table = id;
  return given;
}

} // namespace cuvet::ir
