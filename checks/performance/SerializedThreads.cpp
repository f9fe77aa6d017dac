// Counts the branches that pick lanes of one warp by their index, and that no lane takes two of.
#include "checks/performance/WarpCheck.h"

namespace cuvet {
namespace {

using namespace engine;

constexpr std::size_t fewestBranches = 4;

class SerializedThreads final : public WarpCheck {
public:
  using WarpCheck::WarpCheck;

  void testedIndex(const IndexTest &test) override {
    if (test.isEquality && test.index == test.bound && isMeasured(*test.thread) &&
        test.thread->blockPhase < 16)
      takers[{test.thread->blockPhase, test.site, test.bound}] |=
          1U << static_cast<unsigned>(test.thread->number);
  }

  void kernelEnded() override {
    struct Turns {
      std::uint32_t lanes = 0;
      llvm::SmallVector<ir::SiteId> sites;
    };
    std::map<std::uint32_t, Turns> byPhase;
    for (const auto &[key, lanes] : std::exchange(takers, {}))
      if (Turns &turns = byPhase[std::get<0>(key)];
          (turns.lanes & lanes) == 0 && llvm::popcount(lanes) <= limits::threadsPerWarp / 4) {
        turns.lanes |= lanes;
        turns.sites.push_back(std::get<1>(key));
      }
    for (const auto &[phase, turns] : byPhase) {
      if (turns.sites.size() < fewestBranches)
        continue;
      Finding result = finding(Severity::Hint, turns.sites.front(),
                               join("the threads of a warp split into ", turns.sites.size(),
                                    " branches by their index, which run one after another"));
      addLaunchNote(result, join("on average ", llvm::popcount(turns.lanes) / turns.sites.size(),
                                 " of the first warp's 32 lanes work in each"));
      result.help =
          "a GPU is fast when all threads do the same to different data: give each thread an item "
          "to take through all the steps, or give each task a warp of its own";
      report(std::move(result));
      break;
    }
  }

private:
  /// By phase, place and the number that the index is compared with.
  llvm::MapVector<std::tuple<std::uint32_t, ir::SiteId, std::int64_t>, std::uint32_t> takers;
};

} // namespace

std::unique_ptr<Check> createSerializedThreads(const CheckContext &context) {
  return std::make_unique<SerializedThreads>(context);
}

} // namespace cuvet
