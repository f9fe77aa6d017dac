#include "checks/ir/Link.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringMap.h>

namespace cuvet::ir {
namespace {

void linkFunctions(Program &program) {
  llvm::StringMap<std::vector<FunctionId>> definitions;
  llvm::DenseSet<unsigned> unitsWithMain;
  for (const auto &[id, function] : llvm::enumerate(program.functions)) {
    if (function.isMain())
      unitsWithMain.insert(function.unit);
    else if (function.hasBody() && function.isExternal)
      definitions[function.linkName].push_back(id);
  }
  for (auto [id, function] : llvm::enumerate(program.functions)) {
    function.definition = id;
    if (const auto stated = program.roles.find(function.name);
        stated != program.roles.end() && !function.hasBody())
      function.role = stated->second;
    if (function.hasBody() || function.isLibrary || !function.isExternal)
      continue;
    for (const FunctionId candidate : definitions.lookup(function.linkName)) {
      if (unitsWithMain.contains(function.unit) &&
          unitsWithMain.contains(program.functions[candidate].unit))
        continue;
      function.definition = candidate;
      break;
    }
  }
}

void linkVariables(Program &program) {
  llvm::StringMap<VariableId> definitions;
  for (const auto &[id, variable] : llvm::enumerate(program.variables))
    if (variable.isDefined && !variable.linkName.empty())
      definitions.try_emplace(variable.linkName, id);
  for (auto [id, variable] : llvm::enumerate(program.variables)) {
    const VariableId found = variable.isDefined ? 0 : definitions.lookup(variable.linkName);
    variable.definition = found ? found : id;
  }
}

bool isOfCuda(llvm::StringRef name) {
  return llvm::any_of(std::array{"cuda", "cublas", "cufft", "cuMem", "cuStream", "cuEvent",
                                 "curandGenerate", "thrust::reduce", "thrust::inner_product"},
                      [&](llvm::StringRef start) { return name.starts_with(start); });
}

std::uint16_t ownTraits(const Function &function) {
  const llvm::StringRef name = function.name;
  unsigned traits = 0;
  if ((function.isLibrary && isOfCuda(name)) || function.role)
    traits |= CallsCuda;
  if (name == "cudaGetLastError" || name == "cudaPeekAtLastError" ||
      function.role == Role::ChecksErrors)
    traits |= FetchesStatus;
  if (function.isLibrary && name.starts_with("cudaLaunch") && name.contains("Kernel"))
    traits |= Launches;
  if (function.isLibrary && name.starts_with("cooperative_groups::") && name.ends_with("rank"))
    traits |= ReadsThreadX | (name.contains("grid") ? ReadsBlockX : 0U);
  if (function.isLibrary && (name == "asm" || name.starts_with("cooperative_groups::") ||
                             name.starts_with("cuda::ptx::") || name.starts_with("__nvvm_read")))
    traits |= AsksItsPlace;
  if (function.isLibrary &&
      (llvm::is_contained({"fread", "fscanf", "scanf", "fgets", "getline", "std::getline"}, name) ||
       name.ends_with("istream::operator>>") || name.ends_with("istream::read")))
    traits |= ReadsInput;
  for (const Call &call : function.calls)
    if (call.kind == Call::Kind::Launch)
      traits |= Launches | CallsCuda;
  for (const Instruction &instruction : function.code) {
    if (instruction.op != Op::Builtin)
      continue;
    const auto builtin = static_cast<Builtin>(instruction.index);
    if (builtin == Builtin::ThreadIndex)
      traits |= ReadsThreadX << instruction.number;
    if (builtin == Builtin::BlockIndex)
      traits |= ReadsBlockX << instruction.number;
  }
  return traits;
}

void forEachAddressTaken(const Program &program, const Function &function,
                         llvm::function_ref<void(FunctionId)> visit) {
  const auto look = [&](Operand operand) {
    if (operand < 0 && program.constants[~operand].kind == Constant::Kind::Function)
      visit(program.functions[program.constants[~operand].bits].definition);
  };
  for (const Instruction &instruction : function.code) {
    look(instruction.a);
    look(instruction.b);
  }
  for (const Call &call : function.calls) {
    look(call.callee);
    for (const Argument &argument : call.arguments)
      look(argument.value);
  }
}

/// By name, since each unit has its own copy of a type. The bases of a library's class are not
/// known.
bool isKindOf(const Program &program, const Type &type, const Type &base) {
  return type.name == base.name || !type.library.empty() ||
         llvm::any_of(type.parts, [&](const Type::Part &part) {
           return part.name.empty() && isKindOf(program, program.types[part.type], base);
         });
}

} // namespace

std::vector<FunctionId> overridersOf(const Program &program, const Call &call) {
  std::vector<FunctionId> overriders;
  const Function &declared = program.functions[call.function];
  // Every class has a destructor, so that signature says nothing.
  if (call.kind != Call::Kind::Virtual || declared.signature == "~")
    return overriders;
  for (const Type &type : program.types)
    if (const auto found = type.overriders.find(declared.signature);
        found != type.overriders.end() && isKindOf(program, type, program.types[declared.owner]))
      overriders.push_back(program.functions[found->second].definition);
  return overriders;
}

std::vector<FunctionId> targetsOf(const Program &program, const Function &function) {
  std::vector<FunctionId> targets = referencesOf(program, function);
  for (const Call &call : function.calls)
    llvm::append_range(targets, overridersOf(program, call));
  return targets;
}

std::vector<FunctionId> referencesOf(const Program &program, const Function &function) {
  std::vector<FunctionId> references;
  for (const Call &call : function.calls)
    if (call.function)
      references.push_back(program.functions[call.function].definition);
  forEachAddressTaken(program, function, [&](FunctionId id) { references.push_back(id); });
  return references;
}

std::vector<const Function *> reachableFrom(const Program &program,
                                            llvm::ArrayRef<const Function *> starts, Edges edges) {
  llvm::SetVector<const Function *, std::vector<const Function *>> reached(starts.begin(),
                                                                           starts.end());
  for (std::size_t next = 0; next < reached.size(); ++next)
    for (const FunctionId callee : edges(program, *reached[next]))
      reached.insert(&program.functions[callee]);
  return reached.takeVector();
}

std::vector<VariableId> staticsWithinReach(const Program &program, const Function &function) {
  llvm::DenseSet<VariableId> named;
  bool reachesUnseen = false;
  for (const Function *each : reachableFrom(program, &function)) {
    reachesUnseen |= !each->hasBody() && !each->isLibrary;
    for (const Instruction &instruction : each->code)
      if (instruction.op == Op::Global)
        named.insert(program.variables[instruction.index].definition);
  }
  std::vector<VariableId> statics;
  for (const auto &[id, variable] : llvm::enumerate(program.variables))
    if (variable.storage == Variable::Storage::Static && !variable.isConst &&
        variable.definition == id &&
        (named.contains(id) || (reachesUnseen && !variable.linkName.empty())))
      statics.push_back(id);
  return statics;
}

std::vector<VariableId> deviceVariablesWithinReach(const Program &program, const Function &kernel) {
  llvm::DenseSet<VariableId> named;
  bool mayUseAny = false;
  for (const Function *each : reachableFrom(program, &kernel, targetsOf)) {
    mayUseAny |= each->flaw != 0 || (!each->hasBody() && !each->isLibrary) ||
                 llvm::is_contained(llvm::map_range(each->calls, std::mem_fn(&Call::kind)),
                                    Call::Kind::Indirect);
    for (const Instruction &instruction : each->code)
      if (instruction.op == Op::Global)
        named.insert(program.variables[instruction.index].definition);
  }
  std::vector<VariableId> variables;
  for (const auto &[id, variable] : llvm::enumerate(program.variables))
    if (variable.storage >= Variable::Storage::Device &&
        variable.storage <= Variable::Storage::Managed && variable.definition == id &&
        (mayUseAny || named.contains(id)))
      variables.push_back(id);
  return variables;
}

void link(Program &program) {
  linkFunctions(program);
  linkVariables(program);

  std::vector<std::vector<FunctionId>> users(program.functions.size());
  std::vector<FunctionId> changed;
  for (auto [id, function] : llvm::enumerate(program.functions)) {
    function.traits = ownTraits(function);
    changed.push_back(id);
    for (const FunctionId used : referencesOf(program, function)) {
      users[used].push_back(id);
      program.functions[used].hasCallers |= used != id;
      program.functions[used].uses = users[used].size();
    }
    forEachAddressTaken(program, function,
                        [&](FunctionId used) { program.functions[used].isAddressTaken = true; });
  }
  while (!changed.empty()) {
    const FunctionId id = changed.back();
    changed.pop_back();
    for (const FunctionId user : users[id]) {
      std::uint16_t &traits = program.functions[user].traits;
      if ((program.functions[id].traits & ~traits) != 0) {
        traits |= program.functions[id].traits;
        changed.push_back(user);
      }
    }
  }
}

} // namespace cuvet::ir
