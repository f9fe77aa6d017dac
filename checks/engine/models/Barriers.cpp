// The barriers of a block or a cluster, barrier objects, and the libraries that may have one
// inside.
#include "checks/engine/models/Invocation.h"
#include "checks/engine/sampled/KernelWalk.h"

namespace cuvet::engine {
namespace {

using Kind = Meetings::Kind;

/// Stands for the one barrier that a cluster has.
constexpr std::uint64_t clusterBarrier = 1;

void mayWait(Invocation &call, const Team &team) {
  call.kernel().sawEverything = false;
  call.kernel().synchronisation.meet(call, Kind::PossibleBarrier, team);
}

void syncThreads(Invocation &call) {
  const Thread &thread = call.kernel().thread();
  call.result = Value::unknown(mix(call.site, thread.blockNumber, thread.blockPhase),
                               Value::Lost | Value::Relayed);
  call.kernel().synchronisation.waitForBlock(call);
}

void setUp(Invocation &call) {
  call.kernel().synchronisation.expected[call[0].identity()] = call[1];
}

/// Only a barrier that waits for each thread of its block once says who comes before whom.
template <bool arrives, bool waits> void useBarrier(Invocation &call) {
  KernelWalk &walk = call.kernel();
  const std::uint64_t object = call[0].identity();
  const bool isShared = walk.world.objects[call[0].object].space == Space::Shared;
  const Value count = walk.synchronisation.expected.lookup(object);
  call.result = Value::integer(1);
  if (!isShared || !count.isInteger() ||
      static_cast<double>(count.bits) != volumeOf(walk.launched.block) ||
      (arrives && call.size() > 1 && !call[1].sameAs(Value::integer(1)))) {
    mayWait(call, isShared ? Team{} : Team::grid());
    return;
  }
  walk.audit.lower(Property::Races, Assurance::Sampled, call.site,
                   "each thread is taken to arrive once in each phase of this barrier");
  if (arrives)
    walk.synchronisation.meet(call, Kind::Barrier, Team{}, object);
  if (waits)
    walk.synchronisation.await(call, object);
}

void barrierMethod(Invocation &call) {
  const llvm::StringRef method = llvm::StringRef(call.function.name).rsplit("::").second;
  if (method == "(new)" && call.size() > 1)
    setUp(call);
  else if (method == "arrive")
    useBarrier<true, false>(call);
  else if (method == "arrive_and_wait")
    useBarrier<true, true>(call);
  else if (method == "wait" || method == "wait_parity")
    useBarrier<false, true>(call);
  else if (method.starts_with("arrive") || method.contains("wait"))
    mayWait(call, Team::grid());
}

/// CUB promises no barrier for the caller's own memory, but most collectives have one.
void collective(Invocation &call) {
  const llvm::StringRef name = call.function.name;
  call.kernel().callForEachThread(call);
  if (!name.ends_with("(new)") && !name.ends_with("(delete)"))
    mayWait(call, name.starts_with("cub::Warp") ? Team::warpOf(call.kernel().thread()) : Team{});
}

/// The libraries' thin wrappers round PTX.
void instruction(Invocation &call) {
  const llvm::StringRef name = call.function.name;
  call.kernel().callForEachThread(call);
  if (name.contains("barrier"))
    mayWait(call, Team::grid());
  else if (name.contains("fence"))
    call.kernel().synchronisation.fence(Scope::Device);
}

} // namespace

void arriveInCluster(Invocation &call) {
  call.kernel().synchronisation.meet(call, Kind::Barrier, Team{}, clusterBarrier);
}

/// Which blocks make up a cluster is not known.
void waitInCluster(Invocation &call) {
  mayWait(call, Team::grid());
  call.kernel().synchronisation.await(call, clusterBarrier);
}

void addBarrierModels(ModelTable &table) {
  table.add({"__syncthreads*"}, syncThreads);
  table.add({"__barrier_sync*"}, [](Invocation &call) { mayWait(call, Team{}); });
  table.add({"__cluster_barrier_arrive"}, arriveInCluster);
  table.add({"__cluster_barrier_arrive_relaxed"}, [](Invocation &call) { mayWait(call, Team{}); });
  table.add({"__cluster_barrier_wait"}, waitInCluster);

  table.add({"__mbarrier_init", "cuda::init", "cuda::std::init"}, setUp);
  table.add({"__mbarrier_arrive"}, useBarrier<true, false>);
  table.add({"__mbarrier_test_wait*", "__mbarrier_try_wait*"}, useBarrier<false, true>);
  table.add({"__mbarrier_arrive_and_drop"}, [](Invocation &call) { mayWait(call, Team{}); });
  table.add({"__mbarrier_inval"}, [](Invocation &) {});
  table.add({"cuda::barrier::*", "cuda::std::barrier::*", "cuda::std::__barrier_base::*"},
            barrierMethod);

  table.add({"cub::Block*", "cub::Warp*"}, collective);
  table.add({"cub::*", "cuda::ptx::*", "cuda::device::*"}, instruction);
}

} // namespace cuvet::engine
