#include "tool/grade/trial/Inside.h"

#include "tool/grade/Bench.h"
#include "tool/grade/trial/Programs.h"
#include "tool/grade/trial/Runs.h"
#include "tool/run/Process.h"

#include <llvm/Support/Errno.h>
#include <llvm/Support/FileSystem.h>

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

/// An older bubblewrap cannot give `/tmp` a size.
bool hasScratchOverflowed() {
  const auto space = llvm::sys::fs::disk_space("/tmp");
  return space && space->capacity - space->free > scratchBytes;
}

/// A namespace's first process cannot be signalled from inside, and ends with the sandbox only as
/// long as it keeps its user. So it just watches a second.
Error leaveFirstProcess() {
  const pid_t child = fork();
  if (child <= 0)
    return llvm::errorCodeToError(child < 0 ? llvm::errnoAsErrorCode() : std::error_code());
  sigset_t ends;
  sigemptyset(&ends);
  sigaddset(&ends, SIGCHLD);
  sigprocmask(SIG_BLOCK, &ends, nullptr);
  constexpr timespec pause{.tv_nsec = 100'000'000};
  int status = 0;
  for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) != child;) {
    if (hasScratchOverflowed())
      _exit(scratchOverflowStatus);
    if (ended == 0)
      sigtimedwait(&ends, nullptr, &pause);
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
  limit(RLIMIT_DATA, job.run.mebibytes * mebibyte * (job.isOnCpu() ? cpuMemory::mapped : 1));
  limit(RLIMIT_STACK, 8 * mebibyte);
  limit(RLIMIT_FSIZE, 256 * mebibyte);
  limit(RLIMIT_CORE, 0);
  // Outside a sandbox it would count all of the user's processes.
  if (job.isSandboxed)
    limit(RLIMIT_NPROC, rlim_t{2} * mostThreads);
  return Error::success();
}

/// Moves a standard stream out of the reach of what is started.
int setAside(int stream) {
  const int kept = fcntl(stream, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  dup2(open("/dev/null", O_RDWR | O_CLOEXEC), stream);
  return kept;
}

void shorten(std::string &text, StringRef root) {
  makeRelative(text, root);
  keepStart(text);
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
  run::Machine machine{job.shimFolder,
                       job.sanitizer,
                       {job.architectures.begin(), job.architectures.end()},
                       job.device};
  if (Error error = run::Workspace::create().moveInto(machine.workspace))
    return error;
  const std::string root = machine.scratch("work");
  if (Error error = layOut(job, root))
    return error;

  const int turn = setAside(STDIN_FILENO);
  llvm::raw_fd_ostream out(setAside(STDOUT_FILENO), false, true);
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
  if (!programs.empty() && !job.isOnCpu())
    llvm::sys::RetryAfterSignal(-1, flock, turn, LOCK_EX);
  out << turnMark;
  if (job.tests.empty())
    runPrograms(reply, job, machine, programs);
  else if (!programs.empty())
    runTests(reply, job, machine, programs.front());

  for (Finding &finding : llvm::concat<Finding>(reply.findings, trial.observed))
    makeRelative(finding, root);
  for (std::string &text : llvm::concat<std::string>(trial.problems, trial.notes))
    shorten(text, root);
  shorten(trial.buildLog, root);
  shorten(trial.output, root);
  for (TestRun &run : trial.tests) {
    shorten(run.errors, root);
    for (Sighting &sighting : run.sightings)
      makeRelative(sighting.place.path, root);
  }
  out << fieldsAsText(reply) << '\n';
  return Error::success();
}

} // namespace cuvet::grade
