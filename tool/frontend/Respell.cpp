#include "tool/frontend/Respell.h"

#include <clang/Lex/Lexer.h>

namespace cuvet::frontend {
namespace {

using llvm::StringRef;

/// The length of three `bracket`s with only blanks between them, or 0.
std::size_t bracketsAt(StringRef text, char bracket) {
  StringRef rest = text;
  for (int count = 0; count < 3; ++count) {
    rest = rest.ltrim(count == 0 ? "" : " \t");
    if (!rest.consume_front(StringRef(&bracket, 1)))
      return 0;
  }
  return text.size() - rest.size();
}

} // namespace

std::optional<std::string> respellLaunches(StringRef text) {
  std::size_t first = text.find('<');
  while (first != StringRef::npos && bracketsAt(text.substr(first), '<') == 0)
    first = text.find('<', first + 1);
  if (first == StringRef::npos)
    return std::nullopt;

  std::string result = text.str();
  const auto closeUp = [&](std::size_t position, std::size_t length, char bracket) {
    result.replace(position, length, std::string(3, bracket) + std::string(length - 3, ' '));
  };
  clang::LangOptions language;
  language.CPlusPlus = language.CPlusPlus11 = language.LineComment = true;
  clang::Lexer lexer({}, language, text.begin(), text.begin(), text.end());
  bool isInLaunch = false;
  bool followsOperator = false;
  for (clang::Token token; !lexer.LexFromRawLexer(token);) {
    const std::size_t position = lexer.getCurrentBufferOffset() - token.getLength();
    const StringRef rest = StringRef(result).substr(position);
    // `operator<< <T>` names a specialisation.
    if (const std::size_t length = bracketsAt(rest, '<'); length != 0 && !followsOperator) {
      closeUp(position, length, '<');
      isInLaunch = true;
    } else if (const std::size_t closing = bracketsAt(rest, '>');
               closing != 0 && isInLaunch &&
               rest.substr(closing).ltrim(" \t\r\n\\").starts_with("(")) {
      closeUp(position, closing, '>');
      isInLaunch = false;
    }
    followsOperator =
        token.is(clang::tok::raw_identifier) && token.getRawIdentifier() == "operator";
  }
  return result;
}

} // namespace cuvet::frontend
