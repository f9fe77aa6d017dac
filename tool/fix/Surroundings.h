// What a fix may rely on: the files that are compiled together with the one that it changes.
#pragma once

#include "checks/ir/Role.h"
#include "tool/fix/SourceText.h"
#include "tool/project/Texts.h"

#include <set>

namespace cuvet {

/// A macro, or a function outside any class.
struct Definition {
  const SourceText *file = nullptr;
  /// The token of its name.
  std::size_t name = 0;
  bool isMacro = false;
  /// What stands between the parentheses after the name.
  std::vector<llvm::StringRef> parameters;
  std::vector<llvm::StringRef> body;
};

class Surroundings {
public:
  Surroundings(Texts &texts, const std::set<std::string> &files, const ir::Roles &roles)
      : files(files), roles(roles), texts(texts) {}

  const SourceText &source(const std::string &path) {
    return sources.try_emplace(path, path, texts.at(path)).first->second;
  }

  /// The files whose text has a word in it.
  std::vector<const SourceText *> sourcesWith(llvm::StringRef word);
  /// From all the files, and all branches of their `#if`s.
  const std::vector<Definition> &definitionsOf(llvm::StringRef name);
  /// The functions that fetch the last error, and the macros that do so in some configuration.
  const std::vector<llvm::StringRef> &fetchers();
  /// False if the project maps CUDA's names to another runtime's, such as HIP's, but not this one.
  bool isMapped(llvm::StringRef name);

  const std::set<std::string> &files;
  const ir::Roles &roles;

private:
  Texts &texts;
  std::map<std::string, SourceText> sources;
  std::map<std::string, std::vector<Definition>> definitions;
  std::vector<llvm::StringRef> fetching;
};

} // namespace cuvet
