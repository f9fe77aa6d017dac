#include "tool/fix/Save.h"

#include "tool/project/Files.h"
#include "tool/project/Installation.h"
#include "tool/project/Tools.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

namespace cuvet {
namespace {

namespace fs = llvm::sys::fs;
using llvm::createStringError;
using llvm::Error;
using llvm::StringRef;

/// Temporary files, which go unless they were kept.
class Drafts {
public:
  Drafts() = default;
  Drafts(const Drafts &) = delete;
  Drafts &operator=(const Drafts &) = delete;
  ~Drafts() {
    for (fs::TempFile &file : files)
      if (!file.TmpName.empty())
        llvm::consumeError(file.discard());
  }

  Error add(StringRef folder, StringRef text) {
    auto file = fs::TempFile::create(folder + "/.cuvet-%%%%%%%%", fs::owner_read | fs::owner_write);
    if (!file)
      return file.takeError();
    llvm::raw_fd_ostream out(files.emplace_back(std::move(*file)).FD, false, true);
    out << text;
    const std::error_code error = out.error();
    out.clear_error();
    return llvm::errorCodeToError(error);
  }

  std::vector<fs::TempFile> files;
};

/// Writes the new text beside the file that a link leads to, with that file's owner and mode.
Error prepare(const Change &change, Drafts &drafts) {
  const std::string target = realPath(change.path);
  fs::file_status status;
  if (const std::error_code error = fs::status(target, status))
    return llvm::errorCodeToError(error);
  if ((status.permissions() & fs::all_write) == 0 || !fs::can_write(target))
    return createStringError("it is read-only");
  if (const auto now = llvm::MemoryBuffer::getFile(target);
      !now || (*now)->getBuffer() != change.before)
    return createStringError("it changed while it was being checked");
  if (Error error = drafts.add(llvm::sys::path::parent_path(target), change.after))
    return error;
  const int draft = drafts.files.back().FD;
  // Only root may give a file away.
  std::ignore = fs::changeFileOwnership(draft, status.getUser(), status.getGroup());
  return llvm::errorCodeToError(fs::setPermissions(draft, status.permissions()));
}

Error cannotFix(const Change &change, Error cause, StringRef outcome) {
  return createStringError("cannot fix '" + change.shown +
                           "': " + llvm::toString(std::move(cause)) + "; " + outcome);
}

/// As git names a file in a diff: in quotes if it has special characters, and closed by a tab.
std::string labelOf(StringRef side, const Change &change) {
  const std::string name = side.str() + shortPath(change.path);
  if (llvm::none_of(name, [](unsigned char c) { return c < ' ' || c == '"' || c == '\\'; }))
    return name.find(' ') == std::string::npos ? name : name + '\t';
  std::string quoted;
  llvm::raw_string_ostream(quoted).write_escaped(name);
  return '"' + quoted + '"';
}

} // namespace

Error save(llvm::ArrayRef<Change> changes) {
  Drafts drafts;
  for (const Change &change : changes)
    if (Error error = prepare(change, drafts))
      return cannotFix(change, std::move(error), "no file was changed");
  for (const auto &[change, draft] : llvm::zip(changes, drafts.files))
    if (Error error = draft.keep(realPath(change.path)))
      return cannotFix(change, std::move(error), "the files before it were fixed");
  return Error::success();
}

Error printDiff(llvm::ArrayRef<Change> changes) {
  llvm::SmallString<64> folder;
  llvm::sys::path::system_temp_directory(true, folder);
  for (const Change &change : changes) {
    Drafts drafts;
    Error error = drafts.add(folder, change.after);
    std::string diff;
    if (!error)
      error = outputOf({"diff", "--text", "--unified", "--label", labelOf("a/", change), "--label",
                        labelOf("b/", change), change.path, drafts.files.back().TmpName},
                       1)
                  .moveInto(diff);
    if (error)
      return createStringError("cannot show the fixes: " + llvm::toString(std::move(error)));
    llvm::outs() << diff;
  }
  llvm::outs().flush();
  return Error::success();
}

} // namespace cuvet
