// Everything that `cuvet check` does for one file.
#pragma once

#include "checks/finding/Finding.h"
#include "tool/frontend/Setup.h"

#include <set>

namespace cuvet {

struct InputFile {
  /// As the user would write it.
  std::string shown;
  std::string absolute;
  /// The folder on the command line that it was found in, if any.
  std::string folder;
};

/// Paths in the result are absolute.
FileResult analyseFile(const InputFile &file, const frontend::Setup &setup,
                       const std::set<std::string> &checks);

} // namespace cuvet
