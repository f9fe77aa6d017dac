#include "tool/grade/GradeCommand.h"

#include "checks/finding/Catalogue.h"
#include "tool/check/Checker.h"
#include "tool/grade/Grader.h"
#include "tool/grade/OutputFolder.h"
#include "tool/grade/pages/Autograders.h"
#include "tool/project/CacheFolder.h"
#include "tool/project/Files.h"
#include "tool/project/Installation.h"
#include "tool/project/WriteWhole.h"
#include "tool/report/Text.h"
#include "tool/run/Machine.h"
#include "tool/work/Interruption.h"
#include "tool/work/Progress.h"

#include <llvm/Support/Path.h>

#include <bit>

namespace cuvet::grade {
namespace {

namespace fs = llvm::sys::fs;
using llvm::createStringError;
using llvm::Error;
using llvm::StringRef;

constexpr unsigned filesWorthOfTime = 10;
constexpr std::size_t mostConcernsListed = 20;

std::string digestOfFields(const auto &...parts) { return digestOf(fieldsAsText(parts...)); }

bool isFailing(const Options &options, std::int64_t errors, std::int64_t warnings, bool isAmiss) {
  return options.failsOn &&
         (isAmiss || errors > 0 || (options.failsOn == Severity::Warning && warnings > 0));
}

bool summarise(const Options &options, const Course &course, llvm::ArrayRef<Row> rows) {
  for (const std::string &notice : course.notices)
    llvm::outs() << "note: " << printable(notice) << '\n';
  std::size_t review = 0;
  std::size_t without = 0;
  for (const Row &row : rows)
    if (row.concerns.empty())
      without += row.isFaultless();
    else if (++review <= mostConcernsListed)
      llvm::outs() << "look at " << printable(row.name + ": " + row.concerns.front()) << '\n';
  if (course.wasRun)
    llvm::outs() << "the programs ran on " << spellDevice(course.isOnCpu) << '\n';
  const bool hasTests = !course.tests.empty();
  llvm::outs() << counted(rows.size(), "submission") << ": " << without
               << (hasTests ? " passed every test" : "") << " with no findings, "
               << rows.size() - without - review << " with findings"
               << (hasTests ? " or failed tests, " : ", ") << review << " to look at; open "
               << printable(StringRef(options.output).rtrim('/')) << "/index.html\n";
  return llvm::any_of(rows, [&](const Row &row) {
    return isFailing(options, row.errors, row.warnings,
                     !row.concerns.empty() || row.failures() > 0);
  });
}

llvm::Expected<bool> merge(const Options &options, const OutputFolder &output,
                           llvm::ArrayRef<Shard> shards) {
  auto rows = output.merge(shards);
  if (!rows)
    return rows.takeError();
  return summarise(options, shards.front().manifest.course, *rows);
}

/// Says what was kept, however the work ends.
llvm::Expected<bool>
inOutputFolder(const Options &options,
               llvm::function_ref<llvm::Expected<bool>(const OutputFolder &)> work) {
  auto output = OutputFolder::open(options.output);
  if (!output)
    return output.takeError();
  auto outcome = work(*output);
  if (const std::string notice = output->keeper.notice(); !notice.empty())
    llvm::outs() << "note: " << printable(notice) << '\n';
  return outcome;
}

llvm::Expected<bool> mergeShards(const Options &options) {
  auto shards = gatherShards(options.paths);
  if (!shards)
    return shards.takeError();
  return inOutputFolder(
      options, [&](const OutputFolder &output) { return merge(options, output, *shards); });
}

/// What one run needs, from the check of its options to its last submission.
class Run {
public:
  explicit Run(Options options) : options(std::move(options)) {}

