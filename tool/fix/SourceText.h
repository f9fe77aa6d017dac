// A file's text as it is written, and edits to it.
#pragma once

#include "checks/finding/Finding.h"
#include "tool/frontend/text/Tokens.h"

#include <optional>

namespace cuvet {

struct SourceText {
  /// `text` must be followed by a null character, and outlast this object.
  SourceText(std::string path, llvm::StringRef text);

  [[nodiscard]] std::size_t offsetOf(const Place &place) const;
  [[nodiscard]] Place placeAt(std::size_t offset) const;
  /// The token that starts at a place, unless it is in a directive.
  [[nodiscard]] std::optional<std::size_t> tokenAt(const Place &place) const;
  /// The first token of the outermost function or class that holds a token.
  [[nodiscard]] std::size_t startOfDeclaration(std::size_t token) const;
  /// The tokens after the name in each `#define` of it.
  [[nodiscard]] std::vector<std::vector<llvm::StringRef>>
  definitionsOf(llvm::StringRef macro) const;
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
};

} // namespace cuvet
