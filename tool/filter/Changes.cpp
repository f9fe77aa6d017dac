#include "tool/filter/Changes.h"

#include "tool/project/Files.h"
#include "tool/project/Git.h"

#include <llvm/ADT/StringExtras.h>

#include <filesystem>
#include <set>

namespace cuvet {
namespace {

using llvm::createStringError;
using llvm::StringRef;

/// The first line and the count in a part of a hunk's header, such as `5,4`.
std::pair<unsigned, unsigned> rangeOf(StringRef text) {
  std::pair<unsigned, unsigned> range(0, 1);
  text.consumeInteger(10, range.first);
  if (text.consume_front(","))
    text.consumeInteger(10, range.second);
  return range;
}

} // namespace

llvm::Expected<Changes> Changes::since(StringRef revision, llvm::ArrayRef<std::string> paths) {
  std::set<std::string> roots;
  for (const std::string &path : paths)
    if (roots.insert(repositoryOf(canonicalPath(path)).str()).first->empty())
      return createStringError("--diff needs a git repository, and '" + path + "' is in none");
  Changes changes;
  for (const std::string &root : roots) {
    // One within another is a submodule, which the revision's name is not meant for.
    if (llvm::any_of(roots,
                     [&](StringRef outer) { return outer != root && isWithin(root, outer); }))
      continue;
    if (llvm::Error error = askGit(root, {"rev-parse", "--git-dir"}).takeError())
      return createStringError("--diff needs git: " + llvm::toString(std::move(error)));
    const auto base = llvm::expectedToOptional(askGit(root, {"merge-base", revision, "HEAD"}));
    if (!base)
      return createStringError(
          "git knows no commit that '" + revision +
          "' and HEAD share; check the name, or fetch more of a shallow clone");
    if (llvm::Error error = changes.addRepository(root, StringRef(*base).trim().str()))
      return createStringError("--diff needs git: " + llvm::toString(std::move(error)));
  }
  return changes;
}

llvm::Error Changes::addRepository(const std::string &root, const std::string &commit) {
  const auto pathOf = [&](StringRef name) {
    return cuvet::join(StringRef(root).rtrim('/'), "/", name);
  };
  auto changed =
      askGit(root, {"diff", "-z", "--raw", "--no-abbrev", "--find-renames", commit, "--"});
  if (!changed)
    return changed.takeError();
  const std::vector<StringRef> fields = fieldsOf(*changed);
  for (llvm::ArrayRef<StringRef> rest = fields; rest.size() >= 2;) {
    // The two modes, the two objects and the status.
    const auto words = llvm::to_vector(llvm::split(rest.consume_front(), ' '));
    const StringRef status = words.back();
    const StringRef origin = rest.consume_front();
    if (words[0] == ":160000" && status == "M") {
      if (llvm::Error error = addRepository(pathOf(origin), words[2].str()))
        return error;
      continue;
    }
    const bool isRenamed = status.starts_with("R");
    files[pathOf(origin)] = {root, commit, status == "A" ? "" : origin.str(),
                             isRenamed || status == "D", words[0] == ":120000"};
    if (isRenamed)
      files[pathOf(rest.consume_front())] = {root, commit, origin.str()};
  }
  auto untracked = askGit(root, {"ls-files", "-z", "--others", "--exclude-standard"});
  if (untracked)
    for (const StringRef name : fieldsOf(*untracked))
      files[pathOf(name)] = {};
  return untracked.takeError();
}

std::vector<std::string> Changes::changedFiles() const {
  std::vector<std::string> paths;
  for (const auto &[path, file] : files)
    if (!file.isRemoved)
      paths.push_back(path);
  return paths;
}

std::string Changes::originOf(StringRef path) const {
  const auto found = files.find(canonicalPath(path));
  if (found == files.end())
    return path.str();
  const File &file = found->second;
  if (file.origin.empty())
    return "";
  const std::string origin = cuvet::join(StringRef(file.root).rtrim('/'), "/", file.origin);
  return origin == found->first ? path.str() : origin;
}

const std::vector<Changes::Hunk> *Changes::hunksAt(const Place &place) {
  static const std::vector<Hunk> none;
  const auto [path, cell] = splitCellPath(place.path);
  const auto found = files.find(canonicalPath(path));
  if (found == files.end())
    return &none;
  File &file = found->second;
  if (file.origin.empty() || cell != 0)
    return nullptr;
  if (!file.hunks) {
    const auto diff = llvm::expectedToOptional(
        askGit(file.root, {"diff", "--unified=0", "--inter-hunk-context=0", "--find-renames",
                           "--text", "--ignore-cr-at-eol", "--no-color", "--no-ext-diff",
                           "--no-textconv", file.commit, "--", file.origin, found->first}));
    if (!diff)
      return nullptr;
    std::vector<Hunk> &hunks = file.hunks.emplace();
    for (const StringRef line : llvm::split(*diff, '\n'))
      if (line.starts_with("@@")) {
        const auto [first, count] = rangeOf(line.split('+').second);
        hunks.push_back({first, count, rangeOf(line.split('-').second).second});
      }
  }
  return &*file.hunks;
}

std::optional<Place> Changes::originOf(const Place &place) {
  const std::vector<Hunk> *hunks = hunksAt(place);
  if (!hunks)
    return std::nullopt;
  Place origin = place;
  if (splitCellPath(place.path).cell == 0)
    origin.path = originOf(place.path);
  for (const auto &[first, count, countBefore] : *hunks)
    if (place.line >= first + std::max(count, 1U))
      origin.line += countBefore - count;
    else if (count > 0 && place.line >= first)
      return std::nullopt;
  return origin;
}

bool Changes::touch(const Place &place) {
  const std::vector<Hunk> *hunks = hunksAt(place);
  return !hunks || llvm::any_of(*hunks, [&](const Hunk &hunk) {
    return place.line >= hunk.first && place.line < hunk.first + (hunk.count == 0 ? 2 : hunk.count);
  });
}

/// A file that was not there reads as empty. So does one that git cannot give, whose faults then
/// count as new.
std::optional<StringRef> Changes::earlierTextOf(StringRef path, unsigned linksLeft) {
  auto found = files.find(entryPath(path));
  if (found == files.end())
    found = files.find(canonicalPath(path));
  // A build's commands are as a rule made from what git has, and not kept there.
  if (found == files.end() ||
      (found->second.origin.empty() && path.ends_with("compile_commands.json")))
    return std::nullopt;
  auto &[name, file] = *found;
  if (!file.earlierText) {
    std::string text;
    if (!file.origin.empty() && (file.wasLink || originOf(name) == name))
      llvm::consumeError(
          askGit(file.root, {"cat-file", "blob", file.commit + ":" + file.origin}).moveInto(text));
    if (file.wasLink) {
      const std::string target = std::filesystem::path(name).parent_path() / text;
      const std::optional<StringRef> changed =
          linksLeft > 0 ? earlierTextOf(target, linksLeft - 1) : "";
      text = changed ? changed->str() : Texts().at(target).str();
    }
    file.earlierText = std::move(text);
  }
  return StringRef(*file.earlierText);
}

Texts::Revision Changes::revision() {
  constexpr unsigned mostLinks = 40;
  Texts::Revision earlier{[this](StringRef path) { return earlierTextOf(path, mostLinks); }};
  for (const auto &[path, file] : files)
    if (file.isRemoved)
      earlier.removed.push_back(path);
  return earlier;
}

} // namespace cuvet
