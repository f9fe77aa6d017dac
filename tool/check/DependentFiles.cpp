#include "tool/check/DependentFiles.h"
#include "tool/project/PythonFiles.h"

#include "tool/frontend/text/Tokens.h"
#include "tool/project/Dependents.h"
#include "tool/project/Files.h"
#include "tool/project/Words.h"

#include <llvm/Support/Path.h>

namespace cuvet {
namespace {

using llvm::StringRef;
using Reason = DependentFile::Reason;

class Search {
public:
  Search(const Inputs &inputs, const frontend::Setup &setup, Texts &texts)
      : setup(setup), texts(texts) {
    for (const InputFile &file : inputs.files)
      named.insert(sourceKey(file.absolute));
  }

  void from(const std::string &path, const std::string &folder, bool isChanged) {
    const bool isCuda = holdsCuda(path) || (!isChanged && path.ends_with(".cu"));
    // A program's own analysis follows its calls.
    if (isNotebook(path) || isPython(path) || (!isChanged && !isSource(path)) ||
        (isCuda && !isHeader(path) && (!isChanged || definesMain(texts.at(path)))))
      return;
    Project project(texts, path, folder);
    const Reason reason = isChanged ? Reason::Change : isCuda ? Reason::Context : Reason::Proxy;
    Dependents &dependents = dependentsIn(project);
    for (const std::string &other : reason == Reason::Context
                                        ? dependents.includersOf(path)
                                        : dependents.of(path, isForced(path, project)))
      add(other, project, reason);
  }

  void fromProgram(const InputFile &program) {
    Project project(texts, program.absolute, program.folder);
    if (dependentsIn(project).leadsToCuda(program.absolute))
      add(program.absolute, project, Reason::Context);
  }

  std::map<std::string, DependentFile> found;

private:
  void add(const std::string &path, const Project &project, Reason reason) {
    const std::string key = sourceKey(path);
    // HIP looks like CUDA at first sight.
    if (named.contains(key) || (holdsCuda(path) && !seemsCuda(path)))
      return;
    DependentFile &entry = found[key];
    entry.file = {shortPath(path), path, project.root};
    entry.reason = std::max(entry.reason, reason);
  }

  Dependents &dependentsIn(const Project &project) {
    // A file that no listing has, as when it is hidden, has a project of its own.
    const bool isListed =
        texts.listing(project.root, "").has(project.file) || !isSource(project.file);
    return projects
        .try_emplace(isListed ? project.root : project.file, project,
                     [this](StringRef file) { return holdsCuda(file); })
        .first->second;
  }

  /// Whether it may bear on a file with no `#include`: the flags name it, or it holds them.
  bool isForced(StringRef path, const Project &project) {
    const StringRef name = llvm::sys::path::filename(path);
    if (name == ".cuvet.yaml" || name == "compile_commands.json")
      return true;
    const auto hasName = [&](StringRef text) { return text.contains(name); };
    std::vector<std::string> builds = frontend::CompileCommands::usualPlaces(project.folders());
    builds.push_back(setup.commands.origin);
    return isHeader(path) && (llvm::any_of(setup.flags.preprocessor, hasName) ||
                              llvm::any_of(builds, [&](const std::string &build) {
                                const auto text = llvm::MemoryBuffer::getFile(build);
                                return text && hasName((*text)->getBuffer());
                              }));
  }

  bool holdsCuda(StringRef path) {
    const auto [entry, isNew] = cuda.try_emplace(path);
    if (isNew && isSource(path))
      entry->second = frontend::holdsCuda(texts.at(path)) ||
                      (isCudaFile(path) && texts.at(path).contains("__device__"));
    return entry->second;
  }

  const frontend::Setup &setup;
  Texts &texts;
  llvm::StringSet<> named;
  llvm::StringMap<bool> cuda;
  std::map<std::string, Dependents> projects;
};

} // namespace

std::vector<DependentFile> findDependents(const Inputs &inputs, const Options &options,
                                          const frontend::Setup &setup,
                                          llvm::ArrayRef<std::string> changed, Texts texts) {
  Search search(inputs, setup, texts);
  const auto fromNamed = [&](const std::string &path) {
    search.from(path, "", llvm::is_contained(changed, canonicalPath(path)));
  };
  for (const InputFile &file : inputs.files)
    if (file.folder.empty())
      fromNamed(file.absolute);
  llvm::for_each(inputs.plain, fromNamed);
  for (const InputFile &program : inputs.programs)
    search.fromProgram(program);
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
