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

struct Usage {
  std::uint64_t threads = 0;
  std::uint64_t kibibytes = 0;
};

Usage usageOfDescendants() {
  std::multimap<std::uint64_t, std::pair<std::uint64_t, Usage>> children;
  for (const std::string &entry : entriesIn("/proc")) {
    std::uint64_t process = 0;
    if (llvm::sys::path::filename(entry).getAsInteger(10, process))
      continue;
    const auto status = llvm::MemoryBuffer::getFileAsStream(entry + "/status");
    const auto field = [&](const char *name) {
      std::uint64_t number = 0;
      if (status)
        std::ignore = (*status)
                          ->getBuffer()
                          .split(join("\n", name, ":"))
                          .second.ltrim()
                          .consumeInteger(10, number);
      return number;
    };
    // The pages of libraries are shared, and so cost nothing.
    children.emplace(
        field("PPid"),
        std::pair(process, Usage{field("Threads"), field("RssAnon") + field("RssShmem")}));
  }
  Usage total;
  for (llvm::SmallVector<std::uint64_t> open{static_cast<std::uint64_t>(getpid())}; !open.empty();)
    for (const std::uint64_t parent = open.pop_back_val(); auto child = children.extract(parent);) {
      const auto &[process, usage] = child.mapped();
      open.push_back(process);
      total = {total.threads + usage.threads, total.kibibytes + usage.kibibytes};
    }
  return total;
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
  const Usage usage = usageOfDescendants();
  if (usage.threads > threads)
    breach =
        join(what, " was stopped for having more than ", mostThreads, " processes and threads");
  else if (usage.kibibytes > mebibytes << 10U)
    breach = join(what, " was stopped for using more than ", mebibytes, " MiB of memory",
                  hostsDevice ? ", with that of the CPU device" : "");
  else if (now - since > std::chrono::seconds(seconds))
    breach = join(what, " was stopped after ", seconds, " seconds");
  return !breach.empty();
}

} // namespace cuvet::grade
