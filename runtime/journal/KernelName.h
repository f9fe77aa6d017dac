// A kernel's name as its author wrote it.
#pragma once

#include <string>

namespace cuvet::runtime {

/// Any name that is not mangled stays as it is.
std::string demangled(const std::string &name);

/// With its namespaces, and without template arguments or parameters.
std::string kernelNameOf(const std::string &mangled);

/// The same, from a declaration as the compiler or the demangler spells it.
std::string nameInSignature(std::string_view signature);

/// Thrust's and CUB's kernels read padding and pass flags on purpose.
bool isFromTemplateLibrary(const std::string &name);

/// Whether one of the comma-separated shell patterns fits the name, with or without namespaces.
bool matchesKernel(const std::string &patterns, const std::string &name);

/// Whether a value of --kernels lists patterns, and is not one of its four words.
bool arePatterns(const std::string &kernels);

} // namespace cuvet::runtime
