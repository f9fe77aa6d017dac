#include "tool/fix/SourceText.h"

#include "tool/project/Texts.h"

namespace cuvet {

using llvm::StringRef;

SourceText::SourceText(std::string path, StringRef text)
    : path(std::move(path)), text(text), lines(linesOf(text)), tokens(text) {
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    if (tokens[index].isInBraces && !tokens[index - 1].isInBraces)
      bodies.push_back(index);
    if (!tokens.directiveAt(index).empty())
      directives.push_back(index);
    else if (tokens[index].isWord && tokens[index + 1].text == "(" &&
             tokens.callsRuntime(index + 2))
      wrappers.push_back(index);
  }
}

std::size_t SourceText::offsetOf(const Place &place) const {
  if (place.line == 0 || place.line > lines.size())
    return text.size();
  return lines[place.line - 1].data() - text.data() + place.column - 1;
}

Place SourceText::placeAt(std::size_t offset) const {
  const char *at = text.data() + offset;
  const auto next = std::ranges::upper_bound(lines, at, {}, &StringRef::data);
  return {path, static_cast<unsigned>(next - lines.begin()),
          static_cast<unsigned>(at - next[-1].data() + 1)};
}

std::optional<std::size_t> SourceText::tokenAt(const Place &place) const {
  const std::size_t offset = offsetOf(place);
  const std::size_t index = tokens.indexAt(offset);
  if (index == tokens.size() || tokens[index].offset != offset || tokens[index].isInDirective)
    return std::nullopt;
  return index;
}

std::size_t SourceText::startOfDeclaration(std::size_t token) const {
  if (tokens[token].isInBraces)
    token = llvm::upper_bound(bodies, token)[-1] - 1;
  return tokens.startOfStatement(token);
}

std::vector<std::vector<StringRef>> SourceText::definitionsOf(StringRef macro) const {
  std::vector<std::vector<StringRef>> definitions;
  for (const std::size_t directive : directives) {
    std::size_t index = directive + 2;
    if (tokens.directiveAt(directive) != "define" || tokens[index].text != macro)
      continue;
    std::vector<StringRef> &body = definitions.emplace_back();
    while (tokens[index + 1].isInDirective && !tokens[index + 1].startsLine)
      body.push_back(tokens[++index].text.ltrim("\\\r\n"));
  }
  return definitions;
}

StringRef SourceText::lineEnd(const Place &place) const {
  if (lines.size() < 2)
    return "\n";
  const std::size_t index = std::min<std::size_t>(place.line, lines.size() - 1);
  return text.slice(lines[index - 1].end() - text.data(), lines[index].data() - text.data());
}

Edit SourceText::before(std::size_t token, std::string inserted) const {
  return {placeAt(tokens[token].offset), std::move(inserted)};
}

Edit SourceText::after(std::size_t token, std::string inserted) const {
  return {placeAt(tokens[token].offset + tokens[token].text.size()), std::move(inserted)};
}

std::string SourceText::edited(std::vector<Edit> edits) const {
  llvm::sort(edits);
  edits.erase(llvm::unique(edits), edits.end());
  std::string result = text.str();
  for (const Edit &edit : llvm::reverse(edits))
    result.replace(offsetOf(edit.place), edit.place.length, edit.text);
  return result;
}

} // namespace cuvet
