// Which of a project's files a change to one can reach, by their text alone.
#pragma once

#include "tool/project/Project.h"

#include <set>

namespace cuvet {

class Dependents {
public:
  using Test = std::function<bool(llvm::StringRef)>;
  /// The search is the same for all files of the `project`. It stops at those that `holdsCuda`.
  Dependents(Project project, Test holdsCuda)
      : project(std::move(project)), holdsCuda(std::move(holdsCuda)) {}

  /// The files with CUDA that seem to include a file, directly or not.
  std::set<std::string> includersOf(llvm::StringRef file);
  /// The files to check for what a change to one does: those with CUDA that may include it or call
  /// what such a file defines, those that code without CUDA leads to from there, and the programs
  /// without CUDA on the way. Any file may include one that `isForced`.
  std::set<std::string> of(llvm::StringRef file, bool isForced);
  /// Whether a file seems to call one with CUDA, directly or not.
  bool leadsToCuda(llvm::StringRef file);

private:
  struct Names {
    std::vector<llvm::StringRef> defined;
    /// Called or declared, and not defined.
    std::vector<llvm::StringRef> used;
    bool hasMain = false;
    /// As in `#include SETTINGS`.
    bool includesByMacro = false;
  };
  using Files = llvm::StringMap<std::vector<llvm::StringRef>>;

  void readNames();
  Project::Paths mayInclude(llvm::StringRef file, bool isForced);
  /// Adds to `reached` what its files without CUDA call, and gives its files with CUDA.
  std::set<std::string> cudaBelow(Project::Paths reached);
  /// The nearest files that define a name, and could be in one program with the user.
  std::vector<llvm::StringRef> definersFor(llvm::StringRef user, llvm::StringRef name);
  std::vector<llvm::StringRef> callersOf(llvm::StringRef file);
  std::vector<llvm::StringRef> calleesOf(llvm::StringRef file);

  Project project;
  Test holdsCuda;
  llvm::StringMap<Names> names;
  /// By name.
  Files definers;
  Files users;
};

} // namespace cuvet
