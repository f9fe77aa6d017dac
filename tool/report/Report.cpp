#include "tool/report/Report.h"

#include "tool/project/Files.h"
#include "tool/project/Listing.h"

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
  return shortPath(path);
}

std::string Report::base() const {
  const std::string here = absolutePath(".");
  llvm::StringRef folder = repositoryOf(here);
  if (folder.empty() && !files.empty())
    folder = repositoryOf(files.front().path);
  return folder.empty() ? here : folder.str();
}

std::vector<std::string> Report::reasonsOf(const KernelAccount &kernel) const {
  std::vector<std::string> reasons;
  for (const Note &reason : kernel.reasons) {
    const auto [file, cell] = splitCellPath(reason.place.path);
    const unsigned line = reason.place.line;
    std::string where;
    if (!file.empty() && file != splitCellPath(kernel.place.path).file)
      where = join(shown(file), cell ? join(":cell ", cell) : "", line ? join(":", line) : "");
    else if (cell)
      where = join("cell ", cell, line ? join(", line ", line) : "");
    else if (line)
      where = join("line ", line);
    if (std::string text = where.empty() ? reason.message : join(where, ": ", reason.message);
        !llvm::is_contained(reasons, text))
      reasons.push_back(std::move(text));
  }
  return reasons;
}

std::string pathFrom(llvm::StringRef base, llvm::StringRef path) {
  path = splitCellPath(path).file;
  path.consume_front(cuvet::join(base.rtrim('/'), "/"));
  return path.str();
}

llvm::ArrayRef<llvm::StringRef> SourceLines::of(llvm::StringRef path) {
  const auto [entry, isNew] = files.try_emplace(path);
  if (isNew)
    entry->second = linesOf(texts.at(path));
  return entry->second;
}

llvm::StringRef SourceLines::at(const Place &place) {
  const auto lines = of(place.path);
  return place.line >= 1 && place.line <= lines.size() ? lines[place.line - 1] : "";
}

std::pair<unsigned, unsigned> SourceLines::charactersOf(const Place &place) {
  const auto columnAfter = [&](unsigned bytes) {
    return 1 + llvm::count_if(asUtf8(at(place).take_front(bytes)),
                              [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
  };
  const unsigned before = std::max(place.column, 1U) - 1;
  return {columnAfter(before), columnAfter(before + place.length)};
}

std::string asUtf8(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

} // namespace cuvet
