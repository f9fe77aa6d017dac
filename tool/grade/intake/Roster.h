// Divides what a course system handed over among the students.
#pragma once

#include "tool/grade/intake/Archive.h"
#include "tool/grade/intake/Platforms.h"

#include <set>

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
  /// The folder of the class's that it is in, if any.
  std::string section;
  /// No course system vouches that it is one student's or one group's.
  bool isGuessed = false;
  /// For such a one: the names near its top that others have too, in lower case and without their
  /// extensions.
  std::set<std::string> commonNames;
  /// It is one of a class in which no two have such a name in common, and each has many.
  bool isAmongStrangers = false;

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
