#include "tool/Explain.h"

#include "checks/finding/Catalogue.h"
#include "tool/config/Choices.h"
#include "tool/report/Pages.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace cuvet {

llvm::Error runExplain(llvm::ArrayRef<char *> names) {
  if (names.size() > 1)
    return llvm::createStringError("'cuvet explain' takes one check's name");
  const auto isListed = [&](const CheckInfo &check) {
    return names.empty() || llvm::StringRef(names.front()) == nameOf(check.group);
  };
  if (llvm::any_of(catalogue, isListed)) {
    for (const CheckInfo &check : llvm::make_filter_range(catalogue, isListed))
      llvm::outs() << llvm::formatv("{0,-24}{1,-13}{2}\n", check.name, nameOf(check.group),
                                    check.summary);
    return llvm::Error::success();
  }
  const std::optional<CheckId> check = checkNamed(names.front());
  if (!check)
    return unknownCheck(names.front());
  llvm::outs() << pageOf(*check);
  return llvm::Error::success();
}

} // namespace cuvet
