// Keeps what was worked out for a file, with the digests of all that was read for it.
#pragma once

#include "tool/frontend/Setup.h"
#include "tool/project/Project.h"

#include <llvm/Support/Chrono.h>
#include <llvm/Support/FileSystem.h>

namespace cuvet {

class Cache {
public:
  struct Key {
    /// Any text.
    std::string name;
    llvm::StringRef extension;
    /// The project's outermost folder, and the file that the entry is for, if making it may list
    /// the project.
    std::string root;
    std::string file;
  };

  /// Keeps nothing if `folder` is empty.
  Cache(std::string folder, Texts &texts) : folder(std::move(folder)), texts(texts) {}

  /// Covers what is known beforehand: cuvet itself, the setup, the project's file and its
  /// surroundings, and any `details`.
  Key keyOf(Project &project, const frontend::Setup &setup, llvm::StringRef details,
            llvm::StringRef extension);
  std::optional<std::string> find(const Key &key);
  /// The text rests on what `texts` has consulted.
  void store(const Key &key, llvm::StringRef text);
  /// For a step of a larger job: finds the text, or else has it made and stores it unless it is
  /// empty. Either way `texts` has then consulted all that it rests on. Other processes that want
  /// it meanwhile wait.
  std::string share(const Key &key, llvm::function_ref<std::string()> make);

  const std::string &digestOfFile(llvm::StringRef path);

  const std::string folder;

private:
  struct Entry;
  /// A file that is newer than the run may have changed since it was read.
  [[nodiscard]] bool isNewer(llvm::StringRef path) const;
  [[nodiscard]] std::string pathOf(const Key &key) const;
  std::optional<Entry> findEntry(const Key &key);
  std::optional<Entry> readIfCurrent(const Key &key, const std::string &path);
  /// Its files' digests must have been taken.
  [[nodiscard]] std::string twinsIn(const Entry &entry) const;
  const std::string &digestOfProject(const Key &key, bool withContents);

  Texts &texts;
  llvm::sys::TimePoint<> start = std::chrono::system_clock::now();
  llvm::StringMap<std::string> digests;
  llvm::StringMap<llvm::sys::fs::UniqueID> identities;
  std::map<std::pair<const Listing *, bool>, std::string> projectDigests;
};

} // namespace cuvet
