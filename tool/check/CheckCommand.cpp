#include "tool/check/CheckCommand.h"

#include "tool/check/AnalyseFile.h"
#include "tool/frontend/Parse.h"
#include "tool/project/Files.h"

#include <sstream>

namespace cuvet {
namespace {

llvm::Expected<frontend::Setup> setUp(const Options &options) {
  auto setup = frontend::Setup::find(options.cudaPath, options.useCache);
  if (!setup)
    return setup;
  if (llvm::Error error =
          frontend::Flags::read(options.compilerFlags, absolutePath(".")).moveInto(setup->flags))
    return error;
  if (llvm::Error error = frontend::checkFlags(*setup))
    return error;
  if (!options.buildFolder.empty() && options.buildFolder != "none")
    if (llvm::Error error =
            frontend::CompileCommands::load(options.buildFolder).moveInto(setup->commands))
      return error;
  return setup;
}

/// Findings are for the files that were named, but one that leads to an error must not look clean.
void pointToOtherFiles(Report &report) {
  for (FileResult &file : report.files) {
    sortAndDeduplicate(file.elsewhere);
    for (const Finding &finding : std::exchange(file.elsewhere, {}))
      if (!llvm::is_contained(llvm::map_range(report.findings, std::mem_fn(&Finding::place)),
                              finding.place))
        file.remarks.push_back(join("it leads to an error in ", report.shown(finding.place.path),
                                    ", line ", finding.place.line,
                                    ", which was not named: ", finding.message));
  }
}

} // namespace

llvm::Expected<Report> runCheck(const Options &options) {
  Report report;
  auto files = collectInputs(options, report.texts);
  if (!files)
    return files.takeError();
  auto setup = setUp(options);
  if (!setup)
    return setup.takeError();

  const auto outputs = runIsolated(files->size(), options.limits, [&](std::size_t index) {
    std::ostringstream text;
    writeFields(text, analyseFile((*files)[index], *setup, report.texts, options));
    return text.str();
  });
  for (const auto &[file, output] : llvm::zip(*files, outputs)) {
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
  pointToOtherFiles(report);
  return report;
}

} // namespace cuvet
