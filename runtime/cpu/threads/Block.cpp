#include "runtime/cpu/threads/Block.h"

#include "runtime/cpu/api/Device.h"
#include "runtime/cpu/threads/Grid.h"
#include "runtime/cpu/threads/Meetings.h"

namespace cuvet::runtime::cpu {
namespace {

using State = Thread::State;

/// Threads that poll and still get on keep their turn for so many rounds of a warp, and so many
/// sweeps of the block.
constexpr unsigned roundsPerTurn = 256;
constexpr unsigned sweepsPerTurn = 64;
constexpr unsigned longestLeaseBits = 20;

} // namespace

void Block::start(Worker &worker, std::uint64_t number) {
  const KernelCall &call = worker.grid->call;
  index = number;
  position = {static_cast<unsigned>(number % call.grid.x),
              static_cast<unsigned>(number / call.grid.x % call.grid.y),
              static_cast<unsigned>(number / call.grid.x / call.grid.y)};
  threads.resize(call.threads());
  uint3 at{};
  for (std::uint16_t next = 0; Thread &thread : threads) {
    thread.state = State::Fresh;
    thread.index = next++;
    thread.idleAtomics = 0;
    thread.position = at;
    thread.rare.reset();
    if (++at.x == call.block.x) {
      at.x = 0;
      at.y = at.y + 1 == call.block.y ? 0 : at.y + 1;
      at.z += at.y == 0;
    }
  }
  warps.assign(roundUp(threads.size(), laneCount) / laneCount, {~Lanes{0}, ~Lanes{0}});
  warps.back().live = warps.back().ready >>= (warps.size() * laneCount) - threads.size();
  knowledge = {};
  hasMadeAtomic = false;
  leases.clear();
  started = barrier = tick(worker);
}

Time Block::tick(Worker &worker) {
  if (leases.empty() || ++now == leases.back().second) {
    const Time count = 2U << std::min<std::size_t>(leases.size(), longestLeaseBits);
    now = device().timeline.take(count);
    leases.emplace_back(now, now + count);
    worker.grid->noteOwner(now, index);
  }
  return now;
}

void Block::wake(Thread &thread) {
  thread.state = State::Ready;
  warps[thread.index / laneCount].ready |= 1U << thread.index % laneCount;
}

void Block::passBarrier(Worker &worker) {
  const Time before = std::exchange(barrier, tick(worker));
  __cuvet::Bits count = 0;
  for (Thread &thread : threads) {
    count += thread.state == State::AtBarrier ? thread.value : 0;
    if (!thread.rare)
      continue;
    const Knowledge &own = thread.rare->knowledge;
    knowledge.seen.add(own.seen);
    knowledge.acquired.add(own.acquired);
    // Whoever signals after the barrier does so for the threads that fenced before it.
    knowledge.fenced.raise({own.fenced.forBlock >= before ? barrier : 0,
                            own.fenced.forDevice >= before ? barrier : 0});
  }
  for (Thread &thread : threads)
    if (thread.state != State::Ended) {
      thread.value = count;
      wake(thread);
    }
  worker.enter(*this);
}

/// Returns whether some of its lanes can still run.
bool Block::runWarp(Worker &worker, Warp &warp) {
  Thread *lanes = &threads[(&warp - warps.data()) * laneCount];
  for (unsigned round = 0; warp.ready != 0;) {
    const std::uint64_t progress = worker.progress;
    worker.run(lanes, warp.ready);
    if (worker.isStopped)
      return false;
    const bool endsTurn =
        warp.ready != 0 && (worker.progress == progress || ++round == roundsPerTurn);
    if (warp.waiting != 0)
      releaseLanes(worker, warp, warp.ready == 0 || endsTurn);
    if (endsTurn)
      return true;
  }
  return false;
}

/// For when no thread can run. Returns false if all wait for the grid.
bool Block::releaseWaiters(Worker &worker) {
  const Thread *first = nullptr;
  bool areAlike = true;
  for (const Thread &thread : threads)
    if (thread.state != State::Ended) {
      first = first ? first : &thread;
      areAlike &= thread.state == first->state && thread.what == first->what;
    }
  if (areAlike && first->state == State::AtGrid)
    return false;
  if (!areAlike || first->state != State::AtBarrier) {
    if (releaseGroups(worker) || releaseStrandedLanes(worker))
      return true;
    reportSplitBarrier(worker);
  }
  if (const auto ended = worker.grid->isSuspect
                             ? std::ranges::find(threads, State::Ended, &Thread::state)
                             : threads.end();
      ended != threads.end())
    report(worker, Stalled::Cause::EndedBeforeBarrier, *first, &*ended);
  passBarrier(worker);
  return true;
}

Block::Outcome Block::run(Worker &worker) {
  worker.enter(*this);
  for (unsigned sweep = 0;;) {
    const std::uint64_t progress = worker.progress;
    bool isPolling = false;
    bool isAlive = false;
    for (Warp &warp : warps) {
      isPolling |= runWarp(worker, warp);
      isAlive |= warp.live != 0;
    }
    if (worker.isStopped || worker.grid->isGivenUp)
      return Outcome::Stopped;
    if (!isAlive)
      return Outcome::Ended;
    if (!isPolling && !releaseWaiters(worker))
      return Outcome::AtGrid;
    if (isPolling && !releaseGroups(worker) &&
        (worker.progress == progress || ++sweep == sweepsPerTurn))
      return Outcome::Stalled;
  }
}

} // namespace cuvet::runtime::cpu
