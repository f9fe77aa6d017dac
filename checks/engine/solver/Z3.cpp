#include "checks/engine/solver/Z3.h"

#include "checks/engine/Budgets.h"
#include "checks/engine/solver/SmtLib.h"
#include "checks/finding/Finding.h"

#include <llvm/ADT/StringExtras.h>

#include <csignal>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cuvet::engine {
namespace {

/// A few of Z3's procedures do not count their effort, and this ends them.
constexpr int mostSeconds = 2;

/// The number after a word, in either of SMT-LIB's forms.
std::optional<std::int64_t> numberAfter(llvm::StringRef reply, const std::string &word) {
  llvm::StringRef rest = reply.split(word).second.ltrim();
  const bool isNegative = rest.consume_front("(- ");
  std::int64_t number = 0;
  if (rest.consumeInteger(10, number))
    return std::nullopt;
  return isNegative ? -number : number;
}

} // namespace

void Z3::start() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    return;
  const timeval patience{.tv_sec = mostSeconds};
  setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
  std::string fromInput = "-in";
  const std::array<char *, 3> arguments{path.data(), fromInput.data(), nullptr};
  if (posix_spawn(&process, path.c_str(), &actions, nullptr, arguments.data(), environ) != 0)
    process = 0;
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  channel = fdopen(ends[0], "r");
}

void Z3::stop() {
  if (channel)
    static_cast<void>(std::fclose(std::exchange(channel, nullptr)));
  if (process != 0) {
    kill(process, SIGKILL);
    waitpid(std::exchange(process, 0), nullptr, 0);
  }
}

std::string Z3::exchange(const std::string &commands) {
  if (!channel)
    start();
  const std::string all = commands + "(echo \"$\")\n";
  std::string reply;
  if (channel && send(fileno(channel), all.data(), all.size(), MSG_NOSIGNAL) == std::ssize(all))
    for (int next = 0; (next = std::fgetc(channel)) != EOF; reply += static_cast<char>(next))
      if (next == '$')
        return reply;
  stop();
  return "";
}

Answer Z3::ask(llvm::ArrayRef<const Term *> conditions) {
  if (llvm::any_of(conditions, [](const Term *t) { return t->isConstant() && t->constant == 0; }))
    return {Answer::Kind::Impossible};
  if (path.empty())
    return {};
  llvm::SmallVector<const Term *> atoms;
  const std::string question = assertInSmtLib(conditions, atoms);
  const auto [entry, isNew] = replies.try_emplace(question);
  if (isNew) {
    std::string &reply = entry->second;
    reply = exchange(join(
        "(reset)\n(set-option :rlimit ", budget::questionEffort, ")\n", question,
        "(check-sat-using (then simplify propagate-values solve-eqs smt))\n(get-info :rlimit)\n"));
    std::string names;
    for (std::size_t index = 0; index < atoms.size(); ++index)
      names += join(" a", index);
    if (llvm::StringRef(reply).ltrim().starts_with("sat") && !atoms.empty())
      reply += exchange("(get-value (" + names + "))\n");
  }
  const llvm::StringRef reply = llvm::StringRef(entry->second).ltrim();
  Answer answer;
  answer.effort = numberAfter(reply, ":rlimit").value_or(budget::launchEffort);
  effort += std::max<std::uint64_t>(answer.effort, budget::leastEffort);
  if (reply.starts_with("unsat"))
    answer.kind = Answer::Kind::Impossible;
  if (!reply.starts_with("sat"))
    return answer;
  answer.kind = Answer::Kind::Possible;
  for (const auto [index, atom] : llvm::enumerate(atoms))
    if (const auto value = numberAfter(reply, join("(a", index, " ")))
      answer.example.choose(atom, *value);
  return answer;
}

} // namespace cuvet::engine
