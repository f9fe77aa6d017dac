#include "tool/grade/trial/Trials.h"

#include "tool/grade/Outline.h"
#include "tool/grade/trial/Watchdog.h"
#include "tool/project/Files.h"
#include "tool/project/Installation.h"
#include "tool/run/Machine.h"

#include <llvm/BinaryFormat/Magic.h>

#include <fstream>
#include <sstream>

namespace cuvet::grade {
namespace {

using llvm::createStringError;
using llvm::Error;
using llvm::StringRef;

constexpr std::size_t mostReplyBytes = 4U << 20U;

std::string startOf(const std::string &file) {
  std::string text(mostReplyBytes, '\0');
  text.resize(std::ifstream(file, std::ios::binary).read(text.data(), std::ssize(text)).gcount());
  return text;
}

/// A program writes its own journal, so it can make up any finding.
bool isPlausible(const Finding &finding, const Job &job) {
  return llvm::is_contained(job.checks, finding.check) && finding.severity <= Severity::Hint;
}

bool isCompiled(const std::string &file) {
  llvm::file_magic kind;
  return !llvm::identify_magic(file, kind) &&
         llvm::is_contained({llvm::file_magic::elf_relocatable, llvm::file_magic::elf_executable,
                             llvm::file_magic::elf_shared_object, llvm::file_magic::archive},
                            static_cast<llvm::file_magic::Impl>(kind));
}

Error refuseWithoutSandbox(const llvm::Twine &cause) {
  return createStringError(
      "--confirm runs the students' programs, and there is no sandbox for them: " + cause +
      ". --no-sandbox would run them with all of your rights");
}

} // namespace

Reply Trials::perform(Job job, const std::string &submission, const std::string &scratch) const {
  const std::string jobFile = scratch + "/job";
  job.submission = sandbox ? Sandbox::submissionFolder.str() : submission;
  job.user = sandbox ? Sandbox::user() : 0;
  {
    std::ofstream out(jobFile, std::ios::binary);
    writeFields(out, job);
  }
  run::Invocation invocation =
      sandbox ? sandbox->invocation(submission, jobFile)
              : run::Invocation{.arguments = {thisProgram(), trialCommand.str(), jobFile},
                                .environment = {{"TMPDIR", scratch}}};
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

  Reply reply;
  std::istringstream in(startOf(invocation.output));
  if (in.get() == builtMark && in.get() == turnMark && (readFields(in, reply), in.get() == '\n') &&
      reply.findings.size() == job.findings.size() &&
      reply.trial.end.kind <= ProcessEnd::Kind::TimedOut)
    return reply;
  const std::string errors = startOf(invocation.outputAndErrors);
  return {{.problems = {"its build or run broke off"},
           .buildLog = StringRef(errors).split('\n').first.str(),
           .wasDisturbed = true}};
}

llvm::Expected<Trials> Trials::prepare(const Options &options, const RunSettings &settings,
                                       const std::string &scratch) {
  if (options.cudaPath == "none")
    return createStringError("--confirm needs a toolkit, so --cuda-path cannot be 'none'");
  if (options.grade.needsSandbox)
    if (Error error = Sandbox::find().takeError())
      return refuseWithoutSandbox(llvm::toString(std::move(error)));
  auto machine = run::Machine::find(options.cudaPath, Device::Gpu);
  if (!machine)
    return machine.takeError();
  auto nvcc = machine->findNvcc(options.cudaPath);
  if (!nvcc)
    return createStringError(
        StringRef(llvm::toString(nvcc.takeError())).split(", or name a program").first);
  Trials trials;
  trials.model = {.run = settings,
                  .compilerFlags = options.compilerFlags,
                  .checks = {options.checks.begin(), options.checks.end()},
                  .kernels = options.kernels,
                  .nvcc = realPath(*nvcc),
                  .shimFolder = machine->shimFolder,
                  .sanitizer = machine->sanitizer,
                  .architectures = {machine->architectures.begin(), machine->architectures.end()},
                  .isSandboxed = options.grade.needsSandbox};
  trials.model.run.seconds = settings.seconds != 0 ? settings.seconds : options.programSeconds;
  trials.turnFile = scratch + "/turn";
  std::ofstream(trials.turnFile).close();
  if (!options.grade.needsSandbox)
    return trials;

  if (Error error = Sandbox::prepare(trials.model, {options.paths.front(), options.output, scratch})
                        .moveInto(trials.sandbox))
    return error;
  auto nothing = Bench::lay(scratch + "/nothing", {}, {});
  if (!nothing)
    return nothing.takeError();
  // A sandbox that lacks something would otherwise fail every student.
  Job test = trials.model;
  test.run = {.build = "nvcc -E -x cu /dev/null -o /dev/null",
              .program = test.shimFolder + "/cuvet-probe",
              .seconds = options.limits.seconds};
  const Trial trial = trials.perform(test, nothing->root, scratch).trial;
  const std::string said = join(trial.buildLog, trial.output, " ",
                                trial.hasRun             ? "it " + trial.end.describe()
                                : trial.buildLog.empty() ? llvm::join(trial.problems, "; ")
                                                         : "");
  if (!trial.problems.empty() || trial.end.kind != ProcessEnd::Kind::Exited ||
      trial.end.number != 0)
    return refuseWithoutSandbox("a test of nvcc and the GPU fails inside it (" +
                                StringRef(said).trim() + ")");
  return trials;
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
  return std::move(reply.trial);
}

} // namespace cuvet::grade
