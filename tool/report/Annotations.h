// Findings, unanalysed files and the kernels that fall short of `--require` as plain texts at
// places, for the CI systems that take no more.
#pragma once

#include "tool/report/Report.h"

namespace cuvet {

struct Annotation {
  /// A check, a file's status, or "require".
  std::string name;
  /// None for a file's status.
  std::optional<Severity> severity;
  /// From the report's base. Columns count characters; the line is 0 for a whole file.
  Place place;
  /// The message, the notes and the help.
  std::vector<std::string> lines;
  std::string fingerprint;
};

std::vector<Annotation> annotationsOf(const Report &report);

/// What a kernel lacks for `--require`, then why.
std::vector<std::string> explainShortfall(const KernelAccount &kernel, const Report &report);

/// "cell 3, line 5: " for a place in a notebook, whose own lines mean nothing to a reader.
std::string cellPrefix(const Place &place);

} // namespace cuvet
