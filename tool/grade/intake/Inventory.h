// The files of one submission, wherever in its folders and archives they lie.
#pragma once

#include "tool/grade/intake/Roster.h"

namespace cuvet::grade {

struct Inventory {
  /// Unpacks archives below `scratch`; if that is empty, they count as plain files. `losses` are
  /// the class's.
  static Inventory of(llvm::ArrayRef<Submission::Part> parts, const Losses &losses,
                      const std::string &scratch);

  /// Of its files' contents, whatever their names.
  [[nodiscard]] std::string digest() const;

  /// Where each regular file is, by its path in the submission.
  std::map<std::string, std::string> files;
  /// What was lost, and may have been code.
  std::vector<std::string> damage;
  /// What was left out or renamed, at no cost.
  std::vector<std::string> notes;
  /// The limit that it is past, if any.
  std::string refusal;
};

} // namespace cuvet::grade
