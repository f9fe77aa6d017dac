#include "tool/report/Output.h"

#include "tool/project/Files.h"
#include "tool/project/PythonFiles.h"
#include "tool/project/WriteWhole.h"
#include "tool/report/GitHub.h"
#include "tool/report/GitLab.h"
#include "tool/report/Json.h"
#include "tool/report/Sarif.h"
#include "tool/report/Text.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>

namespace cuvet {
namespace {

namespace fs = llvm::sys::fs;
using llvm::sys::Process;

bool wantsColour(const Options &options) {
  const bool isDisplayed = options.output.empty()
                               ? Process::StandardErrIsDisplayed()
                               : options.output == "-" && Process::StandardOutIsDisplayed();
  return isDisplayed && Process::GetEnv("NO_COLOR").value_or("").empty() &&
         Process::GetEnv("TERM") != "dumb";
}

/// Most of a beginner's findings are these, and they would bury the faults.
bool isMissingCheck(const Finding &finding) {
  return finding.severity != Severity::Error &&
         (finding.check == CheckId::UncheckedLaunch || finding.check == CheckId::UncheckedCall);
}

llvm::Error cannotWrite(const Options &options, std::error_code cause) {
  return llvm::createStringError("cannot write the report to '" + options.output +
                                 "': " + cause.message());
}

} // namespace

llvm::Error checkOutput(const Options &options) {
  if (options.output.empty() || options.output == "-")
    return llvm::Error::success();
  if (const std::string real = canonicalPath(options.output);
      isSource(real) || isNotebook(real) || isPython(real))
    return llvm::createStringError("--output would overwrite the source file '" + options.output +
                                   "'");
  for (const std::string &file : {options.program, options.input, options.baselineFile,
                                  options.newBaselineFile, options.configFile})
    if (options.output == file || fs::equivalent(options.output, file))
      return llvm::createStringError("--output would overwrite '" + file + "'");
  if (fs::is_directory(options.output))
    return cannotWrite(options, std::make_error_code(std::errc::is_a_directory));
  const std::string path = absolutePath(options.output);
  const std::error_code error =
      fs::access(fs::exists(path) ? llvm::StringRef(path) : llvm::sys::path::parent_path(path),
                 fs::AccessMode::Write);
  return error ? cannotWrite(options, error) : llvm::Error::success();
}

llvm::Error writeReport(Report &report, const Options &options) {
  std::ranges::sort(report.files, {},
                    [&](const FileResult &file) { return report.shown(file.path); });
  // What a run showed must not vanish behind another fault of its line that the run did not.
  const auto rest = std::ranges::stable_partition(report.findings, [](const Finding &finding) {
    return finding.verdict != Verdict::Confirmed;
  });
  std::vector<Finding> confirmed(rest.begin(), rest.end());
  report.findings.erase(rest.begin(), rest.end());
  sortAndDeduplicate(report.findings);
  sortAndDeduplicate(confirmed);
  llvm::append_range(report.findings, confirmed);
  std::ranges::stable_sort(report.findings, {}, [](const Finding &finding) {
    return std::tie(finding.place.path, finding.place.line, infoOf(finding.check).name);
  });
  std::ranges::stable_sort(report.findings, {}, [&](const Finding &finding) {
    return report.shown(finding.place.path);
  });
  std::ranges::stable_partition(report.findings, std::not_fn(isMissingCheck));
  std::ranges::stable_sort(report.kernels, {}, [&](const KernelAccount &kernel) {
    return std::pair(report.shown(kernel.place.path), splitCellPath(kernel.place.path).cell);
  });
  report.required = options.required;
  const auto write = [&](llvm::raw_ostream &out) {
    switch (options.format) {
    case Options::Format::Text:
      writeText(out, report, {wantsColour(options), options.showsKernels, options.showsStatistics});
      break;
    case Options::Format::Json:
      writeJson(out, report);
      break;
    case Options::Format::Sarif:
      writeSarif(out, report);
      break;
    case Options::Format::GitHub:
      writeGitHub(out, report);
      break;
    case Options::Format::GitLab:
      writeGitLab(out, report);
      break;
    }
  };
  if (options.output.empty())
    write(llvm::errs());
  else if (llvm::Error error = writeWhole(options.output, write, HardLinks::GetNewText))
    return cannotWrite(options, llvm::errorToErrorCode(std::move(error)));
  return options.format == Options::Format::GitHub ? appendStepSummary(report, options.showsKernels)
                                                   : llvm::Error::success();
}

} // namespace cuvet
