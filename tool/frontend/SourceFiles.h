// The files as the parser sees them: mended in memory, with the project's headers within reach.
#pragma once

#include "tool/project/Project.h"

#include <llvm/Support/VirtualFileSystem.h>

namespace cuvet::frontend {

class SourceFiles final : public llvm::vfs::ProxyFileSystem {
public:
  /// Searched last. Any header of the project appears to be in it.
  static constexpr llvm::StringLiteral projectFolder = "/<project>";
  /// What is included before the user's file.
  static constexpr llvm::StringLiteral preludeFile = "/<prelude>/prelude.h";

  SourceFiles(std::string prelude, Project *project);

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine &path) override;

private:
  /// The text of a file that exists only here.
  std::optional<std::string> invented(llvm::StringRef path);

  std::string prelude;
  Project *project;
};

} // namespace cuvet::frontend
