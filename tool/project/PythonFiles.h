// The names of Python files, and of the CUDA sources that are made from their strings.
#pragma once

#include <llvm/ADT/Twine.h>

#include <string>

namespace cuvet {

inline bool isPython(llvm::StringRef path) { return path.ends_with_insensitive(".py"); }

/// It lies beside its file, where its includes are looked for, and no report shows it.
inline std::string embeddedPath(llvm::StringRef file, std::size_t number) {
  return (file + "." + llvm::Twine(number) + ".<embedded>.cu").str();
}

inline bool isEmbedded(llvm::StringRef path) { return path.ends_with(".<embedded>.cu"); }

} // namespace cuvet
