// Instantiates the kernel templates, and the templates that launch or copy, that nothing else does.
#pragma once

#include "checks/ir/Focus.h"
#include "tool/frontend/Compiler.h"

#include <clang/Sema/Sema.h>

namespace cuvet::frontend {

/// Tries ordinary arguments on the subject's templates, and gives the instances that
/// compiled. The errors of the other tries are taken back.
std::vector<const clang::FunctionDecl *>
instantiateUnused(clang::Sema &sema, std::vector<ParseError> &errors, ir::Focus &focus);

} // namespace cuvet::frontend
