#include "tool/server/Positions.h"

#include "tool/project/Texts.h"

#include <llvm/ADT/StringExtras.h>

namespace cuvet::server {
namespace {

namespace lsp = llvm::lsp;
using llvm::StringRef;

/// A character counts at its first byte, and one of four bytes is a surrogate pair.
int unitsOf(unsigned char byte) { return byte >= 0xF0U ? 2 : (byte & 0xC0U) == 0x80U ? 0 : 1; }

bool isInWord(char byte) { return llvm::isAlnum(byte) || byte == '_' || !llvm::isASCII(byte); }

} // namespace

Positions::Positions(StringRef text) : lines(linesOf(text)), text(text) {}

StringRef Positions::line(unsigned number) const {
  return number >= 1 && number <= lines.size() ? lines[number - 1] : "";
}

lsp::Position Positions::positionAt(const char *byte) const {
  const auto next = std::ranges::upper_bound(lines, byte, {}, &StringRef::data);
  const int index = static_cast<int>(next - lines.begin()) - 1;
  if (byte == text.end() && byte > lines.back().end())
    return {index + 1, 0};
  int units = 0;
  // The protocol counts a byte-order mark, and a place does not.
  for (const char *at = index == 0 ? text.data() : lines[index].data(); at < byte; ++at)
    units += unitsOf(*at);
  return {index, units};
}

lsp::Range Positions::rangeOf(const Place &place) const {
  if (place.line == 0 || lines.empty())
    return {};
  if (place.line > lines.size())
    return positionAt(text.end());
  const StringRef whole = line(place.line);
  // An edit may reach past the end of its line.
  const StringRef stretch =
      place.column == 0
          ? whole.ltrim()
          : text.substr(whole.data() - text.data()).substr(place.column - 1, place.length);
  return {positionAt(stretch.begin()), positionAt(stretch.end())};
}

Place Positions::wordAt(lsp::Position position) const {
  const unsigned number = static_cast<unsigned>(position.line) + 1;
  const StringRef whole = line(number);
  if (whole.empty())
    return {};
  std::size_t start = 0;
  for (int units = positionAt(whole.begin()).character; start < whole.size(); ++start)
    if (units += unitsOf(whole[start]); units > position.character)
      break;
  while (start > 0 && isInWord(whole[start - 1]))
    --start;
  return {"", number, static_cast<unsigned>(start + 1),
          static_cast<unsigned>(whole.substr(start).take_while(isInWord).size())};
}

} // namespace cuvet::server
