// What all of the front end asks of a syntax tree.
#pragma once

#include "checks/finding/Finding.h"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>

namespace cuvet::frontend {

/// The user's own file and line for a location, outside any macro.
Place placeOf(const clang::SourceManager &sources, clang::SourceLocation location);

/// Whether a library function's body is kept and lowered. These few do nothing but call the
/// program's own code in a loop.
bool isWalkedLibraryFunction(const clang::Decl *declaration);

/// The outermost declarations in the user's files.
std::vector<clang::Decl *> userDeclarations(clang::ASTContext &context);

} // namespace cuvet::frontend
