#include "runtime/cpu/threads/Grid.h"

#include "runtime/cpu/Model.h"
#include "runtime/cpu/api/Streams.h"
#include "runtime/cpu/checks/KernelAccesses.h"
#include "runtime/cpu/threads/Meetings.h"
#include "runtime/host/HostMemory.h"

#include <pthread.h>

namespace cuvet::runtime::cpu {
namespace {

constexpr std::uint64_t noBlock = ~std::uint64_t{0};
constexpr std::size_t mostParties = 5;
constexpr std::uint64_t progressBetweenReports = 1U << 22U;

} // namespace

std::uint64_t KernelCall::mostResident() const {
  return model::multiprocessors *
         model::blocksPerMultiprocessor(threads(), code.staticShared + sharedBytes);
}

Grid::Grid(const KernelCall &call, bool isSuspect, std::uint64_t *counters)
    : call(call), isSuspect(isSuspect), first(device().timeline.take(1)),
      safe(std::min(first, device().timeline.safeBelow(device().timeline.ofCurrent))),
      counters(counters) {
  std::fill_n(counters, Running::Counts, 0);
  counters[Running::BlocksUntilItEnds] = call.blocks();
}

void Grid::noteLingering(const Block &block, const Thread &thread) {
  counters[Running::LingeringSite] = siteOfCall(thread.code);
  counters[Running::LingeringBlock] = block.index;
  counters[Running::LingeringThread] = thread.index;
}

std::uint64_t Grid::ownerOf(Time time) const {
  return std::prev(std::ranges::upper_bound(owners, std::pair(time, noBlock)))->second;
}

bool Grid::isFirstRunning(const Worker &worker) const {
  return std::ranges::all_of(workers,
                             [&](const Worker *other) { return other->claimed >= worker.claimed; });
}

void Grid::work(Worker &worker) {
  using Clock = std::chrono::steady_clock;
  constexpr auto patience = std::chrono::milliseconds(5);
  const auto start = Clock::now();
  worker.join(*this, true);
  Block block;
  // Until it has its number, a worker counts as being at a block that is no later.
  for (worker.claimed = nextBlock.load();
       !isGivenUp && (worker.claimed = nextBlock++) < call.blocks();) {
    block.start(worker, worker.claimed);
    if (block.run(worker) != Block::Outcome::Ended)
      isGivenUp = true;
    if (&worker == workers.front())
      counters[Running::BlocksDone] = worker.claimed;
    else if (worker.waited > patience && 2 * worker.waited > Clock::now() - start)
      break;
  }
  worker.claimed = noBlock;
  if (worker.hasUsedHostMemory)
    hasUsedHostMemory = true;
  if (isGivenUp)
    worker.shared.wipe();
}

bool Grid::runInParallel(unsigned processors) {
  while (workers.size() < std::min<std::uint64_t>(processors, call.blocks()) &&
         Worker::numbered(workers.size())) {
    workers.push_back(Worker::numbered(workers.size()));
    workers.back()->claimed = noBlock;
    workers.back()->grid = this;
  }
  if (workers.empty())
    return false;
  std::vector<pthread_t> helpers;
  const auto help = [](void *worker) -> void * {
    static_cast<Worker *>(worker)->grid->work(*static_cast<Worker *>(worker));
    return nullptr;
  };
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, Fibre::stackBytes);
  for (std::size_t number = 1; number < workers.size(); ++number)
    if (pthread_t helper{}; pthread_create(&helper, &small, help, workers[number]) == 0)
      helpers.push_back(helper);
  pthread_attr_destroy(&small);
  work(*workers.front());
  for (const pthread_t helper : helpers)
    pthread_join(helper, nullptr);
  if (isGivenUp)
    undo.restore();
  return !isGivenUp;
}

bool Grid::advance(Worker &worker, std::unique_ptr<Block> block) {
  const Block::Outcome outcome = block->run(worker);
  if (outcome == Block::Outcome::Ended) {
    ++counters[Running::BlocksDone];
    spare = std::move(block);
    if (worker.progress >= nextReport) {
      nextReport = worker.progress + progressBetweenReports;
      report(false);
    }
    return true;
  }
  if (const auto polling = std::ranges::find(block->threads, Thread::State::Ready, &Thread::state);
      polling != block->threads.end())
    noteLingering(*block, *polling);
  worker.shared.save(block->sharedImage);
  (outcome == Block::Outcome::AtGrid ? atBarrier : stalled).push_back(std::move(block));
  return false;
}

