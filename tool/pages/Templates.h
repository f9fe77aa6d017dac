// Fills in the pages that the program carries. Each escapes its values in the way of its format.
#pragma once

#include <llvm/Support/JSON.h>

namespace cuvet {

enum class Template : std::uint8_t {
  FeedbackHtml,
  FeedbackMarkdown,
  OverviewHtml,
  ReportHtml,
  SummaryText,
  FindingText,
  TestText
};

void render(llvm::raw_ostream &out, Template page, const llvm::json::Value &view);

/// The templates take an empty string for true, so this gives null for it.
llvm::json::Value textOrNull(llvm::StringRef text);

} // namespace cuvet
