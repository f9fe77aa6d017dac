// What cuvet/device.h promises a running thread.
#include "runtime/cpu/hooks/Hooks.h"
#include "runtime/cpu/hooks/Undefined.h"
#include "runtime/cpu/threads/AsyncCopies.h"
#include "runtime/cpu/threads/Meetings.h"
#include "runtime/cpu/threads/Signalling.h"

#include "checks/finding/DeviceLimits.h"

namespace __cuvet {

using namespace cuvet::runtime;
using namespace cuvet::runtime::cpu;
using State = Thread::State;

namespace {

using Change = Bits (*)(Bits, Bits, Bits);

/// A real atomic, since the host's threads may take part.
template <class T>
std::pair<Bits, Bits> apply(Address address, Change change, Bits first, Bits second) {
  const std::atomic_ref word(*pointerTo<T>(address));
  T old = word.load();
  if (!change)
    return {old, old};
  for (;;)
    if (const auto value = static_cast<T>(change(old, first, second));
        word.compare_exchange_weak(old, value))
      return {old, value};
}

} // namespace

bool isOnDevice() { return running != nullptr; }

void lacks(const char *what) {
  if (running)
    running->runAlone();
  refuse(running ? siteOfCall(CUVET_CALLER) : currentStack()->caller.site, what);
}

void *sharedArray(const void *identity, const char *name, size_t bytes, const Extents &extents) {
  Worker &worker = workerFor(CUVET_CALLER);
  if (const Address known = worker.shared.find(identity))
    return pointerTo(known);
  noteExtents(extents);
  const Address address = worker.shared.add(identity, name, bytes);
  if (address == 0 || worker.shared.staticBytes() > cuvet::limits::sharedBytesByDefault) {
    worker.runAlone();
    refuse(siteOfCall(CUVET_CALLER),
           address == 0 && bytes <= cuvet::limits::sharedBytesByDefault
               ? "the room for so many __shared__ variables in one kernel"
               : "more than 48 KiB of static shared memory, which nvcc does not allow either");
  }
  return pointerTo(address);
}

void *dynamicSharedArray(const char *name, const Extents &extents) {
  if (extents.of[1] != 0)
    noteExtents(extents);
  return pointerTo(workerFor(CUVET_CALLER).shared.dynamic(name));
}

Space spaceOf(const void *pointer) {
  const Address address = addressOf(pointer);
  if (running && running->nearShared().holds(address))
    return Space::Shared;
  if (running && running->fibre.stack.holds(address))
    return Space::Local;
  return buffers::at(address) ? Space::Global : Space::Host;
}

void copyAsync(void *destination, const void *source, size_t bytes, size_t zeroedBytes) {
  Worker &worker = workerFor(CUVET_CALLER);
  startCopy(worker, {{addressOf(destination), bytes, CUVET_CALLER, Touch::Kind::Write},
                     addressOf(source),
                     std::min(bytes, zeroedBytes),
                     worker.thread->more().batches});
}

void commitCopies() { ++workerFor(CUVET_CALLER).thread->more().batches; }

void awaitCopies(size_t batchesLeft) {
  Worker &worker = workerFor(CUVET_CALLER);
  const std::uint64_t batches = worker.thread->more().batches;
  completeCopies(worker, batches - std::min(batches, batchesLeft));
}

int meetBlock(int line, bool predicate) {
  Worker &worker = workerFor(CUVET_CALLER);
  Thread &thread = *worker.thread;
  thread.what = line;
  thread.value = predicate;
  worker.wait(State::AtBarrier, CUVET_CALLER);
  return static_cast<int>(thread.value);
}

void meetWarps(unsigned first, unsigned count) {
  Worker &worker = workerFor(CUVET_CALLER);
  worker.runAlone();
  worker.thread->what = first;
  worker.thread->source = count;
  worker.wait(State::InGroup, CUVET_CALLER);
}

bool isCooperative() { return workerFor(CUVET_CALLER).grid->call.isCooperative; }

void meetGrid() {
  if (!isCooperative())
    trap();
  running->runAlone();
  running->thread->what = 0;
  running->wait(State::AtGrid, CUVET_CALLER);
}

Bits meetLanes(Meeting kind, unsigned mask, Bits value, unsigned source) {
  Worker &worker = workerFor(CUVET_CALLER);
  Thread &thread = *worker.thread;
  const Lanes own = 1U << thread.index % laneCount;
  thread.code = CUVET_CALLER;
  if (kind != Meeting::Active && (mask & own) == 0) {
    report(worker, Stalled::Cause::OutsideMask, thread);
    return value;
  }
  thread.meeting = kind;
  thread.what = mask;
  thread.value = value;
  thread.source = source % laneCount;
  worker.warp().waiting |= own;
  worker.wait(State::InWarp, thread.code);
  return thread.value;
}

Bits atomic(const volatile void *pointer, Atomic how, Change change, Bits first, Bits second) {
  const auto address = reinterpret_cast<Address>(pointer);
  const auto make = [&] {
    const Change chosen = how.effect == Effect::Load ? nullptr : change;
    return (how.size == 1   ? apply<std::uint8_t>
            : how.size == 2 ? apply<std::uint16_t>
            : how.size == 4 ? apply<std::uint32_t>
                            : apply<std::uint64_t>)(address, chosen, first, second);
  };
  if (!running) {
    touchOnHost({address, how.size, CUVET_CALLER,
                 how.effect == Effect::Load ? Touch::Kind::Read : Touch::Kind::Write,
                 volatileFlag});
    return make().first;
  }
  beginAtomic(*running, address, CUVET_CALLER, how);
  const auto [old, stored] = make();
  endAtomic(*running, old != stored);
  return old;
}

void fence(Scope scope) {
  if (running)
    cuvet::runtime::cpu::fence(*running, scope);
}

void pause() {
  if (running)
    running->yield(CUVET_CALLER);
}

long long ticks() {
  constexpr long long leastStep = 64;
  constexpr long long longestStep = 1LL << 30U;
  // The steps grow, so that a loop that waits for a second to pass ends soon.
  long long &ticks = workerFor(CUVET_CALLER).thread->more().ticks;
  return ticks += std::min(leastStep + (ticks / 4), longestStep);
}

void trap() { workerFor(CUVET_CALLER).fail(cudaErrorLaunchFailure); }

} // namespace __cuvet
