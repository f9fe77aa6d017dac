// A hint that is measured on the first warp of a launch's first block.
#pragma once

#include "checks/KernelCheck.h"
#include "checks/finding/DeviceLimits.h"

namespace cuvet {

class WarpCheck : public KernelCheck {
public:
  using KernelCheck::KernelCheck;

protected:
  /// The accesses that the warp's lanes make together.
  struct Request {
    ir::SiteId site = 0;
    std::int64_t bytes = 0;
    /// Each lane that takes part, with its offset.
    llvm::SmallVector<std::pair<std::int32_t, std::int64_t>, 0> lanes;
  };

  /// A guessed block may be narrower than the real one, which would change a warp's addresses.
  [[nodiscard]] bool isMeasured(const engine::Thread &thread) const {
    return thread.blockNumber == 0 && thread.number < limits::threadsPerWarp &&
           run->purpose == engine::KernelRun::Purpose::Main &&
           run->shape != engine::KernelRun::Shape::FirstGuess;
  }

  void record(const engine::Access &access) {
    constexpr unsigned mostRounds = 16;
    const engine::Thread &thread = *access.thread;
    if (!isMeasured(thread) || access.address.kind != engine::Value::Kind::Integer ||
        access.address.bits < 0 || access.bytes <= 0 ||
        access.kind == engine::Access::Kind::Library || access.kind == engine::Access::Kind::Atomic)
      return;
    const std::uint64_t place =
        engine::mix(access.site, access.address.object, access.isWrite(), thread.blockPhase);
    if (const unsigned round = ++rounds[engine::mix(place, thread.number)]; round <= mostRounds)
      requests.try_emplace(engine::mix(place, round), Request{access.site, access.bytes})
          .first->second.lanes.emplace_back(thread.number, access.address.bits);
  }

  /// The requests of the run that has just ended.
  llvm::SmallVector<std::pair<std::uint64_t, Request>, 0> takeRequests() {
    rounds.clear();
    return requests.takeVector();
  }

private:
  llvm::DenseMap<std::uint64_t, unsigned> rounds;
  llvm::MapVector<std::uint64_t, Request> requests;
};

} // namespace cuvet
