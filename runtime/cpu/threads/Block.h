// The threads of one block. They run in the order of their numbers, each until it has to wait.
#pragma once

#include "runtime/cpu/checks/Channels.h"
#include "runtime/cpu/memory/SharedMemory.h"
#include "runtime/cpu/threads/Fibre.h"

#include <cuvet/device.h>

#include <algorithm>
#include <deque>
#include <ranges>

namespace cuvet::runtime::cpu {

struct Worker;

inline constexpr unsigned laneCount = 32;
using Lanes = std::uint32_t;

struct Knowledge {
  /// A fence turns the first into the second.
  Signals seen;
  Signals acquired;
  Fenced fenced;
};

struct AsyncCopy {
  Access target;
  Address source = 0;
  std::uint64_t zeroedBytes = 0;
  std::uint64_t batch = 0;
};

struct Thread {
  enum class State : std::uint8_t { Fresh, Ready, AtBarrier, InWarp, InGroup, AtGrid, Ended };

  /// What few threads need.
  struct Rare {
    /// For each lane, the time of their last `__syncwarp` that left some lane out.
    std::array<Time, laneCount> syncedWith{};
    Knowledge knowledge;
    /// What its fences cover of the other threads' accesses.
    Fenced fencedOfBlock;
    std::deque<AsyncCopy> copies;
    std::uint64_t batches = 0;
    long long ticks = 0;
    /// Where it has lately read with `volatile` or an atomic.
    std::array<Address, 2> polled{};
    Address pollCode = 0;
    /// It came back to that read exactly as it was the last time.
    bool isRepeating = false;
  };
  Rare &more() { return *(rare ? rare : rare = std::make_unique<Rare>()); }

  State state = State::Fresh;
  __cuvet::Meeting meeting{};
  std::uint16_t index = 0;
  /// Its atomics in a row that changed nothing.
  std::uint16_t idleAtomics = 0;
  /// Where it waits; and for which lanes, at which line's barrier, or for the group from which
  /// thread on.
  Address code = 0;
  std::uint32_t what = 0;
  std::uint32_t source = 0;
  /// What it brings to a meeting, and then what it takes from it.
  __cuvet::Bits value = 0;
  uint3 position{};
  std::unique_ptr<Rare> rare;
  SavedStack stack;
};

struct Warp {
  Lanes live = 0;
  Lanes ready = 0;
  /// Those that wait in a warp function.
  Lanes waiting = 0;
  /// The times of its last `__syncwarp` of all lanes, and of its last meeting of any kind.
  Time synced = 0;
  Time met = 0;
};

class Block {
public:
  enum class Outcome : std::uint8_t {
    Ended,
    /// Its threads poll memory, and other blocks should have a turn.
    Stalled,
    AtGrid,
    /// The launch is over.
    Stopped
  };

  void start(Worker &worker, std::uint64_t number);
  Outcome run(Worker &worker);

  /// Gives the accesses from now on a later time than all of the block's so far.
  Time tick(Worker &worker);
  [[nodiscard]] bool owns(Time time) const {
    const auto newestFirst = std::views::reverse(leases);
    const auto lease =
        std::ranges::find_if(newestFirst, [&](const auto &one) { return time >= one.first; });
    return lease != newestFirst.end() && time < lease->second;
  }

  /// Ends the barrier of the block or the grid at which its threads wait.
  void passBarrier(Worker &worker);
  /// Before the threads pass a barrier of the grid, whose later times are all new.
  void dropLease() { leases.back().second = now + 1; }
  void wake(Thread &thread);

  std::uint64_t index = 0;
  uint3 position{};
  std::vector<Thread> threads;
  std::vector<Warp> warps;
  Time now = 0;
  Time started = 0;
  Time barrier = 0;
  /// What its threads had at the last barrier.
  Knowledge knowledge;
  /// On global memory.
  bool hasMadeAtomic = false;

  SharedMemory::Image sharedImage;

private:
  bool runWarp(Worker &worker, Warp &warp);
  bool releaseWaiters(Worker &worker);

  /// The ranges of times that it has taken.
  std::vector<std::pair<Time, Time>> leases;
};

} // namespace cuvet::runtime::cpu
