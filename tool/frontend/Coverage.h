// Compares the CUDA code that reached the parser with what came out of it.
#pragma once

#include "checks/finding/Finding.h"
#include "checks/ir/Focus.h"
#include "tool/frontend/Transcript.h"

#include <clang/AST/Decl.h>

namespace cuvet::frontend {

struct Losses {
  std::vector<Note> all;
  std::vector<Note> kernels;
};

/// The launches, kernels and CUDA calls that were lost. `lowered` has the functions that were
/// lowered, or the templates that they came from. A template that is never instantiated counts only
/// in the subject.
Losses findLosses(clang::ASTContext &context, const Transcript &transcript,
                  const llvm::DenseSet<const clang::FunctionDecl *> &lowered, ir::Focus &focus);

} // namespace cuvet::frontend
