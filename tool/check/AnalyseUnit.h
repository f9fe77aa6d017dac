// Analyses a file in one configuration: parses it where it belongs, links it and runs the checks.
#pragma once

#include "tool/check/Outcome.h"
#include "tool/check/SharedWork.h"

namespace cuvet {

struct UnitAnalyser {
  struct Result {
    Outcome outcome;
    std::vector<frontend::LeftOut> leftOut;
    /// It came to an `#error`.
    bool isRefused = false;
  };

  [[nodiscard]] llvm::Expected<Result> analyse(const frontend::Configuration &configuration) const;

  const Subject &subject;
  SharedWork work;
};

} // namespace cuvet
