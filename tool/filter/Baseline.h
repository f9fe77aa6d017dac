// The faults, and the losses of partial files, that a project has accepted for now.
#pragma once

#include "tool/config/Choices.h"
#include "tool/filter/Faults.h"
#include "tool/report/Report.h"

namespace cuvet {

class Baseline {
public:
  struct Entry {
    /// Canonical; a file has them from its own folder.
    std::string path;
    /// Or "partial", for a loss.
    std::string check;
    std::string fingerprint;
    /// Of the lines before and after, to tell equal lines apart.
    std::string context;
    /// Of the lines of the fault's parties, to tell the faults of one line apart.
    std::vector<std::string> related;
    /// The other files that its parties are in, from its own file's folder. A run that sees only
    /// some of a line's callers must not take one's fault for another's.
    std::vector<std::string> others;
    /// For the people who read the file.
    std::string message;
    /// It comes from format 1, and so stands for a whole finding as that was shown. `related` then
    /// has the lines of its notes.
    bool isWhole = false;
  };

  /// Reading and writing are in BaselineFile.cpp.
  static llvm::Expected<Baseline> read(const std::string &file);
  /// Empty if there is no such file, or nothing in it.
  static llvm::Expected<Baseline> readIfPresent(const std::string &file);
  [[nodiscard]] llvm::Error write(const std::string &file) const;

  /// Accepts one fault.
  void add(const Finding &fault, SourceLines &lines);
  /// Takes the report's word for the files that it covers, and keeps the entries of other files
  /// and of the checks that `choices` turn off.
  void renew(const Report &report, const Choices &choices);
  /// Each entry accepts at most one fault or loss. Returns how many findings went.
  unsigned applyTo(Report &report) const;

private:
  void mark(Faults &faults, SourceLines &lines) const;

  std::vector<Entry> entries;
};

} // namespace cuvet
