// Barriers, atomics, warp functions and the other built-in functions of device code.
#include "checks/engine/models/Invocation.h"
#include "checks/engine/sampled/KernelWalk.h"
#include "checks/finding/DeviceLimits.h"

namespace cuvet::engine {
namespace {

using Scope = KernelWalk::Scope;

/// A value that all threads of the warp, or of the block, get from this call.
Value uniform(Invocation &call, Scope scope) {
  const Thread &thread = call.kernel().thread();
  const std::uint64_t warp = scope == Scope::Warp ? thread.number / limits::threadsPerWarp : 0;
  return Value::unknown(mix(call.site, thread.blockNumber, thread.blockPhase, warp,
                            scope == Scope::Warp ? thread.warpPhase : 0),
                        Value::Lost | Value::Relayed);
}

void announceMask(Invocation &call) {
  const llvm::StringRef name = call.function.name;
  if (name.ends_with("_sync") || name == "__syncwarp")
    call.kernel().emit(&Observer::calledWarp,
                       WarpCall{call.site, name,
                                call.size() > 0 ? call[0] : Value::integer(UINT32_MAX),
                                &call.kernel().thread(), !call.path.facts.empty()});
}

/// The lanes meet, which orders their accesses; the walk need not stop for it.
void meet(Invocation &call) {
  ++call.kernel().thread().warpPhase;
  announceMask(call);
}

void broadcast(Invocation &call) {
  meet(call);
  const bool hasMask = llvm::StringRef(call.function.name).ends_with("_sync");
  const Value value = call[hasMask ? 1 : 0];
  const Value lane = call[hasMask ? 2 : 1];
  call.result = Value::unknown(mix(uniform(call, Scope::Warp).bits, lane.identity()),
                               Value::Lost | Value::Relayed)
                    .from(value);
  call.result.garbage = 0;
}

/// Each lane gets another's value, so lanes that differed still do.
void shift(Invocation &call) {
  meet(call);
  const llvm::StringRef name = call.function.name;
  const std::size_t first = name.ends_with("_sync") ? 1 : 0;
  const Value value = call[first];
  // In the usual tree, these are the lanes whose values go on to lane 0.
  const std::int64_t lane = call.kernel().thread().number % limits::threadsPerWarp;
  if (const Value distance = call[first + 1]; !name.starts_with("__shfl_up") &&
                                              call.path.facts.empty() && distance.isInteger() &&
                                              lane >= distance.bits && lane / 2 < distance.bits)
    call.kernel().consume(call.site, value);
  call.result =
      Value::unknown(mix(call.site, value.identity()), Value::Lost | Value::Relayed).from(value);
  call.result.garbage = 0;
}

/// A butterfly usually leaves the same value in every lane of a warp.
void butterfly(Invocation &call) {
  shift(call);
  call.result.flags |= Value::Blurred;
}

void vote(Invocation &call) {
  meet(call);
  call.result = uniform(call, Scope::Warp);
}

void atomic(Invocation &call) {
  const std::int64_t bytes = call.program().types[call.pointeeOf(0)].size;
  const llvm::StringRef name = call.function.name;
  if (name.starts_with("atomic") && !name.starts_with("atomicExch"))
    call.kernel().buildOn(call.path, call[0], bytes);
  if (call.path.facts.empty() && call.machine.world.objects[call[0].object].space != Space::Shared)
    call.kernel().consume(call.site, call[1]);
  call.kernel().touch(call.path, Access::Kind::Atomic, call[0], bytes, true);
  call.result = call.machine.fresh(Value::Agreed);
  // These hand back the old value through a pointer.
  if (const std::size_t out = name == "__nv_atomic_exchange" ? 2 : 1;
      name == "__nv_atomic_load" || name == "__nv_atomic_exchange" ||
      name.starts_with("__nv_atomic_compare_exchange"))
    call.machine.store(call.path, call[out], call.program().types[call.pointeeOf(out)].scalar,
                       call.machine.fresh(Value::Agreed | Value::Lost));
  // An exchange on the address that the thread last competed for gives a lock back.
  Thread &thread = call.kernel().thread();
  const bool isShared = call.machine.world.objects[call[0].object].space == Space::Shared;
  const std::uint64_t address = mix(call[0].identity(), isShared ? thread.blockNumber : 0);
  if (name.starts_with("atomicExch") && thread.lock == address)
    thread.isElected = false;
  const bool isLock = name.starts_with("atomicExch") || name.starts_with("atomicCAS");
  thread.lock = isLock && !call[0].has(Value::Lost) ? address : 0;
  thread.isLockShared = isShared;
}

/// A method of cuda::atomic, or of cuda::atomic_ref, which holds the address.
void atomicMethod(Invocation &call) {
  const llvm::StringRef name = call.function.name;
  if (name.ends_with("acquire") || name.ends_with("wait"))
    call.kernel().thread().isElected = true;
  const bool isReference = llvm::StringRef(call.typeOf(0).library).ends_with("_ref");
  call.kernel().touch(call.path, Access::Kind::Atomic, isReference ? call.scalar(0) : call[0],
                      call.program().types[call.typeOf(0).element].size, true);
  call.result = call.machine.fresh(Value::Agreed | Value::Lost);
}

void loadThrough(Invocation &call) {
  if (call.call.slot != ir::noOperand)
    call.machine.copy(call.path, call.slot, call[0], call.call.type);
  else
    call.result = call.machine.load(call.path, call[0], call.resultType().scalar);
}

/// The constructors and assignments of the half types, which work as a built-in number's do.
void halfOperation(Invocation &call) {
  const llvm::StringRef name = call.function.name;
  const ir::Type &type = call.typeOf(0);
  const bool isHalf =
      type.library.starts_with("__half") || type.library.starts_with("__nv_bfloat16");
  if (!isHalf || !call.argument(0).isWritable || call.size() < 2) {
    call.unknown();
    return;
  }
  const auto bitsOf = [&](std::size_t index) {
    const ir::Scalar whole{ir::Scalar::Kind::Unsigned,
                           static_cast<std::uint8_t>(call.typeOf(index).size)};
    return call.typeOf(index).kind == ir::Type::Kind::Record
               ? call.machine.load(call.path, call[index], whole)
               : call.scalar(index);
  };
  Value result = Value::unknown(0);
  for (std::size_t index = name.contains("::") ? 1 : 0; index < call.size(); ++index) {
    const Value operand = bitsOf(index);
    result = Value::unknown(mix(result.bits, operand.identity())).from(result).from(operand);
  }
  call.machine.store(call.path, call[0],
                     {ir::Scalar::Kind::Unsigned, static_cast<std::uint8_t>(type.size)}, result);
  call.result = call[0];
}

void allocate(Invocation &call) {
  call.result = call.isPlacement() ? call[1] : call.machine.resolve(call.machine.fresh());
}

/// Inline assembly may be a barrier, an atomic or a store.
void assembly(Invocation &call) {
  call.unknown();
  const llvm::StringRef text = call.program().sites[call.site].text;
  if (text.contains("bar") || text.contains("atom") || text.contains("acquire") ||
      text.contains("elect"))
    call.kernel().thread().isElected = true;
  call.kernel().sawEverything = false;
}

} // namespace

void addDeviceModels(ModelTable &table) {
  table.add({"__syncthreads*", "__barrier_sync*"}, [](Invocation &call) {
    call.result = uniform(call, Scope::Block);
    if (call.function.name.starts_with("__syncthreads"))
      call.kernel().waitForWholeBlock(call);
    else
      call.kernel().wait(call, Scope::Block);
  });
  table.add({"__syncwarp"}, [](Invocation &call) {
    announceMask(call);
    call.kernel().wait(call, Scope::Warp);
  });
  table.add({"__shfl", "__shfl_sync"}, broadcast);
  table.add({"__shfl_up*", "__shfl_down*"}, shift);
  table.add({"__shfl_xor*"}, butterfly);
  table.add({"__ballot*", "__any*", "__all*", "__reduce_*"}, vote);
  table.add({"__activemask"}, [](Invocation &call) { call.result = uniform(call, Scope::Warp); });
  table.add({"__match_*"}, [](Invocation &call) {
    meet(call);
    call.result = call.machine.fresh(Value::Lost | Value::Blurred);
    if (call.size() > 2)
      call.machine.store(call.path, call[2], ir::intScalar, uniform(call, Scope::Warp));
  });
  table.add({"atomic*", "__nv_atomic_*"}, atomic);
  table.add({"cuda::atomic*", "cuda::std::atomic*", "cuda::std::__atomic*"}, atomicMethod);
  table.add({"cuda::atomic_ref::(new)", "cuda::std::atomic_ref::(new)"},
            [](Invocation &call) { call.storePointer(call[0], call[1]); });
  table.add({"__ldg", "__ldca", "__ldcg", "__ldcs", "__ldlu"}, loadThrough);
  table.add({"__stcs", "__stcg", "__stwb", "__stwt"},
            [](Invocation &call) { call.assign(call[0], call.pointeeOf(0), 1); });
  table.add({"malloc", "operator new", "operator new[]"}, allocate);
  table.add({"printf"}, [](Invocation &call) {
    if (call.path.facts.empty())
      call.kernel().emit(&Observer::printed, call.site);
  });
  table.add({"free", "operator delete*", "__threadfence*", "__nanosleep"}, [](Invocation &) {});
  table.add({"__trap", "__assert_fail", "__assertfail"},
            [](Invocation &call) { call.ending = Ending::Error; });
  // Each thread has a generator of its own, so the numbers differ.
  table.add(
      {"curand", "curand_uniform*", "curand_normal*", "curand_log_normal*", "clock", "clock64"},
      [](Invocation &call) {
        call.unknown();
        call.result = call.machine.fresh(Value::Lost);
      });
  table.add({"__half", "__half2", "__nv_bfloat16", "__nv_bfloat162"}, {"(new)", "operator="},
            halfOperation);
  table.add({"operator+=", "operator-=", "operator*=", "operator/="}, halfOperation);
  table.add({"asm"}, assembly);
}

} // namespace cuvet::engine
