// The files as the parser sees them: mended in memory, with the project's headers within reach.
#pragma once

#include "checks/ir/Focus.h"
#include "tool/frontend/text/Edits.h"
#include "tool/project/Project.h"

#include <llvm/Support/VirtualFileSystem.h>

namespace cuvet::frontend {

class SourceFiles final : public llvm::vfs::ProxyFileSystem {
public:
  /// Searched first. It has the headers for which cuvet has its own.
  static constexpr llvm::StringLiteral standInFolder = "/<stand-ins>";
  /// Searched last. Any header of the project appears to be in it.
  static constexpr llvm::StringLiteral projectFolder = "/<project>";
  /// These two are included before the user's file.
  static constexpr llvm::StringLiteral preludeFile = "/<prelude>/prelude.h";
  static constexpr llvm::StringLiteral repairsFile = "/<prelude>/repairs.h";
  /// Stands in for the first of them.
  static constexpr llvm::StringLiteral precompiledFile = "/<prelude>/prelude.pch";

  struct Contents {
    std::string prelude;
    llvm::StringRef precompiled;
    std::string repairs;
    Edits edits;
    Project *project = nullptr;
    /// Given with the project.
    ir::Focus *focus = nullptr;

    /// A toolkit's headers may lie among the system's, and do not mix with cuvet's own.
    bool hidesToolkit = false;
  };

  explicit SourceFiles(Contents contents)
      : ProxyFileSystem(llvm::vfs::getRealFileSystem()), contents(std::move(contents)) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine &path) override;

  /// Those that the compiler searches for system headers.
  std::vector<std::string> systemFolders;
  /// From now on, there seems to be nothing outside these files and folders.
  void confineTo(llvm::ArrayRef<std::string> places);

private:
  /// Notes that the result depends on a file, and returns its name.
  [[nodiscard]] std::string consult(const llvm::Twine &path) const;
  /// The text of a file that is not on disk.
  [[nodiscard]] std::optional<std::string> textOf(llvm::StringRef path) const;
  [[nodiscard]] std::optional<std::string> redirection(llvm::StringRef spelling) const;
  [[nodiscard]] bool isHidden(llvm::StringRef path) const;
  [[nodiscard]] bool isOutside(llvm::StringRef path) const;
  [[nodiscard]] std::string mended(llvm::StringRef path, std::string text) const;

  Contents contents;
  /// Each as it is spelt, and with its links resolved. Empty if reading is not confined.
  std::vector<std::string> allowed;
};

} // namespace cuvet::frontend
