// The checks' manual pages, which the program carries.
#pragma once

#include "checks/finding/Catalogue.h"

#include <llvm/ADT/StringRef.h>

namespace cuvet {

/// In Markdown.
llvm::StringRef pageOf(CheckId check);

/// What stands under one of the page's headings.
llvm::StringRef sectionOf(CheckId check, llvm::StringRef heading);

} // namespace cuvet
