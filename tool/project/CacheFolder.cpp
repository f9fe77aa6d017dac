#include "tool/project/CacheFolder.h"

#include "tool/project/WriteWhole.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/Compression.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

#include <fcntl.h>
#include <thread>
#include <unistd.h>

namespace cuvet {

namespace zstd = llvm::compression::zstd;
using llvm::StringRef;

std::string digestOf(StringRef bytes) {
  return llvm::formatv("{0:x-16}", llvm::xxh3_64bits(bytes));
}

std::optional<std::string> digestOfContents(StringRef path) {
  const auto contents = llvm::MemoryBuffer::getFile(path, false, false);
  return contents ? std::optional(digestOf((*contents)->getBuffer())) : std::nullopt;
}

std::string cacheEntry(StringRef folder, StringRef key, StringRef extension) {
  // pruneCache looks only at names that start like this.
  return (folder + "/llvmcache-" + digestOf(key) + extension).str();
}

void writeSealed(StringRef path, StringRef text) {
  llvm::SmallVector<std::uint8_t> packed;
  zstd::compress(llvm::arrayRefFromStringRef(text), packed, zstd::BestSpeedCompression);
  const std::string body = std::to_string(text.size()) + "\n" + llvm::toStringRef(packed).str();
  llvm::consumeError(writeWhole(path, [&](llvm::raw_ostream &out) {
    out << digestOf(body) << '\n' << body;
  }));
}

std::optional<std::string> readSealed(StringRef path) {
  const auto contents = llvm::MemoryBuffer::getFile(path);
  if (!contents)
    return std::nullopt;
  const auto [checksum, body] = (*contents)->getBuffer().split('\n');
  const auto [length, packed] = body.split('\n');
  std::size_t size = 0;
  llvm::SmallVector<std::uint8_t> text;
  if (checksum != digestOf(body) || length.getAsInteger(10, size) ||
      llvm::errorToBool(zstd::decompress(llvm::arrayRefFromStringRef(packed), text, size)))
    return std::nullopt;
  return llvm::toStringRef(text).str();
}

// Each entry has a byte of one file, so that no lock is left to clear away.
EntryLock::EntryLock(StringRef path) {
  const StringRef folder = llvm::sys::path::parent_path(path);
  std::ignore = llvm::sys::fs::create_directories(folder);
  descriptor = open((folder + "/locks").str().c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  const struct flock byte{.l_type = F_WRLCK,
                          .l_start = static_cast<std::uint32_t>(llvm::xxh3_64bits(path)),
                          .l_len = 1};
  using namespace std::chrono_literals;
  // The holder may have been suspended.
  const auto deadline = std::chrono::steady_clock::now() + 15s;
  while (fcntl(descriptor, F_OFD_SETLK, &byte) != 0 && errno == EAGAIN &&
         std::chrono::steady_clock::now() < deadline)
    std::this_thread::sleep_for(5ms);
}

EntryLock::~EntryLock() { close(descriptor); }

void trimCache(StringRef folder, Trim when) {
  constexpr std::uint64_t mostBytes = std::uint64_t{512} << 20U;
  constexpr std::uint64_t mostFiles = 40'000;
  llvm::pruneCache(folder, {.Interval = std::chrono::hours(when == Trim::Now ? 0 : 1),
                            .Expiration = std::chrono::days(90),
                            .MaxSizePercentageOfAvailableSpace = 0,
                            .MaxSizeBytes = mostBytes,
                            .MaxSizeFiles = mostFiles});
}

} // namespace cuvet