  Error prepare() {
    GradeOptions &grade = options.grade;
    if (!grade.rubric.empty())
      if (Error error = Rubric::read(grade.rubric).moveInto(rubric))
        return error;
    grade.confirms |= !rubric.tests.empty();
    if (!grade.confirms && (!grade.needsSandbox || options.device))
      return createStringError(join(options.device ? "--device" : "--no-sandbox",
                                    " goes with --confirm, or a rubric that has tests"));
    if (!grade.confirms)
      options.limits.seconds = options.programSeconds;
    options.choices.insert(rubric.choices.begin(), rubric.choices.end());
    options.checks = enabledChecks(options.choices);
    if (Error error = Checker::setUp(options).moveInto(setup))
      return error;
    if (Error error = run::Workspace::create().moveInto(workspace))
      return error;
    const std::string &input = options.paths.front();
    if (Error error = keepOutOf(options.output == "-" ? *workspace / "" : options.output,
                                {input, grade.starter}))
      return error;
    if (Error error =
            (grade.isSingle ? Roster::ofOne(input) : Roster::ofClass(input, *workspace / "class"))
                .moveInto(roster))
      return error;
    if (grade.confirms)
      if (Error error = Trials::prepare(options, rubric, *workspace / "").moveInto(trials))
        return error;
    // The analysis is to read the code that this GPU runs.
    if (trials && setup.flags.architecture.empty() && !trials->model.architectures.empty()) {
      options.compilerFlags.push_back("-arch=sm_" + trials->model.architectures.back());
      llvm::to_integer(trials->model.architectures.back(), options.gpu);
    }
    return Starter::prepare(options, *workspace / "starter").moveInto(starter);
  }

  llvm::Expected<bool> gradeClass() {
    return inOutputFolder(options, [&](const OutputFolder &output) { return gradeInto(output); });
  }

  llvm::Expected<bool> gradeInto(const OutputFolder &output) {
    if (Error error = output.admit(
            {llvm::from_range, llvm::map_range(roster.submissions, std::mem_fn(&Submission::key))}))
      return error;
    Manifest manifest = describe();
    output.begin(manifest);
    std::vector<const Submission *> share;
    for (std::size_t index = manifest.shard - 1; index < roster.submissions.size();
         index += manifest.shards)
      manifest.keys.push_back(share.emplace_back(&roster.submissions[index])->key);
    if (Error error = gradeAll(
            share, [&](StringRef key) { return output.recordOf(key); },
            [&](const Result &result) {
              return output.publish(result, options.grade.hasHintsOnly);
            }))
      return error;
    if (Error error = output.finish(manifest))
      return error;
    if (manifest.shards == 1)
      return merge(options, output, Shard{options.output, manifest});
    llvm::outs() << "shard " << manifest.shard << " of " << manifest.shards << ": "
                 << counted(share.size(), "submission")
                 << "; 'cuvet grade --merge' joins the shards\n";
    return false;
  }

  llvm::Expected<bool> gradeForAutograder() {
    std::string file = options.output;
    if (file != "-" && !file.ends_with(".json"))
      file += "/results.json";
    if (llvm::sys::path::filename(file) == "results.json" &&
        OutputFolder::isAt(llvm::sys::path::parent_path(absolutePath(file)).str()))
      return createStringError("'" + file + "' holds the results of a class; name another place");
    if (file != "-")
      std::ignore = fs::create_directories(llvm::sys::path::parent_path(absolutePath(file)), true,
                                           fs::all_all);
    // The worker can print nothing, and tells the outcome by a file.
    const std::string draft = *workspace / "results";
    const std::string failing = *workspace / "failing";
    const auto publish = [&](const Result &result) {
      if (isFailing(options, result.count(Severity::Error), result.count(Severity::Warning),
                    !result.concerns.empty() || result.failures() > 0))
        std::ignore = fs::create_directory(failing);
      return writeWhole(
          draft, [&](llvm::raw_ostream &out) { writeForAutograder(out, result, options.grade); });
    };
    if (Error error = gradeAll(
            {&roster.submissions.front()}, [](StringRef) { return std::string(); }, publish))
      return error;
    if (Error error = writeWhole(file, [&](llvm::raw_ostream &out) {
          Texts texts;
          out << texts.at(draft);
        }))
      return createStringError("cannot write '" + file + "': " + llvm::toString(std::move(error)));
    return fs::exists(failing);
  }

private:
  /// All that the analysis and the runs rest on, but for this machine.
  [[nodiscard]] std::string digestOfWork() const {
    std::string digest = digestOfFields(
        std::string(CUVET_VERSION), starter.digest, llvm::to_vector(options.checks),
        options.stated.grid.value_or(Triple{}), options.stated.block.value_or(Triple{}),
        trials ? trials->model.compilerFlags : options.compilerFlags,
        trials ? trials->model.run : RunSettings{.mebibytes = 0}, options.kernels,
        trials && trials->model.isOnCpu(), rubric.argumentLists());
    for (const Test &test : rubric.tests)
      digest = digestOfFields(digest, test.input, test.expected,
                              std::bit_cast<std::uint64_t>(test.tolerance.value_or(-1)));
    return digest;
  }

