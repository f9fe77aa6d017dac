#include "tool/nvcc/Origins.h"

#include <llvm/ADT/STLExtras.h>

namespace cuvet::nvcc {
namespace {

using Kind = Origin::Kind;

constexpr Origin number{Kind::Number};
constexpr Origin tracked{Kind::Tracked};
constexpr Origin lost{Kind::Lost};

/// For a register that is set in two places.
Origin either(const Origin &one, const Origin &other) {
  if (one.kind == Kind::Unset || other.kind == Kind::Unset)
    return one.kind == Kind::Unset ? other : one;
  if (one.kind == Kind::Lost || other.kind == Kind::Lost)
    return lost;
  const bool isSame = one.kind == other.kind && one.root == other.root;
  return {isSame ? one.kind : Kind::Tracked, isSame ? one.root : 0, one.isSure || other.isSure};
}

Root::Kind kindOf(const Variable &variable) {
  if (variable.space == "global")
    return Root::Kind::Global;
  if (variable.bytes == 0)
    return variable.space == "shared" ? Root::Kind::DynamicShared : Root::Kind::Other;
  return variable.space == "shared"  ? Root::Kind::Shared
         : variable.space == "local" ? Root::Kind::Local
                                     : Root::Kind::Constant;
}

} // namespace

Origins::Origins(const Module &module, const Function &function, bool isLaunchedByHost,
                 Manifest &manifest)
    : module(module), function(function), isLaunchedByHost(isLaunchedByHost), manifest(manifest) {
  StringRef callee;
  for (const Statement &statement : function.body) {
    if (statement.is("call"))
      callee = statement.operands[statement.calleeIndex()];
    for (const StringRef target : statement.targets()) {
      registers[target] = {};
      if (statement.is("ld") && std::exchange(callee, "").contains("GetParameterBuffer"))
        parameterBuffers.insert(&statement);
    }
  }
  settle();
  follow();
}

std::uint32_t Origins::enrol(const Root &root) {
  // All dynamic arrays are one.
  const auto known = llvm::find_if(manifest.roots, [&](const Root &other) {
    return other.kind == root.kind && other.parameter == root.parameter &&
           other.offset == root.offset &&
           (other.name == root.name || root.kind == Root::Kind::DynamicShared);
  });
  if (known != manifest.roots.end())
    return known - manifest.roots.begin();
  manifest.roots.push_back(root);
  return manifest.roots.size() - 1;
}

Origin Origins::of(StringRef operand) {
  if (const auto found = registers.find(operand); found != registers.end())
    return found->second;
  const StringRef name = operand.split('+').first.rtrim();
  for (const llvm::StringMap<Variable> *scope : {&function.variables, &module.variables})
    if (const auto found = scope->find(name); found != scope->end())
      return {Kind::Fixed, enrol({kindOf(found->second), name.str(), found->second.bytes}), true};
  return number;
}

const Root *Origins::rootOf(StringRef operand) {
  const Origin origin = of(operand);
  return origin.kind == Kind::Fixed ? &manifest.roots[origin.root] : nullptr;
}

Space Origins::spaceOf(const Access &access) {
  const Root *root = access.space == Space::Generic ? rootOf(access.address.base) : nullptr;
  if (!root)
    return access.space;
  switch (root->kind) {
  case Root::Kind::Parameter:
  case Root::Kind::Global:
    return Space::Global;
  case Root::Kind::Shared:
  case Root::Kind::DynamicShared:
    return Space::Shared;
  case Root::Kind::Local:
    return Space::Local;
  default:
    return Space::Constant;
  }
}

Derivation Origins::loadParameter(const Statement &statement, std::size_t index) {
  const Address address(statement.operands[1]);
  const auto *declared = llvm::find_if(function.parameters, [&](StringRef parameter) {
    return parameter.split('[').first.rtrim().ends_with((" " + address.base).str());
  });
  if (!isLaunchedByHost || declared == function.parameters.end() ||
      elementsOf(statement.operands[0]).size() != statement.targets().size())
    return {tracked};
  return {{Kind::Fixed,
           enrol({.parameter = static_cast<std::uint32_t>(declared - function.parameters.begin()),
                  .offset = static_cast<std::uint32_t>(address.offset + 8 * index)})}};
}

Derivation Origins::combine(StringRef first, StringRef second) {
  const Origin one = of(first);
  const Origin other = of(second);
  if (one.kind == Kind::Unset || other.kind == Kind::Unset)
    return {};
  if (one.kind == Kind::Lost || other.kind == Kind::Lost)
    return {lost};
  if (!other.mayBePointer() || (one.isSure && !other.isSure))
    return {one, {first}};
  if (!one.mayBePointer() || (other.isSure && !one.isSure))
    return {other, {second}};
  return {one.isSure ? lost : number};
}

Derivation Origins::subtract(StringRef first, StringRef second) {
  const Origin other = of(second);
  if (other.kind == Kind::Unset)
    return {};
  if (other.isSure || other.kind == Kind::Lost)
    return {lost};
  return {other.mayBePointer() && !of(first).isSure ? number : of(first), {first}};
}

Derivation Origins::derive(const Statement &statement, std::size_t index) {
  const auto &operands = statement.operands;
  const unsigned bits = statement.bitsOf(statement.targets()[index]);
  const bool isInteger = !statement.has("f32") && !statement.has("f64") && bits >= 32;
  if (!isInteger || operands.size() < 2)
    return {number};
  if (parameterBuffers.contains(&statement))
    return {{Kind::Fixed, enrol({Root::Kind::Other}), true}};
  if (statement.is("ld") || statement.is("ldu")) {
    if (statement.elementBits() != 64)
      return {number};
    return statement.has("param") ? loadParameter(statement, index) : Derivation{tracked};
  }
  if (statement.is("mapa") || operands[1].starts_with("%reserved_smem") ||
      (statement.is("cvta") && statement.has("param")))
    return {{Kind::Fixed, enrol({Root::Kind::Other}), true}};
  if (statement.is("cvta")) {
    Origin origin = of(operands[1]);
    if (origin.kind == Kind::Number || origin.kind == Kind::Lost)
      return {{Kind::Tracked, 0, true}};
    origin.isSure = origin.kind != Kind::Unset;
    return {origin, {operands[1]}};
  }
  if (statement.is("mov") && statement.targets().size() == 1)
    return {of(operands[1]), {operands[1]}};
  if (statement.is("cvt")) {
    // Only an address in shared, local or constant memory fits 32 bits.
    const Root *root = rootOf(operands[1]);
    return {of(operands[1]).kind == Kind::Unset || (root && root->kind > Root::Kind::Global)
                ? of(operands[1])
                : number};
  }
  if (statement.is("selp"))
    return {either(of(operands[1]), of(operands[2])), {operands[1], operands[2]}};
  if (statement.is("add") || statement.is("or"))
    return combine(operands[1], operands[2]);
  // A mask with its high bits set rounds an address down; any other takes a part of it.
  if (statement.is("and") && operands[2].starts_with("-"))
    return {of(operands[1]), {operands[1]}};
  if (statement.is("mad") && !statement.has("hi"))
    return {of(operands[3]), {operands[3]}};
  if (statement.is("sub"))
    return subtract(operands[1], operands[2]);
  if (statement.is("neg") || statement.is("not"))
    return subtract("0", operands[1]);
  return {number};
}

void Origins::settle() {
  for (bool hasChanged = true; std::exchange(hasChanged, false);)
    for (const Statement &statement : function.body)
      for (const auto &[index, target] : llvm::enumerate(statement.targets())) {
        const Origin next = either(registers[target], derive(statement, index).origin);
        hasChanged |= std::exchange(registers[target], next) != next;
      }
}

void Origins::follow() {
  const auto add = [&](StringRef name) {
    return of(name).kind == Kind::Tracked && followed.try_emplace(name, followed.size()).second;
  };
  for (const Statement &statement : function.body)
    for (const Access &access : Effect(statement).accesses)
      if (access.space <= Space::Global)
        add(access.address.base);
  for (bool hasGrown = !followed.empty(); std::exchange(hasGrown, false);)
    for (const Statement &statement : llvm::reverse(function.body))
      for (const auto &[index, target] : llvm::enumerate(statement.targets()))
        if (followed.contains(target))
          for (const StringRef source : derive(statement, index).sources)
            hasGrown |= add(source);
}

} // namespace cuvet::nvcc
