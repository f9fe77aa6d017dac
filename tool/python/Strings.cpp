// String literals, and the ways in which Python puts strings together.
#include "tool/python/Interpreter.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/raw_ostream.h>

namespace cuvet::python {
namespace {

using llvm::StringRef;

std::optional<std::string> spellConstant(const Object &number, StringRef format) {
  static const llvm::Regex real(R"(^(\.[0-9]{1,2})?[feg]$)");
  if (!number.constant)
    return std::nullopt;
  if (format.empty() || format == "s" || format == "r")
    return number.symbol.empty() ? number.code : number.symbol;
  if (format == "d" || format == "i" || format == "u")
    if (const Value whole = compute("int", make(number)))
      return whole->code;
  if (!real.match(format))
    return std::nullopt;
  std::string text;
  llvm::raw_string_ostream(text) << llvm::format(("%" + format).str().c_str(), *number.constant);
  return text;
}

} // namespace

Value Interpreter::literal(Node node) {
  Text text;
  for (const Node string : node.kind() == "string" ? std::vector{node} : node.parts()) {
    const StringRef prefix = string.first().text();
    unsigned done = string.first().end();
    for (const Node part : string.parts()) {
      if (part.kind() != "interpolation" && part.kind() != "string_end")
        continue;
      // The parser may count the last backslashes of a raw string to its closing quotes.
      const unsigned end = part.kind() == "string_end"
                               ? part.begin() + part.text().rtrim(prefix.take_back()).size()
                               : part.begin();
      text +=
          decode(string.text().slice(done - string.begin(), end - string.begin()), done, prefix);
      done = part.end();
      if (part.kind() == "interpolation")
        text += spell(
            evaluate(part["expression"]),
            {part["expression"].text().str(),
             (part["type_conversion"].text() + part["format_specifier"].text().ltrim(':')).str(),
             part.begin()});
    }
  }
  return stringOf(std::move(text));
}

Text Interpreter::spell(const Value &value, const Placeholder &placeholder) {
  if (value && value->kind == Kind::String &&
      (placeholder.format.empty() || placeholder.format == "s"))
    return placed(value->text, placeholder.origin);
  if (const auto constant = value ? spellConstant(*value, placeholder.format) : std::nullopt)
    return {*constant, placeholder.origin};
  const bool isNamed = value && (value->kind == Kind::Unknown || value->kind == Kind::Import);
  const std::string name = isNamed ? symbols[value->id].name : placeholder.key;
  // One value is one hole wherever it goes, so that equal sources are seen to be.
  Value &hole = memory["hole " + (value ? keyOf(value) : "") + " " + name];
  if (!hole)
    hole = make({.id = newSymbol(name, placeholder.origin)});
  return {symbolName(hole->id), placeholder.origin};
}

Value Interpreter::format(const Value &pattern, StringRef style, const Arguments &arguments) {
  const auto fill = [&](const Placeholder &placeholder) {
    std::size_t position = 0;
    if (!StringRef(placeholder.key).getAsInteger(10, position))
      return spell(arguments.at(position), {"", placeholder.format, placeholder.origin});
    return spell(arguments.at(-1, placeholder.key), placeholder);
  };
  const std::optional<Text> text = style == "%"        ? fillPercents(pattern->text, fill)
                                   : style == "format" ? fillBraces(pattern->text, fill)
                                                       : fillDollars(pattern->text, fill);
  return text ? stringOf(*text) : nullptr;
}

Value Interpreter::callOnString(const Value &string, StringRef method, const Arguments &arguments) {
  const Text &text = string->text;
  const Value first = arguments.at(0);
  const Placeholder here{.origin = arguments.call.begin()};
  if (method == "format")
    return format(string, method, arguments);
  if (method == "substitute" || method == "safe_substitute") {
    Arguments all = arguments;
    for (std::size_t key = 0; first && first->kind == Kind::Dictionary && key < first->items.size();
         key += 2)
      all.named.try_emplace(first->items[key]->text.bytes, first->items[key + 1]);
    return format(string, method, all);
  }
  if (method == "replace" && arguments.positional.size() == 2 && first->kind == Kind::String &&
      symbolsIn(first->text.bytes).empty())
    return stringOf(replace(text, first->text.bytes, spell(arguments.at(1), here)));
  if (method == "encode" || method == "decode")
    return string;
  if (llvm::is_contained({"strip", "lstrip", "rstrip"}, method) && !first) {
    const StringRef bytes = text.bytes;
    return stringOf(text.slice(method == "rstrip" ? 0 : bytes.size() - bytes.ltrim().size(),
                               method == "lstrip" ? bytes.size() : bytes.rtrim().size()));
  }
  if (method != "join" || !first || first->kind != Kind::Sequence)
    return nullptr;
  Text joined;
  for (const auto &[index, item] : llvm::enumerate(first->items))
    (joined += index == 0 ? Text() : text) +=
        item->kind == Kind::String ? item->text : spell(item, here);
  return stringOf(std::move(joined));
}

} // namespace cuvet::python
