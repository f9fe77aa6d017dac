#include "tool/project/WriteWhole.h"

#include "tool/project/Files.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/raw_ostream.h>

#include <filesystem>
#include <unistd.h>

namespace cuvet {
namespace {

namespace fs = llvm::sys::fs;
using llvm::Error;
using Write = llvm::function_ref<void(llvm::raw_ostream &)>;

Error writeTo(int descriptor, Write write) {
  llvm::raw_fd_ostream out(descriptor, false);
  write(out);
  out.flush();
  // Left in the stream, an error such as a full disk's would end the program.
  const std::error_code error = out.error();
  out.clear_error();
  return llvm::errorCodeToError(error);
}

Error overwrite(const std::string &path, Write write) {
  int descriptor = 0;
  if (const std::error_code error = fs::openFileForWrite(path, descriptor))
    return llvm::errorCodeToError(error);
  Error error = writeTo(descriptor, write);
  close(descriptor);
  return error;
}

Error replace(const std::string &path, const fs::file_status &old, Write write) {
  auto draft = fs::TempFile::create(path + ".draft-%%%%%%", fs::exists(old)
                                                                ? fs::owner_read | fs::owner_write
                                                                : fs::all_read | fs::all_write);
  if (!draft)
    return draft.takeError();
  Error error = writeTo(draft->FD, write);
  if (!error && fs::exists(old)) {
    // Only root may give a file away, and not every file system has modes.
    std::ignore = fs::changeFileOwnership(draft->FD, old.getUser(), old.getGroup());
    std::ignore = fs::setPermissions(draft->FD, old.permissions());
  }
  if (!error)
    return draft->keep(path);
  llvm::consumeError(draft->discard());
  return error;
}

} // namespace

Error writeWhole(llvm::StringRef path, Write write, HardLinks hardLinks) {
  if (path == "-") {
    write(llvm::outs());
    llvm::outs().flush();
    return Error::success();
  }
  // The last link may lead to a file that is yet to be made, or be /proc's for a descriptor.
  constexpr int mostLinks = 40;
  std::filesystem::path target = absolutePath(path);
  for (int links = 0; fs::is_symlink_file(target.string()); ++links) {
    if (int descriptor = 0; fs::equivalent(target.parent_path().string(), "/proc/self/fd") &&
                            llvm::to_integer(target.filename().string(), descriptor))
      return writeTo(descriptor, write);
    std::error_code error;
    target = target.parent_path() / std::filesystem::read_symlink(target, error);
    if (error || links == mostLinks)
      return llvm::errorCodeToError(
          error ? error : std::make_error_code(std::errc::too_many_symbolic_link_levels));
  }
  fs::file_status old;
  const bool isNew = static_cast<bool>(fs::status(target.string(), old));
  return isNew || (fs::is_regular_file(old) &&
                   (old.getLinkCount() == 1 || hardLinks == HardLinks::KeepOldText))
             ? replace(target, old, write)
             : overwrite(target, write);
}

} // namespace cuvet
