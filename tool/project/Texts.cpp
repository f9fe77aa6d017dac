#include "tool/project/Texts.h"

#include "tool/project/Files.h"

#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/FileSystem.h>

#include <cstdio>

namespace cuvet {
namespace {

namespace fs = llvm::sys::fs;
using llvm::createStringError;
using llvm::StringRef;

constexpr unsigned mebibyteBits = 20;

/// A notebook holds its pictures too.
std::uint64_t largestMiB(StringRef path) { return isNotebook(path) ? 128 : 16; }

llvm::Error checkSize(StringRef path, std::uint64_t bytes) {
  if (bytes <= largestMiB(path) << mebibyteBits)
    return llvm::Error::success();
  return createStringError("it is larger than the limit of " + llvm::Twine(largestMiB(path)) +
                           " MiB");
}

llvm::Expected<StringRef> asSource(StringRef path, StringRef text) {
  if (llvm::Error error = checkSize(path, text.size()))
    return error;
  if (llvm::hasUTF16ByteOrderMark({text.data(), text.size()}))
    return createStringError("it is UTF-16; save it as UTF-8");
  if (text.contains('\0'))
    return createStringError("it is binary, or UTF-16 with no byte-order mark");
  return text;
}

} // namespace

llvm::Error checkSourceFile(StringRef path, bool isRegular, std::uint64_t bytes) {
  return isRegular ? checkSize(path, bytes) : createStringError("it is not a regular file");
}

llvm::Expected<StringRef> Texts::read(StringRef path) {
  consulted.files.insert(path);
  if (const FileAndCell parts = splitCellPath(path); parts.cell != 0 && !held.contains(path))
    if (llvm::Error error = openNotebook(parts.file).takeError())
      return error;
  if (const auto text = heldAt(path))
    return asSource(path, *text);
  std::shared_ptr<llvm::MemoryBuffer> &buffer = loaded[path];
  if (!buffer) {
    fs::file_status status;
    if (!fs::status(path, status))
      if (llvm::Error error = checkSourceFile(path, fs::is_regular_file(status), status.getSize()))
        return error;
    auto contents = llvm::MemoryBuffer::getFile(path);
    if (!contents)
      return createStringError("it cannot be read: " + contents.getError().message());
    if (llvm::Error error = asSource(path, (*contents)->getBuffer()).takeError())
      return error;
    buffer = std::move(*contents);
  }
  return buffer->getBuffer();
}

StringRef Texts::at(StringRef path) { return llvm::expectedToOptional(read(path)).value_or(""); }

llvm::Error Texts::takeStandardInput(StringRef path) {
  std::string &text = held[path];
  // One byte past the limit is enough to refuse it.
  text.resize((largestMiB(path) << mebibyteBits) + 1);
  text.resize(std::fread(text.data(), 1, text.size(), stdin));
  return std::ferror(stdin) ? createStringError("cannot read the standard input: " +
                                                llvm::errnoAsErrorCode().message())
                            : llvm::Error::success();
}

llvm::Expected<std::vector<Cell>> Texts::openNotebook(StringRef path) {
  auto json = read(path);
  if (!json)
    return json.takeError();
  auto cells = cellsOf(*json);
  if (cells)
    for (const Cell &cell : *cells)
      held.try_emplace(cellPath(path, cell.number, cell.name), cell.text);
  return cells;
}

const Listing &Texts::listing(const std::string &root, StringRef file) {
  const auto list = [&](StringRef wanted) -> const Listing & {
    const auto [entry, isNew] = listings.try_emplace({root, wanted.str()});
    if (isNew) {
      std::vector<std::string> &paths = (entry->second = Listing::of(root, wanted)).paths;
      for (StringRef gone : revision.removed)
        if (isSource(gone) && gone.consume_front(canonicalPath(root) + "/"))
          paths.insert(llvm::lower_bound(paths, root + "/" + gone.str()), root + "/" + gone.str());
    }
    return entry->second;
  };
  // Only a hidden file has a project that the files round it do not share.
  const Listing &common = list("");
  return common.has(file) ? common : list(splitCellPath(file).file);
}

std::vector<StringRef> linesOf(StringRef text) {
  std::vector<StringRef> lines;
  text.consume_front("\xEF\xBB\xBF");
  while (!text.empty()) {
    lines.push_back(text.take_front(text.find_first_of("\r\n")));
    text = text.drop_front(lines.back().size());
    text.consume_front("\r");
    text.consume_front("\n");
  }
  return lines;
}

std::optional<StringRef> Texts::heldAt(StringRef path) const {
  if (const auto found = held.find(path); found != held.end())
    return found->second;
  return isEarlier() ? revision.textOf(path) : std::nullopt;
}

} // namespace cuvet
