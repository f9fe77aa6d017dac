// The bytes in which a worker hands its result to the parent process.
#pragma once

#include "checks/finding/Finding.h"

#include <llvm/ADT/StringRef.h>

namespace cuvet {

/// Unlike JSON this keeps every byte, also of paths that are not UTF-8.
std::string pack(FileResult result);
FileResult unpack(llvm::StringRef packed);

} // namespace cuvet
