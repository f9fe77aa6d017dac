// Mends text that nvcc or a notebook accepts and Clang does not. Nothing is ever moved, so lines
// and columns stay those of the user's file.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace cuvet::frontend {

/// Closes up `<< <` and `>> >`, as Visual Studio formats them.
void respellLaunches(std::string &text);

/// nvcc takes `extern "C"__global__` for three tokens.
void partLinkages(std::string &text);

/// Renames the macros by which nvcc announces itself to ones that are defined. The real names must
/// stay undefined, or the toolkit's headers would use what only nvcc has.
void renameNvccMacros(std::string &text);

/// Takes out `#pragma GCC system_header`, which would make a library of the file.
void blankSystemPragmas(std::string &text);

/// Blanks a notebook's magics and shell commands, in a file that starts with one.
void blankMagics(std::string &text);

} // namespace cuvet::frontend
