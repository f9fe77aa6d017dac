#include "tool/grade/trial/Trials.h"

#include "tool/grade/Outline.h"
#include "tool/grade/trial/Comparison.h"
#include "tool/grade/trial/Secrets.h"
#include "tool/grade/trial/Watchdog.h"
#include "tool/pages/Views.h"
#include "tool/project/Files.h"
#include "tool/project/Installation.h"
#include "tool/run/Machine.h"

#include <llvm/BinaryFormat/Magic.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include <unistd.h>

namespace cuvet::grade {
namespace {

using llvm::createStringError;
using llvm::Error;
using llvm::StringRef;

constexpr std::uint64_t mebibyte = 1U << 20U;
/// Beside the tests' outputs.
constexpr std::uint64_t mostReplyBytes = 4 * mebibyte;

std::string startOf(const std::string &file, std::uint64_t bytes) {
  std::uint64_t size = 0;
  std::ignore = llvm::sys::fs::file_size(file, size);
  std::string text(std::min(size, bytes), '\0');
  text.resize(std::ifstream(file, std::ios::binary).read(text.data(), std::ssize(text)).gcount());
  return text;
}

/// A folder of the user's own, with a copy of the submission. The run's own is closed to them.
llvm::Expected<std::unique_ptr<run::Workspace>> homeFor(unsigned user,
                                                        const std::string &submission) {
  auto home = run::Workspace::create();
  if (!home)
    return home;
  std::error_code error;
  std::filesystem::copy(submission, **home / "submission", std::filesystem::copy_options::recursive,
                        error);
  if (!error && chown((**home / "").c_str(), user, user) != 0)
    error = llvm::errnoAsErrorCode();
  if (error)
    return createStringError("cannot copy the submission: " + error.message());
  return home;
}

/// A program writes its own journal, so it can make up any finding.
bool isPlausible(const Finding &finding, const Job &job) {
  return llvm::is_contained(job.checks, finding.check) && finding.severity <= Severity::Hint;
}

bool isKnown(const ProcessEnd &end) { return end.kind <= ProcessEnd::Kind::TimedOut; }

bool isCompiled(const std::string &file) {
  llvm::file_magic kind;
  return !llvm::identify_magic(file, kind) &&
         llvm::is_contained({llvm::file_magic::elf_relocatable, llvm::file_magic::elf_executable,
                             llvm::file_magic::elf_shared_object, llvm::file_magic::archive},
                            static_cast<llvm::file_magic::Impl>(kind));
}

Error refuseWithoutSandbox(const llvm::Twine &cause) {
  return createStringError(
      "the students' programs are to be run, and there is no sandbox for them: " + cause +
      ". --no-sandbox would run them with all of your rights");
}

} // namespace

Reply Trials::perform(Job job, const std::string &submission, const std::string &scratch) const {
  const std::string jobFile = scratch + "/job";
  job.submission = sandbox ? Sandbox::submissionFolder.str() : submission;
  job.user = sandbox || dropsRoot ? Sandbox::user() : 0;
  std::unique_ptr<run::Workspace> home;
  if (dropsRoot) {
    if (Error error = homeFor(job.user, submission).moveInto(home))
      return {{.problems = {llvm::toString(std::move(error))}, .wasDisturbed = true}};
    job.submission = *home / "submission";
  }
  {
    std::ofstream out(jobFile, std::ios::binary);
    writeFields(out, job);
  }
  run::Invocation invocation =
      sandbox ? sandbox->invocation(submission, jobFile)
              : run::Invocation{.arguments = {thisProgram(), trialCommand.str(), jobFile},
                                .environment = {{"TMPDIR", home ? *home / "" : scratch}}};
  invocation.input = turnFile;
  invocation.outputAndErrors = scratch + "/errors";
  invocation.output = scratch + "/reply";
  Watchdog watchdog(job, invocation.output);
  invocation.mustStop = [&] { return watchdog.mustStop(); };
  auto end = run::execute(invocation);
  run::killChildren();
  if (!end)
    return {{.problems = {llvm::toString(end.takeError())}, .wasDisturbed = true}};
  if (!watchdog.breach.empty())
    return {{.problems = {watchdog.breach}}};
  if (sandbox && end->kind == ProcessEnd::Kind::Exited && end->number == scratchOverflowStatus)
    return {{.problems = {join("it was stopped for keeping more than ", scratchBytes / mebibyte,
                               " MiB of files")}}};

  Reply reply;
  // Quoting may double a text.
  std::istringstream in(
      startOf(invocation.output, mostReplyBytes + (2 * job.mostOutput * job.tests.size())));
  if (in.get() == builtMark && in.get() == turnMark && (readFields(in, reply), in.get() == '\n') &&
      reply.findings.size() == job.findings.size() && isKnown(reply.trial.end) &&
      (reply.trial.tests.size() == job.tests.size() || !reply.trial.problems.empty()) &&
      llvm::all_of(reply.trial.tests, [](const TestRun &run) { return isKnown(run.end); }))
    return reply;
  const std::string errors = startOf(invocation.outputAndErrors, mostTextKept);
  return {{.problems = {"its build or run broke off"},
           .buildLog = StringRef(errors).split('\n').first.str(),
           .wasDisturbed = true}};
}

std::string Trials::rehearse(const Options &options, const std::string &scratch) const {
  auto nothing = Bench::lay(scratch + "/nothing", {}, {});
  if (!nothing)
    return llvm::toString(nothing.takeError());
  Job job = model;
  job.tests.clear();
  job.run =
      job.isOnCpu()
          ? RunSettings{"echo 'int main() { return cudaFree(0); }' > a.cu && nvcc a.cu", "a.out"}
          : RunSettings{"nvcc -E -x cu /dev/null -o /dev/null", job.shimFolder + "/cuvet-probe"};
  job.run.input.seconds = options.limits.seconds;
  const Trial trial = perform(job, nothing->root, scratch).trial;
  if (trial.problems.empty() && trial.end.kind == ProcessEnd::Kind::Exited && trial.end.number == 0)
    return "";
  const std::string said = join(trial.buildLog, trial.output, " ",
                                trial.hasRun             ? "it " + trial.end.describe()
                                : trial.buildLog.empty() ? llvm::join(trial.problems, "; ")
                                                         : "");
  return join("(", StringRef(said).trim(), ")");
}

llvm::Expected<Trials> Trials::prepare(const Options &options, const Rubric &rubric,
                                       const std::string &scratch) {
  if (options.grade.dropsRoot && Sandbox::user() == 0)
    return createStringError("--drop-root is for root, and you are another user");
  if (Error error = checkSecrets(rubric, options))
    return error;
  if (options.grade.needsSandbox)
    if (Error error = Sandbox::find().takeError())
      return refuseWithoutSandbox(llvm::toString(std::move(error)));
  auto machine = run::Machine::find(options.cudaPath, options.device);
  if (!machine)
    return machine.takeError();
  auto nvcc = machine->findNvcc(options.cudaPath);
  if (!nvcc)
    return createStringError(
        StringRef(llvm::toString(nvcc.takeError())).split(", or name a program").first);
  Trials trials;
  trials.model = {.run = rubric.run,
                  .device = machine->device,
                  .compilerFlags = options.compilerFlags,
                  .checks = {options.checks.begin(), options.checks.end()},
                  .kernels = options.kernels,
                  .nvcc = realPath(*nvcc),
                  .shimFolder = machine->shimFolder,
                  .sanitizer = machine->sanitizer,
                  .architectures = {machine->architectures.begin(), machine->architectures.end()},
                  .isSandboxed = options.grade.needsSandbox};
  unsigned &seconds = trials.model.run.input.seconds;
  seconds = seconds != 0 ? seconds : options.programSeconds;
  for (const Test &test : rubric.tests) {
    TestInput &input = trials.model.tests.emplace_back(test.input);
    input.seconds = input.seconds != 0 ? input.seconds : seconds;
    // There is room for wider numbers and other spacing.
    const std::uint64_t room = test.expected ? 8 * test.expected->size() : 0;
    trials.model.mostOutput =
        std::max(trials.model.mostOutput, llvm::alignTo(room, mebibyte) + mebibyte);
  }
  trials.tests = rubric.tests;
  trials.dropsRoot = options.grade.dropsRoot;
  trials.turnFile = scratch + "/turn";
  std::ofstream(trials.turnFile).close();
  if (!options.grade.needsSandbox && !trials.dropsRoot)
    return trials;

  std::vector<std::string> secrets{options.paths.front(), options.output, scratch};
  llvm::append_range(secrets, rubric.secrets);
  if (options.grade.needsSandbox)
    if (Error error = Sandbox::prepare(trials.model, secrets).moveInto(trials.sandbox))
      return error;
  // A sandbox or a user that lacks something would otherwise fail every student.
  const std::string failure = trials.rehearse(options, scratch);
  if (failure.empty())
    return trials;
  const std::string what = join("a test of nvcc and ", spellDevice(trials.model.isOnCpu()));
  if (const std::string cure = Sandbox::cureFor(failure); !cure.empty())
    return refuseWithoutSandbox(join("it cannot be made ", failure, ". ", cure));
  return trials.sandbox
             ? refuseWithoutSandbox(what + " fails inside it " + failure)
             : createStringError(
                   what + " fails with --drop-root " + failure +
                   "; any user must be able to run cuvet and its compiler, and to enter TMPDIR");
}

Trial Trials::run(Bench &bench, std::vector<Finding> &findings, const std::string &scratch) const {
  Job job = model;
  job.findings = findings;
  std::vector<std::string> harnesses;
  for (const std::string &file : bench.all)
    for (const Bench::Source &source : bench.sourcesIn(file)) {
      job.sources.push_back(source.path);
      if (job.run.build.empty() && !isHeader(source.path) && Outline(source.text).definesMain())
        (bench.own.contains(file) ? job.programs : harnesses).push_back(source.path);
    }
  for (const std::string &file : bench.own)
    if (absolutePath("/" + file) == absolutePath("/" + job.run.program) ||
        isCompiled(join(bench.root, "/", file)))
      job.leftovers.push_back(file);
  if (job.programs.empty())
    job.programs = std::move(harnesses);

  Reply reply = perform(job, bench.root, scratch);
  // The findings of the source stand, whatever the run says.
  for (auto [finding, judged] : llvm::zip(findings, reply.findings)) {
    finding.verdict = std::min(judged.verdict, Verdict::NotObservable);
    finding.count = judged.count;
    if (judged.notes.size() > finding.notes.size())
      finding.notes.push_back({judged.notes.back().place, judged.notes.back().message});
  }
  std::erase_if(reply.trial.observed,
                [&](const Finding &finding) { return !isPlausible(finding, job); });
  for (Finding &finding : reply.trial.observed) {
    finding.verdict = Verdict::Confirmed;
    finding.touches = {};
  }
  reply.trial.isOnCpu = job.isOnCpu();
  for (auto [run, test] : llvm::zip(reply.trial.tests, tests)) {
    run.difference = test.expected && run.isWhole
                         ? firstDifference(run.output, *test.expected, test.tolerance)
                         : std::nullopt;
    keepStart(run.output);
  }
  return std::move(reply.trial);
}

} // namespace cuvet::grade
