// Tells what rests on a placeholder, which cuvet made up so that a file would parse: a guessed
// declaration, or a number that it gave a template. None of it may serve as evidence.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>

namespace cuvet::frontend {

class Placeholders {
public:
  /// `instances` are all that was instantiated with made-up arguments, or because of them.
  Placeholders(clang::ASTContext &context, bool hasGuesses,
               llvm::DenseSet<const clang::Decl *> instances);

  [[nodiscard]] bool isGuess(const clang::Decl *declaration) const;
  [[nodiscard]] bool isInstance(const clang::Decl *function) const {
    return instances.contains(function);
  }
  /// Whether the value of a constant expression in the current function is made up.
  [[nodiscard]] bool affects(const clang::Stmt *expression) const;
  /// Whether the type's size is.
  [[nodiscard]] bool affects(clang::QualType type) const;
  /// The first use of a guessed function, variable or type. A guessed number is merely unknown.
  [[nodiscard]] const clang::Expr *firstGuessIn(const clang::Stmt *statement) const;

  /// The function or variable that is being lowered.
  const clang::Decl *current = nullptr;

private:
  class ArrayFinder;
  [[nodiscard]] bool affects(const clang::ValueDecl *named) const;

  clang::ASTContext &context;
  bool hasGuesses;
  llvm::DenseSet<const clang::Decl *> instances;
  /// A type does not remember where its length came from.
  llvm::DenseSet<const clang::Type *> arrays;
  mutable llvm::DenseMap<std::pair<const clang::Decl *, unsigned>, bool> named;
};

} // namespace cuvet::frontend
