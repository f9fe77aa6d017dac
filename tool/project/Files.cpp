#include "tool/project/Files.h"

#include "tool/project/Ignores.h"
#include "tool/project/Notebook.h"
#include "tool/project/PythonFiles.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <filesystem>

namespace cuvet {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
using llvm::StringRef;

bool hasExtension(StringRef name, std::initializer_list<StringRef> extensions) {
  return llvm::any_of(extensions, [&](StringRef e) { return name.ends_with_insensitive(e); });
}

} // namespace

bool isHeader(StringRef name) {
  return hasExtension(name, {".cuh", ".h", ".hpp", ".hh", ".hxx", ".hu", ".inl", ".inc", ".tpp",
                             ".ipp", ".tcc", ".txx"});
}

bool isCudaFile(StringRef name) { return hasExtension(name, {".cu", ".cuh"}); }

bool isSource(StringRef name) {
  return isHeader(name) || hasExtension(name, {".cu", ".cpp", ".cc", ".cxx", ".c"});
}

std::string absolutePath(StringRef name) {
  llvm::SmallString<256> given(name);
  std::ignore = fs::make_absolute(given);
  std::string result;
  for (const StringRef part : llvm::split(given, '/')) {
    if (part == "..") {
      if (fs::is_symlink_file(result))
        result = canonicalPath(result);
      result.resize(result.empty() ? 0 : result.rfind('/'));
    } else if (!part.empty() && part != ".") {
      (result += '/') += part;
    }
  }
  return result.empty() ? "/" : result;
}

std::string canonicalPath(StringRef name) {
  const std::string absolute = absolutePath(name);
  std::error_code error;
  const std::string real = std::filesystem::weakly_canonical(absolute, error);
  return error ? absolute : real;
}

std::string entryPath(StringRef name) {
  const std::string absolute = absolutePath(name);
  return (StringRef(canonicalPath(path::parent_path(absolute))).rtrim('/') + "/" +
          path::filename(absolute))
      .str();
}

bool isWithin(StringRef name, StringRef folder) {
  return name.consume_front(folder.rtrim('/')) && (name.empty() || name.front() == '/');
}

std::string shortPath(StringRef name) {
  static const std::string here = absolutePath(".") + "/";
  name.consume_front(here);
  return name.str();
}

std::string relativePath(StringRef name, StringRef folder) {
  return std::filesystem::path(name.str()).lexically_relative(folder.str());
}

std::size_t distance(StringRef file, StringRef other) {
  const auto *differs = std::ranges::mismatch(file, other).in1;
  return std::count(differs, file.end(), '/');
}

StringRef lastName(StringRef spelling) { return path::filename(spelling, path::Style::windows); }

std::vector<std::string> entriesIn(const llvm::Twine &folder) {
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error, false), end; !error && entry != end;
       entry.increment(error))
    paths.push_back(entry->path());
  llvm::sort(paths);
  return paths;
}

void Walk::through(StringRef folder, llvm::function_ref<bool(StringRef)> visit) {
  const std::string top = absolutePath(folder);
  std::vector<std::pair<std::string, Ignores>> pending{{top, Ignores::within(top)}};
  while (!pending.empty()) {
    auto [current, ignores] = std::move(pending.back());
    pending.pop_back();
    // Rules that leave out the wanted file would leave out its headers too.
    if (path::parent_path(wanted) == current && ignores.excludes(wanted, false))
      ignores = {};
    std::error_code error;
    for (fs::directory_iterator entry(current, error, false), end; !error && entry != end;
         entry.increment(error)) {
      const std::string &name = entry->path();
      const bool isFolder = entry->type() == fs::file_type::directory_file;
      const bool isOnTheWay = wanted.starts_with(name + "/");
      // macOS puts its `._*` files in a folder of this name when it makes an archive.
      if (!isOnTheWay &&
          (path::filename(name).starts_with(".") || path::filename(name) == "__MACOSX"))
        continue;
      const bool isIgnored = !isOnTheWay &&
                             (isFolder || isSource(name) || isNotebook(name) || isPython(name)) &&
                             ignores.excludes(name, isFolder);
      bool isTracked = false;
      if (isIgnored)
        gitFailure += llvm::toString(ignores.isTracked(name, isFolder).moveInto(isTracked));
      if (isIgnored && !isTracked) {
        hasIgnored = true;
      } else if (isFolder) {
        Ignores &inner = pending.emplace_back(name, ignores).second;
        inner.enter(name);
        if (isIgnored)
          inner.add(name, "*");
      } else if (!visit(name)) {
        return;
      }
    }
    if (error)
      unreadable.push_back(current);
  }
}

} // namespace cuvet
