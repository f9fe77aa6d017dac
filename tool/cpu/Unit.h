// A preprocessed file as tokens, and changes to them that keep every line where it is.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <map>
#include <string>
#include <vector>

namespace cuvet::cpu {

/// An index into a unit's tokens.
using Position = std::size_t;

class Unit {
public:
  struct Token {
    llvm::StringRef text;
    bool isWord = false;
    /// With its quotes, as a line marker spells it.
    llvm::StringRef file;
    unsigned line = 0;
    /// For a bracket, the one that pairs with it.
    Position partner = 0;
  };

  /// `text` must outlast this object.
  explicit Unit(const std::string &text);

  [[nodiscard]] Position size() const { return tokens.size(); }
  /// An empty token past the end.
  [[nodiscard]] const Token &token(Position at) const { return at < size() ? tokens[at] : none; }
  llvm::StringRef operator[](Position at) const { return token(at).text; }
  /// The next token, past all that an opening bracket holds.
  [[nodiscard]] Position after(Position at) const { return std::max(at, token(at).partner) + 1; }
  /// Past the template arguments whose `<` is at a position.
  [[nodiscard]] Position afterAngles(Position at) const;

  /// The tokens from `begin` up to `end`, on one line and with their changes.
  [[nodiscard]] std::string spell(Position begin, Position end) const;
  /// The text from one token to another, both included, with a line marker in front.
  [[nodiscard]] std::string quote(Position first, Position last) const;
  /// Makes what follows it stand at a token's line.
  [[nodiscard]] std::string markerAt(Position at) const;

  void replace(Position at, std::string text) { changes[at].text = std::move(text); }
  void erase(Position begin, Position end);
  void prepend(Position at, const std::string &text) { changes[at].before += text; }
  void append(Position at, const std::string &text) { changes[at].after += text; }

  [[nodiscard]] std::string changed() const;

private:
  struct Change {
    std::string before;
    std::optional<std::string> text;
    std::string after;
  };
  [[nodiscard]] std::string spell(Position at) const;

  llvm::StringRef whole;
  std::vector<Token> tokens;
  Token none;
  std::map<Position, Change> changes;
};

} // namespace cuvet::cpu
