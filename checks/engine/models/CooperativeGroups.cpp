// Cooperative groups, as the ranks and barriers that they are. A group object holds its size, or
// one of two codes.
#include "checks/engine/models/Invocation.h"
#include "checks/engine/sampled/KernelWalk.h"
#include "checks/finding/DeviceLimits.h"

namespace cuvet::engine {
namespace {

using Kind = Meetings::Kind;

constexpr std::int64_t wholeBlock = -1;
constexpr std::int64_t wholeGrid = -2;
constexpr ir::Scalar code{ir::Scalar::Kind::Signed, 1};

/// Wraps as the GPU's own ranks do.
std::int64_t countOf(const Triple &extent) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(extent[0]) * extent[1] * extent[2]);
}

/// The group that the first argument is: by its type, or else by what it holds.
std::optional<std::int64_t> groupOf(Invocation &call) {
  // Many methods are static.
  const ir::Type &type = call.size() == 0 ? call.owner() : call.typeOf(0);
  const llvm::StringRef name = type.library;
  if (name.ends_with("::thread_block"))
    return wholeBlock;
  if (name.ends_with("::grid_group"))
    return wholeGrid;
  if ((name.contains("tile") || name.contains("warp_thread_block")) && type.count > 0)
    return type.count;
  if (!name.ends_with("::thread_group"))
    return std::nullopt;
  const Value held = call.machine.load(call.path, call[0], code);
  return held.isInteger() && held.bits != 0 && held.bits >= wholeGrid ? std::optional(held.bits)
                                                                      : std::nullopt;
}

void makeGroup(Invocation &call, const Value &group) {
  call.machine.store(call.path, call.slot, code, group);
}

void giveTriple(Invocation &call, const Triple &triple, std::uint16_t flags = 0) {
  for (const auto &[field, value] : llvm::zip(call.resultType().scalars, triple))
    call.machine.store(call.path, call.machine.advance(call.slot, field.offset), field.scalar,
                       {.kind = Value::Kind::Integer, .flags = flags, .bits = value});
}

std::optional<std::int64_t> numberOf(llvm::StringRef method, std::int64_t group,
                                     const KernelWalk &walk, const Thread &thread) {
  const std::int64_t threads = countOf(walk.launched.block);
  const std::int64_t blocks = countOf(walk.launched.grid);
  if (method == "thread_rank" && group == wholeGrid)
    return (thread.blockNumber * threads) + thread.number;
  if (method == "thread_rank")
    return group == wholeBlock ? thread.number : thread.number % group;
  if (method == "size" || method == "num_threads" || method == "group_size") {
    if (group == wholeGrid)
      return blocks * threads;
    return group == wholeBlock ? threads : group;
  }
  if (group == wholeGrid && (method == "block_rank" || method == "num_blocks"))
    return method == "block_rank" ? thread.blockNumber : blocks;
  // These count within the group that the tile was cut from.
  const auto known = walk.parentsOfTiles.find(group);
  const std::int64_t parent = known == walk.parentsOfTiles.end() ? wholeBlock : known->second;
  const std::int64_t around = parent == wholeBlock ? threads : parent;
  if (group > 0 && around > 0 && method == "meta_group_rank")
    return thread.number % around / group;
  if (group > 0 && around > 0 && method == "meta_group_size")
    return (around + group - 1) / group;
  return std::nullopt;
}

/// The threads that a group may hold.
Team teamOf(Invocation &call, std::optional<std::int64_t> group) {
  const Thread &thread = call.kernel().thread();
  if (group && *group > 0)
    return Team::tileOf(thread, *group);
  if (call.typeOf(0).library.ends_with("::coalesced_group"))
    return Team::warpOf(thread);
  return group == wholeBlock ? Team{} : Team::grid();
}

