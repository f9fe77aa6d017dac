// One thread of the block that is being walked, between its turns.
#pragma once

#include "checks/engine/Access.h"
#include "checks/engine/interp/Scheduler.h"

#include <functional>

namespace cuvet::engine {

struct Runner {
  /// The barrier at which it waits for its block.
  struct Wait {
    /// The call, with and without the rounds of the loops round it.
    std::uint64_t position = 0;
    std::uint64_t round = 0;
    ir::SiteId site = 0;
    /// Every thread of the block must come to this very call.
    bool isForAll = false;
  };

  Thread thread;
  Paths paths;
  std::uint64_t steps = 0;
  std::uint32_t milestones = 0;
  std::optional<Wait> wait;
  /// It is not certain which barriers it has passed.
  bool isUnsure = false;
  /// The barriers of the whole grid that it has passed for certain, and the last of them.
  std::uint32_t gridBarriers = 0;
  ir::SiteId gridBarrierSite = 0;
  /// Its asynchronous stores that it has not waited for, in batches; the last is still open.
  std::vector<std::vector<Access>> copies;
  /// Gives the call at which it waits for its warp a better result, once the other lanes are there.
  std::function<void(Path &)> finishExchange;
};

} // namespace cuvet::engine
