// The files that a command line stands for.
#pragma once

#include "tool/Options.h"
#include "tool/project/Texts.h"

namespace cuvet {

struct InputFile {
  /// As the user would write it.
  std::string shown;
  std::string absolute;
  /// The folder on the command line that it was found in, if any.
  std::string folder;
};

struct Inputs {
  /// Those to check.
  std::vector<InputFile> files;
  /// The files that were named, and passed over for holding no CUDA.
  std::vector<std::string> plain;
  /// The sources in named folders that hold no CUDA, but a `main`.
  std::vector<InputFile> programs;
};

/// Whether a file that was found in a folder is one to check. One that cannot be read may be, and
/// is kept so that the report says so.
bool seemsCuda(llvm::StringRef path, Texts texts = {});

/// The same for the paths that give one result. A link to a file in another folder does not, since
/// its includes start elsewhere.
std::string sourceKey(llvm::StringRef path);

/// Reads the standard input into `texts` if the options ask for it.
llvm::Expected<Inputs> collectInputs(const Options &options, Texts &texts);

} // namespace cuvet
