#include "tool/grade/trial/Watchdog.h"

#include "tool/project/Files.h"

#include <llvm/Support/Path.h>

#include <thread>

#include <unistd.h>

namespace cuvet::grade {
namespace {

namespace fs = llvm::sys::fs;

constexpr unsigned buildSeconds = 120;
/// The trial stops each program itself. This much more is for reading what they left.
constexpr unsigned graceSeconds = 20;

/// The numbers in one of a process's files under /proc.
class Figures {
public:
  explicit Figures(const std::string &file) {
    if (const auto read = llvm::MemoryBuffer::getFileAsStream(file))
      text = (*read)->getBuffer();
  }

  std::optional<std::uint64_t> operator[](const char *name) const {
    std::uint64_t number = 0;
    if (llvm::StringRef(text)
            .split(join("\n", name, ":"))
            .second.ltrim()
            .consumeInteger(10, number))
      return std::nullopt;
    return number;
  }

private:
  std::string text;
};

struct Process {
  std::uint64_t id = 0;
  std::uint64_t threads = 0;
  std::uint64_t kibibytes = 0;
};

std::vector<Process> descendants() {
  std::multimap<std::uint64_t, Process> children;
  for (const std::string &entry : entriesIn("/proc")) {
    std::uint64_t id = 0;
    if (llvm::sys::path::filename(entry).getAsInteger(10, id))
      continue;
    const Figures status(entry + "/status");
    // The pages of libraries are shared, and so cost nothing.
    children.emplace(status["PPid"].value_or(0),
                     Process{id, status["Threads"].value_or(0),
                             status["RssAnon"].value_or(0) + status["RssShmem"].value_or(0)});
  }
  std::vector<Process> found;
  for (llvm::SmallVector<std::uint64_t> open{static_cast<std::uint64_t>(getpid())}; !open.empty();)
    for (const std::uint64_t parent = open.pop_back_val(); auto child = children.extract(parent);)
      open.push_back(found.emplace_back(child.mapped()).id);
  return found;
}

std::uint64_t total(const std::vector<Process> &processes, std::uint64_t Process::*field) {
  std::uint64_t sum = 0;
  for (const Process &process : processes)
    sum += process.*field;
  return sum;
}

/// Pages that several processes have, as after a `fork`, count once. That is slow to find out, so
/// it is left until it matters.
bool useMoreThan(std::vector<Process> processes, std::uint64_t kibibytes) {
  if (total(processes, &Process::kibibytes) <= kibibytes)
    return false;
  for (Process &process : processes) {
    const std::string folder = join("/proc/", process.id);
    const Figures shares(folder + "/smaps_rollup");
    if (const auto own = shares["Pss_Anon"])
      process.kibibytes = *own + shares["Pss_Shmem"].value_or(0);
    // One that hides its shares counts in full, unless it has ended since.
    else if (!Figures(folder + "/status")["RssAnon"])
      process.kibibytes = 0;
  }
  return total(processes, &Process::kibibytes) > kibibytes;
}

} // namespace

bool Watchdog::mustStop() {
  const auto now = std::chrono::steady_clock::now();
  std::uint64_t marks = 0;
  std::ignore = fs::file_size(replyFile, marks);
  if (const auto reached = static_cast<Phase>(std::min<std::uint64_t>(marks, 2)); reached > phase) {
    phase = reached;
    since = now;
  }
  if (phase == Phase::Waiting)
    return false;
  const std::uint64_t programs = std::clamp<std::size_t>(job.programs.size(), 1, mostPrograms);
  std::uint64_t seconds = programs * (std::uint64_t{job.run.input.seconds} + graceSeconds);
  if (phase == Phase::Building) {
    seconds = programs * buildSeconds;
  } else if (!job.tests.empty()) {
    seconds = 0;
    for (const TestInput &test : job.tests)
      seconds += std::uint64_t{test.seconds} + graceSeconds;
  }
  const bool hostsDevice = job.isOnCpu() && phase == Phase::Running;
  const std::uint64_t mebibytes =
      std::uint64_t{job.run.mebibytes} * (hostsDevice ? cpuMemory::inUse : 1);
  // The device has a thread for each processor.
  const std::uint64_t threads =
      mostThreads + (hostsDevice ? std::thread::hardware_concurrency() : 0);
  const char *what = phase == Phase::Building ? "its build" : "its run";
  const std::vector<Process> processes = descendants();
  if (total(processes, &Process::threads) > threads)
    breach =
        join(what, " was stopped for having more than ", mostThreads, " processes and threads");
  else if (useMoreThan(processes, mebibytes << 10U))
    breach = join(what, " was stopped for using more than ", mebibytes, " MiB of memory",
                  hostsDevice ? ", with that of the CPU device" : "");
  else if (now - since > std::chrono::seconds(seconds))
    breach = join(what, " was stopped after ", seconds, " seconds");
  return !breach.empty();
}

} // namespace cuvet::grade
