// Code as the templates take it: stretches of lines, each followed by its findings.
#pragma once

#include "checks/finding/Finding.h"

#include <llvm/Support/JSON.h>

namespace cuvet {

struct Placed {
  Place place;
  llvm::json::Object view;
  bool isListed = false;
};

/// How much is listed: all of a file unless it is very long, or just what leads up to each finding.
enum class Extent : std::uint8_t { Whole, Excerpts };

/// Lists each of the findings that has a line in the text, and gives its view that line as `quote`.
llvm::json::Object listingOf(const std::string &path, llvm::StringRef text,
                             llvm::ArrayRef<Placed *> findings, Extent extent);

/// Lines to be shown as they are, with a Markdown `fence` that none of them can close. Null if
/// there are none.
llvm::json::Value verbatim(llvm::StringRef text);

} // namespace cuvet
