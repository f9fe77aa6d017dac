// Where cuvet's own files and the CUDA toolkit are.
#pragma once

#include <llvm/ADT/Twine.h>

#include <string>
#include <vector>

namespace cuvet {

/// The folder that holds cuvet's bin, lib and share.
std::string installedTree();

/// The path of the Z3 that came with cuvet; empty if it is missing.
const std::string &solverProgram();

/// The path of this program.
std::string thisProgram();
/// Differs between any two builds of it.
const std::string &programId();

/// The folders that may be a toolkit, the likeliest first.
std::vector<std::string> usualToolkits();

/// With links resolved; empty if there is no such file.
std::string realPath(const llvm::Twine &name);

} // namespace cuvet