void Grid::passBarrier(Worker &worker) {
  if (atBarrier.size() < call.blocks()) {
    Stalled stall{Stalled::Cause::EndedBlocks};
    addParties(stall.parties, *atBarrier.front());
    endWith(stall);
    worker.isStopped = true;
    return;
  }
  const Time next = device().timeline.take(1);
  safe = safe == first ? next : safe;
  first = next;
  for (const std::unique_ptr<Block> &block : atBarrier) {
    block->dropLease();
    block->passBarrier(worker);
  }
  stalled = std::exchange(atBarrier, {});
  std::ranges::sort(stalled, {}, &Block::index);
}

/// A thread that is as it was at its last read, with no write since, will be so for ever.
bool Grid::isStuck() const {
  return std::ranges::all_of(stalled, [](const std::unique_ptr<Block> &block) {
    return std::ranges::all_of(block->threads, [](const Thread &thread) {
      return thread.state != Thread::State::Ready || (thread.rare && thread.rare->isRepeating);
    });
  });
}

void Grid::reportDeadlock() {
  // On a GPU, the host or another stream would be running too, and might end the wait.
  for (const std::unique_ptr<Block> &block : stalled)
    for (const Thread &thread : block->threads)
      if (const Buffer *polled =
              thread.state == Thread::State::Ready ? buffers::at(thread.rare->polled[0]) : nullptr;
          status == 0 && polled &&
          (polled->isForHost() || (!allStreams().empty() && nextBlock == call.blocks())))
        refuse(siteOfCall(thread.code), "a way for the host or another stream to end this wait, "
                                        "for a value that no thread of the launch will write");
  Stalled stall{Stalled::Cause::Polling, {}, call.blocks() - nextBlock};
  for (const Blocks *blocks : {&stalled, &atBarrier})
    for (const std::unique_ptr<Block> &block : *blocks)
      addParties(stall.parties, *block);
  std::ranges::stable_sort(stall.parties, {}, &Stalled::Party::isAtBarrier);
  stall.parties.resize(std::min(stall.parties.size(), mostParties));
  endWith(stall);
}

/// A launch that would never end does so as if a watchdog had stopped it.
void Grid::endWith(const Stalled &stall) {
  if (status == 0)
    post(stall);
  status = status ? status : cudaErrorLaunchTimeout;
}

void Grid::report(bool hasEnded) {
  KernelWatched watched{.entry = siteOfCall(call.function + 1),
                        .staticShared = call.code.staticShared,
                        .incidents = incidents.soFar(!channels.empty()),
                        .stores = takeNewStores(),
                        .hasEnded = hasEnded,
                        .status = status};
  if (!watched.incidents.empty()) {
    post(Worker::numbered(0)->shared.layout());
    watched.arguments = call.arguments;
  }
  if (std::ranges::any_of(watched.incidents,
                          [](const Incident &one) { return one.where.isHost(); }))
    for (Argument &argument : watched.arguments)
      if (!bufferRange.holds(argument.value))
        argument.where = locateOnHost(argument.value, *call.stack);
  post(watched);
}

void Grid::runAlone() {
  Worker *found = Worker::numbered(0);
  if (!found)
    refuse(call.caller.site, "the memory to run a block");
  Worker &worker = *found;
  worker.join(*this, false);
  nextReport = worker.progress + progressBetweenReports;
  const auto canStart = [&] {
    return nextBlock < call.blocks() && stalled.size() + atBarrier.size() < call.mostResident();
  };
  while (!worker.isStopped &&
         (nextBlock < call.blocks() || !stalled.empty() || !atBarrier.empty())) {
    // New blocks start until one ends, which may be what the others wait for.
    for (bool hasEnded = false; !hasEnded && !worker.isStopped && canStart();) {
      std::unique_ptr<Block> block = spare ? std::move(spare) : std::make_unique<Block>();
      block->start(worker, nextBlock++);
      hasEnded = advance(worker, std::move(block));
    }
    if (stalled.empty() && !atBarrier.empty() && !canStart())
      passBarrier(worker);
    const std::uint64_t progress = worker.progress;
    for (std::unique_ptr<Block> &block : std::exchange(stalled, {}))
      if (!worker.isStopped) {
        worker.shared.restore(block->sharedImage);
        advance(worker, std::move(block));
      }
    if (!worker.isStopped && worker.progress == progress && !stalled.empty() && !canStart() &&
        isStuck()) {
      reportDeadlock();
      break;
    }
  }
}

} // namespace cuvet::runtime::cpu
