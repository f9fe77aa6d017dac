#include "tool/nvcc/Lockstep.h"

#include "tool/nvcc/Effect.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Regex.h>

#include <algorithm>

namespace cuvet::nvcc {
namespace {

/// The addresses, as a base and an offset, of the volatile accesses to one kind of memory.
struct Volatiles {
  std::set<std::pair<StringRef, std::int64_t>> loads;
  std::set<std::pair<StringRef, std::int64_t>> stores;

  /// It loads other words than it stores, as the last warp of a sum does.
  [[nodiscard]] bool areAnExchange() const {
    return !stores.empty() && !std::ranges::includes(stores, loads);
  }
};

/// Cooperative groups, CUB and libcu++ work with any lanes that come together.
bool isInLibrary(const Module &module, const Statement &one) {
  const llvm::Regex library("/(cooperative_groups|cub/|cccl/|include/cuda/)");
  return llvm::any_of(one.lines, [&](const Line &line) {
    const auto file = module.files.find(line.file);
    return file != module.files.end() && library.match(file->second);
  });
}

} // namespace

bool countsOnLockstep(const Module &module, llvm::ArrayRef<const Function *> functions,
                      const runtime::clone::Manifest &manifest) {
  std::map<Space, Volatiles> spaces;
  for (const Function *function : functions)
    for (const Statement &one : function->body) {
      if (one.is("activemask") && !isInLibrary(module, one))
        return true;
      const Effect effect(one);
      for (const Access &access : effect.accesses)
        if (access.isVolatile)
          (access.kind == Access::Kind::Read ? spaces[access.space].loads
                                             : spaces[access.space].stores)
              .emplace(access.address.base, access.address.offset);
    }
  // What is fenced, or waited for in global memory, is a flag.
  return !manifest.hasFences && llvm::any_of(spaces, [&](const auto &entry) {
    return entry.second.areAnExchange() && (entry.first == Space::Shared || !manifest.polls);
  });
}

} // namespace cuvet::nvcc
