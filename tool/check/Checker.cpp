#include "tool/check/Checker.h"

#include "tool/check/AnalyseFile.h"
#include "tool/frontend/Parse.h"
#include "tool/project/CacheFolder.h"
#include "tool/project/Files.h"
#include "tool/work/Progress.h"

namespace cuvet {
namespace {

using llvm::Error;

/// Findings are for the files that were named, but one that leads to an error must not look clean.
void pointToOtherFiles(Report &report) {
  for (FileResult &file : report.files) {
    for (const Finding &finding : std::exchange(file.elsewhere, {}))
      if (!llvm::is_contained(llvm::map_range(report.findings, std::mem_fn(&Finding::place)),
                              finding.place))
        file.remarks.push_back(join("it leads to an error in ", report.shown(finding.place.path),
                                    ", line ", finding.place.line,
                                    ", which was not named: ", finding.message));
  }
}

Cache::Key keyOfResult(const InputFile &file, const frontend::Setup &setup, const Options &options,
                       Cache &cache, Texts &texts) {
  if (cache.folder.empty())
    return {};
  Project project(texts, file.absolute, file.folder);
  std::string details = options.walkKey() + options.buildFolder;
  if (options.buildFolder.empty())
    for (const std::string &path : frontend::CompileCommands::usualPlaces(project.folders()))
      details += fieldsAsText(path, cache.digestOfFile(path));
  return cache.keyOf(project, setup, details, ".result");
}

} // namespace

llvm::Expected<frontend::Setup> Checker::setUp(const Options &options) {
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

llvm::Expected<Checker> Checker::prepare(const Options &options) {
  Checker checker(options);
  auto files = collectInputs(options, checker.given);
  if (!files)
    return files.takeError();
  auto setup = setUp(options);
  if (!setup)
    return setup.takeError();
  checker.cacheFolder = setup->cache;
  for (InputFile &file : *files)
    if (Error error = checker.add(std::move(file), *setup))
      return error;
  return checker;
}

Error Checker::add(InputFile file, const frontend::Setup &setup) {
  auto isExcluded = configs.exclude(file.absolute);
  if (!isExcluded || *isExcluded) {
    ++excludedFiles;
    return isExcluded.takeError();
  }
  auto config = configs.of(file.absolute);
  if (!config)
    return config.takeError();
  const auto [entry, isNew] = settings.try_emplace(config->folder, options, setup);
  Settings &own = entry->second;
  jobs.push_back({std::move(file), &own});
  if (!isNew)
    return Error::success();
  own.options.checks = enabledChecks({config->choices, options.choices});
  own.options.roles = config->roles;
  Error error =
      frontend::Flags::read(config->compilerFlags, config->folder).moveInto(own.setup.flags);
  own.setup.flags.append(setup.flags);
  return error;
}

std::vector<FileResult> Checker::analyse(Texts texts) {
  Cache cache(options.keepsResults ? cacheFolder : "", texts);
  std::vector<FileResult> results(jobs.size());
  std::vector<std::pair<std::size_t, Cache::Key>> open;
  for (const auto &[index, job] : llvm::enumerate(jobs)) {
    Cache::Key key =
        keyOfResult(job.file, job.settings->setup, job.settings->options, cache, texts);
    if (std::optional<std::string> known = cache.find(key))
      results[index] = fieldsFromText<FileResult>(std::move(*known));
    else
      open.emplace_back(index, std::move(key));
  }

  Progress progress(jobs.size() - open.size(), jobs.size(), "files checked");
  const auto work = [&](std::size_t number) {
    const auto &[file, own] = jobs[open[number].first];
    texts.consulted = {};
    const FileResult result = analyseFile(file, own->setup, texts, cache, own->options);
    std::string text = fieldsAsText(result);
    if (result.status != FileStatus::Skipped)
      cache.store(open[number].second, text);
    return text;
  };
  runIsolated(
      open.size(), options.limits, work, [&](std::size_t number, const WorkerResult &output) {
        const std::size_t index = open[number].first;
        if (output.failure.empty())
          results[index] = fieldsFromText<FileResult>(output.output);
        else
          results[index] = {jobs[index].file.absolute, FileStatus::Skipped, {output.failure}};
        progress.advance();
      });
  if (!open.empty() && !cache.folder.empty())
    trimCache(cacheFolder);
  return results;
}

/// A finding in a header goes by the configuration there.
Error Checker::applyConfigs(std::vector<Finding> &findings, unsigned &excluded) {
  sortAndDeduplicate(findings);
  for (Finding &finding : std::exchange(findings, {})) {
    const llvm::StringRef file = splitCellPath(finding.place.path).file;
    auto isExcluded = configs.exclude(file);
    if (!isExcluded)
      return isExcluded.takeError();
    if (*isExcluded) {
      ++excluded;
      continue;
    }
    auto config = configs.of(file);
    if (!config)
      return config.takeError();
    if (const auto set = config->severities.find(finding.check); set != config->severities.end())
      finding.severity = set->second;
    findings.push_back(std::move(finding));
  }
  return Error::success();
}

bool Checker::isAskedFor(llvm::StringRef path, const Texts &texts) const {
  return (!texts.boundary.empty() && isWithin(path, texts.boundary)) ||
         llvm::any_of(jobs, [&](const Job &job) {
           return job.file.absolute == path ||
                  (!job.file.folder.empty() && isWithin(path, job.file.folder));
         });
}

llvm::Expected<Report> Checker::check(const Texts &texts) {
  Report report{.files = analyse(texts), .omitted = {excludedFiles}, .texts = texts};
  for (const auto &[job, file] : llvm::zip(jobs, report.files)) {
    llvm::append_range(report.findings, std::exchange(file.findings, {}));
    report.spellings[job.file.absolute] = job.file.shown;
    // A file that was asked for may have no CUDA of its own to lead its analysis here.
    for (Finding &finding : std::exchange(file.elsewhere, {}))
      (isAskedFor(finding.place.path, texts) ? report.findings : file.elsewhere)
          .push_back(std::move(finding));
    unsigned excluded = 0;
    if (Error error = applyConfigs(file.elsewhere, excluded))
      return error;
  }
  if (Error error = applyConfigs(report.findings, report.omitted.excluded))
    return error;
  pointToOtherFiles(report);
  return report;
}

} // namespace cuvet
