#include "tool/project/WriteWhole.h"

#include <llvm/Support/raw_ostream.h>

namespace cuvet {

llvm::Error writeWhole(llvm::StringRef path, llvm::function_ref<void(llvm::raw_ostream &)> write) {
  return llvm::errorCodeToError(
      llvm::errorToErrorCode(llvm::writeToOutput(path, [&](llvm::raw_ostream &out) -> llvm::Error {
        write(out);
        out.flush();
        if (path == "-" || path == "/dev/null")
          return llvm::Error::success();
        // Left in the stream, an error such as a full disk's would end the program.
        auto &file = static_cast<llvm::raw_fd_ostream &>(out);
        const std::error_code error = file.error();
        file.clear_error();
        return llvm::errorCodeToError(error);
      })));
}

} // namespace cuvet
