#include "tool/run/Process.h"

#include "tool/project/Files.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/FileSystem.h>

#include <chrono>
#include <csignal>
#include <cstring>

#include <fcntl.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cuvet::run {
namespace {

using Clock = std::chrono::steady_clock;

std::vector<char *> pointersTo(std::vector<std::string> &texts) {
  std::vector<char *> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string &text : texts)
    pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

llvm::Expected<pid_t> spawn(const Invocation &invocation, const sigset_t &mask) {
  std::vector<std::string> arguments = invocation.arguments;
  std::vector<std::string> variables =
      environmentWith(invocation.environment, !invocation.inheritsNothing);

  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  posix_spawn_file_actions_init(&actions);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  posix_spawnattr_setsigmask(&attributes, &mask);
  if (!invocation.input.empty())
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, invocation.input.c_str(), O_RDONLY, 0);
  if (!invocation.outputAndErrors.empty())
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, invocation.outputAndErrors.c_str(),
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
  if (invocation.sendsOutputToErrors || !invocation.outputAndErrors.empty())
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  if (!invocation.output.empty())
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, invocation.output.c_str(),
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
  if (invocation.inheritsNothing)
    for (const std::string &entry : entriesIn("/proc/self/fd"))
      if (int file = 0;
          !llvm::StringRef(entry).rsplit('/').second.getAsInteger(10, file) && file > STDERR_FILENO)
        posix_spawn_file_actions_addclose(&actions, file);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments.front().c_str(), &actions, &attributes,
                                 pointersTo(arguments).data(), pointersTo(variables).data());
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error == 0)
    return child;
  const std::string &name = arguments.front();
  const bool isHere =
      error == ENOENT && !llvm::StringRef(name).contains('/') && llvm::sys::fs::exists(name);
  return llvm::createStringError(join("cannot run '", name, "': ", std::strerror(error),
                                      isHere ? "; write './" + name + "'" : ""));
}

} // namespace

std::vector<std::string> environmentWith(const std::map<std::string, std::string> &values,
                                         bool inherits) {
  std::vector<std::string> variables;
  for (char **entry = environ; *entry && inherits; ++entry)
    if (!values.contains(llvm::StringRef(*entry).split('=').first.str()))
      variables.emplace_back(*entry);
  for (const auto &[name, value] : values)
    variables.push_back(join(name, "=", value));
  return variables;
}

void adoptOrphans() { prctl(PR_SET_CHILD_SUBREAPER, 1); }

void killChildren() {
  for (bool hasKilled = true; hasKilled;) {
    hasKilled = false;
    for (const std::string &entry : entriesIn("/proc")) {
      pid_t process = 0;
      if (llvm::StringRef(entry).rsplit('/').second.getAsInteger(10, process) ||
          waitpid(process, nullptr, WNOHANG) < 0)
        continue;
      hasKilled = true;
      if (waitpid(process, nullptr, WNOHANG) == 0 && kill(process, SIGKILL) == 0)
        waitpid(process, nullptr, 0);
    }
  }
}

llvm::Expected<ProcessEnd> execute(const Invocation &invocation) {
  sigset_t awaited;
  sigset_t original;
  sigemptyset(&awaited);
  for (const int signal : {SIGCHLD, SIGINT, SIGQUIT, SIGTERM, SIGHUP})
    sigaddset(&awaited, signal);
  sigprocmask(SIG_BLOCK, &awaited, &original);
  const llvm::scope_exit restore([&] {
    const timespec now{};
    while (sigtimedwait(&awaited, nullptr, &now) > 0) {
    }
    sigprocmask(SIG_SETMASK, &original, nullptr);
  });
  std::signal(SIGCHLD, SIG_DFL);
  adoptOrphans();
  auto child = spawn(invocation, original);
  if (!child)
    return child.takeError();

  const Clock::time_point deadline = Clock::now() + std::chrono::seconds(invocation.seconds);
  int status = 0;
  while (waitpid(*child, &status, WNOHANG) == 0) {
    if ((invocation.seconds > 0 && Clock::now() >= deadline) ||
        (invocation.mustStop && invocation.mustStop())) {
      killChildren();
      return ProcessEnd{ProcessEnd::Kind::TimedOut, invocation.seconds};
    }
    const timespec pause{0, 100'000'000};
    siginfo_t cause{};
    // What the terminal sends has reached the program too.
    if (const int signal = sigtimedwait(&awaited, &cause, &pause);
        signal > 0 && signal != SIGCHLD && cause.si_code != SI_KERNEL)
      kill(*child, signal);
  }
  return WIFEXITED(status)
             ? ProcessEnd{ProcessEnd::Kind::Exited, static_cast<unsigned>(WEXITSTATUS(status))}
             : ProcessEnd{ProcessEnd::Kind::Signalled, static_cast<unsigned>(WTERMSIG(status))};
}

llvm::Expected<ToolResult> runTool(std::vector<std::string> arguments, const std::string &logFile) {
  auto end = execute(
      {.arguments = std::move(arguments), .input = "/dev/null", .outputAndErrors = logFile});
  if (!end)
    return end.takeError();
  const auto log = llvm::MemoryBuffer::getFile(logFile);
  return ToolResult{end->kind == ProcessEnd::Kind::Exited && end->number == 0,
                    log ? (*log)->getBuffer().rtrim().str() : ""};
}

} // namespace cuvet::run
