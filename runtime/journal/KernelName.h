// A kernel's name as its author wrote it.
#pragma once

#include <string>

namespace cuvet::runtime {

/// With its namespaces, and without template arguments or parameters.
std::string kernelNameOf(const std::string &mangled);

/// Whether one of the comma-separated shell patterns fits the name, with or without namespaces.
bool matchesKernel(const std::string &patterns, const std::string &name);

} // namespace cuvet::runtime
