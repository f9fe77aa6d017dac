// Inline PTX, by its instructions' names. Its operands are not followed.
#include "checks/engine/models/Invocation.h"
#include "checks/engine/sampled/KernelWalk.h"

namespace cuvet::engine {
namespace {

void assembly(Invocation &call) {
  KernelWalk &walk = call.kernel();
  const llvm::StringRef text = llvm::StringRef(call.program().sites[call.site].text).trim();
  const auto has = [&](std::initializer_list<llvm::StringRef> words) {
    return llvm::any_of(words, [&](llvm::StringRef word) { return text.contains(word); });
  };
  // Only an instruction with an address in brackets touches memory.
  if (text.contains('[')) {
    walk.sawEverything = false;
    walk.audit.lower(Property::Both, Assurance::Undecided, call.site,
                     "the memory that this inline assembly uses is not followed");
  }
  if (text.contains("cp.async"))
    walk.runner().copies.clear();
  if (has({"membar", "fence."}))
    walk.synchronisation.fence(has({".cta"}) ? Scope::Block : Scope::Device);

  if (text.rtrim("; ") == "bar.sync 0" || text.rtrim("; ") == "barrier.sync 0")
    walk.synchronisation.waitForBlock(call);
  else if (has({"atom.", ".acquire", ".release", ".relaxed", ".volatile", "mbarrier",
                "barrier.cluster", "bra ", "call ", "exit"}))
    walk.loseSight(call, "what this inline assembly waits for is not followed");
  else if (has({"bar.warp.", "ldmatrix", "stmatrix"}))
    walk.synchronisation.meet(call, Meetings::Kind::PossibleBarrier, Team::warpOf(walk.thread()));
  else if (has({"bar.sync", "bar.arrive", "bar.red", "bar.cta", "barrier."}))
    walk.synchronisation.meet(call, Meetings::Kind::PossibleBarrier, Team{});
}

} // namespace

void addAssemblyModels(ModelTable &table) { table.add({"asm"}, assembly); }

} // namespace cuvet::engine
