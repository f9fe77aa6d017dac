// The folder that holds precompiled headers and results.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace cuvet {

/// Sixteen hexadecimal digits.
std::string digestOf(llvm::StringRef bytes);

/// Where the cache keeps the entry with a key.
std::string cacheEntry(llvm::StringRef folder, llvm::StringRef key, llvm::StringRef extension);

/// Drops the entries that were used longest ago, until the folder is within its limit.
void trimCache(llvm::StringRef folder);

} // namespace cuvet
