#include "runtime/cpu/threads/Worker.h"

#include "runtime/cpu/api/Lacks.h"
#include "runtime/cpu/checks/Sites.h"
#include "runtime/cpu/threads/AsyncCopies.h"
#include "runtime/cpu/threads/Grid.h"
#include "runtime/cpu/threads/Meetings.h"

#include <bit>
#include <csignal>
#include <thread>

#include <ucontext.h>

// The program knows these as threadIdx, blockIdx, blockDim and gridDim.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
constinit thread_local uint3 __cuvet_thread{}, __cuvet_block{}, __cuvet_threads{}, __cuvet_blocks{};
}
// NOLINTEND(readability-identifier-naming)

namespace cuvet::runtime::cpu {

constinit thread_local Worker *running = nullptr;

namespace {

using State = Thread::State;

constexpr std::uint64_t stretchBytes = std::uint64_t{1} << 34U;
constexpr std::uint64_t signalStackBytes = 1U << 18U;
constexpr std::int64_t readsBetweenProbes = 1U << 24U;
constexpr unsigned readsPerProbe = 64;

[[noreturn]] void runThread() {
  const KernelCall &call = running->grid->call;
  call.code.run(call.closure.data());
  running->endThread();
}

/// The hooks see a bad address before it is used, so this is a stack that is too deep or was
/// overwritten, a call through a bad pointer, or a division.
void onSignal(int number, siginfo_t *signal, void *context) {
  if (!running) {
    std::signal(number, SIG_DFL);
    std::raise(number);
    return;
  }
  running->runAlone();
  const Address code = static_cast<ucontext_t *>(context)->uc_mcontext.gregs[REG_RIP];
  if (number == SIGFPE)
    refuse(
        siteOfCall(code + 1),
        "a result for an integer that is divided by 0, of which a GPU makes an unspecified value");
  const Address below = running->fibre.stack.start - addressOf(signal->si_addr);
  running->fail(below < stretchBytes / 8             ? cudaErrorHardwareStackError
                : addressOf(signal->si_addr) == code ? cudaErrorInvalidPc
                                                     : cudaErrorLaunchFailure);
}

void catchSignals(Address stack) {
  const stack_t alternate{.ss_sp = pointerTo(stack), .ss_size = signalStackBytes};
  sigaltstack(&alternate, nullptr);
  static const bool isInstalled = [] {
    struct sigaction action{};
    action.sa_sigaction = onSignal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    return std::ranges::all_of(std::array{SIGSEGV, SIGBUS, SIGILL, SIGFPE}, [&](int number) {
      return sigaction(number, &action, nullptr) == 0;
    });
  }();
  std::ignore = isInstalled;
}

Address stackAt(Address place) { return place + (stretchBytes / 4); }
Address sharedAt(Address place) { return place + (stretchBytes * 3 / 4); }

} // namespace

bool isPosition(Address address) {
  return std::ranges::any_of(
      std::array{&__cuvet_thread, &__cuvet_block, &__cuvet_threads, &__cuvet_blocks},
      [&](const uint3 *position) { return address - addressOf(position) < sizeof *position; });
}

Worker::Worker(Address place) : shared(sharedAt(place)), fibre(stackAt(place)) {}

Worker *Worker::numbered(unsigned number) {
  auto &workers = lasting<std::deque<Worker>>();
  const Address place = workerRange.start + (number * stretchBytes);
  if (number == workers.size() && workerRange.holds(place) &&
      openPages(stackAt(place), Fibre::stackBytes + signalStackBytes) &&
      openPages(sharedAt(place), SharedMemory::footprint + pageBytes))
    workers.emplace_back(place);
  return number < workers.size() ? &workers[number] : nullptr;
}

Range Worker::nearShared() const { return {shared.start - (stretchBytes / 4), stretchBytes / 2}; }

void Worker::join(Grid &launch, bool isOneOfSeveral) {
  static thread_local const Worker *caughtFor = nullptr;
  if (std::exchange(caughtFor, this) != this)
    catchSignals(fibre.stack.end());
  grid = &launch;
  isParallel = isOneOfSeveral;
  isStopped = hasUsedHostMemory = false;
  opened = childClosure = {};
  waited = {};
  closure = {addressOf(launch.call.closure.data()), launch.call.code.closureBytes};
  shared.startLaunch(launch.call.sharedBytes);
  __cuvet_threads = launch.call.block;
  __cuvet_blocks = launch.call.grid;
}

void Worker::enter(Block &next) {
  block = &next;
  barrier = stampAt(next.barrier);
  blockStart = stampAt(next.started);
  first = stampAt(grid->first);
  safe = stampAt(grid->safe);
  afterAtomic = next.hasMadeAtomic ? afterAtomicFlag : 0;
  __cuvet_block = next.position;
}

void Worker::finishProbe() {
  grid->noteLingering(*block, *thread);
  SavedStack probed;
  while (std::exchange(isProbing, false)) {
    if (probesLeft == readsPerProbe - 1) {
      fibre.save(probed);
      progressAtProbe = progress;
    } else if (fibre.isAsSaved(probed) && progress == progressAtProbe) {
      report(*this, Stalled::Cause::PlainPolling, *thread);
      grid->status = isParallel ? 0 : cudaErrorLaunchTimeout;
      isStopped = true;
      return;
    }
    fibre.save(thread->stack);
    fibre.resume(thread->stack);
  }
}

void Worker::run(Thread *lanes, Lanes ready) {
  running = this;
  for (; ready != 0 && !isStopped; ready &= ready - 1) {
    Thread &next = lanes[std::countr_zero(ready)];
    thread = &next;
    me = stampAt(block->now, next.index);
    readsLeft = readsBetweenProbes;
    probesLeft = 0;
    unstampedRead = {};
    __cuvet_thread = next.position;
    if (std::exchange(next.state, State::Ready) == State::Fresh)
      fibre.start(runThread);
    else
      fibre.resume(next.stack);
    if (isProbing)
      finishProbe();
    if (!isParallel)
      grid->incidents.settle();
    if (next.state == State::Ended || isStopped)
      continue;
    if (next.rare)
      next.rare->isRepeating = next.state == State::Ready && fibre.isAsSaved(next.stack);
    fibre.save(next.stack);
  }
  running = nullptr;
}

void Worker::yield(Address code) {
  thread->code = code;
  fibre.leave();
}

void Worker::poll(Address address, Address code) {
  Thread::Rare &rare = thread->more();
  if (address != rare.polled[0] && address != rare.polled[1])
    ++progress;
  else if (address == rare.polled[0] && code == rare.pollCode && !isParallel)
    grid->incidents.notePolling(sites::numberOf(code));
  if (address != rare.polled[0])
    rare.polled = {address, rare.polled[0]};
  rare.pollCode = code;
  yield(code);
}

void Worker::probe(Address code) {
  if (grid->isGivenUp)
    giveUp();
  probesLeft = (probesLeft == 0 ? readsPerProbe : probesLeft) - 1;
  readsLeft = probesLeft == 0 ? readsBetweenProbes : 0;
  isProbing = true;
  yield(code);
}

void Worker::awaitTurn() {
  if (!isParallel || block->hasMadeAtomic || grid->isFirstRunning(*this))
    return;
  const auto start = std::chrono::steady_clock::now();
  while (!grid->isFirstRunning(*this)) {
    if (grid->isGivenUp)
      giveUp();
    std::this_thread::yield();
  }
  waited += std::chrono::steady_clock::now() - start;
}

void Worker::endThread() {
  if (thread->rare)
    completeCopies(*this, ~std::uint64_t{0});
  ++progress;
  warp().live &= ~(1U << thread->index % laneCount);
  wait(State::Ended, 0);
  __builtin_unreachable();
}

void Worker::fail(Status status) {
  runAlone();
  grid->status = status;
  isStopped = true;
  fibre.leave();
  __builtin_unreachable();
}

void Worker::giveUp() {
  grid->isGivenUp = true;
  isStopped = true;
  fibre.leave();
  __builtin_unreachable();
}

Incident Worker::incidentAt(Incident::Kind kind, const Access &access, bool isShared) const {
  return {.kind = kind,
          .isShared = isShared,
          .address = access.address - (isShared ? shared.start : 0),
          .size = static_cast<std::uint32_t>(access.size),
          .touch = {access.kind, sites::numberOf(access.code), block->index, thread->index}};
}

} // namespace cuvet::runtime::cpu
