// The outcome of a run, and the source lines that its formats quote.
#pragma once

#include "tool/project/Texts.h"
#include "tool/report/FileResult.h"

#include <llvm/ADT/StringMap.h>

#include <map>
#include <set>

namespace cuvet {

/// How a program ended.
struct ProcessEnd {
  static constexpr std::string_view tag = "finished";
  enum class Kind : std::uint8_t { Exited, Signalled, TimedOut };
  Kind kind = Kind::Exited;
  /// The exit status, the signal or the seconds.
  unsigned number = 0;
  CUVET_FIELDS(kind, number)

  /// As in "exited with status 0".
  [[nodiscard]] std::string describe() const;
};

struct RunSummary {
  /// Those that used CUDA; none means that the program was not observed.
  unsigned processes = 0;
  bool isOnCpu = false;
  /// The sources are no program, so only witnesses were run.
  bool lacksMain = false;
  /// The further runs that were made, each for a witness.
  unsigned witnesses = 0;
  std::set<std::string> gpus;
  std::uint64_t launches = 0;
  std::uint64_t succeeded = 0;
  std::uint64_t patched = 0;
  /// Of those, the ones whose checks were compiled in.
  std::uint64_t compiledIn = 0;
  std::uint64_t bytesToDevice = 0;
  std::uint64_t bytesToHost = 0;
  std::uint64_t bytesWithin = 0;
  std::uint64_t shadowBytes = 0;
  ProcessEnd end;
  /// What the program needs and the CPU device lacks, each with its line.
  std::vector<std::string> unsupported;
  std::vector<std::string> unchecked;
  std::vector<std::string> notices;
};

/// What a report leaves out, and why.
struct Omissions {
  unsigned excludedFiles = 0;
  /// Findings in excluded headers.
  unsigned excluded = 0;
  unsigned suppressed = 0;
  unsigned inBaseline = 0;
  unsigned unchanged = 0;
};

struct Report {
  /// Their findings have been moved to the list below.
  std::vector<FileResult> files;
  std::vector<Finding> findings;
  /// Those in other files that no named file is known to have a part in. They are not shown.
  std::vector<Finding> elsewhere;
  /// One for each kernel of the named files and their headers.
  std::vector<KernelAccount> kernels;
  /// What `--require` asks of each.
  std::optional<Assurance> required;
  /// The files that were checked since a named one may have broken them. Only those that were not
  /// analysed in full are among the `files`.
  unsigned dependents = 0;
  std::optional<RunSummary> run;
  Omissions omitted;
  /// How many findings were fixed in each file.
  std::map<std::string, unsigned> fixed;
  /// Paths are absolute; these are as the command line spelt them.
  llvm::StringMap<std::string> spellings;
  Texts texts;

  /// A path as the command line spelt it, or else from the current folder if it is below that. A
  /// cell's is its notebook's.
  [[nodiscard]] std::string shown(llvm::StringRef path) const;
  /// Where the paths of CI systems and of fingerprints start: the git repository that the command
  /// runs in, or else that of the first file, or else the current folder.
  [[nodiscard]] std::string base() const;

  [[nodiscard]] bool fallsShort(const KernelAccount &kernel) const {
    return kernel.lowest() < required;
  }
  /// As in "line 7: the index comes from data", or "other.cu:7: ..." outside the kernel's file.
  [[nodiscard]] std::vector<std::string> reasonsOf(const KernelAccount &kernel) const;
};

class SourceLines {
public:
  SourceLines() = default;
  explicit SourceLines(Texts texts) : texts(std::move(texts)) {}
  /// Without its line end or a byte-order mark; empty if the file cannot be read.
  llvm::StringRef at(const Place &place);
  llvm::ArrayRef<llvm::StringRef> of(llvm::StringRef path);
  /// The column of a place's start and that after its end, in characters instead of bytes.
  std::pair<unsigned, unsigned> charactersOf(const Place &place);

private:
  Texts texts;
  llvm::StringMap<std::vector<llvm::StringRef>> files;
};

/// A file's path from a base folder, if it is below that. A cell's is its notebook's.
std::string pathFrom(llvm::StringRef base, llvm::StringRef path);

/// The text with each byte that is not UTF-8 replaced.
std::string asUtf8(llvm::StringRef text);

} // namespace cuvet
