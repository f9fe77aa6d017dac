// What one processor needs to run blocks, and what the hooks ask of the thread that is running.
#pragma once

#include "runtime/cpu/threads/Block.h"

namespace cuvet::runtime::cpu {

class Grid;

/// It is aligned so that no two share a cache line.
struct alignas(128) Worker {
  /// The workers last as long as the process. Null if there is no room for another.
  static Worker *numbered(unsigned number);
  explicit Worker(Address place);

  /// These are for the scheduler. A worker joins a launch on the system's thread that will run it.
  void join(Grid &launch, bool isOneOfSeveral);
  void enter(Block &next);
  /// Runs each lane that is ready, up to its next wait.
  void run(Thread *lanes, Lanes ready);

  /// The others are for the running thread.
  [[nodiscard]] Warp &warp() const { return block->warps[thread->index / laneCount]; }
  [[gnu::always_inline]] void wait(Thread::State state, Address code) {
    thread->state = state;
    thread->code = code;
    warp().ready &= ~(1U << thread->index % laneCount);
    fibre.leave();
  }
  /// Lets the other lanes run up to their next wait.
  void yield(Address code);
  /// The same, before a read that may be waiting for another thread's write.
  void poll(Address address, Address code);
  /// Looks whether a thread that has read much and not waited is in a loop that changes nothing.
  void probe(Address code);
  void tick() { me = stampAt(block->tick(*this), thread->index); }

  /// What comes next needs the launch to itself. One that has several workers is started again.
  void runAlone() {
    if (isParallel)
      giveUp();
  }
  /// Atomics on global memory are made in the order of the blocks, so that results repeat.
  void awaitTurn();
  [[noreturn]] void endThread();
  /// Ends the launch with a fault.
  [[noreturn]] void fail(Status status);
  [[noreturn]] void giveUp();

  /// Its site is still a number.
  [[nodiscard]] Incident incidentAt(Incident::Kind kind, const Access &access, bool isShared) const;
  /// An address in this range has run off the shared memory.
  [[nodiscard]] Range nearShared() const;

  /// The running thread's time and number.
  Stamp me = 0;
  /// The least stamps of: its block's last barrier, its block, its launch, and work that its launch
  /// is not ordered after.
  Stamp barrier = 0;
  Stamp blockStart = 0;
  Stamp first = 0;
  Stamp safe = 0;
  Stamp afterAtomic = 0;
  /// Until the next probe.
  std::int64_t readsLeft = 0;
  /// Grows with all that a polling thread may be waiting for.
  std::uint64_t progress = 0;
  /// The address and the code of the last read that left no stamp.
  std::pair<Address, Address> unstampedRead;
  bool isParallel = false;
  bool isStopped = false;
  bool hasUsedHostMemory = false;
  SharedMemory shared;
  Fibre fibre;

  Grid *grid = nullptr;
  Block *block = nullptr;
  Thread *thread = nullptr;
  /// The arguments of its launch, and of one that it is making.
  Range closure;
  Range childClosure;
  /// The pages that were last opened for an overrun.
  Range opened;
  /// The block that it runs beside other workers, and for how long it has waited for them.
  std::atomic<std::uint64_t> claimed;
  std::chrono::steady_clock::duration waited{};

private:
  void finishProbe();

  bool isProbing = false;
  unsigned probesLeft = 0;
  std::uint64_t progressAtProbe = 0;
};

/// Whether an address is in threadIdx, blockIdx, blockDim or gridDim.
bool isPosition(Address address);

/// Null while the host's code runs.
extern constinit thread_local Worker *running;

} // namespace cuvet::runtime::cpu
