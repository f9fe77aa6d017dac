// What shows where the parser has dropped statements, or may have misread them.
#pragma once

#include <clang/AST/ASTContext.h>

namespace cuvet::frontend {

struct ParseTrail {
  /// Sorts the lists, and finds `spoiltFrom`.
  void settle(clang::ASTContext &context);
  /// Whether a mistake outside its body may have changed what a function means.
  [[nodiscard]] bool spoils(const clang::FunctionDecl *function) const;

  std::vector<clang::SourceLocation> errors;
  /// Those of them that are the program's own fault, whatever a missing header holds.
  std::vector<clang::SourceLocation> mistakes;
  /// Those of the mistakes that count even between functions. A header may have a declaration that
  /// only Clang rejects, and that nothing uses.
  std::vector<clang::SourceLocation> spoilers;
  /// The names and keywords that the parser was given, if there are errors.
  llvm::DenseSet<clang::SourceLocation> words;
  /// A mistake between functions may be in a declaration that the later ones use, or come from a
  /// stray brace in the one before it.
  clang::SourceLocation spoiltFrom;
};

} // namespace cuvet::frontend
