// Shuffles, votes and the other functions of a warp. Only __syncwarp orders memory.
#include "checks/engine/models/Invocation.h"
#include "checks/engine/sampled/KernelWalk.h"

namespace cuvet::engine {
namespace {

using Lanes = Synchronisation::Lanes;

bool hasMask(const Invocation &call) {
  return call.function.name.ends_with("_sync") ||
         (call.function.name == "__syncwarp" && call.size() > 0);
}

Value maskOf(const Invocation &call) {
  return hasMask(call) ? call[0] : Value::integer(UINT32_MAX);
}

/// A value that all threads of the warp get from this call.
Value uniform(Invocation &call) {
  const Thread &thread = call.kernel().thread();
  return Value::unknown(
      mix(call.site, thread.blockNumber, thread.blockPhase, thread.warp(), thread.warpPhase),
      Value::Lost | Value::Relayed);
}

void meet(Invocation &call, Meetings::Kind kind = Meetings::Kind::Convergence) {
  KernelWalk &walk = call.kernel();
  const Value mask = maskOf(call);
  if (hasMask(call) || kind == Meetings::Kind::Barrier)
    walk.emit(&Observer::calledWarp, WarpCall{call.site, call.function.name, mask, &walk.thread(),
                                              !call.path.facts.empty()});
  if (!mask.isInteger() && kind == Meetings::Kind::Barrier)
    kind = Meetings::Kind::PossibleBarrier;
  walk.synchronisation.meet(call, kind,
                            Team::warpOf(walk.thread(), mask.isInteger() ? mask.bits : UINT32_MAX));
}

void exchange(Invocation &call, const Value &mine,
              std::function<std::optional<Value>(const Lanes &)> combine) {
  if (const Value mask = maskOf(call); mask.isInteger())
    call.kernel().synchronisation.exchange(call, mask.bits, mine, std::move(combine));
}

void broadcast(Invocation &call) {
  meet(call);
  const std::size_t first = hasMask(call) ? 1 : 0;
  const Value value = call[first];
  const Value lane = call[first + 1];
  const Value width =
      call.size() > first + 2 ? call[first + 2] : Value::integer(limits::threadsPerWarp);
  call.result =
      Value::unknown(mix(uniform(call).bits, lane.identity())).from(uniform(call)).from(value);
  call.result.garbage = 0;
  if (!lane.isInteger() || !width.isInteger() || width.bits < 1 ||
      width.bits > limits::threadsPerWarp)
    return;
  const std::int64_t within = width.bits - 1;
  const std::int64_t source = (call.kernel().thread().lane() & ~within) | (lane.bits & within);
  exchange(call, value, [source](const Lanes &lanes) {
    std::optional<Value> result = lanes[source];
    if (result) {
      result->flags |= Value::Relayed;
      result->garbage = 0;
    }
    return result;
  });
}

/// Each lane gets another's value, so lanes that differed still do.
void shift(Invocation &call) {
  meet(call);
  const std::size_t first = hasMask(call) ? 1 : 0;
  const Value value = call[first];
  // In the usual tree, these are the lanes whose values go on to lane 0.
  const std::int64_t lane = call.kernel().thread().lane();
  if (const Value distance = call[first + 1]; !call.function.name.starts_with("__shfl_up") &&
                                              call.path.facts.empty() && distance.isInteger() &&
                                              lane >= distance.bits && lane / 2 < distance.bits)
    call.kernel().memory.consume(call.site, value);
  call.result =
      Value::unknown(mix(call.site, value.identity()), Value::Lost | Value::Relayed).from(value);
  call.result.garbage = 0;
}

/// A butterfly usually leaves the same value in every lane of a warp.
void butterfly(Invocation &call) {
  shift(call);
  call.result.flags |= Value::Blurred;
}

void reduce(Invocation &call) {
  meet(call);
  call.result = uniform(call);
}

void vote(Invocation &call) {
  reduce(call);
  const llvm::StringRef name = call.function.name;
  exchange(call, call[hasMask(call) ? 1 : 0], [name](const Lanes &lanes) -> std::optional<Value> {
    Value ballot = Value::integer(0);
    bool isUnanimous = true;
    for (const auto [lane, predicate] : llvm::enumerate(lanes)) {
      if (!predicate)
        continue;
      if (!predicate->isInteger())
        return std::nullopt;
      ballot = ballot.from(*predicate);
      ballot.bits |= predicate->bits != 0 ? std::int64_t{1} << lane : 0;
      isUnanimous &= predicate->bits != 0;
    }
    if (!name.starts_with("__ballot"))
      ballot.bits = (name.starts_with("__all") ? isUnanimous : ballot.bits != 0) ? 1 : 0;
    return ballot;
  });
}

void match(Invocation &call) {
  meet(call);
  call.result = call.machine.fresh(Value::Lost | Value::Blurred);
  const bool isTheSameForAll =
      call[1].isKnown() && call[1].marks == 0 && !call[1].has(Value::Positional);
  if (call.size() > 2)
    call.machine.store(call.path, call[2], ir::intScalar,
                       isTheSameForAll ? Value::integer(1) : uniform(call));
}

} // namespace

void addWarpModels(ModelTable &table) {
  table.add({"__syncwarp"}, [](Invocation &call) { meet(call, Meetings::Kind::Barrier); });
  table.add({"__shfl", "__shfl_sync"}, broadcast);
  table.add({"__shfl_up*", "__shfl_down*"}, shift);
  table.add({"__shfl_xor*"}, butterfly);
  table.add({"__ballot*", "__any*", "__all*"}, vote);
  table.add({"__reduce_*"}, reduce);
  table.add({"__match_*"}, match);
  table.add({"__activemask"}, [](Invocation &call) { call.result = uniform(call); });
}

} // namespace cuvet::engine
