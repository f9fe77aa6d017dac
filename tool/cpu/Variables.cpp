#include "tool/cpu/Variables.h"

#include "checks/finding/Finding.h"

#include <llvm/ADT/Sequence.h>

namespace cuvet::cpu {
namespace {

using llvm::StringRef;

/// Whether a lambda starts here that does not capture everything by reference.
bool startsCopyingLambda(const Unit &unit, Position at) {
  return unit[at] == "[" && unit[at + 1] != "[" &&
         (unit[at + 1] != "&" || unit.token(at + 2).isWord) &&
         llvm::is_contained({"=", "(", ",", "return", "{", ";"}, unit[at - 1]);
}

bool mentions(const Unit &unit, StringRef name, Position begin, Position end) {
  return llvm::any_of(llvm::seq(begin, end), [&](Position at) { return unit[at] == name; });
}

} // namespace

Bindings translateShared(Unit &unit, const Declaration &declaration) {
  for (const StringRef word : {"static", "extern"})
    if (declaration.has(word))
      unit.replace(declaration.words.at(word), "");
  // The device aligns each array for any type.
  for (const StringRef word : {"alignas", "__attribute__"})
    if (declaration.has(word))
      unit.erase(declaration.words.at(word), unit.after(declaration.words.at(word) + 1));
  unit.prepend(declaration.begin, "typedef ");
  Bindings bindings;
  for (const Position name : declaredNames(unit, declaration.begin, declaration.last, false)) {
    if (!name)
      continue;
    const std::string type = cuvet::join("__cuvet_shared", name);
    unit.replace(name, type);
    bindings[unit[name]] = cuvet::join(
        " auto &", unit[name], " = ::__cuvet::",
        declaration.has("extern") ? "dynamicShared<" + type : "shared<" + type + ", __cuvet_kernel",
        ">(\"", unit[name], "\", [] {});");
  }
  return bindings;
}

void bindShared(Unit &unit, const Bindings &bindings, Position after, Position end) {
  for (const auto &[name, statement] : bindings)
    unit.append(after, statement);
  for (Position at = after; at < end; ++at) {
    if (!startsCopyingLambda(unit, at))
      continue;
    const Position close = unit.token(at).partner;
    Position body = close;
    while (body < end && unit[body] != "{" && unit[body] != ";")
      body = unit.after(body);
    for (const auto &[name, statement] : bindings)
      if (!mentions(unit, name, at, body) && mentions(unit, name, body, unit.after(body)))
        unit.prepend(close, cuvet::join(unit.spell(at + 1, close + 1) == "]" ? "&" : ", &", name));
  }
}

void registerSymbols(Unit &unit, const Declaration &declaration, bool isInFunction) {
  if (declaration.has("extern") && !unit[declaration.words.at("extern") + 1].ends_with("\""))
    return;
  for (const Position name : declaredNames(unit, declaration.begin, declaration.last, false))
    if (name && unit[name - 1] != "::")
      unit.append(declaration.last,
                  cuvet::join(isInFunction
                                  ? ""
                                  : cuvet::join(" static const bool __cuvet_symbol", name, " ="),
                              " ::__cuvet::symbol(", unit[name], ", \"", unit[name], "\", ",
                              declaration.has("__managed__") ? "true" : "false", ");"));
}

} // namespace cuvet::cpu
