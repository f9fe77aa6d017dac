#include "tool/run/ProcessLog.h"

#include "tool/project/Files.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

#include <algorithm>
#include <fstream>

namespace cuvet::run {
namespace {

using namespace runtime;

ProcessLog read(const std::string &folder) {
  ProcessLog log{folder};
  const auto add = [&]<typename Entry>(Entry entry) {
    std::get<std::vector<Entry>>(log.records).push_back(std::move(entry));
  };
  std::ifstream text(folder + "/" + logFile, std::ios::binary);
  const bool isWhole = readRecords(text, std::type_identity<Record>{}, add);
  const auto counters = llvm::MemoryBuffer::getFile(folder + "/" + countersFile);
  if (counters) {
    log.counters.resize((*counters)->getBufferSize() / sizeof(std::uint64_t));
    std::copy_n((*counters)->getBufferStart(), log.counters.size() * sizeof(std::uint64_t),
                reinterpret_cast<char *>(log.counters.data()));
    while (!log.counters.empty() && log.counters.back() == 0)
      log.counters.pop_back();
    log.counters.shrink_to_fit();
  }
  if (!isWhole || !counters || log.all<Started>().empty())
    add(Gap{"part of what was observed could not be stored; check that TMPDIR has room"});
  return log;
}

} // namespace

std::vector<ProcessLog> ProcessLog::readAll(llvm::StringRef parent) {
  std::vector<ProcessLog> logs;
  for (const std::string &entry : entriesIn(parent))
    logs.push_back(read(entry));
  std::ranges::sort(logs, {}, [](const ProcessLog &log) {
    return log.all<Started>().empty() ? 0 : log.all<Started>().front().process;
  });
  return logs;
}

} // namespace cuvet::run
