#include "tool/report/Report.h"

#include <llvm/Support/JSON.h>

#include <cstring>

namespace cuvet {

std::string ProcessEnd::describe() const {
  if (kind == Kind::Signalled)
    return join("was killed by signal ", number, " (", strsignal(static_cast<int>(number)), ")");
  return kind == Kind::Exited ? join("exited with status ", number)
                              : "was stopped after " + counted(number, "second");
}

llvm::StringRef SourceLines::at(const Place &place) {
  const auto [entry, isNew] = files.try_emplace(place.path);
  File &file = entry->second;
  if (isNew) {
    if (auto contents = llvm::MemoryBuffer::getFile(place.path))
      file.contents = std::move(*contents);
    llvm::StringRef rest = file.contents ? file.contents->getBuffer() : "";
    rest.consume_front("\xEF\xBB\xBF");
    while (!rest.empty()) {
      file.lines.push_back(rest.take_front(rest.find_first_of("\r\n")));
      rest = rest.drop_front(file.lines.back().size());
      rest.consume_front("\r");
      rest.consume_front("\n");
    }
  }
  return place.line >= 1 && place.line <= file.lines.size() ? file.lines[place.line - 1] : "";
}

std::string asUtf8(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

} // namespace cuvet
