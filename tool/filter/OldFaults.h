// Tells the faults that an earlier revision had from those that are new.
#pragma once

#include "tool/filter/Changes.h"
#include "tool/report/Report.h"

namespace cuvet {

class OldFaults {
public:
  /// `earlier` is the report on the revision that the changes start from.
  OldFaults(const Report &earlier, Changes &changes);

  /// Takes out the faults that stood at the same lines then, were no milder, and pass the test.
  /// Returns how many findings went.
  unsigned removeFrom(std::vector<Finding> &findings,
                      llvm::function_ref<bool(const Finding &)> mayGo) const;

private:
  /// A file and a line.
  using Line = std::pair<std::string, unsigned>;
  struct Old {
    Severity severity;
    std::vector<Line> parties;
  };

  Changes &changes;
  std::map<std::pair<CheckId, Line>, std::vector<Old>> byCheckAndLine;
};

} // namespace cuvet
