#include "tool/check/DependentFiles.h"

#include "tool/frontend/text/Tokens.h"
#include "tool/project/Dependents.h"
#include "tool/project/Files.h"
#include "tool/project/Words.h"

namespace cuvet {
namespace {

using llvm::StringRef;
using Reason = DependentFile::Reason;

class Search {
public:
  Search(const Inputs &inputs, Texts &texts) : texts(texts) {
    for (const InputFile &file : inputs.files)
      named.insert(file.absolute);
  }

  void from(const std::string &path, const std::string &folder, bool isChanged) {
    const bool isCuda = holdsCuda(path) || (!isChanged && path.ends_with(".cu"));
    const bool isProgram = !isHeader(path) && definesMain(texts.at(path));
    // A program's own analysis follows its calls.
    if (isCuda && (isProgram || (!isChanged && !isHeader(path))))
      return;
    Project project(texts, path, folder);
    // A file that no listing has, as when it is hidden, has a project of its own.
    const std::string key = texts.listing(project.root, "").has(path) ? project.root : path;
    Dependents &dependents =
        projects.try_emplace(key, project, [this](StringRef file) { return holdsCuda(file); })
            .first->second;
    const Reason reason = isChanged ? Reason::Change : isCuda ? Reason::Context : Reason::Proxy;
    for (const std::string &other :
         reason == Reason::Context ? dependents.includersOf(path) : dependents.of(path)) {
      if (named.contains(other) && !isProgram)
        continue;
      DependentFile &entry = found[{other, isProgram ? path : ""}];
      entry.file = {shortPath(other), other, project.root};
      if (isProgram)
        entry.file.programs = {path};
      entry.reason = std::max(entry.reason, reason);
    }
  }

  /// By their paths, and those of their programs.
  std::map<std::pair<std::string, std::string>, DependentFile> found;

private:
  bool holdsCuda(StringRef path) {
    const auto [entry, isNew] = cuda.try_emplace(path);
    if (isNew)
      entry->second = frontend::holdsCuda(texts.at(path)) ||
                      (isCudaFile(path) && texts.at(path).contains("__device__"));
    return entry->second;
  }

  Texts &texts;
  llvm::StringSet<> named;
  llvm::StringMap<bool> cuda;
  std::map<std::string, Dependents> projects;
};

} // namespace

std::vector<DependentFile> findDependents(const Inputs &inputs, const Options &options,
                                          llvm::ArrayRef<std::string> changed, Texts texts) {
  Search search(inputs, texts);
  const auto fromNamed = [&](const std::string &path) {
    if (isSource(path))
      search.from(path, "", llvm::is_contained(changed, canonicalPath(path)));
  };
  for (const InputFile &file : inputs.files)
    if (file.folder.empty())
      fromNamed(file.absolute);
  llvm::for_each(inputs.plain, fromNamed);
  for (const std::string &given : options.paths)
    if (!changed.empty() && llvm::sys::fs::is_directory(given)) {
      const std::string real = canonicalPath(given) + "/";
      for (StringRef path : changed)
        if (isSource(path) && path.consume_front(real))
          search.from(cuvet::join(absolutePath(given), "/", path), absolutePath(given), true);
    }
  std::vector<DependentFile> files;
  llvm::append_range(files, llvm::make_second_range(search.found));
  return files;
}

} // namespace cuvet
