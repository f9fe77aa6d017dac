#include "tool/check/CheckCommand.h"

#include "tool/check/AnalyseFile.h"
#include "tool/check/Packing.h"
#include "tool/frontend/Parse.h"
#include "tool/report/Json.h"
#include "tool/report/Text.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>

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

/// Spells paths as the command line did, and others from the current folder if they are below it.
void shortenPaths(Report &report, llvm::ArrayRef<InputFile> files) {
  llvm::StringMap<std::string> shown;
  for (const InputFile &file : files)
    shown[file.absolute] = file.shown;
  const std::string here = absolutePath(".") + "/";
  const auto shorten = [&](std::string &path) {
    if (const auto found = shown.find(path); found != shown.end())
      path = found->second;
    else if (path.starts_with(here))
      path.erase(0, here.size());
  };
  for (FileResult &file : report.files)
    shorten(file.path);
  for (Finding &finding : report.findings) {
    shorten(finding.place.path);
    for (Note &note : finding.notes)
      shorten(note.place.path);
  }
}

Report analyseAll(llvm::ArrayRef<InputFile> files, const frontend::Setup &setup,
                  const CheckOptions &options) {
  const auto outputs = runIsolated(files.size(), options.limits, [&](std::size_t index) {
    return pack(analyseFile(files[index], setup, options.checks));
  });
  Report report;
  for (const auto &[file, output] : llvm::zip(files, outputs)) {
    FileResult result = output.failure.empty()
                            ? unpack(output.output)
                            : FileResult{file.absolute, FileStatus::Skipped, {output.failure}, {}};
    llvm::append_range(report.findings, std::exchange(result.findings, {}));
    report.files.push_back(std::move(result));
  }
  shortenPaths(report, files);
  std::ranges::sort(report.files, {}, &FileResult::path);
  sortAndDeduplicate(report.findings);
  return report;
}

bool wantsColour(const CheckOptions &options) {
  return options.output == "-" && llvm::sys::Process::StandardOutIsDisplayed() &&
         llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty() &&
         llvm::sys::Process::GetEnv("TERM") != "dumb";
}

} // namespace

llvm::Expected<bool> runCheck(const CheckOptions &options) {
  auto files = collectFiles(options.paths);
  if (!files)
    return files.takeError();
  if (isCudaFile(options.output))
    return createStringError("--output would overwrite the source file '" + options.output + "'");
  auto setup = frontend::Setup::find(options.cudaPath, options.useCache, options.compilerFlags);
  if (!setup)
    return setup.takeError();
  if (llvm::Error error = frontend::checkFlags(*setup))
    return error;

  const Report report = analyseAll(*files, *setup, options);
  llvm::Error error = llvm::writeToOutput(options.output, [&](llvm::raw_ostream &out) {
    if (options.format == CheckOptions::Format::Json)
      writeJson(out, report);
    else
      writeText(out, report, wantsColour(options));
    return llvm::Error::success();
  });
  if (error)
    return createStringError("cannot write the report to '" + options.output +
                             "': " + llvm::errorToErrorCode(std::move(error)).message());
  return llvm::any_of(report.findings,
                      [](const Finding &f) { return f.severity != Severity::Hint; });
}

} // namespace cuvet
