// What one parse teaches the next: mends for what nvcc accepts, and declarations for unknown names.
#pragma once

#include "tool/frontend/repair/Guess.h"
#include "tool/frontend/repair/Mends.h"
#include "tool/project/Project.h"

namespace cuvet::frontend {

struct Repairs {
  /// A parse that has just ended.
  struct Lesson {
    llvm::ArrayRef<ParseError> errors;
    Transcript &transcript;
    clang::ASTContext &context;
    Project &project;
    /// The prelude had only the headers that nvcc includes itself.
    bool isNarrow = false;
  };

  /// Returns whether another parse would go differently.
  bool learn(const Lesson &lesson);
  /// The header to read before the file.
  [[nodiscard]] std::string text() const;

  Mends mends;
  /// With their namespaces: the names that were made up, and those that are known for certain.
  std::set<std::string> guessed;
  std::set<std::string> known;
  /// Those of the guessed names that the project's build defines.
  std::set<std::string> fromBuild;
  /// The errors that were got round by a guess, but that nothing missing explains.
  std::vector<Note> mistakes;
  std::string members;
  std::string declarations;
  Guesser guesser;
};

} // namespace cuvet::frontend
