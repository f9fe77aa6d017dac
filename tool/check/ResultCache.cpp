#include "tool/check/ResultCache.h"

#include "tool/project/CacheFolder.h"
#include "tool/project/Installation.h"
#include "tool/project/Project.h"

#include <llvm/Support/Process.h>

#include <sstream>

namespace cuvet {
namespace {

namespace fs = llvm::sys::fs;
using llvm::StringRef;

/// A search that reads more of the project than this is taken to rest on all of it, which keeps the
/// entries small.
constexpr std::ptrdiff_t mostSourcesNamed = 200;

struct Entry {
  struct File {
    std::string path;
    std::string digest;
    CUVET_FIELDS(path, digest)
  };

  std::vector<File> files;
  /// Of the names of the project's sources; empty if those were not listed.
  std::string project;
  /// That digest covers their contents too.
  bool hasContents = false;
  FileResult result;
  CUVET_FIELDS(files, project, hasContents, result)
};

} // namespace

const std::string &ResultCache::digestOfFile(StringRef path) {
  const auto [entry, isNew] = digests.try_emplace(path);
  std::string &digest = entry->second;
  if (!isNew)
    return digest;
  if (const auto text = texts.heldAt(path))
    return digest = digestOf(*text);
  fs::file_status status;
  if (fs::status(path, status) || !fs::is_regular_file(status))
    return digest = join(static_cast<int>(status.type()));
  const auto contents = llvm::MemoryBuffer::getFile(path, false, false);
  digest = contents ? digestOf((*contents)->getBuffer()) : contents.getError().message();
  hasSeenNewer |= fs::status(path, status) || status.getLastModificationTime() >= start;
  return digest;
}

const Listing &ResultCache::listingFor(const Key &key) {
  const auto list = [&](const std::string &wanted) -> const Listing & {
    const auto [entry, isNew] = listings.try_emplace({key.root, wanted});
    if (isNew)
      entry->second = Listing::of(key.root, wanted);
    return entry->second;
  };
  // Only a hidden file has a project that the files round it do not share.
  const Listing &common = list("");
  return std::ranges::binary_search(common.paths, key.subject) ? common : list(key.subject);
}

const std::string &ResultCache::digestOfProject(const Key &key, bool withContents) {
  const Listing &listing = listingFor(key);
  std::string &digest = projectDigests[{&listing, withContents}];
  if (digest.empty()) {
    std::string all = join(listing.isComplete);
    for (const std::string &path : listing.paths)
      all += join("\n", path, withContents ? digestOfFile(path) : "");
    digest = digestOf(all);
  }
  return digest;
}

ResultCache::Key ResultCache::keyOf(const InputFile &file, const frontend::Setup &setup,
                                    const Options &options) {
  if (folder.empty())
    return {};
  Project project(texts, file.absolute, file.folder);
  std::ostringstream key;
  const auto add = [&](const auto &...parts) { (writeFields(key, parts), ...); };
  const auto addFile = [&](const std::string &path) { add(path, digestOfFile(path)); };
  add(programId());
  addFile(file.absolute);
  addFile(setup.commands.origin);
  addFile(setup.toolkit + "/include/cuda.h");
  add(project.root, options.buildFolder, setup.baseArguments(), setup.flags.preprocessor,
      setup.flags.standard, setup.flags.architecture, options.checks,
      options.stated.grid.value_or(Triple{}), options.stated.block.value_or(Triple{}));
  for (const auto &[name, role] : options.roles)
    add(name, role);
  for (const char *variable : {"CPATH", "CPLUS_INCLUDE_PATH"})
    add(llvm::sys::Process::GetEnv(variable).value_or(""));
  add(project.buildScripts());
  if (options.buildFolder.empty())
    llvm::for_each(frontend::CompileCommands::usualPlaces(project.folders()), addFile);
  return {cacheEntry(folder, key.str(), ".result"), project.root, file.absolute};
}

std::optional<FileResult> ResultCache::find(const Key &key) {
  const std::optional<std::string> kept = readSealed(key.path);
  if (!kept)
    return std::nullopt;
  Entry entry;
  std::istringstream in(*kept);
  readFields(in, entry);
  const bool isCurrent =
      llvm::all_of(
          entry.files,
          [&](const Entry::File &file) { return digestOfFile(file.path) == file.digest; }) &&
      (entry.project.empty() || entry.project == digestOfProject(key, entry.hasContents));
  return isCurrent ? std::optional(std::move(entry.result)) : std::nullopt;
}

void ResultCache::store(const Key &key, const FileResult &result) {
  if (folder.empty() || result.status == FileStatus::Skipped)
    return;
  Entry entry{.result = result};
  llvm::StringSet<> &files = texts.consulted.files;
  if (texts.consulted.hasListing) {
    const std::vector<std::string> &sources = listingFor(key).paths;
    entry.hasContents = llvm::count_if(sources, [&](StringRef source) {
                          return files.contains(source);
                        }) > mostSourcesNamed;
    entry.project = digestOfProject(key, entry.hasContents);
    if (entry.hasContents)
      for (const StringRef source : sources)
        files.erase(source);
  }
  for (const StringRef path : files.keys())
    if (splitCellPath(path).cell == 0)
      entry.files.push_back({path.str(), digestOfFile(path)});
  if (hasSeenNewer || fs::create_directories(folder))
    return;
  std::ostringstream body;
  writeFields(body, entry);
  writeSealed(key.path, body.str());
}

} // namespace cuvet
