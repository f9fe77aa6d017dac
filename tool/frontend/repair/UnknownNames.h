// Reads from an error which name lacks a declaration.
#pragma once

#include "tool/frontend/Compiler.h"
#include "tool/frontend/Transcript.h"

namespace cuvet::frontend {

struct UnknownName {
  /// Empty, or a namespace such as "std::".
  std::string scope;
  std::string name;
  bool isType = false;
  bool isNamespace = false;
  /// An `#error` asks for it as a macro.
  bool isDemanded = false;
  bool isQualifier = false;
};

std::optional<UnknownName> unknownNameOf(const ParseError &error, Transcript &transcript,
                                         clang::ASTContext &context);

/// Empty if the error does not point at a word.
llvm::StringRef wordAt(const ParseError &error, const clang::SourceManager &sources);

/// Whether `std` has a type, an object or a manipulator of this name.
bool isInStandardLibrary(clang::ASTContext &context, llvm::StringRef name);

} // namespace cuvet::frontend
