#include "tool/grade/Outline.h"

#include "checks/finding/Finding.h"
#include "tool/frontend/text/Tokens.h"
#include "tool/project/Texts.h"

#include <llvm/ADT/Sequence.h>

namespace cuvet::grade {
namespace {

using frontend::RawToken;
using llvm::StringRef;

bool endsPiece(const RawToken &token, const RawToken &next) {
  if (next.isInBraces)
    return false;
  return token.isInDirective ? next.startsLine
                             : token.text == ";" || token.text == "{" || token.text == "}";
}

llvm::StringSet<> tellingLinesOf(StringRef text) {
  // Shorter ones, such as `return 0;`, are in any program.
  constexpr std::ptrdiff_t fewestSpaces = 6;
  llvm::StringSet<> lines;
  for (const auto &[number, line] : Outline(text).lines)
    if (llvm::count(line.text, ' ') >= fewestSpaces && !line.text.starts_with(" # include") &&
        !line.text.starts_with(" int main"))
      lines.insert(line.text);
  return lines;
}

} // namespace

Outline::Outline(StringRef text) : pieces(1) {
  const frontend::Tokens tokens(text);
  const std::vector<StringRef> written = linesOf(text);
  unsigned number = 0;
  for (const std::size_t index : llvm::seq(tokens.size())) {
    const RawToken &token = tokens[index];
    while (number < written.size() && written[number].begin() <= token.text.begin())
      ++number;
    Piece &piece = pieces.back();
    if (piece.name.empty() && token.isWord && tokens[index + 1].text == "(" && !token.isInBraces &&
        !token.text.starts_with("__"))
      piece.name = token.text;
    const std::string word = cuvet::join(token.text, " ");
    piece.text += word;
    Line &line = lines[number];
    line.piece = pieces.size() - 1;
    line.text += word;
    if (endsPiece(token, tokens[index + 1]))
      pieces.emplace_back();
  }
  if (pieces.back().text == " ")
    pieces.pop_back();
}

bool Outline::definesMain() const {
  return llvm::any_of(
      pieces, [](const Piece &piece) { return piece.name == "main" && piece.isDefinition(); });
}

bool keepsKernels(StringRef earlier, StringRef later) {
  const Outline after(later);
  return llvm::all_of(Outline(earlier).pieces, [&](const Outline::Piece &piece) {
    return !piece.isKernel() || llvm::any_of(after.pieces, [&](const Outline::Piece &other) {
      return other.isKernel() && other.name == piece.name;
    });
  });
}

double shareKept(StringRef earlier, StringRef later) {
  const llvm::StringSet<> before = tellingLinesOf(earlier);
  const llvm::StringSet<> after = tellingLinesOf(later);
  const auto kept =
      llvm::count_if(before.keys(), [&](StringRef line) { return after.contains(line); });
  return static_cast<double>(kept) / std::max(before.size(), 1U);
}

} // namespace cuvet::grade
