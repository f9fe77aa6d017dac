#include "tool/report/Report.h"

#include "tool/project/Files.h"

#include <llvm/Support/JSON.h>

#include <cstring>

namespace cuvet {

std::string ProcessEnd::describe() const {
  if (kind == Kind::Signalled)
    return join("was killed by signal ", number, " (", strsignal(static_cast<int>(number)), ")");
  return kind == Kind::Exited ? join("exited with status ", number)
                              : "was stopped after " + counted(number, "second");
}

std::string Report::shown(llvm::StringRef path) const {
  path = splitCellPath(path).file;
  if (const auto found = spellings.find(path); found != spellings.end())
    return found->second;
  static const std::string here = absolutePath(".") + "/";
  path.consume_front(here);
  return path.str();
}

llvm::StringRef SourceLines::at(const Place &place) {
  const auto [entry, isNew] = files.try_emplace(place.path);
  std::vector<llvm::StringRef> &lines = entry->second;
  if (isNew) {
    llvm::StringRef rest = texts.at(place.path);
    rest.consume_front("\xEF\xBB\xBF");
    while (!rest.empty()) {
      lines.push_back(rest.take_front(rest.find_first_of("\r\n")));
      rest = rest.drop_front(lines.back().size());
      rest.consume_front("\r");
      rest.consume_front("\n");
    }
  }
  return place.line >= 1 && place.line <= lines.size() ? lines[place.line - 1] : "";
}

std::string asUtf8(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

} // namespace cuvet
