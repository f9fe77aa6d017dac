#include "tool/frontend/text/Respell.h"

#include "tool/frontend/text/Tokens.h"

#include <llvm/ADT/StringExtras.h>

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

bool isMagic(StringRef line) {
  return line.starts_with("%%") || (line.size() > 1 && StringRef("%!").contains(line[0]) &&
                                    (llvm::isAlpha(line[1]) || StringRef("./ ").contains(line[1])));
}

} // namespace

void respellLaunches(std::string &text) {
  std::size_t first = text.find('<');
  while (first != StringRef::npos && bracketsAt(StringRef(text).substr(first), '<') == 0)
    first = text.find('<', first + 1);
  if (first == StringRef::npos)
    return;

  const std::string written = text;
  const Tokens tokens(written);
  const auto closeUp = [&](std::size_t position, std::size_t length, char bracket) {
    text.replace(position, length, std::string(3, bracket) + std::string(length - 3, ' '));
  };
  bool isInLaunch = false;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const std::size_t position = tokens[index].offset;
    const StringRef rest = StringRef(text).substr(position);
    // `operator<< <T>` names a specialisation.
    if (const std::size_t length = bracketsAt(rest, '<');
        length != 0 && tokens[index - 1].text != "operator") {
      closeUp(position, length, '<');
      isInLaunch = true;
    } else if (const std::size_t closing = bracketsAt(rest, '>');
               closing != 0 && isInLaunch &&
               rest.substr(closing).ltrim(" \t\r\n\\").starts_with("(")) {
      closeUp(position, closing, '>');
      isInLaunch = false;
    }
  }
}

void partLinkages(std::string &text) {
  const StringRef joined = "extern \"C\"_";
  for (std::size_t at = text.find(joined); at != std::string::npos; at = text.find(joined, at))
    text.replace(at, joined.size(), "extern\"C\" _");
}

void renameNvccMacros(std::string &text) {
  for (const auto &[name, replacement] : {std::pair<StringRef, StringRef>("__NVCC__", "__CUDA__"),
                                          {"__CUDACC_VER_", "__CUVETC_VER_"}})
    for (std::size_t at = text.find(name); at != std::string::npos; at = text.find(name, at))
      text.replace(at, name.size(), replacement);
}

void blankSystemPragmas(std::string &text) {
  const std::string written = text;
  const Tokens tokens(written);
  for (std::size_t index = 0; index < tokens.size(); ++index)
    if (const RawToken &word = tokens[index + 3];
        tokens.directiveAt(index) == "pragma" && word.text == "system_header")
      text.replace(word.offset, word.text.size(), word.text.size(), ' ');
}

void blankMagics(std::string &text) {
  StringRef rest = text;
  rest.consume_front("\xEF\xBB\xBF");
  const auto blank = [&](StringRef line) {
    std::fill_n(text.begin() + (line.data() - text.data()), line.size(), ' ');
  };
  const auto takeLine = [&] {
    const StringRef line = rest.take_front(rest.find_first_of("\r\n"));
    rest = rest.drop_front(line.size()).ltrim("\r\n");
    return line;
  };
  // Comments of Python's or of C's may come first.
  std::vector<StringRef> comments;
  StringRef line = takeLine().ltrim();
  for (; !rest.empty() && (line.empty() || line.starts_with("#") || line.starts_with("//"));
       line = takeLine().ltrim())
    comments.push_back(line);
  if (!isMagic(line) ||
      llvm::any_of(comments, [](StringRef c) { return c.starts_with("#include"); }))
    return;
  llvm::for_each(comments, blank);
  blank(line);
  // Further down, a line of C may start with an operator, but not after the end of a statement.
  for (bool isBetween = true; !rest.empty();) {
    line = takeLine();
    if (isBetween && isMagic(line))
      blank(line);
    else if (!line.trim().empty())
      isBetween = line.starts_with("}");
  }
}

} // namespace cuvet::frontend
