// Runs Clang once, and keeps its errors.
#pragma once

#include "checks/finding/Finding.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>

namespace cuvet::frontend {

/// Skips the bodies of library functions, which cost most of a parse and are modelled instead.
class BodySkipper : public clang::ASTConsumer {
public:
  bool shouldSkipFunctionBody(clang::Decl *function) override;
};

struct ParseError {
  unsigned id = 0;
  Note note;
  clang::SourceLocation location;
  /// Where its first note points, such as to an earlier declaration.
  clang::SourceLocation related;
  /// The namespace or class that a name was looked for in.
  const clang::DeclContext *scope = nullptr;

  /// The parser lost its way, rather than understood the code and found it wrong.
  [[nodiscard]] bool isSyntax() const;
  [[nodiscard]] bool isRedefinition() const;
  [[nodiscard]] bool isAmbiguity() const;
  /// A system header may have taken a name that the program uses for something else.
  [[nodiscard]] bool mayBeClash(const clang::SourceManager &sources) const;
};

class Compiler final : private clang::DiagnosticConsumer {
public:
  /// Check `invocation` before going on: it is null if Clang rejects the arguments.
  Compiler(const std::vector<std::string> &arguments,
           llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files);

  /// The action's consumer must be, or include, a BodySkipper.
  void run(clang::FrontendAction &action);

  std::shared_ptr<clang::CompilerInvocation> invocation;
  std::vector<ParseError> errors;
  /// The precompiled header no longer matches the files that it was made from.
  bool isPreludeStale = false;

private:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic &info) override;

  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files;
  bool followsError = false;
};

} // namespace cuvet::frontend
