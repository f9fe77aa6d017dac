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

  struct Guess {
    std::string declaration;
    /// The project's build defines the name.
    bool isFromBuild = false;
    /// The error that it comes from, if nothing missing explains that.
    std::optional<Note> mistake;
  };

  /// Returns whether another parse would go differently.
  bool learn(const Lesson &lesson);
  /// The header to read before the file.
  [[nodiscard]] std::string text() const;

  Mends mends;
  /// By name, with its namespace.
  std::map<std::string, Guess> guesses;
  /// The names that are known for certain, and those whose guesses proved wrong.
  std::set<std::string> known;
  std::set<std::string> withdrawn;
  std::string members;
  Guesser guesser;
};

} // namespace cuvet::frontend
