// Unpacks an archive that nobody vouches for.
#pragma once

#include <llvm/Support/Error.h>

#include <map>

namespace cuvet::grade {

/// Without its extension, if the name is an archive's.
std::optional<llvm::StringRef> archiveStem(llvm::StringRef name);

/// How much may be taken in. Its errors have the code `file_too_large`.
class Allowance {
public:
  static Allowance forSubmission();
  static Allowance forClass();

  llvm::Error spend(std::uint64_t files, std::uint64_t bytes);

private:
  Allowance(std::uint64_t files, std::uint64_t mebibytes)
      : mostFiles(files), mostMebibytes(mebibytes) {}

  std::uint64_t mostFiles;
  std::uint64_t mostMebibytes;
  std::uint64_t spentFiles = 0;
  std::uint64_t spentBytes = 0;
};

struct Loss {
  std::string reason;
  bool isPastLimit = false;
};

/// The members that were left out, by the path that each would have had, or that of its folder.
using Losses = std::multimap<std::string, Loss>;

/// Writes nothing outside `folder`, which is new and whose path has no links. The links that it
/// makes may lead anywhere. A member that is damaged, or too large for any submission, is left as
/// an empty file.
llvm::Error unpack(const std::string &archive, const std::string &folder, Allowance &allowance,
                   Losses &losses);

} // namespace cuvet::grade
