#include "tool/check/Inputs.h"

#include "tool/frontend/text/Tokens.h"
#include "tool/project/Files.h"
#include "tool/project/PythonFiles.h"
#include "tool/project/Reproducers.h"
#include "tool/project/Words.h"
#include "tool/python/Units.h"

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

/// For a file that cannot be source, and may be of any size. Visual Studio writes `resource.h` as
/// UTF-16, and a generated table can be huge, and neither is worth a word.
bool mayHoldCudaUnread(StringRef path) {
  constexpr std::uint64_t pieceBytes = 1U << 20U;
  constexpr std::uint64_t mostPieces = 256;
  constexpr std::uint64_t overlap = 32;
  std::uint64_t size = 0;
  if (fs::file_size(path, size) || size > mostPieces * pieceBytes)
    return true;
  for (std::uint64_t start = 0; start < size; start += pieceBytes) {
    const auto piece =
        llvm::MemoryBuffer::getFileSlice(path, std::min(pieceBytes + overlap, size - start), start);
    const StringRef bytes = piece ? (*piece)->getBuffer() : "";
    if (!piece || mayHoldCuda(bytes) || bytes.contains(StringRef("c\0u\0d\0a", 7)) ||
        bytes.contains(StringRef("_\0_\0g\0l\0o", 9)))
      return true;
  }
  return false;
}

} // namespace

bool seemsCuda(StringRef path, Texts texts) {
  if (isCudaFile(path))
    return true;
  if (!isSource(path) && !isNotebook(path) && !isPython(path))
    return false;
  if (const auto text = llvm::expectedToOptional(texts.read(path)))
    return isNotebook(path) ? mayHoldCuda(*text)
           : isPython(path) ? python::holdsCuda(*text)
                            : frontend::holdsCuda(*text) && !isHip(*text);
  return fs::is_regular_file(path) && mayHoldCudaUnread(path);
}

std::string sourceKey(StringRef path) {
  const std::string real = canonicalPath(path);
  const std::string entry = entryPath(path);
  return llvm::sys::path::parent_path(real) == llvm::sys::path::parent_path(entry) ? real : entry;
}

llvm::Expected<Inputs> collectInputs(const Options &options, Texts &texts) {
  std::map<std::string, InputFile> files;
  const auto add = [&](StringRef path, const std::string &folder) {
    const InputFile file{llvm::sys::path::remove_leading_dotslash(path).str(), absolutePath(path),
                         folder};
    // A file that is reached twice goes by the outermost folder, whichever came first.
    const auto rank = [](const InputFile &f) {
      return std::tuple(f.folder.empty(), f.folder.size(), f.shown.size(), f.shown);
    };
    InputFile &kept = files.try_emplace(sourceKey(file.absolute), file).first->second;
    if (rank(file) < rank(kept))
      kept = file;
  };
  if (!options.standardInputName.empty()) {
    add(options.standardInputName, "");
    if (llvm::Error error = texts.takeStandardInput(absolutePath(options.standardInputName)))
      return error;
  }
  Inputs inputs;
  bool hasIgnored = false;
  for (const std::string &path : options.paths) {
    fs::file_status status;
    if (const std::error_code error = fs::status(path, status); error && !texts.heldAt(path))
      return createStringError("cannot read '" + path + "': " + error.message());
    if (!fs::is_directory(status)) {
      if (!options.keepsToCuda || seemsCuda(absolutePath(path)))
        add(path, "");
      else
        inputs.plain.push_back(absolutePath(path));
      continue;
    }
    const std::string folder = absolutePath(path);
    Walk walk;
    walk.through(folder, [&](StringRef file) {
      if (isReproducer(file))
        return true;
      if (seemsCuda(file))
        add((StringRef(path).rtrim('/') + "/" + file.drop_front(folder.size()).ltrim('/')).str(),
            folder);
      else if (isSource(file) && !isHeader(file) && definesMain(Texts().at(file)))
        inputs.programs.push_back({shortPath(file), file.str(), folder});
      return true;
    });
    if (!walk.unreadable.empty())
      return createStringError("cannot list the folder '" + walk.unreadable.front() + "'");
    if (!walk.gitFailure.empty())
      llvm::errs() << "cuvet: warning: all that .gitignore names in '" << path
                   << "' is left out, since git cannot say what it tracks: " << walk.gitFailure
                   << '\n';
    hasIgnored |= walk.hasIgnored;
  }
  if (files.empty() && !options.keepsToCuda)
    return createStringError("there is no CUDA file in '" + options.paths.front() + "'" +
                             (hasIgnored ? ", outside what .gitignore leaves out" : ""));
  llvm::append_range(inputs.files, llvm::make_second_range(files));
  return inputs;
}

} // namespace cuvet
