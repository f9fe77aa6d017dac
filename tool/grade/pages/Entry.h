// One submission in `results.json`, and the part of it that the overview needs.
#pragma once

#include "tool/grade/Result.h"

#include <llvm/Support/JSON.h>

namespace cuvet::grade {

void writeEntry(llvm::raw_ostream &out, const Result &result);

/// With no more digits than the points have.
void writePoints(llvm::json::OStream &json, llvm::StringRef key, std::optional<Points> points);

struct Row {
  static llvm::Expected<Row> read(llvm::StringRef entry);

  [[nodiscard]] std::int64_t failures() const {
    return llvm::count(llvm::make_second_range(tests), "failed");
  }
  [[nodiscard]] bool isFaultless() const { return errors + warnings + failures() == 0; }
  /// Empty if no code was analysed.
  [[nodiscard]] std::string outcomeOf(const std::string &test) const {
    const auto found = tests.find(test);
    return found == tests.end() ? "" : found->second;
  }

  std::string key;
  /// Of the files that were handed in; empty if it is not known.
  std::string digest;
  std::string name;
  std::vector<Student> students;
  bool isLate = false;
  std::string status;
  std::vector<std::string> concerns;
  std::vector<std::string> notes;
  /// Spelt out; empty if there is none.
  std::string score;
  std::string scoreAtMost;
  /// Nothing if no code was analysed.
  std::optional<std::map<std::string, std::int64_t>> counts;
  /// The outcomes, by name.
  std::map<std::string, std::string> tests;
  std::int64_t errors = 0;
  std::int64_t warnings = 0;
  std::int64_t nolint = 0;
  std::int64_t confirmed = 0;
  std::int64_t kernels = 0;
  /// The kernels whose lower assurance is that.
  std::int64_t undecided = 0;
};

} // namespace cuvet::grade
