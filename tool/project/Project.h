// The tree of files round a source file: where its headers, callers and callees are looked for.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>

#include <optional>
#include <string>
#include <vector>

namespace cuvet {

bool isHeader(llvm::StringRef path);
bool isCudaFile(llvm::StringRef path);
/// Absolute, and without `.` or `..`.
std::string absolutePath(llvm::StringRef path);

/// Visits the files below a folder until `visit` returns false, leaving out hidden ones and not
/// following links to folders. Returns the folders that could not be read.
std::vector<std::string> walkFolder(llvm::StringRef folder,
                                    llvm::function_ref<bool(llvm::StringRef)> visit);

class Project {
public:
  /// `givenFolder` is the folder that the user named to reach the file, if any.
  Project(std::string file, std::string givenFolder)
      : file(std::move(file)), givenFolder(std::move(givenFolder)) {}

  /// Its C, C++ and CUDA files, those nearest to the file first. Listed on first use.
  llvm::ArrayRef<std::string> sources();
  /// Whether `sources` lists all that there are.
  bool isComplete();
  /// The nearest header that an include of this name could mean, whatever its case and slashes.
  std::optional<std::string> findHeader(llvm::StringRef spelling);

private:
  [[nodiscard]] std::string findRoot() const;

  std::string file;
  std::string givenFolder;
  std::optional<std::vector<std::string>> listed;
  bool complete = true;
};

} // namespace cuvet
