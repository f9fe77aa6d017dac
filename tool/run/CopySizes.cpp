#include "tool/run/CopySizes.h"

namespace cuvet::run {
namespace {

using runtime::CopySide;

constexpr std::uint64_t returnAddressBytes = 8;

struct Extent {
  /// As in "'tickets'" or "a buffer in device memory".
  std::string name;
  std::uint64_t size = 0;
  std::uint64_t offset = 0;
  /// Only the frame's end is known, so the variable may be smaller.
  bool isBound = false;
  const Variable *variable = nullptr;

  [[nodiscard]] std::uint64_t room() const { return size - std::min(size, offset); }
};

std::optional<Extent> extentOf(const CopySide &buffer, const ProcessLog &log) {
  const std::uint64_t offset = log.count(buffer.counter + 1);
  if (const auto found = log.variables.find(buffer.counter); found != log.variables.end())
    return Extent{"'" + found->second.name + "'", found->second.size, found->second.offset, false,
                  &found->second};
  if (buffer.kind == CopySide::Kind::Allocated)
    return Extent{"a buffer in " + buffer.space, buffer.extent, offset};
  if (buffer.kind == CopySide::Kind::Stack && -offset >= returnAddressBytes)
    return Extent{"a variable on the host's stack", -offset - returnAddressBytes, 0, true};
  return std::nullopt;
}

Finding describe(const CopySide &buffer, std::uint64_t bytes, const Extent &extent,
                 Places &places) {
  Finding finding = places.findingAt(buffer.site);
  finding.check = CheckId::MemcpySize;
  finding.severity = Severity::Error;
  finding.message = join(buffer.call, buffer.isTarget ? " writes " : " reads ",
                         counted(bytes, "byte"), buffer.isTarget ? " to " : " from ", extent.name,
                         extent.offset    ? join(", starting at byte ", extent.offset, " of its ")
                         : extent.isBound ? ", which has at most "
                                          : ", which has only ",
                         extent.size);
  if (extent.variable && extent.variable->declaration.line)
    finding.notes.push_back(
        {places.wholeLine(extent.variable->declaration.path, extent.variable->declaration.line),
         extent.name + " is declared here"});
  else if (buffer.kind == CopySide::Kind::Allocated)
    places.addNote(finding, {buffer.origin, "allocated here", true});
  finding.help = extent.offset
                     ? "copy only what is left of the buffer; the last piece may be shorter, and "
                       "pointer arithmetic counts elements, not bytes"
                     : "make the count and the buffer agree: both are in bytes, as in "
                       "'n * sizeof(float)'";
  return finding;
}

} // namespace

void judgeCopies(Observations &result, const ProcessLog &log, Places &places) {
  std::map<runtime::SiteId, bool> sideReported;
  std::uint64_t unsized = 0;
  for (const CopySide &buffer : log.all<CopySide>()) {
    const std::uint64_t bytes = log.count(buffer.counter + 2);
    const std::optional<Extent> extent = extentOf(buffer, log);
    const bool isExact = extent && !extent->isBound;
    result.copies.push_back({places.of(buffer.site), buffer.call, bytes,
                             isExact ? std::optional(extent->room()) : std::nullopt,
                             extent ? extent->name : ""});
    if (extent && bytes > extent->room()) {
      // A copy that overruns both of its buffers is still one copy.
      if (sideReported.try_emplace(buffer.site, buffer.isTarget).first->second != buffer.isTarget)
        continue;
      result.findings.push_back(describe(buffer, bytes, *extent, places));
      result.findings.back().count = log.count(buffer.counter);
    } else if (buffer.kind == CopySide::Kind::Stack && !isExact &&
               result.copies.back().places.front().line == 0) {
      ++unsized;
    }
  }
  const std::string notice = "copies to and from the stack were checked only against their frames' "
                             "ends; build with 'nvcc -g' to give cuvet the variables' sizes";
  if (unsized > 0 && !llvm::is_contained(result.summary.notices, notice))
    result.summary.notices.push_back(notice);
}

} // namespace cuvet::run
