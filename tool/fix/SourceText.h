// A file's text as it is written, and edits to it.
#pragma once

#include "checks/finding/Finding.h"
#include "tool/frontend/text/Tokens.h"

#include <llvm/ADT/DenseMap.h>

#include <optional>

namespace cuvet {

struct SourceText {
  /// Stands for no token; the one at this index is empty.
  static constexpr std::size_t none = -1;

  /// `text` must be followed by a null character, and outlast this object.
  SourceText(std::string path, llvm::StringRef text);

  [[nodiscard]] std::size_t offsetOf(const Place &place) const;
  [[nodiscard]] Place placeAt(std::size_t offset) const;
  /// The token that starts at a place, unless it is in a directive.
  [[nodiscard]] std::optional<std::size_t> tokenAt(const Place &place) const;
  /// The first token of the outermost function or class that holds a token.
  [[nodiscard]] std::size_t startOfDeclaration(std::size_t token) const;
  /// Where a word stands from one token up to another, directives included.
  [[nodiscard]] llvm::ArrayRef<std::size_t> usesOf(llvm::StringRef word, std::size_t first = 0,
                                                   std::size_t end = none) const;
  /// The innermost `(` or `{` that is open at a token; for a `)` or `}`, the one that it closes.
  [[nodiscard]] std::size_t openerOf(std::size_t token) const { return links[token].opener; }
  /// The token that closes a `(` or `{`.
  [[nodiscard]] std::size_t closerOf(std::size_t token) const { return links[token].closer; }
  /// The `#` that starts the innermost branch of an `#if` round a token. An include guard has none.
  [[nodiscard]] std::size_t branchOf(std::size_t token) const { return links[token].branch; }
  /// Whether every configuration that compiles `other` compiles `token` too.
  [[nodiscard]] bool isCompiledWith(std::size_t token, std::size_t other) const;
  /// The code that is compiled before a token, which is not that of its `#if`'s other branches.
  [[nodiscard]] std::size_t codeBefore(std::size_t token) const;
  /// The token after the directive that holds a token.
  [[nodiscard]] std::size_t endOfDirective(std::size_t token) const;
  /// The tokens' texts, without the backslashes that join a macro's lines.
  [[nodiscard]] std::vector<llvm::StringRef> words(std::size_t first, std::size_t end) const;
  [[nodiscard]] llvm::StringRef lineOf(std::size_t token) const;
  /// How the line at a place ends; for the last, as the one before it does.
  [[nodiscard]] llvm::StringRef lineEnd(const Place &place) const;

  [[nodiscard]] Edit before(std::size_t token, std::string inserted) const;
  [[nodiscard]] Edit after(std::size_t token, std::string inserted) const;
  /// The text with the edits made, each once. They must not overlap.
  [[nodiscard]] std::string edited(std::vector<Edit> edits) const;

  std::string path;
  llvm::StringRef text;
  std::vector<llvm::StringRef> lines;
  frontend::Tokens tokens;
  /// The tokens that are the `#` of a directive, and the names in `NAME(cudaSomething(`.
  std::vector<std::size_t> directives;
  std::vector<std::size_t> wrappers;
  /// The first token in each outermost pair of braces.
  std::vector<std::size_t> bodies;

private:
  struct Links {
    std::size_t opener = none;
    std::size_t closer = none;
    std::size_t branch = none;
  };

  [[nodiscard]] bool isIncludeGuard(std::size_t directive) const;
  void linkBrackets();
  void linkBranches();

  std::vector<Links> links;
  llvm::DenseMap<llvm::StringRef, std::vector<std::size_t>> uses;
};

} // namespace cuvet
