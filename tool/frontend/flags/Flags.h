// A command line of nvcc or Clang, cut down to what decides how a file parses.
#pragma once

#include "checks/finding/Fields.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

#include <string>
#include <vector>

namespace cuvet::frontend {

struct Flags {
  /// Relative paths, those of response files too, start at `folder`.
  static llvm::Expected<Flags> read(llvm::ArrayRef<std::string> words, llvm::StringRef folder);

  /// Adds flags that win over these.
  void append(const Flags &later);

  /// Folders, macros and forced includes, as Clang spells them.
  std::vector<std::string> preprocessor;
  /// As in "c++20"; empty if none was given.
  std::string standard;
  /// The newest that was given, as in "sm_90"; empty if none was.
  std::string architecture;
  /// The words that are not nvcc's.
  std::vector<std::string> others;
  /// The files that were read or looked for to make them.
  std::vector<std::string> origins;
  CUVET_FIELDS(preprocessor, standard, architecture, others, origins)
};

} // namespace cuvet::frontend
