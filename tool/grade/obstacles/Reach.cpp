#include "tool/grade/obstacles/Reach.h"

#include "tool/grade/obstacles/LiveCode.h"

#include <llvm/Support/Regex.h>

namespace cuvet::grade {
namespace {

using ir::Op;
using llvm::StringRef;

/// A constructor, a destructor, an operator or a lambda, which a library may call.
bool isCalledImplicitly(const ir::Function &function) {
  return function.isLambda || function.name.ends_with(')') ||
         StringRef(function.name).contains("operator");
}

/// The word that a definition must have.
StringRef wordOf(StringRef name) {
  if (name.ends_with("(new)") || name.ends_with("(delete)") || name.contains("::operator"))
    name = name.rsplit("::").first;
  return name.substr(name.rfind(':') + 1);
}

} // namespace

Reach::Reach(Units &units, llvm::ArrayRef<Function> starts)
    : functions(starts.begin(), starts.end()), units(units) {
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows
  for (std::size_t next = 0; next < functions.size(); ++next) {
    const auto [unit, function] = functions[next];
    enter(*unit);
    walk(*unit, *function);
  }
}

void Reach::enter(const Units::Unit &unit) {
  if (!entered.insert(&unit).second)
    return;
  isIncomplete |= unit.lacksOwnHeader;
  const ir::Program &program = unit.program;
  for (const ir::Variable &variable : program.variables)
    if (variable.initialiser)
      functions.insert({&unit, &program.functions[variable.initialiser]});
  for (const ir::Function &function : program.functions)
    if (function.hasBody() && !function.hasCallers && isCalledImplicitly(function))
      functions.insert({&unit, &function});
}

void Reach::walk(const Units::Unit &unit, const ir::Function &function) {
  isIncomplete |= function.flaw != 0 && !unit.errors.empty();
  const llvm::BitVector live = liveInstructionsOf(unit.program, function);
  for (const unsigned at : live.set_bits())
    read(unit, function, function.code[at]);
}

void Reach::read(const Units::Unit &unit, const ir::Function &function,
                 const ir::Instruction &step) {
  const ir::Program &program = unit.program;
  const auto look = [&](ir::Operand operand) {
    if (operand < 0 && program.constants[~operand].kind == ir::Constant::Kind::Function)
      useFunction(unit, program.functions[program.constants[~operand].bits], step.site);
  };
  look(step.a);
  look(step.b);
  if (step.op == Op::Global)
    useVariable(unit, program.variables[step.index], step.site);
  if (step.op != Op::Call)
    return;
  const ir::Call &call = function.calls[step.index];
  launches |= call.kind == ir::Call::Kind::Launch;
  look(call.callee);
  for (const ir::Argument &argument : call.arguments)
    look(argument.value);
  if (call.function)
    useFunction(unit, program.functions[call.function], step.site);
}

void Reach::useFunction(const Units::Unit &unit, const ir::Function &function, ir::SiteId site) {
  static const llvm::Regex launcher("^cu(da)?(Launch.*Kernel|GraphLaunch)");
  static const llvm::Regex library("^(thrust::|cub::Device|cutlass::|cv::cuda::|npp|"
                                   "cu(blas|dnn|fft|rand|solver|sparse|tensor))");
  if (!resolved.insert(&function).second)
    return;
  if (function.hasBody()) {
    functions.insert({&unit, &function});
  } else {
    launches |= launcher.match(function.name);
    usesLibrary |= library.match(function.name);
  }
  const bool isVirtual = !function.signature.empty();
  if (function.site == 0 || (function.hasBody() && !isVirtual))
    return;

  const auto findDefinitions = [&] {
    bool isDefined = false;
    for (const Units::Unit &other : units.parsed)
      for (const ir::Function &candidate : other.program.functions)
        if (candidate.hasBody() &&
            (isVirtual ? candidate.signature == function.signature
                       : function.isExternal && candidate.linkName == function.linkName &&
                             !(other.program.hasMain() && unit.program.hasMain()))) {
          functions.insert({&other, &candidate});
          isDefined = true;
        }
    return isDefined;
  };
  if (isVirtual)
    units.addDefinersOf(wordOf(function.name));
  if (!findDefinitions() && !(units.addDefinersOf(wordOf(function.name)) && findDefinitions()) &&
      !isVirtual && !isCalledImplicitly(function))
    undefined.push_back({&unit, function.name, unit.program.sites[function.site].place,
                         unit.program.sites[site].place});
}

void Reach::useVariable(const Units::Unit &unit, const ir::Variable &variable, ir::SiteId site) {
  // A class's constant needs no definition.
  if (variable.isDefined || variable.isConst || variable.site == 0 || variable.linkName.empty() ||
      !resolved.insert(&variable).second)
    return;
  const auto isDefined = [&] {
    return llvm::any_of(units.parsed, [&](const Units::Unit &other) {
      return llvm::any_of(other.program.variables, [&](const ir::Variable &candidate) {
        return candidate.isDefined && candidate.linkName == variable.linkName;
      });
    });
  };
  if (!isDefined() && !(units.addDefinersOf(variable.name) && isDefined()))
    undefined.push_back({&unit, variable.name, unit.program.sites[variable.site].place,
                         unit.program.sites[site].place});
}

} // namespace cuvet::grade
