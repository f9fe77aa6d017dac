#include "tool/Explain.h"

#include "checks/finding/Catalogue.h"
#include "tool/Options.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FormatVariadic.h>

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

llvm::Error runExplain(llvm::ArrayRef<char *> names) {
  if (names.size() > 1)
    return llvm::createStringError("'cuvet explain' takes one check's name");
  const auto isListed = [&](const CheckInfo &check) {
    return names.empty() || check.group == names.front();
  };
  if (llvm::any_of(catalogue, isListed)) {
    for (const CheckInfo &check : llvm::make_filter_range(catalogue, isListed))
      llvm::outs() << llvm::formatv("{0,-24}{1,-13}{2}{3}\n", check.name, check.group,
                                    check.summary,
                                    check.where == CheckInfo::Run ? " (at run time only)" : "");
    return llvm::Error::success();
  }
  const auto *page = std::ranges::find(pages, llvm::StringRef(names.front()), &Page::check);
  if (page == pages.end())
    return unknownCheck(names.front());
  llvm::outs() << page->text;
  return llvm::Error::success();
}

} // namespace cuvet
