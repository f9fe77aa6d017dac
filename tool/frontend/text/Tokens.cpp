#include "tool/frontend/text/Tokens.h"

#include <clang/Basic/CharInfo.h>
#include <clang/Lex/Lexer.h>

namespace cuvet::frontend {

using llvm::StringRef;

namespace {

/// Follows the braces of a text.
class Nesting {
public:
  void pass(const RawToken &token, const RawToken &previous) {
    if (token.text == "{" && (depth > 0 || (!opensNamespace && !previous.text.ends_with("\"")))) {
      ++depth;
      deviceDepth = deviceDepth == 0 && opensDevice ? depth : deviceDepth;
    } else if (token.text == "}" && depth > 0) {
      deviceDepth = deviceDepth == depth ? 0 : deviceDepth;
      --depth;
    }
    opensNamespace =
        token.text == "namespace" || (opensNamespace && (token.isWord || token.text == "::"));
    opensDevice = token.text == "__global__" || token.text == "__device__" ||
                  (opensDevice && token.text != ";" && token.text != "{");
  }

  /// From the first brace that is not a namespace's.
  unsigned depth = 0;
  /// That of the GPU function's body, or 0.
  unsigned deviceDepth = 0;

private:
  bool opensNamespace = false;
  bool opensDevice = false;
};

} // namespace

Tokens::Tokens(StringRef text) {
  clang::LangOptions language;
  language.CPlusPlus = language.CPlusPlus11 = language.CPlusPlus14 = language.LineComment =
      language.RawStringLiterals = language.CUDA = true;
  clang::Lexer lexer({}, language, text.begin(), text.begin(), text.end());
  Nesting nesting;
  for (clang::Token token; lexer.LexFromRawLexer(token), token.isNot(clang::tok::eof);) {
    const unsigned offset = lexer.getCurrentBufferOffset() - token.getLength();
    const RawToken previous = (*this)[size() - 1];
    list.push_back({.text = text.substr(offset, token.getLength()),
                    .offset = offset,
                    .isWord = token.is(clang::tok::raw_identifier),
                    .startsLine = token.isAtStartOfLine(),
                    .isInDirective = token.isAtStartOfLine() ? token.is(clang::tok::hash)
                                                             : previous.isInDirective,
                    .isInBraces = nesting.depth > 0,
                    .isOnDevice = nesting.deviceDepth > 0});
    if (!list.back().isInDirective)
      nesting.pass(list.back(), previous);
  }
}

std::size_t Tokens::startOfStatement(std::size_t index) const {
  const Tokens &at = *this;
  while (at[index - 1].isInDirective == at[index].isInDirective &&
         !llvm::is_contained({"", ";", "{", "}", "\"C\""}, at[index - 1].text))
    --index;
  return index;
}

std::size_t Tokens::indexAt(unsigned offset) const {
  return std::ranges::lower_bound(list, offset, {}, &RawToken::offset) - list.begin();
}

std::size_t Tokens::afterParentheses(std::size_t index) const {
  int depth = 0;
  do
    depth +=
        static_cast<int>((*this)[index].text == "(") - static_cast<int>((*this)[index].text == ")");
  while (++index < size() && depth > 0);
  return index;
}

llvm::StringRef Tokens::directiveAt(std::size_t index) const {
  const RawToken &token = (*this)[index];
  return token.startsLine && token.text == "#" ? (*this)[index + 1].text : "";
}

bool Tokens::opensLaunch(std::size_t index) const {
  const Tokens &at = *this;
  // `operator<< <T>` names a specialisation.
  return at[index - 1].text != "operator" &&
         (at[index].text == "<<<" || (at[index].text == "<<" && at[index + 1].text == "<"));
}

bool Tokens::definesKernel(std::size_t index) const {
  if ((*this)[index].text != "__global__")
    return false;
  while (index < size() && list[index].text != ";" && list[index].text != "{")
    ++index;
  return (*this)[index].text == "{";
}

bool Tokens::callsRuntime(std::size_t index) const {
  return isRuntimeName((*this)[index].text) && (*this)[index + 1].text == "(";
}

bool isRuntimeName(StringRef name) {
  return name.consume_front("cuda") && !name.empty() && clang::isUppercase(name.front());
}

bool holdsCuda(StringRef text) {
  if (!text.contains("cu") && !text.contains("__global__") && !text.contains("<<<") &&
      !text.contains("<< <"))
    return false;
  const Tokens tokens(text);
  return llvm::any_of(llvm::seq(tokens.size()), [&](std::size_t index) {
    const StringRef word = tokens[index].text;
    const bool isDriverCall = (word.starts_with("cuMem") || word.starts_with("cuLaunch")) &&
                              tokens[index + 1].text == "(";
    return tokens.opensLaunch(index) || tokens.definesKernel(index) || tokens.callsRuntime(index) ||
           isDriverCall;
  });
}

} // namespace cuvet::frontend
