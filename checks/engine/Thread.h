// One thread of a launch, as far as the walk has taken it.
#pragma once

#include "checks/finding/DeviceLimits.h"
#include "checks/finding/Shape.h"

namespace cuvet::engine {

/// The threads for which an atomic is atomic, or a fence orders.
enum class Scope : std::uint8_t { Thread, Block, Device };

struct Thread {
  Triple block{};
  Triple index{};
  /// Linear numbers of the block in the grid and of the thread in its block.
  std::int64_t blockNumber = 0;
  std::int32_t number = 0;
  /// The walk's clocks: how often the block had been let go on from a barrier when this thread last
  /// was, and how often it has met other lanes since.
  std::uint32_t blockPhase = 0;
  std::uint32_t warpPhase = 0;
  /// It has waited for a flag, or run code that is out of sight, so it may see what other blocks
  /// have stored.
  bool hasWaited = false;
  /// Values in memory have steered it.
  bool hasTestedData = false;
  /// Some rounds of a loop were not walked.
  bool hasSkippedRounds = false;
  /// It has left the kernel by a `return` statement.
  bool hasReturned = false;

  [[nodiscard]] std::int32_t lane() const {
    return static_cast<std::int32_t>(number % limits::threadsPerWarp);
  }
  [[nodiscard]] std::int64_t warp() const { return number / limits::threadsPerWarp; }
  [[nodiscard]] bool is(const Thread &other) const {
    return blockNumber == other.blockNumber && number == other.number;
  }
  [[nodiscard]] bool sharesWarpWith(const Thread &other) const {
    return blockNumber == other.blockNumber && warp() == other.warp();
  }
  [[nodiscard]] bool isReachedBy(Scope scope, const Thread &from) const {
    return scope == Scope::Device || (scope == Scope::Block && blockNumber == from.blockNumber);
  }
};

} // namespace cuvet::engine
