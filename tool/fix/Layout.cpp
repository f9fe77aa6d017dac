#include "tool/fix/Layout.h"

#include <llvm/ADT/StringExtras.h>

namespace cuvet {
namespace {

using frontend::Tokens;
using llvm::StringRef;

/// The `;` of the launch that starts at a token.
std::optional<std::size_t> endOfLaunch(const Tokens &tokens, std::size_t index) {
  const auto runsOn = [&] { return index < tokens.size() && tokens[index].text != ";"; };
  while (runsOn() && !tokens.opensLaunch(index) && tokens[index].text != "(")
    ++index;
  if (!tokens.opensLaunch(index))
    return std::nullopt;
  const auto opensArguments = [&] {
    return tokens[index - 1].text == ">>>" ||
           (tokens[index - 1].text == ">" && tokens[index - 2].text == ">>");
  };
  while (runsOn() && !opensArguments())
    index = tokens[index].text == "(" ? tokens.afterParentheses(index) : index + 1;
  if (tokens[index].text != "(")
    return std::nullopt;
  index = tokens.afterParentheses(index);
  return tokens[index].text == ";" ? std::optional(index) : std::nullopt;
}

StringRef indentOf(const SourceText &source, std::size_t token) {
  return source.lineOf(token).take_while(llvm::isSpace);
}

/// One level of indentation, as the function's first statement has it.
StringRef stepIn(const SourceText &source, const Enclosure &function) {
  std::size_t first = function.open + 1;
  while (source.tokens[first].isInDirective)
    ++first;
  StringRef step = indentOf(source, first);
  if (function.close != SourceText::none)
    step.consume_front(indentOf(source, function.close));
  return step.empty() ? "    " : step;
}

/// Whether the file's first `if` or loop with braces, or else the function, opens on a new line.
bool breaksBeforeBrace(const SourceText &source, const Enclosure &function) {
  for (const StringRef keyword : {"if", "for"})
    for (const std::size_t use : source.usesOf(keyword))
      if (const auto &next = source.tokens[source.tokens.afterParentheses(use + 1)];
          !next.isInDirective && next.text == "{")
        return next.startsLine;
  return source.tokens[function.open].startsLine;
}

std::string onOneLine(const Statement &statement) {
  const std::string body = llvm::join(statement.body, " ");
  if (statement.body.size() > 1)
    return join(statement.head, " { ", body, " }");
  return body.empty() ? statement.head : join(statement.head, " ", body);
}

} // namespace

std::vector<Edit> placeAfterLaunch(const SourceText &source, std::size_t kernel,
                                   const Enclosure &function, const Statement &statement) {
  const Tokens &tokens = source.tokens;
  const std::optional<std::size_t> end = endOfLaunch(tokens, kernel);
  if (!end || tokens[source.openerOf(kernel)].text != "{" ||
      source.branchOf(*end) != source.branchOf(kernel))
    return {};
  const std::size_t previous = source.codeBefore(kernel);
  const bool needsBraces =
      previous + 1 == kernel && (llvm::is_contained({"else", "do"}, tokens[previous].text) ||
                                 endsControlHead(source, previous));
  std::size_t next = *end + 1;
  while (tokens[next].isInDirective)
    ++next;
  // A pragma may give the launch to another thread, which has its own last error.
  const bool isStatement = llvm::is_contained({";", "{", "}", ":"}, tokens[previous].text) &&
                           tokens[next].text != "else" &&
                           source.usesOf("pragma", previous, kernel).empty();
  if (!needsBraces && !isStatement)
    return {};

  std::vector<Edit> edits;
  const Place place = source.after(*end, "").place;
  const StringRef rest = source.lineOf(*end).drop_front(place.column - 1).trim();
  if (!tokens[kernel].startsLine || (!rest.empty() && !rest.starts_with("//")) ||
      rest.ends_with("\\")) {
    if (needsBraces)
      edits.push_back(source.before(kernel, "{ "));
    edits.push_back({place, join(" ", onOneLine(statement), needsBraces ? " }" : "")});
    return edits;
  }

  const auto lineAt = [&](std::size_t token) {
    return cuvet::join(source.lineEnd(place), indentOf(source, token));
  };
  const auto braceAt = [&](std::size_t token) {
    return breaksBeforeBrace(source, function) ? lineAt(token) + "{" : " {";
  };
  const bool isBlock = statement.body.size() > 1;
  std::string text = join(lineAt(kernel), statement.head, isBlock ? braceAt(kernel) : "");
  for (const std::string &line : statement.body)
    text += join(lineAt(kernel), stepIn(source, function), line);
  if (isBlock)
    text += lineAt(kernel) + "}";
  if (needsBraces) {
    const std::size_t head = tokens[previous].text == ")" ? source.openerOf(previous) : previous;
    edits.push_back(source.after(previous, braceAt(head)));
    text += lineAt(head) + "}";
  }
  edits.push_back(
      {{source.path, place.line, static_cast<unsigned>(source.lineOf(*end).size() + 1)}, text});
  return edits;
}

} // namespace cuvet
