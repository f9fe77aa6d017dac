// How course systems name what they export.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <map>
#include <optional>

namespace cuvet::grade {

struct Student {
  std::string name;
  /// The course system's own, if it gives them.
  std::string id;
  std::string email;
};

/// What the name of a file or folder in an export says.
struct Label {
  Student student;
  /// The name that the student gave the file; empty for a folder.
  std::string file;
  /// Canvas numbers its uploads in order. 0 elsewhere.
  std::uint64_t upload = 0;
  bool isLate = false;
};

/// `name[_LATE]_userid_attachmentid_file.cu`, or `[LATE_]anon_id_attachmentid_file.cu`. A name
/// with three numbers has a second reading, in which a group's name `endsInNumber`.
std::optional<Label> canvasLabel(llvm::StringRef name, bool endsInNumber = false);

/// `Name_id_assignsubmission_file`, with a file's name after it if the export has no folders.
std::optional<Label> moodleLabel(llvm::StringRef name);

/// For those of a folder's entries that have one.
std::map<std::string, Label> labelsOf(llvm::ArrayRef<std::string> names, const std::string &folder);

/// A file's name without the `-1` or the random id that Canvas adds when a student uses a name
/// again, or a browser's `(1)`.
std::string withoutCounter(llvm::StringRef name);

} // namespace cuvet::grade
