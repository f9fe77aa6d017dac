#include "tool/check/Inputs.h"

#include "tool/frontend/text/Tokens.h"
#include "tool/project/Files.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <map>

namespace cuvet {
namespace {

namespace fs = llvm::sys::fs;
using llvm::createStringError;
using llvm::StringRef;

/// AMD's dialect has kernels and launches too.
bool isHip(StringRef text) { return text.contains("hip/hip_runtime") && !text.contains("cuda"); }

} // namespace

bool seemsCuda(StringRef path) {
  if (isCudaFile(path))
    return true;
  if (!isSource(path) && !isNotebook(path))
    return false;
  Texts texts;
  if (const auto text = llvm::expectedToOptional(texts.read(path)))
    return isNotebook(path) ? mayHoldCuda(*text) : frontend::holdsCuda(*text) && !isHip(*text);
  if (!fs::is_regular_file(path))
    return false;
  // Visual Studio writes `resource.h` as UTF-16, and that is worth no word.
  const auto bytes = llvm::MemoryBuffer::getFile(path);
  return !bytes || mayHoldCuda((*bytes)->getBuffer()) ||
         (*bytes)->getBuffer().contains(StringRef("c\0u\0d\0a", 7)) ||
         (*bytes)->getBuffer().contains(StringRef("_\0_\0g\0l\0o", 9));
}

llvm::Expected<std::vector<InputFile>> collectInputs(const Options &options, Texts &texts) {
  std::map<std::string, InputFile> files;
  const auto add = [&](StringRef path, const std::string &folder) {
    const std::string absolute = absolutePath(path);
    files.try_emplace(absolute, InputFile{llvm::sys::path::remove_leading_dotslash(path).str(),
                                          absolute, folder});
  };
  if (!options.standardInputName.empty()) {
    add(options.standardInputName, "");
    if (llvm::Error error = texts.takeStandardInput(absolutePath(options.standardInputName)))
      return error;
  }
  bool hasIgnored = false;
  for (const std::string &path : options.paths) {
    fs::file_status status;
    if (const std::error_code error = fs::status(path, status))
      return createStringError("cannot read '" + path + "': " + error.message());
    if (!fs::is_directory(status)) {
      if (!options.keepsToCuda || seemsCuda(absolutePath(path)))
        add(path, "");
      continue;
    }
    const std::string folder = absolutePath(path);
    Walk walk;
    walk.through(folder, [&](StringRef file) {
      if (seemsCuda(file))
        add((StringRef(path).rtrim('/') + "/" + file.drop_front(folder.size()).ltrim('/')).str(),
            folder);
      return true;
    });
    if (!walk.unreadable.empty())
      return createStringError("cannot list the folder '" + walk.unreadable.front() + "'");
    hasIgnored |= walk.hasIgnored;
  }
  if (files.empty() && !options.keepsToCuda)
    return createStringError("there is no CUDA file in '" + options.paths.front() + "'" +
                             (hasIgnored ? ", outside what .gitignore leaves out" : ""));
  std::vector<InputFile> list;
  llvm::append_range(list, llvm::make_second_range(files));
  return list;
}

} // namespace cuvet
