#include "tool/check/Cache.h"

#include "checks/finding/Finding.h"
#include "tool/project/CacheFolder.h"
#include "tool/project/Files.h"
#include "tool/project/Installation.h"

#include <sstream>

namespace cuvet {
namespace {

namespace fs = llvm::sys::fs;
using llvm::StringRef;

/// A search that reads more of the project than this is taken to rest on all of it, which keeps the
/// entries small.
constexpr std::ptrdiff_t mostSourcesNamed = 200;

} // namespace

struct Cache::Entry {
  struct File {
    std::string path;
    std::string digest;
    CUVET_FIELDS(path, digest)
  };

  std::vector<File> files;
  /// Which of them are one file, since `#pragma once` reads that only once.
  std::string twins;
  /// Of the names of the project's sources; empty if those were not listed.
  std::string project;
  /// That digest covers their contents too.
  bool hasContents = false;
  /// It follows the fields as it is.
  std::string text;
  CUVET_FIELDS(files, twins, project, hasContents)
};

const std::string &Cache::digestOfFile(StringRef path) {
  const auto [entry, isNew] = digests.try_emplace(path);
  std::string &digest = entry->second;
  if (!isNew)
    return digest;
  // The front end reads it for "src/../include/a.h" too.
  if (const auto text = texts.heldAt(absolutePath(path)))
    return digest = digestOf(*text);
  fs::file_status status;
  if (fs::status(path, status) || !fs::is_regular_file(status))
    return digest = join(static_cast<int>(status.type()));
  // No source past the limit is read, so its contents decide nothing. A build's commands may be
  // larger.
  if (!path.ends_with(".json") && llvm::errorToBool(checkSourceFile(path, true, status.getSize())))
    return digest = "too large";
  identities[path] = status.getUniqueID();
  return digest = digestOfContents(path).value_or("unreadable");
}

std::string Cache::twinsIn(const Entry &entry) const {
  std::map<fs::UniqueID, std::size_t> firsts;
  std::string twins;
  for (const auto &[index, file] : llvm::enumerate(entry.files))
    if (const auto identity = identities.find(file.path); identity != identities.end())
      if (const auto [first, isNew] = firsts.try_emplace(identity->second, index); !isNew)
        twins += join(index, "=", first->second, " ");
  return twins;
}

bool Cache::isNewer(StringRef path) const {
  fs::file_status status;
  return !texts.heldAt(path) && !fs::status(path, status) && fs::is_regular_file(status) &&
         status.getLastModificationTime() >= start;
}

const std::string &Cache::digestOfProject(const Key &key, bool withContents) {
  const Listing &listing = texts.listing(key.root, key.file);
  std::string &digest = projectDigests[{&listing, withContents}];
  if (digest.empty()) {
    Entry whole;
    for (const std::string &path : listing.paths)
      whole.files.push_back({path, withContents ? digestOfFile(path) : ""});
    digest =
        digestOf(fieldsAsText(listing.isComplete, whole.files, withContents ? twinsIn(whole) : ""));
  }
  return digest;
}

Cache::Key Cache::keyOf(Project &project, const frontend::Setup &setup, StringRef details,
                        StringRef extension) {
  if (folder.empty())
    return {};
  std::string key =
      fieldsAsText(programId(), project.root, project.file, project.cells,
                   project.buildScripts().vec(), setup.baseArguments(), setup.flags, details.str());
  for (const std::string &path : {splitCellPath(project.file).file.str(), setup.commands.origin,
                                  setup.toolkit + "/include/cuda.h", setup.resources + "/stamp"})
    key += fieldsAsText(path, digestOfFile(path));
  key += frontend::Setup::includeVariables();
  return {digestOf(key), extension, project.root, project.file};
}

std::string Cache::pathOf(const Key &key) const {
  return cacheEntry(folder, key.name + (texts.isEarlier() ? " earlier" : ""), key.extension);
}

std::optional<Cache::Entry> Cache::findEntry(const Key &key) {
  if (folder.empty())
    return std::nullopt;
  std::optional<Entry> entry = readIfCurrent(key, pathOf(key));
  // Work on an earlier revision is kept apart so as not to displace the present's, but can use it.
  if (!entry && texts.isEarlier())
    return readIfCurrent(key, cacheEntry(folder, key.name, key.extension));
  return entry;
}

std::optional<Cache::Entry> Cache::readIfCurrent(const Key &key, const std::string &path) {
  const std::optional<std::string> kept = readSealed(path);
  if (!kept)
    return std::nullopt;
  Entry entry;
  std::istringstream in(*kept);
  readFields(in, entry);
  entry.text = StringRef(*kept).substr(in.tellg()).drop_front();
  const bool isCurrent =
      llvm::all_of(
          entry.files,
          [&](const Entry::File &file) { return digestOfFile(file.path) == file.digest; }) &&
      entry.twins == twinsIn(entry) &&
      (entry.project.empty() || entry.project == digestOfProject(key, entry.hasContents));
  return isCurrent ? std::optional(std::move(entry)) : std::nullopt;
}

std::optional<std::string> Cache::find(const Key &key) {
  std::optional<Entry> entry = findEntry(key);
  return entry ? std::optional(std::move(entry->text)) : std::nullopt;
}

void Cache::store(const Key &key, StringRef text) {
  if (folder.empty() || texts.consulted.hasUnlisted)
    return;
  Entry entry;
  llvm::StringSet<> all;
  for (const StringRef path : texts.consulted.files.keys())
    all.insert(splitCellPath(path).file);
  llvm::StringSet<> files = all;
  if (texts.consulted.hasListing) {
    const std::vector<std::string> &sources = texts.listing(key.root, key.file).paths;
    entry.hasContents = llvm::count_if(sources, [&](StringRef source) {
                          return files.contains(source);
                        }) > mostSourcesNamed;
    entry.project = digestOfProject(key, entry.hasContents);
    if (entry.hasContents)
      for (const StringRef source : sources)
        files.erase(source);
  }
  for (const StringRef path : files.keys())
    entry.files.push_back({path.str(), digestOfFile(path)});
  entry.twins = twinsIn(entry);
  if (llvm::none_of(all.keys(), [&](StringRef path) { return isNewer(path); }) &&
      !fs::create_directories(folder))
    writeSealed(pathOf(key), cuvet::join(fieldsAsText(entry), "\n", text));
}

std::string Cache::share(const Key &key, llvm::function_ref<std::string()> make) {
  if (folder.empty())
    return make();
  const EntryLock lock(pathOf(key));
  Texts::Consulted &consulted = texts.consulted;
  if (std::optional<Entry> entry = findEntry(key)) {
    for (const Entry::File &file : entry->files)
      consulted.files.insert(file.path);
    if (entry->hasContents)
      consulted.files.insert_range(texts.listing(key.root, key.file).paths);
    consulted.hasListing |= !entry->project.empty();
    return std::move(entry->text);
  }
  const Texts::Consulted earlier = std::exchange(consulted, {});
  std::string text = make();
  if (!text.empty())
    store(key, text);
  consulted.files.insert_range(earlier.files.keys());
  consulted.hasListing |= earlier.hasListing;
  consulted.hasUnlisted |= earlier.hasUnlisted;
  return text;
}

} // namespace cuvet
