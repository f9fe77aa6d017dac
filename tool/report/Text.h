// The report for people, in the manner of a compiler.
#pragma once

#include "tool/report/Report.h"

#include <llvm/Support/raw_ostream.h>

namespace cuvet {

struct TextStyle {
  bool inColour = false;
  bool showsKernels = false;
  /// A table of their numbers stands for the findings.
  bool showsStatistics = false;
};

void writeText(llvm::raw_ostream &out, const Report &report, TextStyle style);

/// The report's last line.
void writeSummary(llvm::raw_ostream &out, const Report &report);

/// Says that a kernel has less than the report requires.
std::string shortfallOf(const KernelAccount &kernel, const Report &report);

/// In brackets, to follow its name; empty if the name says it all.
const char *meaningOf(Verdict verdict);

/// Control characters in a file or its name must not reach a terminal or a log.
std::string printable(llvm::StringRef text);

} // namespace cuvet
