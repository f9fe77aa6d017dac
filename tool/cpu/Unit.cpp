#include "tool/cpu/Unit.h"

#include "checks/finding/Finding.h"
#include "tool/frontend/text/Tokens.h"

namespace cuvet::cpu {

using llvm::StringRef;

Unit::Unit(const std::string &text) : whole(text) {
  const frontend::Tokens raw(text);
  StringRef file;
  int line = 0;
  unsigned counted = 0;
  std::vector<Position> open;
  for (std::size_t index = 0; index < raw.size(); ++index) {
    const frontend::RawToken &token = raw[index];
    line += whole.slice(counted, token.offset).count('\n');
    counted = token.offset;
    // A marker gives the number of the line after its own.
    if (int next = 0; !raw.directiveAt(index).getAsInteger(10, next)) {
      line = next - 1;
      file = raw[index + 2].text;
    }
    if (token.isInDirective)
      continue;
    tokens.push_back({token.text, token.isWord, file, static_cast<unsigned>(line)});
    if (llvm::is_contained({"(", "[", "{"}, token.text)) {
      open.push_back(size() - 1);
    } else if (llvm::is_contained({")", "]", "}"}, token.text) && !open.empty()) {
      tokens.back().partner = open.back();
      tokens[open.back()].partner = size() - 1;
      open.pop_back();
    }
  }
}

Position Unit::afterAngles(Position at) const {
  const Position start = at;
  for (int depth = 0; !llvm::is_contained({"", ";", "}", ")", "]"}, (*this)[at]); at = after(at)) {
    const StringRef text = (*this)[at];
    depth += text == "<" ? 1 : text.ltrim('>').empty() ? -static_cast<int>(text.size()) : 0;
    if (depth <= 0)
      return at + 1;
    // Braces in template arguments are empty, as in `Trait{}`.
    if (text == "{" && (*this)[at + 1] != "}")
      break;
  }
  return start + 1;
}

std::string Unit::spell(Position at) const {
  const auto found = changes.find(at);
  if (found == changes.end())
    return (*this)[at].str();
  const auto &[before, text, after] = found->second;
  return before + text.value_or((*this)[at].str()) + after;
}

std::string Unit::spell(Position begin, Position end) const {
  std::string text;
  for (Position at = begin; at < end; ++at)
    text += (at == begin ? "" : " ") + spell(at);
  return text;
}

std::string Unit::markerAt(Position at) const {
  return cuvet::join("\n# ", token(at).line, " ", token(at).file, "\n");
}

std::string Unit::quote(Position first, Position last) const {
  return markerAt(first) + std::string((*this)[first].begin(), (*this)[last].end());
}

void Unit::erase(Position begin, Position end) {
  for (Position at = begin; at < end; ++at)
    changes[at] = {.text = ""};
}

std::string Unit::changed() const {
  std::string text;
  const char *copied = whole.begin();
  for (const Position at : llvm::make_first_range(changes))
    if (at < size()) {
      text.append(copied, (*this)[at].begin()).append(spell(at));
      copied = (*this)[at].end();
    }
  return text.append(copied, whole.end());
}

} // namespace cuvet::cpu