void synchronise(Invocation &call, llvm::StringRef method, std::optional<std::int64_t> group) {
  Synchronisation &synchronisation = call.kernel().synchronisation;
  const bool isSplit = method.starts_with("barrier_");
  if ((call.size() == 0 ? call.owner() : call.typeOf(0)).library.ends_with("::cluster_group")) {
    if (method != "barrier_wait")
      arriveInCluster(call);
    if (method != "barrier_arrive")
      waitInCluster(call);
  } else if (!group || isSplit) {
    synchronisation.meet(call, Kind::PossibleBarrier, teamOf(call, group));
  } else if (*group == wholeBlock) {
    synchronisation.waitForBlock(call);
  } else if (*group == wholeGrid) {
    synchronisation.waitForGrid(call);
  } else {
    synchronisation.meet(call, Kind::Barrier, teamOf(call, group));
  }
}

/// Within a warp these are made of shuffles and votes; across warps they need barriers.
void collective(Invocation &call, llvm::StringRef method, std::optional<std::int64_t> group) {
  KernelWalk &walk = call.kernel();
  const Team team = teamOf(call, group);
  const bool isInWarp = team.count <= limits::threadsPerWarp;
  walk.synchronisation.meet(call, isInWarp ? Kind::Convergence : Kind::PossibleBarrier, team);
  if (group <= 0 || !isInWarp || call.call.slot != ir::noOperand || call.size() < 2 ||
      !(method.starts_with("shfl") || method == "reduce")) {
    walk.callForEachThread(call);
    return;
  }
  const bool isShift = method == "shfl_down" || method == "shfl_up";
  const std::uint64_t source =
      isShift ? call.scalar(1).identity() : mix(walk.thread().blockNumber, team.first);
  call.result =
      Value::unknown(mix(call.site, source), Value::Lost | Value::Relayed).from(call.scalar(1));
  call.result.garbage = 0;
  if (method == "shfl_xor")
    call.result.flags |= Value::Blurred;
}

bool isCollective(llvm::StringRef method) {
  return llvm::any_of(std::array{"shfl", "reduce", "scan", "any", "all", "ballot", "match",
                                 "invoke_one", "_partition"},
                      [&](llvm::StringRef part) { return method.contains(part); });
}

void groupFunction(Invocation &call) {
  const llvm::StringRef method = llvm::StringRef(call.function.name).rsplit("::").second;
  KernelWalk &walk = call.kernel();
  const Thread &thread = walk.thread();
  const std::optional<std::int64_t> group = groupOf(call);

  if (method == "this_thread_block" || method == "this_grid") {
    makeGroup(call, Value::integer(method == "this_grid" ? wholeGrid : wholeBlock));
  } else if (method == "tiled_partition") {
    const Value size = call.size() > 1 ? call[1] : Value::integer(call.resultType().count);
    if (size.isInteger() && size.bits > 0 && size.bits <= limits::threadsPerBlock)
      if (std::int64_t &parent =
              walk.parentsOfTiles.try_emplace(size.bits, group.value_or(0)).first->second;
          parent != group)
        parent = 0;
    makeGroup(call, call.size() > 1 ? size : Value::integer(wrap(size.bits, code)));
  } else if (method == "sync" || method.starts_with("wait") || method.starts_with("barrier_")) {
    synchronise(call, method, group);
  } else if (isCollective(method)) {
    collective(call, method, group);
  } else if (!group) {
    walk.callForEachThread(call);
  } else if (const auto number = numberOf(method, *group, walk, thread)) {
    call.result = Value::integer(*number);
    call.result.flags = method.ends_with("rank") ? Value::Positional : 0;
  } else if (method == "thread_index" && *group == wholeBlock) {
    giveTriple(call, thread.index, Value::Positional);
  } else if (method == "group_index" || method == "block_index") {
    giveTriple(call, thread.block, Value::Positional);
  } else if ((method == "group_dim" || method == "dim_threads") && *group == wholeBlock) {
    giveTriple(call, walk.launched.block);
  } else {
    walk.sawEverything &= method != "memcpy_async";
    walk.callForEachThread(call);
  }
}

} // namespace

void addCooperativeGroupModels(ModelTable &table) {
  table.add({"cooperative_groups::*"}, groupFunction);
}

} // namespace cuvet::engine
