// What a worker finds out about one open file.
#pragma once

#include "checks/finding/Finding.h"
#include "tool/Options.h"
#include "tool/project/Texts.h"

namespace cuvet::server {

struct Analysis {
  struct Kernel {
    std::string name;
    Place place;
    /// In plain text.
    std::string account;
    CUVET_FIELDS(name, place, account)
  };

  /// `buffers` has all the open files.
  static Analysis of(const std::string &path, const Texts &buffers, Options options);

  std::vector<Finding> findings;
  std::vector<Kernel> kernels;
  /// Why nothing was checked, if so.
  std::string failure;
  /// The code that was not checked.
  std::vector<Note> losses;
  /// What was missing or wrong without costing any CUDA code.
  std::vector<std::string> remarks;
  CUVET_FIELDS(findings, kernels, failure, losses, remarks)
};

} // namespace cuvet::server
