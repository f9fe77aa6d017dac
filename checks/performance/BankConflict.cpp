// Counts the different words that one warp's access asks of each bank of shared memory.
#include "checks/performance/WarpCheck.h"

namespace cuvet {
namespace {

using namespace engine;

constexpr std::int64_t banks = 32;
constexpr std::int64_t wordBytes = 4;

class BankConflict final : public WarpCheck {
public:
  using WarpCheck::WarpCheck;

  void accessed(const Access &access) override {
    if (world.objects[access.address.object].space == Space::Shared &&
        access.bytes <= 4 * wordBytes)
      record(access);
  }

  void kernelEnded() override {
    llvm::MapVector<ir::SiteId, std::size_t> worst;
    for (const auto &[key, request] : takeRequests()) {
      // Wider elements are served for a half or a quarter of the warp at a time.
      const std::int64_t together = request.bytes <= wordBytes       ? banks
                                    : request.bytes <= 2 * wordBytes ? banks / 2
                                                                     : banks / 4;
      std::map<std::pair<std::int64_t, std::int64_t>, std::set<std::int64_t>> words;
      for (const auto &[lane, offset] : request.lanes) {
        auto &inBank = words[{lane / together, offset / wordBytes % banks}];
        inBank.insert(offset / wordBytes);
        worst[request.site] = std::max(worst[request.site], inBank.size());
      }
    }
    for (const auto &[site, ways] : worst) {
      if (ways < 2)
        continue;
      Finding result =
          finding(Severity::Hint, site,
                  join("'", textAt(site), "' has ", ways, "-way bank conflicts, so it takes ", ways,
                       " turns instead of one"));
      addLaunchNote(result, join("the first warp asks one bank for ", ways, " different words"));
      result.help = "let neighbouring threads use neighbouring words; for a column of a tile, pad "
                    "each row by one element, as in 'tile[32][33]'";
      report(std::move(result));
    }
  }
};

} // namespace

std::unique_ptr<Check> createBankConflict(const CheckContext &context) {
  return std::make_unique<BankConflict>(context);
}

} // namespace cuvet
