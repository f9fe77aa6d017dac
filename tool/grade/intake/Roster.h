// Divides what a course system handed over among the students.
#pragma once

#include "tool/grade/intake/Archive.h"
#include "tool/grade/intake/Platforms.h"

namespace cuvet::grade {

struct Submission {
  struct Part {
    /// A file, a folder or a link.
    std::string path;
    /// Its name in the submission; empty for a folder that stands for the submission itself.
    std::string name;
    /// See `Label`.
    std::uint64_t upload = 0;
  };

  /// Unique in the class, and fit for a file's name.
  std::string key;
  /// Several, for a group.
  std::vector<Student> students;
  bool isLate = false;
  std::vector<Part> parts;

  /// The students' names.
  [[nodiscard]] std::string title() const;
};

struct Roster {
  /// An archive is unpacked in the new folder `scratch`.
  static llvm::Expected<Roster> ofClass(const std::string &input, const std::string &scratch);
  static llvm::Expected<Roster> ofOne(const std::string &input);

  /// Sorted by their keys.
  std::vector<Submission> submissions;
  Losses losses;
  /// For the teacher, about the class as a whole.
  std::vector<std::string> notices;
};

} // namespace cuvet::grade
