#include "tool/report/Statistics.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace cuvet {

void writeStatistics(llvm::raw_ostream &out, llvm::ArrayRef<Finding> findings) {
  if (findings.empty())
    return;
  struct Tally {
    const char *check = nullptr;
    std::array<unsigned, 3> bySeverity{};
    unsigned fixable = 0;
  };
  std::array<Tally, catalogue.size()> tallies;
  for (const Finding &finding : findings) {
    Tally &tally = tallies[static_cast<std::size_t>(finding.check)];
    tally.check = nameOf(finding.check);
    ++tally.bySeverity[static_cast<std::size_t>(finding.severity)];
    tally.fixable += finding.fix.empty() ? 0 : 1;
  }
  std::ranges::stable_sort(tallies, std::greater(), &Tally::bySeverity);
  constexpr const char *row = "{0,6}{1,10}{2,7}{3,9}  {4}\n";
  out << llvm::formatv(row, "errors", "warnings", "hints", "fixable", "check");
  for (const auto &[check, bySeverity, fixable] : tallies)
    if (check)
      out << llvm::formatv(row, bySeverity[0], bySeverity[1], bySeverity[2], fixable, check);
  out << '\n';
}

} // namespace cuvet
