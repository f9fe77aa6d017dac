// Counts the sectors of global memory that one warp's access touches.
#include "checks/performance/WarpCheck.h"

namespace cuvet {
namespace {

using namespace engine;

constexpr std::int64_t sectorBytes = 32;
constexpr std::int64_t leastWaste = 4;

class UncoalescedAccess final : public WarpCheck {
public:
  using WarpCheck::WarpCheck;

  void accessed(const Access &access) override {
    const Space space = world.objects[access.address.object].space;
    if (space == Space::Unknown || isCudaMemory(space))
      record(access);
  }

  void kernelEnded() override {
    for (const auto &[key, request] : takeRequests()) {
      llvm::SmallDenseSet<std::int64_t, 32> sectors;
      llvm::SmallDenseSet<std::int64_t, 32> offsets;
      for (const auto &[lane, offset] : request.lanes) {
        sectors.insert(offset / sectorBytes);
        offsets.insert(offset);
      }
      const std::int64_t needed =
          llvm::divideCeilSigned(offsets.size() * request.bytes, sectorBytes);
      if (sectors.size() < limits::threadsPerWarp / 4 || sectors.size() < leastWaste * needed ||
          !reported.insert(request.site).second)
        continue;
      Finding result = finding(Severity::Hint, request.site,
                               join("a warp touches ", sectors.size(), " sectors of 32 bytes for '",
                                    textAt(request.site), "', where ", needed, " would do"));
      addLaunchNote(
          result, join("threads ", request.lanes[0].first, " and ", request.lanes[1].first, " are ",
                       counted(std::abs(request.lanes[1].second - request.lanes[0].second), "byte"),
                       " apart"));
      result.help =
          "let neighbouring threads use neighbouring elements: put threadIdx.x in the last index, "
          "keep each member in an array of its own, or transpose through a tile in shared memory";
      report(std::move(result));
    }
  }

private:
  llvm::DenseSet<ir::SiteId> reported;
};

} // namespace

std::unique_ptr<Check> createUncoalescedAccess(const CheckContext &context) {
  return std::make_unique<UncoalescedAccess>(context);
}

} // namespace cuvet
