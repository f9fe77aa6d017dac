// Replaces the pages and tables of an output folder without losing what a person put into them.
#pragma once

#include <llvm/Support/Error.h>

namespace cuvet::grade {

/// It notes the digest of each file that it writes. A file that does not match its note is never
/// destroyed, but moved to `kept/N`. Names start at the output folder.
class Keeper {
public:
  /// Chooses the first N that is free.
  explicit Keeper(std::string folder);

  /// An edited file stays in its place if the text is the same as last time. If `isHistory`, an
  /// unedited one is kept too.
  llvm::Error replace(const std::string &name, llvm::StringRef text, bool isHistory = false) const;

  /// Takes an unedited file out of sight, until `keepWithdrawn` or `dropWithdrawn`.
  void withdraw(const std::string &name) const;
  llvm::Error keepWithdrawn(const std::string &name) const;
  void dropWithdrawn(const std::string &name) const;
  [[nodiscard]] bool isUntouched(const std::string &name) const;
  /// From now on the file counts as edited.
  void forget(const std::string &name) const;

  /// For the teacher; empty if nothing was kept.
  [[nodiscard]] std::string notice() const;

private:
  [[nodiscard]] std::string noteOf(const std::string &name) const;
  [[nodiscard]] std::string withdrawnAt(const std::string &name) const;
  [[nodiscard]] std::string lastDigestOf(const std::string &name) const;
  llvm::Error keep(const std::string &file, const std::string &name) const;

  std::string folder;
  std::string kept;
};

} // namespace cuvet::grade
