// What came of one file, and how much of it was analysed.
#pragma once

#include "checks/finding/KernelAccount.h"

namespace cuvet {

enum class FileStatus : std::uint8_t { Analysed, Partial, Skipped };

/// What one file's analysis says of kernels. Each list may have a kernel several times.
struct FileKernels {
  /// Those defined in the file and its headers.
  std::vector<KernelAccount> own;
  /// Those of the files that were linked to it.
  std::vector<KernelAccount> linked;
  /// Those of its own that no walk came to. Another analysis may have.
  std::vector<KernelAccount> unjudged;
  CUVET_FIELDS(own, linked, unjudged)

  void append(const FileKernels &more) {
    own.insert(own.end(), more.own.begin(), more.own.end());
    linked.insert(linked.end(), more.linked.begin(), more.linked.end());
    unjudged.insert(unjudged.end(), more.unjudged.begin(), more.unjudged.end());
  }
};

struct FileResult {
  std::string path;
  FileStatus status = FileStatus::Analysed;
  std::vector<std::string> reasons;
  /// What was missing or wrong without costing any CUDA code.
  std::vector<std::string> remarks;
  /// If it is partial, each piece of code that was lost; `reasons` tells of only the first few.
  std::vector<Note> losses;
  /// Those in the file and its headers, and those elsewhere that it has a part in.
  std::vector<Finding> findings;
  /// What else its analysis came across in other files.
  std::vector<Finding> elsewhere;
  FileKernels kernels;
  /// A baseline has all of its losses.
  bool isAccepted = false;

  CUVET_FIELDS(path, status, reasons, remarks, losses, findings, elsewhere, kernels)
};

inline const char *nameOf(FileStatus status) {
  constexpr std::array names{"analysed", "partial", "skipped"};
  return names[static_cast<std::size_t>(status)];
}

} // namespace cuvet
