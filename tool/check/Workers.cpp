#include "tool/check/Workers.h"

#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/raw_ostream.h>

#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <new>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cuvet {
namespace {

constexpr rlim_t mostMemoryGiB = 4;
constexpr rlim_t stackBytes = rlim_t{256} << 20U;
constexpr int outOfMemoryStatus = 71;

struct Worker {
  std::size_t job = 0;
  pid_t process = 0;
};

void limit(int resource, rlim_t amount) {
  rlimit current{};
  getrlimit(resource, &current);
  current.rlim_cur = std::min(amount, current.rlim_max);
  setrlimit(resource, &current);
}

[[noreturn]] void work(int output, unsigned seconds, llvm::function_ref<std::string()> job) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  alarm(seconds);
  limit(RLIMIT_DATA, mostMemoryGiB << 30U);
  limit(RLIMIT_STACK, stackBytes);
  limit(RLIMIT_CORE, 0);
  std::set_new_handler([] { _exit(outOfMemoryStatus); });
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { _exit(outOfMemoryStatus); });
  // Only the parent speaks to the user.
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  llvm::raw_fd_ostream(output, true) << job();
  _exit(0);
}

std::string failureOf(int status, unsigned seconds) {
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
    return "its analysis took more than " + std::to_string(seconds) + " s; --timeout allows more";
  if (WIFSIGNALED(status))
    return std::string("its analysis crashed: ") + strsignal(WTERMSIG(status));
  if (WEXITSTATUS(status) == outOfMemoryStatus)
    return "its analysis ran out of memory; the limit is " + std::to_string(mostMemoryGiB) + " GiB";
  return WEXITSTATUS(status) == 0
             ? ""
             : "its analysis ended with status " + std::to_string(WEXITSTATUS(status));
}

} // namespace

std::vector<WorkerResult> runIsolated(std::size_t count, WorkerLimits limits,
                                      llvm::function_ref<std::string(std::size_t)> job,
                                      llvm::function_ref<void()> ended) {
  std::vector<WorkerResult> results(count);
  std::vector<Worker> workers;
  std::vector<pollfd> pipes;
  const auto start = [&](std::size_t index) {
    std::array<int, 2> ends{-1, -1};
    const pid_t process = pipe(ends.data()) == 0 ? fork() : -1;
    if (process == 0)
      work(ends[1], limits.seconds, [&] { return job(index); });
    if (process < 0) {
      results[index].failure =
          std::string("no process could be started for it: ") + std::strerror(errno);
      close(ends[0]);
    } else {
      workers.push_back({index, process});
      pipes.push_back({.fd = ends[0], .events = POLLIN});
    }
    close(ends[1]);
  };

  for (std::size_t next = 0; next < count || !workers.empty();) {
    while (next < count && workers.size() < limits.jobs)
      start(next++);
    if (workers.empty() || poll(pipes.data(), pipes.size(), -1) < 0)
      continue;
    for (std::ptrdiff_t slot = std::ssize(workers) - 1; slot >= 0; --slot) {
      if (pipes[slot].revents == 0)
        continue;
      WorkerResult &result = results[workers[slot].job];
      std::array<char, 1U << 16U> buffer{};
      if (const ssize_t size = read(pipes[slot].fd, buffer.data(), buffer.size()); size > 0) {
        result.output.append(buffer.data(), size);
        continue;
      }
      int status = 0;
      waitpid(workers[slot].process, &status, 0);
      result.failure = failureOf(status, limits.seconds);
      close(pipes[slot].fd);
      workers.erase(workers.begin() + slot);
      pipes.erase(pipes.begin() + slot);
      ended();
    }
  }
  return results;
}

} // namespace cuvet
