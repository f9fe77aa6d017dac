// A build's `compile_commands.json`.
#pragma once

#include "tool/frontend/flags/Flags.h"
#include "tool/project/Texts.h"

#include <memory>
#include <optional>

namespace clang::tooling {
class CompilationDatabase;
}

namespace cuvet::frontend {

/// Empty unless it was loaded.
class CompileCommands {
public:
  /// `path` is the file, or the folder that holds it.
  static llvm::Expected<CompileCommands> load(llvm::StringRef path, const Texts &texts = {});
  /// The files in the usual places round these folders, the likeliest first.
  static std::vector<std::string> usualPlaces(llvm::ArrayRef<std::string> folders);

  [[nodiscard]] bool lists(llvm::StringRef file) const;
  /// None for a file that is not listed.
  [[nodiscard]] llvm::Expected<Flags> flagsOf(llvm::StringRef file) const;

  /// The file that they were loaded from.
  std::string origin;

private:
  std::shared_ptr<clang::tooling::CompilationDatabase> database;
};

} // namespace cuvet::frontend
