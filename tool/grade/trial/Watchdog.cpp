#include "tool/grade/trial/Watchdog.h"

#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>

#include <unistd.h>

namespace cuvet::grade {
namespace {

namespace fs = llvm::sys::fs;

constexpr unsigned buildSeconds = 120;
/// The trial stops each program itself. This much more is for reading what they left.
constexpr unsigned graceSeconds = 20;

struct Usage {
  std::uint64_t threads = 0;
  std::uint64_t pages = 0;
};

Usage usageOfDescendants() {
  // Counted from the field after the name, which may itself hold spaces.
  enum Field : std::uint8_t { Parent = 1, Threads = 17, ResidentPages = 21 };
  std::multimap<std::uint64_t, std::pair<std::uint64_t, Usage>> children;
  std::error_code error;
  for (fs::directory_iterator entry("/proc", error, false), end; !error && entry != end;
       entry.increment(error)) {
    std::uint64_t process = 0;
    if (llvm::sys::path::filename(entry->path()).getAsInteger(10, process))
      continue;
    const auto status = llvm::MemoryBuffer::getFileAsStream(entry->path() + "/stat");
    const auto fields =
        llvm::to_vector(llvm::split(status ? (*status)->getBuffer().rsplit(") ").second : "", ' '));
    std::uint64_t parent = 0;
    if (Usage usage; fields.size() > ResidentPages && llvm::to_integer(fields[Parent], parent) &&
                     llvm::to_integer(fields[Threads], usage.threads) &&
                     llvm::to_integer(fields[ResidentPages], usage.pages))
      children.emplace(parent, std::pair(process, usage));
  }
  Usage total;
  for (llvm::SmallVector<std::uint64_t> open{static_cast<std::uint64_t>(getpid())}; !open.empty();)
    for (const std::uint64_t parent = open.pop_back_val(); auto child = children.extract(parent);) {
      const auto &[process, usage] = child.mapped();
      open.push_back(process);
      total = {total.threads + usage.threads, total.pages + usage.pages};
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
  const std::uint64_t seconds =
      programs *
      (phase == Phase::Building ? buildSeconds : std::uint64_t{job.run.seconds} + graceSeconds);
  const char *what = phase == Phase::Building ? "its build" : "its run";
  const Usage usage = usageOfDescendants();
  if (usage.threads > mostThreads)
    breach =
        join(what, " was stopped for having more than ", mostThreads, " processes and threads");
  else if (usage.pages * llvm::sys::Process::getPageSizeEstimate() >
           std::uint64_t{job.run.mebibytes} << 20U)
    breach = join(what, " was stopped for using more than ", job.run.mebibytes, " MiB of memory");
  else if (now - since > std::chrono::seconds(seconds))
    breach = join(what, " was stopped after ", seconds, " seconds");
  return !breach.empty();
}

} // namespace cuvet::grade
