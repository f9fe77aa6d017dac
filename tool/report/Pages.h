// The checks' manual pages, which the program carries.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace cuvet {

/// In Markdown; empty if there is no such check.
llvm::StringRef pageOf(llvm::StringRef check);

/// What stands under one of the page's headings.
llvm::StringRef sectionOf(llvm::StringRef check, llvm::StringRef heading);

} // namespace cuvet
