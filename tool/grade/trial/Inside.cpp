#include "tool/grade/trial/Inside.h"

#include "tool/confirm/Verdicts.h"
#include "tool/grade/Bench.h"
#include "tool/grade/trial/Programs.h"
#include "tool/run/Process.h"
#include "tool/run/RunCommand.h"

#include <llvm/Support/Errno.h>

#include <fstream>
#include <sstream>

#include <fcntl.h>
#include <grp.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

namespace cuvet::grade {
namespace {

using llvm::createStringError;
using llvm::Error;
using llvm::StringRef;

constexpr rlim_t mebibyte = rlim_t{1} << 20U;
constexpr std::size_t mostTextKept = 4000;

/// A namespace's first process cannot be signalled from inside, and ends with the sandbox only as
/// long as it keeps its user. So it just waits for a second.
Error leaveFirstProcess() {
  const pid_t child = fork();
  if (child <= 0)
    return llvm::errorCodeToError(child < 0 ? llvm::errnoAsErrorCode() : std::error_code());
  int status = 0;
  while (wait(&status) != child) {
  }
  _exit(status != 0);
}

Error confine(const Job &job) {
  if (job.isSandboxed) {
    // This keeps the submission from these processes' memory and open files.
    prctl(PR_SET_DUMPABLE, 0);
    if (Error error = leaveFirstProcess())
      return error;
  }
  if (job.user != 0 &&
      (setgroups(0, nullptr) != 0 || setresgid(job.user, job.user, job.user) != 0 ||
       setresuid(job.user, job.user, job.user) != 0))
    return createStringError("cannot give up root: " + llvm::errnoAsErrorCode().message());
  prctl(PR_SET_DUMPABLE, 0);
  const auto limit = [](int resource, rlim_t amount) {
    rlimit current{};
    getrlimit(resource, &current);
    current.rlim_cur = current.rlim_max = std::min(amount, current.rlim_max);
    setrlimit(resource, &current);
  };
  limit(RLIMIT_DATA, job.run.mebibytes * mebibyte);
  limit(RLIMIT_STACK, 8 * mebibyte);
  limit(RLIMIT_FSIZE, 256 * mebibyte);
  limit(RLIMIT_CORE, 0);
  // Outside a sandbox it would count all of the user's processes.
  if (job.isSandboxed)
    limit(RLIMIT_NPROC, rlim_t{2} * mostThreads);
  return Error::success();
}

/// Moves a standard stream out of the reach of what is started, and puts a file in its place.
int setAside(int stream, const std::string &file, int flags) {
  const int kept = fcntl(stream, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  dup2(open(file.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR), stream);
  return kept;
}

void shorten(std::string &text, StringRef root) {
  makeRelative(text, root);
  if (text.size() > mostTextKept)
    text.replace(mostTextKept, std::string::npos, "\n[the rest is left out]");
}

std::string startOfOutput() {
  std::string text(2 * mostTextKept, '\0');
  text.resize(std::max<ssize_t>(pread(STDOUT_FILENO, text.data(), text.size(), 0), 0));
  return text;
}

/// The programs write to one set of journals, so the last look at those sees them all.
void runPrograms(Reply &reply, const Job &job, const run::Machine &machine,
                 llvm::ArrayRef<std::string> programs) {
  Options options{.checks = {job.checks.begin(), job.checks.end()},
                  .programArguments = job.run.arguments,
                  .input = machine.scratch("input"),
                  .kernels = job.kernels,
                  .programSeconds = job.run.seconds};
  Trial &trial = reply.trial;
  std::optional<run::Observations> seen;
  for (const std::string &program : programs) {
    options.program = program;
    auto latest = run::observe(options, machine, confirm::suspectsIn(reply.findings), false);
    if (!latest) {
      trial.problems.push_back(llvm::toString(latest.takeError()));
      continue;
    }
    run::killChildren();
    if (trial.end.kind == ProcessEnd::Kind::Exited && trial.end.number == 0)
      trial.end = latest->summary.end;
    seen = std::move(*latest);
  }
  if (!seen)
    return;
  trial.hasRun = true;
  trial.wasObserved = seen->summary.processes > 0;
  trial.wasDisturbed =
      trial.end.kind == ProcessEnd::Kind::Signalled &&
      llvm::is_contained({SIGINT, SIGTERM, SIGHUP, SIGKILL}, static_cast<int>(trial.end.number));
  if (trial.wasObserved)
    for (const std::string &gap : seen->summary.unchecked)
      trial.notes.push_back("not checked: " + gap);
  Report report{.findings = std::move(reply.findings)};
  confirm::merge(report, std::move(*seen));
  trial.observed.assign(report.findings.begin() + std::ssize(job.findings), report.findings.end());
  report.findings.resize(job.findings.size());
  reply.findings = std::move(report.findings);
}

} // namespace

Error runTrial(const std::string &jobFile) {
  Job job;
  std::ifstream in(jobFile, std::ios::binary);
  readFields(in, job);
  if (!in)
    return createStringError("cannot read the job '" + jobFile + "'");
  in.close();
  if (Error error = confine(job))
    return error;
  run::Machine machine{
      job.shimFolder, job.sanitizer, {job.architectures.begin(), job.architectures.end()}};
  if (Error error = run::Workspace::create().moveInto(machine.workspace))
    return error;
  const std::string root = machine.scratch("work");
  if (Error error = layOut(job, root))
    return error;
  std::ofstream(machine.scratch("input"), std::ios::binary) << job.run.input;

  const int turn = setAside(STDIN_FILENO, "/dev/null", O_RDONLY);
  llvm::raw_fd_ostream out(
      setAside(STDOUT_FILENO, machine.scratch("output"), O_RDWR | O_CREAT | O_APPEND), false, true);
  dup2(STDOUT_FILENO, STDERR_FILENO);
  Reply reply{.findings = job.findings};
  for (Finding &finding : reply.findings) {
    finding.place.path = join(root, "/", finding.place.path);
    for (Note &note : finding.notes)
      note.place.path = join(root, "/", note.place.path);
  }
  Trial &trial = reply.trial;
  const std::vector<std::string> programs = buildPrograms(job, machine, root, trial);
  run::killChildren();

  out << builtMark;
  if (!programs.empty())
    llvm::sys::RetryAfterSignal(-1, flock, turn, LOCK_EX);
  out << turnMark;
  runPrograms(reply, job, machine, programs);
  trial.output = startOfOutput();

  for (Finding &finding : llvm::concat<Finding>(reply.findings, trial.observed))
    makeRelative(finding, root);
  for (std::string &text : llvm::concat<std::string>(trial.problems, trial.notes))
    shorten(text, root);
  shorten(trial.buildLog, root);
  shorten(trial.output, root);
  out << fieldsAsText(reply) << '\n';
  return Error::success();
}

} // namespace cuvet::grade
