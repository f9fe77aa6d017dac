#include "runtime/cpu/threads/Signalling.h"

#include "runtime/cpu/checks/KernelAccesses.h"

namespace cuvet::runtime::cpu {
namespace {

using __cuvet::Effect;
using __cuvet::Scope;
using Kind = Touch::Kind;

Fenced fencedAt(Time time, Scope scope) { return {time, scope == Scope::Device ? time : 0}; }

/// The same address in shared memory is another flag in each block.
Address flagAt(const Worker &worker, Address address) {
  const std::uint64_t offset = address - worker.shared.start;
  return offset < SharedMemory::bytes
             ? Address{1} << 63U | ((worker.block->index * SharedMemory::bytes) + offset)
             : address;
}

void releaseAccesses(Worker &worker, Scope scope) {
  worker.runAlone();
  worker.tick();
  Thread::Rare &rare = worker.thread->more();
  rare.knowledge.fenced.raise(fencedAt(worker.block->now, scope));
  rare.fencedOfBlock.raise(fencedAt(worker.block->barrier, scope));
}

void publish(Worker &worker, Address address) {
  const Block &block = *worker.block;
  const Thread &thread = *worker.thread;
  if (block.knowledge.fenced.forBlock == 0 &&
      (!thread.rare || thread.rare->knowledge.fenced.forBlock == 0))
    return;
  Channels &channels = worker.grid->channels;
  Channel &channel = channels[flagAt(worker, address)];
  const Thread::Rare &rare = worker.thread->more();
  Fenced ofBlock = block.knowledge.fenced;
  ofBlock.raise(rare.fencedOfBlock);
  channels.publish(channel, block.index, thread.index, rare.knowledge.fenced);
  channels.publish(channel, block.index, Channels::everyThread, ofBlock);
  // The lanes that it has met with `__syncwarp` have handed their accesses to it.
  const unsigned firstLane = thread.index / laneCount * laneCount;
  for (unsigned lane = 0; lane < laneCount; ++lane)
    if (const Time met = std::max(worker.warp().synced, rare.syncedWith[lane]); met > block.barrier)
      channels.publish(
          channel, block.index, firstLane + lane,
          fencedAt(met, rare.knowledge.fenced.forDevice ? Scope::Device : Scope::Block));
  channel.inherited.add(rare.knowledge.acquired);
  channel.inherited.add(block.knowledge.acquired);
}

void see(Worker &worker, Address address, Scope scope, bool acquires) {
  Channels &channels = worker.grid->channels;
  if (channels.empty())
    return;
  Knowledge &knowledge = worker.thread->more().knowledge;
  channels.see(flagAt(worker, address), acquires ? knowledge.acquired : knowledge.seen,
               scope == Scope::Device);
}

} // namespace

void touchVolatile(Worker &worker, const Access &access) {
  if (worker.fibre.stack.holds(access.address))
    return;
  if (access.kind == Kind::Read) {
    worker.poll(access.address, access.code);
    see(worker, access.address, Scope::Device, false);
  } else {
    ++worker.progress;
    worker.yield(access.code);
    publish(worker, access.address);
  }
  touchOnDevice(worker, access);
}

void fence(Worker &worker, Scope scope) {
  releaseAccesses(worker, scope);
  Knowledge &knowledge = worker.thread->rare->knowledge;
  knowledge.acquired.add(knowledge.seen, scope == Scope::Device);
  knowledge.acquired.add(worker.block->knowledge.seen, scope == Scope::Device);
}

void beginAtomic(Worker &worker, Address address, Address code, __cuvet::Atomic how) {
  if (worker.thread->idleAtomics >= 2)
    worker.poll(address, code);
  if (address - worker.shared.start >= SharedMemory::bytes) {
    worker.awaitTurn();
    worker.block->hasMadeAtomic = true;
    worker.afterAtomic = afterAtomicFlag;
  }
  if (how.effect != Effect::Store)
    see(worker, address, how.scope, how.acquires);
  if (how.effect == Effect::Load) {
    if (!worker.isParallel)
      worker.grid->incidents.notePolling(sites::numberOf(code));
    touchOnDevice(worker, {address, how.size, code, Kind::Read, volatileFlag});
  } else {
    touchOnDevice(worker,
                  {address, how.size, code, Kind::Atomic,
                   how.scope == Scope::Block ? blockScopeFlag : 0, how.effect == Effect::Update});
    if (how.releases)
      releaseAccesses(worker, how.scope);
    publish(worker, address);
  }
  if (!worker.isParallel)
    worker.grid->incidents.settle();
}

void endAtomic(Worker &worker, bool hasChanged) {
  worker.thread->idleAtomics = hasChanged ? 0 : std::min(worker.thread->idleAtomics + 1, 2);
  worker.progress += hasChanged;
}

} // namespace cuvet::runtime::cpu