  [[nodiscard]] Manifest describe() const {
    Manifest manifest{
        .shard = options.grade.shard,
        .shards = options.grade.shards,
        .settings =
            digestOfFields(digestOfWork(), options.grade.hasHintsOnly, rubric.points.value_or(0),
                           llvm::to_vector(rubric.exercised), rubric.allowed),
        .course = {llvm::sys::path::filename(absolutePath(options.paths.front())).str(),
                   rubric.points,
                   trials.has_value(),
                   {},
                   roster.notices,
                   trials && trials->model.isOnCpu()}};
    for (const Test &test : rubric.tests) {
      manifest.settings = digestOfFields(manifest.settings, test.name, test.points);
      manifest.course.tests.push_back(test.name);
    }
    for (const auto &[name, rule] : rubric.rules)
      manifest.settings = digestOfFields(manifest.settings, name, rule.each, rule.cap);
    for (const Submission &submission : roster.submissions) {
      manifest.roster = digestOfFields(manifest.roster, submission.key);
      for (const Submission::Part &part : submission.parts)
        manifest.roster = digestOfFields(manifest.roster, part.name, part.upload);
    }
    for (const CheckInfo &check : catalogue)
      if (options.checks.contains(check.id))
        manifest.course.checks.emplace_back(check.name);
    llvm::append_range(manifest.course.notices, starter.notices);
    return manifest;
  }

  /// Each submission is graded and published by a worker, so that this process holds nothing of it.
  Error gradeAll(llvm::ArrayRef<const Submission *> share,
                 llvm::function_ref<std::string(StringRef)> recordOf,
                 llvm::function_ref<Error(const Result &)> publish) {

    const Grader grader{options,
                        rubric,
                        starter,
                        roster.losses,
                        trials ? &*trials : nullptr,
                        digestOfFields(digestOfWork(), programId(), setup.baseArguments(),
                                       options.compilerFlags, options.grade.needsSandbox,
                                       options.grade.dropsRoot)};
    const auto scratchOf = [&](std::size_t index) { return *workspace / join("student", index); };
    std::string failure;
    run::adoptOrphans();
    Progress progress(0, share.size(), "submissions graded");
    runIsolated(
        share.size(),
        {.jobs = options.limits.jobs,
         .seconds = filesWorthOfTime * options.limits.seconds,
         .startsPrograms = true},
        [&](std::size_t index) {
          return failure.empty()
                     ? llvm::toString(publish(grader.grade(*share[index], scratchOf(index),
                                                           recordOf(share[index]->key))))
                     : failure;
        },
        [&](std::size_t index, const WorkerResult &worker) {
          std::ignore = fs::remove_directories(scratchOf(index));
          if (failure.empty())
            failure = worker.failure.empty()
                          ? worker.output
                          : llvm::toString(publish(grader.failure(*share[index], worker.failure)));
          progress.advance();
        });
    if (Interruption::isPending())
      run::killChildren();
    if (!setup.cache.empty())
      trimCache(setup.cache, Trim::IfDue);
    return failure.empty() && !Interruption::isPending() ? Error::success()
                                                         : createStringError(failure);
  }

  Options options;
  Rubric rubric;
  frontend::Setup setup;
  std::unique_ptr<run::Workspace> workspace;
  Roster roster;
  std::optional<Trials> trials;
  Starter starter;
};

} // namespace
} // namespace cuvet::grade

llvm::Expected<bool> cuvet::runGrade(Options options) {
  if (options.grade.merges)
    return grade::mergeShards(options);
  const bool wantsPages = options.grade.format == GradeOptions::Format::Pages;
  const Interruption interruption;
  grade::Run run(std::move(options));
  llvm::Error error = run.prepare();
  auto outcome = error        ? llvm::Expected<bool>(std::move(error))
                 : wantsPages ? run.gradeClass()
                              : run.gradeForAutograder();
  if (Interruption::isPending() && wantsPages)
    llvm::errs() << "cuvet: interrupted; the same command goes on from here\n";
  return outcome;
}
