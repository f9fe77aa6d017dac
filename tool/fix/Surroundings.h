// What a fix may rely on: the files that are compiled together with the one that it changes.
#pragma once

#include "checks/ir/Role.h"
#include "tool/fix/SourceText.h"
#include "tool/project/Texts.h"

#include <set>

namespace cuvet {

class Surroundings {
public:
  Surroundings(Texts &texts, const std::set<std::string> &files, const ir::Roles &roles)
      : files(files), roles(roles), texts(texts) {}

  const SourceText &source(const std::string &path) {
    return sources.try_emplace(path, path, texts.at(path)).first->second;
  }

  /// From all the files.
  std::vector<std::vector<llvm::StringRef>> definitionsOf(llvm::StringRef macro) {
    std::vector<std::vector<llvm::StringRef>> definitions;
    for (const std::string &file : files)
      if (sources.contains(file) || texts.at(file).contains(macro))
        llvm::append_range(definitions, source(file).definitionsOf(macro));
    return definitions;
  }

  const std::set<std::string> &files;
  const ir::Roles &roles;

private:
  Texts &texts;
  std::map<std::string, SourceText> sources;
};

} // namespace cuvet
