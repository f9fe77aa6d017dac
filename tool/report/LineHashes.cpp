#include "tool/report/LineHashes.h"

#include "tool/report/Report.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

namespace cuvet {
namespace {

constexpr std::size_t window = 100;
constexpr std::uint64_t radix = 37;
constexpr llvm::UTF16 endOfFile = 0xFFFF;

/// As UTF-16 without blanks, with one kind of line end, and padded to give the last line a window.
std::vector<llvm::UTF16> unitsOf(llvm::StringRef text) {
  llvm::SmallVector<llvm::UTF16> all;
  llvm::convertUTF8ToUTF16String(asUtf8(text), all);
  std::vector<llvm::UTF16> units;
  llvm::UTF16 previous = 0;
  for (const llvm::UTF16 unit : all) {
    if (unit != ' ' && unit != '\t' && (unit != '\n' || previous != '\r'))
      units.push_back(unit == '\r' ? '\n' : unit);
    previous = unit;
  }
  units.push_back(endOfFile);
  units.resize(units.size() + window - 1);
  return units;
}

} // namespace

std::vector<std::string> lineHashesOf(llvm::StringRef text) {
  const std::vector<llvm::UTF16> units = unitsOf(text);
  std::vector<std::string> hashes;
  std::map<std::uint64_t, unsigned> seen;
  for (std::size_t start = 0; start + window <= units.size(); ++start) {
    if (start > 0 && units[start - 1] != '\n')
      continue;
    std::uint64_t hash = 0;
    for (const llvm::UTF16 unit : llvm::ArrayRef(units).slice(start, window))
      hash = (hash * radix) + unit;
    hashes.push_back(join(llvm::utohexstr(hash, /*LowerCase=*/true), ":", ++seen[hash]));
  }
  return hashes;
}

} // namespace cuvet
