#include "tool/check/Accounts.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <map>

namespace cuvet {
namespace {

/// The name tells apart the kernels that one use of a macro defines, which share their place.
using Key = std::tuple<std::string, unsigned, unsigned, std::string>;

Key keyOf(const KernelAccount &kernel) {
  const llvm::StringRef name = llvm::StringRef(kernel.name).split('<').first;
  return {kernel.place.path, kernel.place.line, kernel.place.column,
          name.substr(name.rfind(':') + 1).str()};
}

class Accounts {
public:
  void list(std::vector<KernelAccount> kernels) {
    for (const KernelAccount &kernel : ordered(std::move(kernels)))
      if (const auto [entry, isNew] = accounts.try_emplace(keyOf(kernel), kernel); !isNew)
        entry->second.merge(kernel);
  }

  void lower(std::vector<KernelAccount> kernels) {
    for (const KernelAccount &kernel : ordered(std::move(kernels)))
      if (const auto entry = accounts.find(keyOf(kernel)); entry != accounts.end())
        entry->second.merge(kernel);
  }

  void withdrawProofs(const FileResult &partial) {
    const Place lost = partial.losses.empty() || partial.losses.front().place.path.empty()
                           ? Place{partial.path}
                           : partial.losses.front().place;
    const auto &[own, linked, unjudged] = partial.kernels;
    for (const KernelAccount &kernel : llvm::concat<const KernelAccount>(own, linked, unjudged))
      if (const auto entry = accounts.find(keyOf(kernel));
          entry != accounts.end() &&
          std::max(entry->second.bounds, entry->second.races) == Assurance::Proved)
        entry->second.merge(
            {.bounds = Assurance::Sampled,
             .races = Assurance::Sampled,
             .reasons = {
                 {lost, "code that was not analysed may launch this kernel in another way"}}});
  }

  std::map<Key, KernelAccount> accounts;

private:
  static std::vector<KernelAccount> ordered(std::vector<KernelAccount> kernels) {
    std::ranges::sort(kernels, {}, [](const KernelAccount &kernel) {
      return std::tuple_cat(std::tuple(kernel.lowest()), kernel.fields());
    });
    return kernels;
  }
};

} // namespace

std::vector<KernelAccount> gatherAccounts(llvm::ArrayRef<FileResult> files,
                                          const std::set<std::string> &named) {
  FileKernels all;
  std::map<llvm::StringRef, const FileResult *> partial;
  for (const FileResult &file : files) {
    if (named.contains(file.path))
      all.append(file.kernels);
    else
      llvm::append_range(all.linked,
                         llvm::concat<const KernelAccount>(file.kernels.own, file.kernels.linked));
    if (file.status == FileStatus::Partial)
      partial[file.path] = &file;
  }
  Accounts gathered;
  gathered.list(std::move(all.own));
  std::erase_if(all.unjudged, [&](const KernelAccount &kernel) {
    return gathered.accounts.contains(keyOf(kernel));
  });
  gathered.list(std::move(all.unjudged));
  gathered.lower(std::move(all.linked));
  for (const FileResult *file : llvm::make_second_range(partial))
    gathered.withdrawProofs(*file);
  const auto accounts = llvm::make_second_range(gathered.accounts);
  return {accounts.begin(), accounts.end()};
}

} // namespace cuvet
