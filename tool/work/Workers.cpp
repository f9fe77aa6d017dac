#include "tool/work/Workers.h"

#include "tool/work/Interruption.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/raw_ostream.h>

#include <array>
#include <climits>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <malloc.h>
#include <map>
#include <new>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

namespace cuvet {
namespace {

constexpr rlim_t mostMemoryGiB = 4;
constexpr rlim_t stackBytes = rlim_t{256} << 20U;
constexpr int outOfMemoryStatus = 71;
constexpr int outOfStackStatus = 72;
/// The worker's output is then the reason.
constexpr int gaveUpStatus = 73;
/// AddressSanitizer needs address space beyond any limit, and reports faults itself.
constexpr bool isSanitised = __has_feature(address_sanitizer);

void limit(int resource, rlim_t amount) {
  rlimit current{};
  getrlimit(resource, &current);
  current.rlim_cur = std::min(amount, current.rlim_max);
  setrlimit(resource, &current);
}

/// It counts the processor's time, so a busy or suspended machine gives the same result.
void limitTime(unsigned seconds) {
  const itimerval timer{.it_value = {.tv_sec = seconds}};
  std::signal(SIGPROF, SIG_DFL);
  setitimer(ITIMER_PROF, &timer, nullptr);
}

/// A fault beside the stack pointer is the stack's end. Any other comes again, with no handler.
void catchStackOverflow() {
  static std::array<char, 1U << 16U> room;
  const stack_t spare{.ss_sp = room.data(), .ss_size = room.size()};
  struct sigaction action{};
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND | SA_NODEFER;
  action.sa_sigaction = [](int signal, siginfo_t *fault, void *context) {
    const greg_t top = static_cast<ucontext_t *>(context)->uc_mcontext.gregs[REG_RSP];
    if (std::abs(reinterpret_cast<greg_t>(fault->si_addr) - top) < std::ssize(room))
      _exit(outOfStackStatus);
    std::raise(signal);
  };
  sigaltstack(&spare, nullptr);
  sigaction(SIGSEGV, &action, nullptr);
}

/// A worker is short-lived, and asks for the same memory again at each parse.
void keepFreedMemory() {
  constexpr int step = 16 << 20;
  mallopt(M_TOP_PAD, step);
  mallopt(M_MMAP_THRESHOLD, 2 * step);
  mallopt(M_TRIM_THRESHOLD, INT_MAX);
}

[[noreturn]] void work(int output, WorkerLimits limits, llvm::function_ref<std::string()> job) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (limits.startsPrograms)
    setpgid(0, 0);
  Interruption::forget();
  limitTime(limits.seconds);
  if (!isSanitised) {
    limit(RLIMIT_DATA, mostMemoryGiB << 30U);
    catchStackOverflow();
    keepFreedMemory();
  }
  limit(RLIMIT_STACK, stackBytes);
  limit(RLIMIT_CORE, 0);
  std::set_new_handler([] { _exit(outOfMemoryStatus); });
  llvm::remove_fatal_error_handler();
  llvm::install_fatal_error_handler(
      [](void *pipe, const char *reason, bool) {
        llvm::raw_fd_ostream(*static_cast<int *>(pipe), true) << reason;
        _exit(gaveUpStatus);
      },
      &output);
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { _exit(outOfMemoryStatus); });
  // As a rule only the parent speaks to the user.
  if (!limits.mayPrint) {
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
  }
  llvm::raw_fd_ostream(output, true) << job();
  _exit(0);
}

std::string failureOf(int status, unsigned seconds, const std::string &output) {
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF)
    return "its analysis took more than " + std::to_string(seconds) +
           " s of processor time; --timeout allows more";
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)
    return "its analysis was killed, as by a system that is short of memory";
  if (WIFSIGNALED(status))
    return std::string("its analysis crashed: ") + strsignal(WTERMSIG(status));
  if (WEXITSTATUS(status) == gaveUpStatus)
    return output;
  if (WEXITSTATUS(status) == outOfStackStatus)
    return "its code nests too deeply to be analysed";
  if (WEXITSTATUS(status) == outOfMemoryStatus)
    return "its analysis ran out of memory; the limit is " + std::to_string(mostMemoryGiB) + " GiB";
  return WEXITSTATUS(status) == 0
             ? ""
             : "its analysis ended with status " + std::to_string(WEXITSTATUS(status));
}

} // namespace

void liftTimeLimit() { limitTime(0); }

Worker::Worker(WorkerLimits limits, llvm::function_ref<std::string()> job) : limits(limits) {
  std::array<int, 2> ends{-1, -1};
  process = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
  if (process == 0)
    work(ends[1], limits, job);
  if (process < 0) {
    result.failure = std::string("no process could be started for it: ") + std::strerror(errno);
    close(ends[0]);
  } else {
    descriptor = ends[0];
  }
  close(ends[1]);
}

Worker::~Worker() {
  if (descriptor < 0)
    return;
  kill(process, SIGKILL);
  if (limits.killsGroup)
    kill(-process, SIGKILL);
  reap();
}

int Worker::reap() {
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, process, &status, 0);
  close(std::exchange(descriptor, -1));
  return status;
}

std::optional<WorkerResult> Worker::read() {
  if (descriptor >= 0) {
    std::array<char, 1U << 16U> buffer{};
    if (const ssize_t size = ::read(descriptor, buffer.data(), buffer.size()); size > 0) {
      result.output.append(buffer.data(), size);
      return std::nullopt;
    }
    const int status = reap();
    // Its output is this process's too, and nothing reads that any more.
    if (limits.mayPrint && WIFSIGNALED(status) && WTERMSIG(status) == SIGPIPE)
      std::raise(SIGPIPE);
    result.failure = failureOf(status, limits.seconds, result.output);
  }
  return std::move(result);
}

void runIsolated(std::size_t count, WorkerLimits limits,
                 llvm::function_ref<std::string(std::size_t)> job,
                 llvm::function_ref<void(std::size_t, WorkerResult)> ended) {
  std::map<std::size_t, Worker> workers;
  const auto hear = [&](std::size_t index) {
    if (std::optional<WorkerResult> result = workers.at(index).read()) {
      workers.erase(index);
      if (!Interruption::isPending())
        ended(index, std::move(*result));
    }
  };

  constexpr int pauseMilliseconds = 200;
  for (std::size_t next = 0; (next < count || !workers.empty()) && !Interruption::isPending();) {
    for (; next < count && workers.size() < limits.jobs; ++next)
      if (workers.try_emplace(next, limits, [&] { return job(next); }).first->second.pipe() < 0)
        hear(next);
    std::vector<std::size_t> indices;
    std::vector<pollfd> pipes;
    for (const auto &[index, worker] : workers) {
      indices.push_back(index);
      pipes.push_back({.fd = worker.pipe(), .events = POLLIN});
    }
    if (!pipes.empty() && poll(pipes.data(), pipes.size(), pauseMilliseconds) > 0)
      for (const auto [index, pipe] : llvm::zip(indices, pipes))
        if (pipe.revents != 0)
          hear(index);
  }
}

} // namespace cuvet
