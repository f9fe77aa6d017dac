// Runs the blocks of one launch.
//
// A large launch is first tried on all processors. That attempt counts only if nothing happens in
// it that could depend on their timing; else it is undone, and one processor runs the blocks in
// order. So findings and results are the same in every run, and on every machine.
#pragma once

#include "runtime/cpu/checks/Incidents.h"
#include "runtime/cpu/memory/Undo.h"
#include "runtime/cpu/threads/Worker.h"
#include "runtime/host/Stacks.h"

namespace cuvet::runtime::cpu {

/// A kernel with its arguments and its launch's shape.
struct KernelCall {
  /// A closure may hold a vector type of 32 bytes.
  struct alignas(64) Chunk {
    std::array<char, 64> bytes;
  };

  __cuvet::KernelCode code{};
  Address function = 0;
  std::vector<Chunk> closure;
  std::vector<Argument> arguments;
  dim3 grid;
  dim3 block;
  std::uint64_t sharedBytes = 0;
  bool isCooperative = false;
  /// A kernel launched it.
  bool isChild = false;
  Caller caller;
  std::shared_ptr<const Stack> stack;

  [[nodiscard]] std::uint64_t blocks() const { return std::uint64_t{grid.x} * grid.y * grid.z; }
  [[nodiscard]] std::uint64_t threads() const { return std::uint64_t{block.x} * block.y * block.z; }
  /// How many of its blocks run at once.
  [[nodiscard]] std::uint64_t mostResident() const;
};

class Grid {
public:
  /// The counters of `Running` are kept up to date, for a report on a program that is stopped.
  Grid(const KernelCall &call, bool isSuspect, std::uint64_t *counters);

  /// Returns false if it has to be run alone after all. The memory is then as it was.
  bool runInParallel(unsigned processors);
  void runAlone();
  /// Hands the trackers all that has been found so far.
  void report(bool hasEnded);

  void noteLingering(const Block &block, const Thread &thread);
  void noteOwner(Time time, std::uint64_t block) {
    if (workers.empty())
      owners.emplace_back(time, block);
  }
  /// The block that has a time, in a launch that runs alone.
  [[nodiscard]] std::uint64_t ownerOf(Time time) const;
  /// Whether all blocks before the worker's have ended.
  [[nodiscard]] bool isFirstRunning(const Worker &worker) const;

  const KernelCall &call;
  /// What may be harmless is reported too, to bear out a finding in the source.
  bool isSuspect;
  /// Its first time, or that since its last barrier; and the first of work that it is not ordered
  /// after.
  Time first;
  Time safe;
  std::atomic<bool> isGivenUp = false;
  /// Memory that the host may change at any time.
  std::atomic<bool> hasUsedHostMemory = false;
  Status status = 0;
  Incidents incidents;
  Channels channels;
  Undo undo;
  /// What it has printed.
  std::string output;
  std::vector<KernelCall> children;

private:
  using Blocks = std::vector<std::unique_ptr<Block>>;
  void work(Worker &worker);
  /// Returns whether the block has ended. If not, it is put among those that wait.
  bool advance(Worker &worker, std::unique_ptr<Block> block);
  void passBarrier(Worker &worker);
  [[nodiscard]] bool isStuck() const;
  void reportDeadlock();
  void endWith(const Stalled &stall);

  std::uint64_t *counters;
  std::vector<Worker *> workers;
  std::atomic<std::uint64_t> nextBlock = 0;
  std::vector<std::pair<Time, std::uint64_t>> owners;
  Blocks stalled;
  Blocks atBarrier;
  std::unique_ptr<Block> spare;
  /// The worker's progress at which a long launch next reports, in case it is never let end.
  std::uint64_t nextReport = 0;
};

} // namespace cuvet::runtime::cpu
