#include "tool/report/Pages.h"

#include <algorithm>

namespace cuvet {
namespace {

struct Page {
  llvm::StringRef check;
  llvm::StringRef text;
};

/// The pages of docs/checks, gathered by the build.
constexpr std::array pages{
#include "Pages.inc"
};
static_assert(pages.size() == catalogue.size(), "each check needs its page in docs/checks");

} // namespace

llvm::StringRef pageOf(CheckId check) {
  const auto *page = std::ranges::find(pages, llvm::StringRef(nameOf(check)), &Page::check);
  return page == pages.end() ? "" : page->text;
}

llvm::StringRef sectionOf(CheckId check, llvm::StringRef heading) {
  return pageOf(check).split(("\n## " + heading + "\n").str()).second.split("\n## ").first.trim();
}

} // namespace cuvet
