#include "tool/project/Tools.h"

#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>

namespace cuvet {

using llvm::createStringError;
using llvm::StringRef;

llvm::Expected<std::string> outputOf(llvm::ArrayRef<StringRef> command, int worstStatus) {
  const auto program = llvm::sys::findProgramByName(command.front());
  if (!program)
    return createStringError("'" + command.front() + "' is not installed");
  std::array<llvm::SmallString<64>, 2> files;
  std::array<llvm::FileRemover, 2> removers;
  for (auto [file, remover] : llvm::zip(files, removers)) {
    if (const std::error_code error = llvm::sys::fs::createTemporaryFile("cuvet", "", file))
      return createStringError("cannot make a temporary file: " + error.message());
    remover.setFile(file);
  }
  const int status = llvm::sys::ExecuteAndWait(*program, command, std::nullopt,
                                               {StringRef(), files[0].str(), files[1].str()});
  const bool hasFailed = status < 0 || status > worstStatus;
  const auto text = llvm::MemoryBuffer::getFile(files[hasFailed ? 1 : 0]);
  if (!text)
    return llvm::errorCodeToError(text.getError());
  if (hasFailed)
    return createStringError((*text)->getBuffer().split('\n').first);
  return (*text)->getBuffer().str();
}

} // namespace cuvet
