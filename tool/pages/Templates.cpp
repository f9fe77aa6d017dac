#include "tool/pages/Templates.h"

#include "tool/report/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Mustache.h>

#pragma clang diagnostic ignored "-Wc23-extensions"

namespace cuvet {
namespace {

using llvm::StringRef;

// NOLINTBEGIN(modernize-avoid-c-arrays): only these take their size from a file.
constexpr unsigned char style[] = {
#embed "templates/style.css"
};
constexpr unsigned char tableScript[] = {
#embed "templates/table.js"
};
constexpr unsigned char feedbackHtml[] = {
#embed "templates/feedback.html"
};
constexpr unsigned char findingHtml[] = {
#embed "templates/finding.html"
};
constexpr unsigned char overviewHtml[] = {
#embed "templates/overview.html"
};
constexpr unsigned char reportHtml[] = {
#embed "templates/report.html"
};
constexpr unsigned char listingHtml[] = {
#embed "templates/listing.html"
};
constexpr unsigned char kernelsHtml[] = {
#embed "templates/kernels.html"
};
constexpr unsigned char feedbackMarkdown[] = {
#embed "templates/feedback.md"
};
constexpr unsigned char findingMarkdown[] = {
#embed "templates/finding.md"
};
constexpr unsigned char summaryText[] = {
#embed "templates/summary.txt"
};
constexpr unsigned char findingText[] = {
#embed "templates/finding.txt"
};
constexpr unsigned char testHtml[] = {
#embed "templates/test.html"
};
constexpr unsigned char testMarkdown[] = {
#embed "templates/test.md"
};
constexpr unsigned char testText[] = {
#embed "templates/test.txt"
};
// NOLINTEND(modernize-avoid-c-arrays)

std::string textOf(llvm::ArrayRef<unsigned char> file) { return llvm::toStringRef(file).str(); }

llvm::mustache::EscapeMap markdownEscapes() {
  llvm::mustache::EscapeMap escapes{{'<', "&lt;"}, {'>', "&gt;"}, {'&', "&amp;"}};
  for (const char character : StringRef("\\`*_[]#|~$@"))
    escapes[character] = {'\\', character};
  return escapes;
}

} // namespace

void render(llvm::raw_ostream &out, Template page, const llvm::json::Value &view) {
  const std::array<llvm::ArrayRef<unsigned char>, 7> files{
      feedbackHtml, feedbackMarkdown, overviewHtml, reportHtml, summaryText, findingText, testText};
  const std::string text = textOf(files[static_cast<std::size_t>(page)]);
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::mustache::MustacheContext context(memory, saver);
  llvm::mustache::Template engine(text, context);
  if (page == Template::FeedbackHtml || page == Template::OverviewHtml ||
      page == Template::ReportHtml) {
    engine.registerPartial("style", textOf(style));
    engine.registerPartial("script", textOf(tableScript));
    engine.registerPartial("finding", textOf(findingHtml));
    engine.registerPartial("listing", textOf(listingHtml));
    engine.registerPartial("kernels", textOf(kernelsHtml));
    engine.registerPartial("test", textOf(testHtml));
  } else if (page == Template::FeedbackMarkdown) {
    engine.registerPartial("finding", textOf(findingMarkdown));
    engine.registerPartial("test", textOf(testMarkdown));
    engine.overrideEscapeCharacters(markdownEscapes());
  } else {
    engine.overrideEscapeCharacters(llvm::mustache::EscapeMap());
  }
  engine.render(view, out);
}

llvm::json::Value textOrNull(StringRef text) {
  return text.empty() ? llvm::json::Value(nullptr) : printable(text);
}

} // namespace cuvet
