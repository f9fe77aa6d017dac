// What one parse teaches the next: mends for what nvcc accepts, and declarations for unknown names.
#pragma once

#include "tool/frontend/repair/Guess.h"
#include "tool/frontend/repair/Mends.h"

namespace cuvet::frontend {

class Repairs {
public:
  /// Returns whether another parse would go differently.
  bool learn(llvm::ArrayRef<ParseError> errors, Transcript &transcript, clang::ASTContext &context,
             bool isNarrow);
  /// The header to read before the file.
  [[nodiscard]] std::string text() const;

  Mends mends;
  /// The names that were made up, with their namespaces.
  std::set<std::string> guessed;
  /// The errors that were got round by a guess, but that no missing header explains.
  std::vector<Note> mistakes;

private:
  void declare(const ParseError &error, Transcript &transcript, clang::ASTContext &context);

  std::set<std::string> lookedUp;
  std::string members;
  std::string declarations;
  Guesser guesser;
  /// The names that have been given a declaration since the last parse.
  std::set<std::string> fresh;
};

} // namespace cuvet::frontend
