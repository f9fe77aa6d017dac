#include "tool/check/Checker.h"

#include "tool/check/Accounts.h"
#include "tool/check/AnalyseFile.h"
#include "tool/check/UnjudgedKernels.h"
#include "tool/filter/Faults.h"
#include "tool/frontend/Parse.h"
#include "tool/project/CacheFolder.h"
#include "tool/project/Files.h"
#include "tool/project/Words.h"
#include "tool/work/Progress.h"

namespace cuvet {
namespace {

using llvm::Error;

Cache::Key keyOfResult(const InputFile &file, const frontend::Setup &setup, const Options &options,
                       Cache &cache, Texts &texts) {
  if (cache.folder.empty())
    return {};
  Project project(texts, file.absolute, file.folder);
  std::string details =
      options.walkKey() + fieldsAsText(options.buildFolder, options.suggestsFlags);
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
  if (solverProgram().empty())
    llvm::errs() << "cuvet: warning: Z3 is missing from '" << installedTree()
                 << "/lib/cuvet', so less is proved and found; tool/build fetches it\n";
  if (!options.buildFolder.empty() && options.buildFolder != "none")
    if (llvm::Error error =
            frontend::CompileCommands::load(options.buildFolder).moveInto(setup->commands))
      return error;
  return setup;
}

llvm::Expected<Checker> Checker::prepare(const Options &options, Texts given) {
  auto inputs = collectInputs(options, given);
  if (!inputs)
    return inputs.takeError();
  auto setup = setUp(options);
  if (!setup)
    return setup.takeError();
  Checker checker(options, std::move(*setup));
  checker.given = std::move(given);
  checker.inputs = std::move(*inputs);
  for (const InputFile &file : checker.inputs.files)
    if (Error error = checker.add(file, checker.configs))
      return error;
  return checker;
}

Error Checker::add(InputFile file, Configs &builds, std::optional<DependentFile::Reason> reason) {
  auto isExcluded = configs.exclude(file.absolute);
  if (!isExcluded || *isExcluded) {
    excludedFiles += !reason;
    return isExcluded.takeError();
  }
  auto config = configs.of(file.absolute);
  if (!config)
    return config.takeError();
  // An earlier revision's configuration may be faulty, and can no longer be mended.
  auto built = builds.of(file.absolute);
  const Config &build = built ? *built : *config;
  llvm::consumeError(built.takeError());
  const auto [entry, isNew] =
      settings.try_emplace(config->folder + "\n" + build.folder, options, setup);
  Settings &own = entry->second;
  jobs.push_back({std::move(file), &own, reason});
  if (!isNew)
    return Error::success();
  own.options.checks = enabledChecks({config->choices, options.choices});
  own.options.roles = build.roles;
  if (options.gpu == 0)
    own.options.gpu = build.gpu;
  Error error = frontend::Flags::read(build.compilerFlags, build.folder).moveInto(own.setup.flags);
  own.setup.flags.append(setup.flags);
  return error;
}

Error Checker::addDependents(llvm::ArrayRef<std::string> changed) {
  for (auto &[file, reason] : findDependents(inputs, options, setup, changed, given))
    if (Error error = add(std::move(file), configs, reason))
      return error;
  return Error::success();
}

std::vector<FileResult> Checker::analyse(Texts texts) {
  Cache cache(cacheFolder, texts);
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
    const auto &[file, own, reason] = jobs[open[number].first];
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
  constexpr std::size_t manyFiles = 100;
  if (!open.empty() && !cache.folder.empty())
    trimCache(cache.folder, open.size() >= manyFiles ? Trim::Now : Trim::IfDue);
  return results;
}

/// A fault in a header goes by the configuration there.
Error Checker::applyConfigs(std::vector<Finding> &findings, unsigned &excluded) {
  sortAndDeduplicate(findings);
  Faults faults(std::move(findings));
  for (Faults::Fault &fault : faults.all)
    if (Error error =
            configs.exclude(splitCellPath(fault.place.path).file).moveInto(fault.isAccepted))
      return error;
  excluded = faults.acceptedFindings();
  findings = faults.remaining();
  for (Finding &finding : findings)
    for (Finding &fault : llvm::concat<Finding>(llvm::MutableArrayRef(finding), finding.merged)) {
      auto config = configs.of(splitCellPath(fault.place.path).file);
      if (!config)
        return config.takeError();
      if (const auto set = config->severities.find(fault.check); set != config->severities.end())
        fault.severity = set->second;
    }
  return Error::success();
}

Error Checker::accountForKernels(std::vector<FileResult> &results, Report &report) {
  std::set<std::string> named;
  for (auto [job, file] : llvm::zip(jobs, results)) {
    if (!job.reason)
      named.insert(file.path);
    if (file.status == FileStatus::Skipped)
      file.kernels.own = kernelsOfSkipped(file.path, file.reasons.front(), report.texts);
  }
  for (KernelAccount &kernel : gatherAccounts(results, named)) {
    auto isExcluded = configs.exclude(splitCellPath(kernel.place.path).file);
    if (!isExcluded)
      return isExcluded.takeError();
    if (!*isExcluded)
      report.kernels.push_back(std::move(kernel));
  }
  for (FileResult &file : results)
    file.kernels = {};
  return Error::success();
}

bool Checker::isReported(const Finding &finding, const Job &job) const {
  const auto hasPart = [&](const std::string &path) { return hasPartIn(finding, path); };
  return (job.reason == DependentFile::Reason::Proxy && finding.severity == Severity::Error) ||
         llvm::any_of(inputs.plain, hasPart) ||
         llvm::any_of(llvm::map_range(inputs.files, std::mem_fn(&InputFile::absolute)), hasPart);
}

llvm::Expected<Report> Checker::check(const Texts &texts) {
  Report report{.omitted = {excludedFiles}, .texts = texts};
  std::vector<FileResult> results = analyse(texts);
  if (Error error = accountForKernels(results, report))
    return error;
  for (auto [job, file] : llvm::zip(jobs, results)) {
    for (Finding &finding : std::exchange(file.findings, {}))
      (!job.reason || isReported(finding, job) ? report.findings : report.elsewhere)
          .push_back(std::move(finding));
    // A library is followed from its nearest program only, so the others speak for themselves.
    const bool speaksForOthers =
        job.reason || (!file.elsewhere.empty() && definesMain(report.texts.at(file.path)));
    for (Finding &finding : std::exchange(file.elsewhere, {}))
      (speaksForOthers && isReported(finding, job) ? report.findings : report.elsewhere)
          .push_back(std::move(finding));
    if (!job.reason)
      report.spellings[job.file.absolute] = job.file.shown;
    else if (job.reason != DependentFile::Reason::Context)
      ++report.dependents;
    // What a file without CUDA loses, a check of the whole project would not tell of either.
    if (!job.reason || file.status == FileStatus::Skipped ||
        (file.status == FileStatus::Partial && job.reason != DependentFile::Reason::Context &&
         seemsCuda(file.path)))
      report.files.push_back(std::move(file));
  }
  unsigned unshown = 0;
  if (Error error = applyConfigs(report.elsewhere, unshown))
    return error;
  if (Error error = applyConfigs(report.findings, report.omitted.excluded))
    return error;
  return report;
}

llvm::Expected<Report> Checker::checkEarlier(Changes &changes, const Report &present) {
  std::map<std::string, InputFile> files;
  for (const Job &job : jobs)
    files.try_emplace(job.file.absolute, job.file);
  // A new file may be the first of these to lead to an old fault.
  for (const Finding &finding : present.elsewhere) {
    const std::string path = splitCellPath(finding.place.path).file.str();
    files.try_emplace(path, InputFile{path, path});
  }
  Texts texts = given;
  texts.revision = changes.revision();
  Configs builds(options.configFile, texts);
  Checker earlier(options, setup);
  if (const std::string &build = setup.commands.origin; !build.empty() && texts.heldAt(build))
    llvm::consumeError(
        frontend::CompileCommands::load(build, texts).moveInto(earlier.setup.commands));
  for (InputFile &file : llvm::make_second_range(files))
    if (file.absolute = changes.originOf(file.absolute); !file.absolute.empty())
      if (Error error = earlier.add(std::move(file), builds))
        return error;
  return earlier.check(texts);
}

} // namespace cuvet
