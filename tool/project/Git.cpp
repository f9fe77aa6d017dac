#include "tool/project/Git.h"

#include "tool/project/Tools.h"

#include <llvm/ADT/StringExtras.h>

namespace cuvet {

using llvm::StringRef;

llvm::Expected<std::string> askGit(StringRef root, llvm::ArrayRef<StringRef> words) {
  // In a hook, the variables name the repository of the commit, which need not be this one. A
  // repository's own configuration may name any command as its monitor.
  llvm::SmallVector<StringRef> command{"env",
                                       "--unset=GIT_DIR",
                                       "--unset=GIT_WORK_TREE",
                                       "--unset=GIT_INDEX_FILE",
                                       "git",
                                       "-C",
                                       root,
                                       "-c",
                                       "core.fsmonitor=false",
                                       "--literal-pathspecs"};
  llvm::append_range(command, words);
  return outputOf(command);
}

std::vector<StringRef> fieldsOf(StringRef answer) {
  if (!answer.consume_back(StringRef("\0", 1)))
    return {};
  const auto fields = llvm::split(answer, '\0');
  return {fields.begin(), fields.end()};
}

} // namespace cuvet
