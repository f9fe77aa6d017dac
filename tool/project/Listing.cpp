#include "tool/project/Listing.h"

#include "tool/project/Files.h"
#include "tool/project/Notebook.h"
#include "tool/project/Reproducers.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace cuvet {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
using llvm::StringRef;

constexpr std::size_t mostEntries = 100'000;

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

} // namespace

StringRef repositoryOf(StringRef folder) {
  while (!folder.empty() && !holdsAny(folder, {".git"}))
    folder = path::parent_path(folder);
  return folder;
}

StringRef rootAbove(StringRef folder, StringRef givenFolder) {
  const std::string current = absolutePath(".");
  StringRef root = folder;
  for (StringRef above = folder; !isCommonGround(above); above = path::parent_path(above)) {
    if (holdsAny(above, {".git"}))
      return above;
    if (above == givenFolder || above == current ||
        holdsAny(above, {"CMakeLists.txt", "Makefile", "makefile", "meson.build", "setup.py",
                         "compile_commands.json"}))
      root = above;
  }
  return root;
}

Listing Listing::of(StringRef root, StringRef wanted) {
  Listing listing;
  std::size_t entries = 0;
  const bool isFlat = isCommonGround(root);
  Walk walk{.wanted = wanted.str()};
  walk.through(root, [&](StringRef name) {
    if ((isSource(name) || isNotebook(name)) && (!isFlat || path::parent_path(name) == root) &&
        (!isReproducer(name) || name == wanted) && fs::is_regular_file(name))
      (isSource(name) ? listing.paths : listing.notebooks).push_back(name.str());
    return ++entries <= mostEntries;
  });
  listing.isComplete = walk.unreadable.empty() && entries <= mostEntries;
  llvm::sort(listing.paths);
  return listing;
}

} // namespace cuvet
