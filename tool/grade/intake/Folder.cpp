#include "tool/grade/intake/Folder.h"

#include "tool/project/Files.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace cuvet::grade {
namespace {

namespace fs = llvm::sys::fs;

/// A hidden source is kept, since another may include it.
bool isLitter(llvm::StringRef name) {
  return name.starts_with("._") || (name.starts_with(".") && !isSource(name)) ||
         llvm::is_contained({"__MACOSX", "Thumbs.db", "desktop.ini", "CMakeFiles", "CMakeCache.txt",
                             "__pycache__"},
                            name);
}

} // namespace

llvm::Expected<std::vector<std::string>> entriesOf(const std::string &folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error, false), end; !error && entry != end;
       entry.increment(error))
    if (const llvm::StringRef name = llvm::sys::path::filename(entry->path()); !isLitter(name))
      names.push_back(name.str());
  if (error)
    return llvm::createStringError("it cannot be listed: " + error.message());
  llvm::sort(names);
  return names;
}

bool isRealFolder(const std::string &path) {
  return fs::get_file_type(path, false) == fs::file_type::directory_file;
}

} // namespace cuvet::grade
