// Atomics, fences, and the locks and latches that are made of them.
#include "checks/engine/models/Invocation.h"
#include "checks/engine/sampled/KernelWalk.h"

namespace cuvet::engine {
namespace {

using Effect = Access::Atomicity::Effect;

/// The values of C++'s `memory_order`, which the toolkit's own constants share.
enum class Order : std::uint8_t { Relaxed, Consume, Acquire, Release, Both, Sequential };

Access::Atomicity withOrder(Effect effect, Scope scope, const Value &given) {
  const Order order = given.isInteger() ? static_cast<Order>(given.bits) : Order::Sequential;
  return {effect, scope, order != Order::Relaxed && order != Order::Release,
          order >= Order::Release};
}

/// The argument of a type with this in its name; unknown if there is none.
Value argumentNamed(const Invocation &call, llvm::StringRef type) {
  for (std::size_t index = 1; index < call.size(); ++index)
    if (call.typeOf(index).kind == ir::Type::Kind::Scalar &&
        llvm::StringRef(call.typeOf(index).name).contains(type))
      return call[index];
  return {};
}

Scope scopeOf(const ir::Type &type) {
  const llvm::StringRef name = type.name;
  if (name.contains("thread_scope_thread"))
    return Scope::Thread;
  return name.contains("thread_scope_block") ? Scope::Block : Scope::Device;
}

Effect effectOf(llvm::StringRef name) {
  if (name.contains("exchange") || name.contains("Exch") || name.contains("CAS"))
    return Effect::Swap;
  if (name.contains("store") || name.ends_with("operator="))
    return Effect::Store;
  return name.contains("load") || name.contains("operator ") || name.ends_with("::wait")
             ? Effect::Load
             : Effect::Update;
}

void perform(Invocation &call, Access::Atomicity atomicity) {
  KernelMemory &memory = call.kernel().memory;
  const std::int64_t bytes = call.program().types[call.declaredPointeeOf(0)].size;
  if (call.path.facts.empty() && call.machine.world.objects[call[0].object].space != Space::Shared)
    memory.consume(call.site, call[1]);
  memory.atomic(call.path, call[0], bytes, atomicity);
  call.result = call.machine.fresh(Value::Agreed);
}

void legacyAtomic(Invocation &call) {
  const llvm::StringRef name = call.function.name;
  if (!name.starts_with("atomicExch"))
    call.kernel().memory.buildOn(call.path, call[0],
                                 call.program().types[call.declaredPointeeOf(0)].size);
  perform(call, {effectOf(name), name.ends_with("_block") ? Scope::Block : Scope::Device});
}

/// These end with an order and a scope.
void builtinAtomic(Invocation &call) {
  constexpr std::int64_t blockScope = 1;
  const llvm::StringRef name = call.function.name;
  const bool isCompare = name.starts_with("__nv_atomic_compare_exchange");
  const Value scope = call[call.size() - 1];
  perform(call, withOrder(effectOf(name),
                          scope.sameAs(Value::integer(blockScope)) ? Scope::Block : Scope::Device,
                          call[call.size() - (isCompare ? 3 : 2)]));
  // These hand back the old value through a pointer.
  if (const std::size_t out = name == "__nv_atomic_exchange" ? 2 : 1;
      name == "__nv_atomic_load" || name == "__nv_atomic_exchange" || isCompare)
    call.machine.store(call.path, call[out],
                       call.program().types[call.declaredPointeeOf(out)].scalar,
                       call.machine.fresh(Value::Agreed | Value::Lost));
}

/// A method of cuda::atomic, or of cuda::atomic_ref, which holds the address.
void atomicMethod(Invocation &call) {
  const llvm::StringRef name = call.function.name;
  const ir::Type &type = call.typeOf(0);
  const bool isReference = llvm::StringRef(type.library).contains("_ref");
  if (name.contains("notify") || name.ends_with("is_lock_free"))
    return;
  call.kernel().memory.atomic(
      call.path, isReference ? call.scalar(0) : call[0],
      std::max<std::int64_t>(call.program().types[type.element].size, 1),
      withOrder(effectOf(name), scopeOf(type), argumentNamed(call, "memory_order")));
  if (name.ends_with("wait"))
    call.kernel().synchronisation.waitedForFlag(call.path);
  if (name.contains("compare_exchange"))
    call.machine.store(call.path, call[1], call.typeOf(1).scalar,
                       call.machine.fresh(Value::Agreed | Value::Lost));
  call.result = call.machine.fresh(Value::Agreed | Value::Lost);
}

/// A method of a semaphore or a latch.
template <Effect effect, Order order, bool waits> void signal(Invocation &call) {
  call.kernel().memory.atomic(
      call.path, call[0], 1,
      withOrder(effect, scopeOf(call.typeOf(0)), Value::integer(static_cast<int>(order))));
  if (waits)
    call.kernel().synchronisation.waitedForFlag(call.path);
  call.result = call.machine.fresh(Value::Agreed | Value::Lost);
}

void signalMethod(Invocation &call) {
  const llvm::StringRef method = llvm::StringRef(call.function.name).rsplit("::").second;
  if (method == "acquire")
    signal<Effect::Swap, Order::Acquire, true>(call);
  else if (method.starts_with("try_acquire"))
    signal<Effect::Swap, Order::Acquire, false>(call);
  else if (method == "wait" || method == "arrive_and_wait")
    signal<Effect::Update, Order::Both, true>(call);
  else if (method == "release" || method == "count_down" || method == "try_wait")
    signal<Effect::Update, Order::Both, false>(call);
  else
    call.unknown();
}

void fenceWithOrder(Invocation &call) {
  constexpr std::int64_t blockScope = 2;
  if (!call[0].sameAs(Value::integer(static_cast<int>(Order::Relaxed))))
    call.kernel().synchronisation.fence(
        call.size() > 1 && call[1].sameAs(Value::integer(blockScope)) ? Scope::Block
                                                                      : Scope::Device);
}

} // namespace

void addAtomicModels(ModelTable &table) {
  table.add({"atomic*", "gpuAtomic*"}, legacyAtomic);
  table.add({"__nv_atomic_*"}, builtinAtomic);
  table.add({"cuda::atomic*", "cuda::std::atomic*", "cuda::std::__atomic*"}, atomicMethod);
  table.add({"cuda::atomic_ref::(new)", "cuda::std::atomic_ref::(new)"},
            [](Invocation &call) { call.storePointer(call[0], call[1]); });
  table.add({"cuda::counting_semaphore::*", "cuda::std::__atomic_semaphore*", "cuda::latch::*",
             "cuda::std::__latch_base::*"},
            signalMethod);
  table.add({"cuda::atomic_thread_fence", "cuda::std::atomic_thread_fence"}, fenceWithOrder);
  table.add({"__threadfence*"}, [](Invocation &call) {
    call.kernel().synchronisation.fence(call.function.name.ends_with("_block") ? Scope::Block
                                                                               : Scope::Device);
  });
}

} // namespace cuvet::engine
