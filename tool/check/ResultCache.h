// Keeps each file's result with the digests of all that was read for it.
#pragma once

#include "tool/check/Inputs.h"
#include "tool/frontend/Setup.h"
#include "tool/project/Listing.h"

#include <llvm/Support/Chrono.h>

namespace cuvet {

class ResultCache {
public:
  struct Key {
    /// The entry's file.
    std::string path;
    /// The project's outermost folder, and the file that the result is for.
    std::string root;
    std::string subject;
  };

  /// Keeps nothing if `folder` is empty.
  ResultCache(std::string folder, Texts &texts) : folder(std::move(folder)), texts(texts) {}

  /// Covers what is known before the analysis: cuvet itself, the settings, and the file's
  /// surroundings.
  Key keyOf(const InputFile &file, const frontend::Setup &setup, const Options &options);
  std::optional<FileResult> find(const Key &key);
  /// The result rests on what `texts` has consulted.
  void store(const Key &key, const FileResult &result);

private:
  const std::string &digestOfFile(llvm::StringRef path);
  const Listing &listingFor(const Key &key);
  const std::string &digestOfProject(const Key &key, bool withContents);

  std::string folder;
  Texts &texts;
  llvm::sys::TimePoint<> start = std::chrono::system_clock::now();
  /// A file that is newer than the run may have changed since it was analysed.
  bool hasSeenNewer = false;
  llvm::StringMap<std::string> digests;
  std::map<std::pair<std::string, std::string>, Listing> listings;
  std::map<std::pair<const Listing *, bool>, std::string> projectDigests;
};

} // namespace cuvet
