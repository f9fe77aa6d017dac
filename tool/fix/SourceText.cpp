#include "tool/fix/SourceText.h"

#include "tool/project/Texts.h"

#include <llvm/ADT/Sequence.h>

namespace cuvet {

using llvm::StringRef;

static StringRef unspliced(StringRef token) { return token.ltrim("\\\r\n"); }

SourceText::SourceText(std::string path, StringRef text)
    : path(std::move(path)), text(text), lines(linesOf(text)), tokens(text), links(tokens.size()) {
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    if (tokens[index].isWord)
      uses[unspliced(tokens[index].text)].push_back(index);
    if (tokens[index].isInBraces && !tokens[index - 1].isInBraces)
      bodies.push_back(index);
    if (!tokens.directiveAt(index).empty())
      directives.push_back(index);
    else if (tokens[index].isWord && tokens[index + 1].text == "(" &&
             tokens.callsRuntime(index + 2))
      wrappers.push_back(index);
  }
  linkBrackets();
  linkBranches();
}

void SourceText::linkBrackets() {
  std::size_t open = none;
  for (const auto &[index, link] : llvm::enumerate(links)) {
    link.opener = open;
    const StringRef word = tokens[index].isInDirective ? "" : tokens[index].text;
    if (word == "(" || word == "{") {
      open = index;
    } else if ((word == ")" || word == "}") && open != none) {
      links[open].closer = index;
      open = links[open].opener;
    }
  }
}

bool SourceText::isIncludeGuard(std::size_t directive) const {
  const std::size_t next = endOfDirective(directive);
  return (directive == 0 ||
          (tokens.directiveAt(0) == "pragma" && endOfDirective(0) == directive)) &&
         tokens.directiveAt(directive) == "ifndef" && tokens.directiveAt(next) == "define" &&
         tokens[next + 2].text == tokens[directive + 2].text;
}

void SourceText::linkBranches() {
  std::size_t open = none;
  for (const auto &[index, link] : llvm::enumerate(links)) {
    const StringRef directive = tokens.directiveAt(index);
    if ((directive.starts_with("el") || directive == "endif") && open != none)
      open = links[open].branch;
    link.branch = open;
    if (directive.starts_with("el") || (directive.starts_with("if") && !isIncludeGuard(index)))
      open = index;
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

llvm::ArrayRef<std::size_t> SourceText::usesOf(StringRef word, std::size_t first,
                                               std::size_t end) const {
  const auto found = uses.find(word);
  if (found == uses.end() || first >= end)
    return {};
  const llvm::ArrayRef<std::size_t> all = found->second;
  return {llvm::lower_bound(all, first), llvm::lower_bound(all, end)};
}

bool SourceText::isCompiledWith(std::size_t token, std::size_t other) const {
  std::size_t branch = branchOf(other);
  while (branch != branchOf(token) && branch != none)
    branch = branchOf(branch);
  return branch == branchOf(token);
}

std::size_t SourceText::codeBefore(std::size_t token) const {
  int skipped = 0;
  for (--token; token != none && (skipped > 0 || tokens[token].isInDirective); --token) {
    const StringRef directive = tokens.directiveAt(token);
    if (skipped == 0 ? directive.starts_with("el") : directive == "endif")
      ++skipped;
    else if (skipped > 0 && directive.starts_with("if"))
      --skipped;
  }
  return token;
}

std::size_t SourceText::endOfDirective(std::size_t token) const {
  do
    ++token;
  while (tokens[token].isInDirective && !tokens[token].startsLine);
  return token;
}

std::vector<StringRef> SourceText::words(std::size_t first, std::size_t end) const {
  std::vector<StringRef> result;
  for (const std::size_t index : llvm::seq(first, std::max(first, std::min(end, tokens.size()))))
    result.push_back(unspliced(tokens[index].text));
  return result;
}

StringRef SourceText::lineOf(std::size_t token) const {
  return lines[placeAt(tokens[token].offset).line - 1];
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
