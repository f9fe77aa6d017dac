// The findings that a project has accepted for now.
#pragma once

#include "tool/config/Choices.h"
#include "tool/report/Report.h"

namespace cuvet {

class Baseline {
public:
  struct Entry {
    /// Absolute; a file has them from its own folder.
    std::string path;
    std::string check;
    std::string fingerprint;
    /// Of the lines before and after, to tell equal lines apart.
    std::string context;
    /// Of the notes' lines, to which a finding moves when its first place is mended.
    std::vector<std::string> related;
    /// For the people who read the file.
    std::string message;
  };

  static llvm::Expected<Baseline> read(const std::string &file);
  /// Empty if there is no such file, or nothing in it.
  static llvm::Expected<Baseline> readIfPresent(const std::string &file);
  [[nodiscard]] llvm::Error write(const std::string &file) const;

  void add(llvm::ArrayRef<Finding> findings, const Texts &texts);
  /// Takes the report's word for the files that it covers, and keeps the entries of other files
  /// and of the checks that `choices` turn off.
  void renew(Report report, const Choices &choices);
  /// Each entry removes at most one finding. Returns how many went.
  unsigned removeFrom(Report &report) const;

private:
  std::vector<Entry> entries;
};

} // namespace cuvet
