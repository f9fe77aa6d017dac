#include "tool/cpu/Declarations.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace cuvet::cpu {
namespace {

using llvm::is_contained;
using llvm::StringRef;

/// The parentheses after these hold no parameters.
bool takesOperand(StringRef word) {
  return is_contained({"__attribute__", "alignas", "decltype", "__launch_bounds__", "__typeof__",
                       "typeof", "noexcept", "throw", "asm", "__asm__", "requires"},
                      word);
}

bool isQualifier(StringRef word) {
  return is_contained({"const", "volatile", "static", "extern", "constexpr", "inline", "register",
                       "struct", "class", "union", "enum", "typename", "__restrict__", "__restrict",
                       "__shared__", "__device__", "__constant__", "__managed__"},
                      word);
}

bool isBuiltInType(StringRef word) {
  return is_contained(
      {"void", "bool", "char", "short", "int", "long", "signed", "unsigned", "float", "double"},
      word);
}

/// As in `(*name)[4]`.
bool nestsDeclarator(const Unit &unit, Position at) {
  return unit[at] == "(" && is_contained({"*", "&"}, unit[at + 1]);
}

/// As in `Point origin(0, 0)`.
bool holdsValues(const Unit &unit, Position at) {
  return unit[at + 1].find_first_of("0123456789-") == 0;
}

void collect(const Unit &unit, Position begin, Position end, std::vector<Declaration> &found) {
  while (begin < end) {
    const Declaration declaration = Declaration::at(unit, begin);
    found.push_back(declaration);
    if (declaration.body && !declaration.parameters)
      collect(unit, declaration.body + 1, unit.token(declaration.body).partner, found);
    begin = std::max(begin, declaration.last) + 1;
  }
}

} // namespace

Declaration Declaration::at(const Unit &unit, Position begin) {
  Declaration result{begin};
  bool isInValue = false;
  bool isInInitialisers = false;
  Position at = begin;
  for (; !is_contained({"", ";", "}"}, unit[at]); at = unit.after(at)) {
    const StringRef text = unit[at];
    if (isInValue)
      continue;
    if (text == "operator" && !result.parameters) {
      at += unit[at + 1] == "(" ? 3 : 1;
      while (at < unit.size() && unit[at] != "(" && unit[at + 1] != ";")
        ++at;
      result.parameters = at;
    } else if (text == "<") {
      result.isTemplate |= unit[at - 1] == "template";
      at = unit.afterAngles(at) - 1;
    } else if (takesOperand(text) && unit[at + 1] == "(") {
      result.words.emplace(text, at++);
    } else if (text == "(") {
      if (nestsDeclarator(unit, at) && unit[at + 3] != "(" && unit[unit.after(at)] == "(")
        at = unit.after(at);
      else if (!result.parameters && !result.body && !nestsDeclarator(unit, at) &&
               !holdsValues(unit, at))
        result.parameters = at;
    } else if (text == "{" && result.parameters) {
      if (isInInitialisers && !is_contained({")", "}", "..."}, unit[at - 1]))
        continue;
      result.body = at;
      at = unit.after(at) - 1;
      break;
    } else if (text == "{") {
      const bool isScope = result.has("namespace") || unit[at - 1].ends_with("\"");
      if (isScope || (!result.body && !result.has("enum") &&
                      (result.has("struct") || result.has("class") || result.has("union"))))
        result.body = at;
      if (isScope) {
        at = unit.after(at) - 1;
        break;
      }
    } else if (unit.token(at).isWord) {
      result.words.emplace(text, at);
    }
    isInValue = text == "=";
    isInInitialisers |= text == ":" && result.parameters;
  }
  result.last = at;
  return result;
}

std::vector<Declaration> declarationsIn(const Unit &unit) {
  std::vector<Declaration> found;
  collect(unit, 0, unit.size(), found);
  return found;
}

std::vector<Position> declaredNames(const Unit &unit, Position begin, Position end,
                                    bool areParameters) {
  std::vector<Position> names{0};
  bool hasType = false;
  bool isPastName = false;
  for (Position at = begin, next = 0; at < end; at = next) {
    const StringRef text = unit[at];
    next = unit.after(at);
    if (text == ",") {
      names.push_back(0);
      hasType &= !areParameters;
      isPastName = false;
    }
    isPastName |= text == "=" || (text == "[" && unit[at + 1] != "[");
    if (isPastName || isQualifier(text))
      continue;
    if (text == "<") {
      next = unit.afterAngles(at);
    } else if (takesOperand(text)) {
      hasType |= text == "decltype";
      next = unit.after(next);
    } else if (nestsDeclarator(unit, at)) {
      next = at + 1;
    } else if (text == "{") {
      hasType = true;
    } else if (unit.token(at).isWord && unit[next] != "::") {
      if (hasType && !isBuiltInType(text))
        names.back() = at;
      hasType = true;
    }
  }
  return names;
}

} // namespace cuvet::cpu
