// What the makefiles and scripts round a file say of how it is built.
#include "tool/project/Files.h"
#include "tool/project/Project.h"
#include "tool/project/Words.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

namespace cuvet {

namespace path = llvm::sys::path;
using llvm::StringRef;

namespace {

bool isScript(StringRef file) {
  const std::string name = path::filename(file).lower();
  return name.starts_with("makefile") || name.starts_with("cmakelists") ||
         name.starts_with("readme") ||
         llvm::is_contained<StringRef>(
             {".mk", ".cmake", ".sh", ".py", ".slurm", ".sbatch", ".pbs", ".bat", ".vcxproj"},
             path::extension(name));
}

} // namespace

llvm::ArrayRef<std::string> Project::buildScripts() {
  if (scripts)
    return *scripts;
  // The command may also be in a comment, or in another cell.
  std::vector<std::string> found{splitCellPath(file).file.str()};
  for (const std::string &folder : folders()) {
    std::vector<std::string> entries = entriesIn(folder);
    // CMake's modules are kept beside the top of a project.
    if (llvm::is_contained(entries, folder + "/cmake"))
      llvm::append_range(entries, entriesIn(folder + "/cmake"));
    for (const std::string &entry : entries)
      if (isScript(entry))
        found.push_back(entry);
  }
  llvm::sort(found);
  return scripts.emplace(std::move(found));
}

bool Project::isDefinedByBuild(StringRef name) {
  const llvm::Regex flag(("([-/]D ?|define_macros.*[\"']|(efinitions|EFINITIONS)(.*[ (>;]))" +
                          name + "([^A-Za-z0-9_]|$)")
                             .str());
  // A command of CMake's goes on to its closing parenthesis.
  const auto isInCommand = [&](StringRef text) {
    for (std::size_t at = text.find_insensitive("definitions("); at != StringRef::npos;
         at = text.find_insensitive("definitions(", at + 1))
      if (mentions(text.substr(at).split(')').first, name, "", false))
        return true;
    return false;
  };
  return llvm::any_of(buildScripts(), [&](StringRef script) {
    // LLVM's patterns are slow on a long text.
    return texts.at(script).contains(name) &&
           (isInCommand(texts.at(script)) ||
            llvm::any_of(llvm::split(texts.at(script), '\n'),
                         [&](StringRef line) { return line.contains(name) && flag.match(line); }));
  });
}

} // namespace cuvet
