// Picks, from a site's frames, the places that the user would look for.
#pragma once

#include "tool/report/Report.h"
#include "tool/run/ProcessLog.h"

namespace cuvet::run {

class Places {
public:
  explicit Places(const ProcessLog &log) : log(log) {}

  /// The user's lines, innermost first. Without any, one place with no line, whose path names a
  /// function and an offset. `kernel` is the one that the site launches, if any.
  std::vector<Place> of(runtime::SiteId site, const std::string &kernel = "");
  /// Starts a finding at a site, with notes of the calls that led there.
  Finding findingAt(runtime::SiteId site, const std::string &kernel = "");
  /// Adds nothing for a site that is none, or says nothing to the user.
  void addNote(Finding &finding, const runtime::Remark &remark, const std::string &kernel = "");
  /// Marks the line's text, since the compiler's columns are those of generated code.
  Place wholeLine(const std::string &path, unsigned line);

  /// Whether the site launches with `<<<>>>`, and not with a call that returns a status. Nothing if
  /// the program has no debug information to tell by.
  [[nodiscard]] std::optional<bool> usesChevrons(runtime::SiteId site) const;
  /// The name of a kernel's parameter in its source, or nothing. `entry` is the kernel's start.
  std::string parameterName(runtime::SiteId entry, const std::string &kernel, unsigned parameter);

private:
  [[nodiscard]] llvm::ArrayRef<SourceFrame> framesOf(runtime::SiteId site) const;

  const ProcessLog &log;
  SourceLines lines;
};

} // namespace cuvet::run
