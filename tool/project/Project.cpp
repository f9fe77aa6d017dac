#include "tool/project/Project.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace cuvet {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
using llvm::StringRef;

constexpr std::size_t mostEntries = 100'000;

bool hasExtension(StringRef name, std::initializer_list<StringRef> extensions) {
  return llvm::any_of(extensions, [&](StringRef e) { return name.ends_with_insensitive(e); });
}

bool holdsAny(StringRef folder, std::initializer_list<StringRef> names) {
  return llvm::any_of(names, [&](StringRef name) { return fs::exists(folder + "/" + name); });
}

/// A folder that holds many unrelated things, and so is nobody's project.
bool isCommonGround(StringRef folder) {
  llvm::SmallString<128> home;
  llvm::SmallString<128> temporary;
  path::home_directory(home);
  path::system_temp_directory(true, temporary);
  return folder == home || folder == temporary || !path::has_relative_path(folder);
}

/// How many folders up from `file` the first one that also holds `other` is.
std::size_t distance(StringRef file, StringRef other) {
  const auto *differs = std::ranges::mismatch(file, other).in1;
  return std::count(differs, file.end(), '/');
}

} // namespace

bool isHeader(StringRef name) {
  return hasExtension(name, {".cuh", ".h", ".hpp", ".hh", ".hxx", ".inl", ".inc"});
}

bool isCudaFile(StringRef name) { return hasExtension(name, {".cu", ".cuh"}); }

std::string absolutePath(StringRef name) {
  llvm::SmallString<256> result(name);
  std::ignore = fs::make_absolute(result);
  path::remove_dots(result, true);
  return result.str().str();
}

std::vector<std::string> walkFolder(StringRef folder, llvm::function_ref<bool(StringRef)> visit) {
  std::vector<std::string> unreadable;
  for (std::vector<std::string> pending{folder.str()}; !pending.empty();) {
    const std::string current = std::move(pending.back());
    pending.pop_back();
    std::error_code error;
    for (fs::directory_iterator entry(current, error, false), end; !error && entry != end;
         entry.increment(error)) {
      if (path::filename(entry->path()).starts_with("."))
        continue;
      if (entry->type() == fs::file_type::directory_file)
        pending.push_back(entry->path());
      else if (!visit(entry->path()))
        return unreadable;
    }
    if (error)
      unreadable.push_back(current);
  }
  return unreadable;
}

std::string Project::findRoot() const {
  const StringRef folder = path::parent_path(file);
  const std::string current = absolutePath(".");
  StringRef root = folder;
  for (StringRef above = folder; !isCommonGround(above); above = path::parent_path(above)) {
    if (holdsAny(above, {".git"}))
      return above.str();
    if (above == givenFolder || above == current ||
        holdsAny(above, {"CMakeLists.txt", "Makefile", "makefile", "meson.build", "setup.py"}))
      root = above;
  }
  return root.str();
}

llvm::ArrayRef<std::string> Project::sources() {
  if (listed)
    return *listed;
  std::vector<std::string> &found = listed.emplace();
  const std::string root = findRoot();
  std::size_t entries = 0;
  const auto add = [&](StringRef name) {
    const bool isRelated = !isCommonGround(root) || path::parent_path(name) == root;
    if ((isHeader(name) || hasExtension(name, {".cu", ".cpp", ".cc", ".cxx", ".c"})) && isRelated &&
        name != file && fs::is_regular_file(name))
      found.push_back(name.str());
    return ++entries <= mostEntries;
  };
  std::vector<std::string> unreadable = walkFolder(root, add);
  // The walk passes over hidden folders, but those round the file are part of its project.
  for (StringRef above = path::parent_path(file); above.size() > root.size();
       above = path::parent_path(above))
    if (path::filename(above).starts_with("."))
      llvm::append_range(unreadable, walkFolder(above, add));
  complete = unreadable.empty() && entries <= mostEntries;
  std::ranges::sort(found, {}, [&](const std::string &name) {
    return std::tuple(distance(file, name), distance(name, file), StringRef(name));
  });
  return found;
}

bool Project::isComplete() {
  std::ignore = sources();
  return complete;
}

std::optional<std::string> Project::findHeader(StringRef spelling) {
  const std::string slashed = path::convert_to_slash(spelling, path::Style::windows);
  const std::string ending = "/" + StringRef(slashed).ltrim("./").str();
  for (const std::string &candidate : sources())
    if (StringRef(candidate).ends_with_insensitive(ending))
      return candidate;
  return std::nullopt;
}

} // namespace cuvet
