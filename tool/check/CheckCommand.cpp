#include "tool/check/CheckCommand.h"

#include "tool/check/AnalyseFile.h"
#include "tool/frontend/Parse.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <sstream>

namespace cuvet {
namespace {

namespace fs = llvm::sys::fs;
using llvm::createStringError;
using llvm::StringRef;

llvm::Expected<std::vector<InputFile>> collectFiles(llvm::ArrayRef<std::string> paths) {
  std::map<std::string, InputFile> files;
  const auto add = [&](StringRef path, const std::string &folder) {
    const std::string absolute = absolutePath(path);
    files.try_emplace(absolute, InputFile{llvm::sys::path::remove_leading_dotslash(path).str(),
                                          absolute, folder});
  };
  for (const std::string &path : paths) {
    fs::file_status status;
    if (const std::error_code error = fs::status(path, status))
      return createStringError("cannot read '" + path + "': " + error.message());
    if (!fs::is_directory(status)) {
      add(path, "");
      continue;
    }
    const auto unreadable = walkFolder(path, [&](StringRef file) {
      if (isCudaFile(file))
        add(file, absolutePath(path));
      return true;
    });
    if (!unreadable.empty())
      return createStringError("cannot list the folder '" + unreadable.front() + "'");
  }
  if (files.empty())
    return createStringError("there is no .cu or .cuh file in '" + paths.front() + "'");
  std::vector<InputFile> list;
  llvm::append_range(list, llvm::make_second_range(files));
  return list;
}

Report analyseAll(llvm::ArrayRef<InputFile> files, const frontend::Setup &setup,
                  const Options &options) {
  const auto outputs = runIsolated(files.size(), options.limits, [&](std::size_t index) {
    std::ostringstream text;
    writeFields(text, analyseFile(files[index], setup, options.checks));
    return text.str();
  });
  Report report;
  for (const auto &[file, output] : llvm::zip(files, outputs)) {
    FileResult result;
    if (std::istringstream text(output.output); output.failure.empty())
      readFields(text, result);
    else
      result = {file.absolute, FileStatus::Skipped, {output.failure}};
    llvm::append_range(report.findings, std::exchange(result.findings, {}));
    report.files.push_back(std::move(result));
    report.spellings[file.absolute] = file.shown;
  }
  sortAndDeduplicate(report.findings);
  return report;
}

} // namespace

llvm::Expected<Report> runCheck(const Options &options) {
  auto files = collectFiles(options.paths);
  if (!files)
    return files.takeError();
  auto setup = frontend::Setup::find(options.cudaPath, options.useCache, options.compilerFlags);
  if (!setup)
    return setup.takeError();
  if (llvm::Error error = frontend::checkFlags(*setup))
    return error;
  return analyseAll(*files, *setup, options);
}

} // namespace cuvet
