// The folder that holds precompiled headers, parses, walks and results.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>
#include <string>

namespace cuvet {

/// Sixteen hexadecimal digits.
std::string digestOf(llvm::StringRef bytes);

/// Nothing if the file cannot be read.
std::optional<std::string> digestOfContents(llvm::StringRef path);

/// Where the cache keeps the entry with a key.
std::string cacheEntry(llvm::StringRef folder, llvm::StringRef key, llvm::StringRef extension);

/// Keeps a text compressed and with its checksum, whole or not at all. A failure only costs the
/// entry.
void writeSealed(llvm::StringRef path, llvm::StringRef text);
/// Nothing if the file is missing or damaged.
std::optional<std::string> readSealed(llvm::StringRef path);

/// Holds off other processes that lock the same entry, for a while. One that goes on without the
/// lock only repeats some work.
class EntryLock {
public:
  explicit EntryLock(llvm::StringRef path);
  EntryLock(const EntryLock &) = delete;
  EntryLock &operator=(const EntryLock &) = delete;
  ~EntryLock();

private:
  int descriptor;
};

/// Looking at every entry takes longer than checking a small file, so after little work it is done
/// only now and then.
enum class Trim : std::uint8_t { Now, IfDue };

/// Drops the entries that were used longest ago, until the folder is within its limit.
void trimCache(llvm::StringRef folder, Trim when);

} // namespace cuvet
