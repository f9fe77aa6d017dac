#include "tool/run/symbols/Symbols.h"

#include "tool/project/Files.h"
#include "tool/run/symbols/DeviceCode.h"
#include "tool/run/symbols/HostCode.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <set>

namespace cuvet::run {
namespace {

using namespace runtime;

bool isUsersFile(llvm::StringRef path) {
  const llvm::StringRef name = llvm::sys::path::filename(path);
  if (path.starts_with("/usr/include/") || path.starts_with("/usr/lib/") ||
      path.contains("/include/c++/") || name.starts_with("tmpxft_") || name.contains(".cudafe1."))
    return false;
  for (llvm::StringRef folder = path; folder.size() > 1;
       folder = llvm::sys::path::parent_path(folder))
    if (llvm::sys::fs::exists(folder + "/cuda_runtime.h"))
      return false;
  return true;
}

std::set<SiteId> sitesUsedBy(const ProcessLog &log) {
  std::set<SiteId> used;
  for (const Observed &finding : log.all<Observed>()) {
    used.insert({finding.site, finding.entry});
    for (const Remark &remark : finding.remarks)
      used.insert(remark.site);
  }
  for (const CopySide &buffer : log.all<CopySide>())
    used.insert({buffer.site, buffer.kind == CopySide::Kind::Global ? 0 : buffer.origin});
  for (const Reached &reached : log.all<Reached>())
    used.insert(reached.site);
  for (const Lack &lack : log.all<Lack>())
    used.insert(lack.site);
  for (const Running &launch : log.all<Running>())
    used.insert(
        {launch.site, static_cast<SiteId>(log.count(launch.counter + Running::LingeringSite))});
  return used;
}

} // namespace

SourceFrame frameAt(llvm::StringRef path, unsigned line) {
  if (line == 0)
    return {};
  const std::string absolute = absolutePath(path);
  return {absolute, line, isUsersFile(absolute)};
}

void symbolise(ProcessLog &log) {
  std::map<std::string, HostCode> programs;
  std::map<std::string, DeviceCode> modules;
  const auto hostCode = [&](const Frame &frame) -> HostCode & {
    return programs.try_emplace(frame.object, frame.object).first->second;
  };
  const std::set<SiteId> used = sitesUsedBy(log);
  std::map<SiteId, const Frame *> innermost;
  for (const Site &site : log.all<Site>()) {
    if (!site.frames.empty())
      innermost[site.id] = &site.frames.front();
    if (!used.contains(site.id))
      continue;
    Located &located = log.located[site.id] = {site.id};
    for (const Frame &frame : site.frames)
      if (frame.function == inSource)
        located.frames.push_back(frameAt(frame.object, frame.offset));
      else
        llvm::append_range(located.frames,
                           frame.function.empty()
                               ? hostCode(frame).framesAt(frame.offset)
                               : modules.try_emplace(frame.object, log.folder + "/" + frame.object)
                                     .first->second.framesAt(frame.function, frame.offset));
  }

  for (const CopySide &buffer : log.all<CopySide>()) {
    const Frame *frame = innermost[buffer.origin];
    const std::uint64_t address = log.count(buffer.counter + 1);
    std::optional<Variable> variable;
    if (frame && buffer.kind == CopySide::Kind::Stack)
      variable = hostCode(*frame).localAt(frame->offset, static_cast<std::int64_t>(address));
    else if (frame && buffer.kind == CopySide::Kind::Global)
      variable = hostCode(*frame).globalAt(address);
    if (variable) {
      variable->buffer = buffer.counter;
      log.variables[buffer.counter] = *variable;
    }
  }
}

} // namespace cuvet::run
