#include "tool/grade/trial/Comparison.h"

#include <llvm/ADT/StringExtras.h>

#include <charconv>
#include <cmath>

namespace cuvet::grade {
namespace {

using llvm::StringRef;

constexpr std::size_t mostContext = 48;

bool isInWord(char character) {
  return llvm::isAlnum(character) || character == '_' || !llvm::isASCII(character);
}

/// A text as words, numbers and single signs.
class Reader {
public:
  explicit Reader(StringRef text) : text(text), word(text.take_front(0)) {}

  void advance() {
    const StringRef rest = text.substr(offset() + word.size()).ltrim();
    // In "3-4" the sign is not the number's.
    const bool followsWord = !word.empty() && rest.begin() == word.end() && isInWord(word.back());
    StringRef digits = rest;
    if (!followsWord)
      digits.consume_front("-");
    digits.consume_front(".");
    number.reset();
    if (double value = 0; !digits.empty() && llvm::isDigit(digits.front())) {
      const auto [end, error] = std::from_chars(rest.begin(), rest.end(), value);
      word = rest.take_front(end - rest.begin());
      if (error == std::errc())
        number = value;
    } else {
      word = rest.take_front(std::max<std::size_t>(rest.take_while(isInWord).size(), 1));
    }
  }

  [[nodiscard]] unsigned line() const { return 1 + text.take_front(shownAt()).count('\n'); }

  [[nodiscard]] Difference::Side side() const {
    const StringRef before = text.take_front(shownAt());
    const StringRef after = text.substr(shownAt()).split('\n').first.rtrim();
    // Where it can, a line is cut between its words.
    std::string left = before.substr(before.rfind('\n') + 1).str();
    if (const StringRef part = before.take_back(mostContext); left.size() > mostContext)
      left = cuvet::join("... ", part.substr(part.find_first_of(" \t") + 1));
    std::string right = after.str();
    if (const StringRef part = after.take_front(mostContext); after.size() > mostContext)
      right = cuvet::join(part.take_front(part.find_last_of(" \t")), " ...");
    return {cuvet::join(word.take_front(mostContext), word.size() > mostContext ? "..." : ""),
            left + right};
  }

  StringRef text;
  /// Empty at the end.
  StringRef word;
  std::optional<double> number;

private:
  [[nodiscard]] std::size_t offset() const { return word.begin() - text.begin(); }
  /// The end of a text is shown in its last line that is not blank.
  [[nodiscard]] std::size_t shownAt() const { return std::min(offset(), text.rtrim().size()); }
};

} // namespace

std::optional<Difference> firstDifference(StringRef printed, StringRef expected,
                                          std::optional<double> tolerance) {
  expected.consume_front("\xEF\xBB\xBF");
  Reader got(printed);
  Reader wanted(expected);
  do {
    got.advance();
    wanted.advance();
    const bool isClose = tolerance && got.number && wanted.number &&
                         std::abs(*got.number - *wanted.number) <=
                             *tolerance * std::max(1.0, std::abs(*wanted.number));
    if (got.word != wanted.word && !isClose)
      return Difference{got.line(), got.side(), wanted.side()};
  } while (!got.word.empty());
  return std::nullopt;
}

} // namespace cuvet::grade
