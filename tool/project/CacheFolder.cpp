#include "tool/project/CacheFolder.h"

#include "tool/project/WriteWhole.h"

#include <llvm/Support/CachePruning.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/xxhash.h>

namespace cuvet {

using llvm::StringRef;

std::string digestOf(StringRef bytes) {
  return llvm::formatv("{0:x-16}", llvm::xxh3_64bits(bytes));
}

std::string cacheEntry(StringRef folder, StringRef key, StringRef extension) {
  // pruneCache looks only at names that start like this.
  return (folder + "/llvmcache-" + digestOf(key) + extension).str();
}

void writeSealed(StringRef path, StringRef text) {
  llvm::consumeError(writeWhole(path, [&](llvm::raw_ostream &out) {
    out << digestOf(text) << '\n' << text;
  }));
}

std::optional<std::string> readSealed(StringRef path) {
  const auto contents = llvm::MemoryBuffer::getFile(path);
  if (!contents)
    return std::nullopt;
  const auto [checksum, text] = (*contents)->getBuffer().split('\n');
  return checksum == digestOf(text) ? std::optional(text.str()) : std::nullopt;
}

void trimCache(StringRef folder) {
  constexpr std::uint64_t mostBytes = std::uint64_t{512} << 20U;
  constexpr std::uint64_t mostFiles = 20'000;
  llvm::pruneCache(folder, {.Interval = std::chrono::seconds(0),
                            .Expiration = std::chrono::days(90),
                            .MaxSizePercentageOfAvailableSpace = 0,
                            .MaxSizeBytes = mostBytes,
                            .MaxSizeFiles = mostFiles});
}

} // namespace cuvet
