// Copies that a kernel leaves to the hardware: asynchronous ones, and the tiles of tensor cores.
#include "checks/engine/models/Invocation.h"
#include "checks/engine/sampled/KernelWalk.h"

#include <llvm/ADT/StringExtras.h>

namespace cuvet::engine {
namespace {

using Kind = Access::Kind;

/// A thread waits only for its own copies, so the wait orders nothing among threads.
void copyAsynchronously(Invocation &call, const Value &bytes, const Value &zeroed) {
  KernelWalk &walk = call.kernel();
  if (!bytes.isInteger() || !zeroed.isInteger() || bytes.bits <= 0) {
    walk.sawEverything = false;
    call.unknown();
    return;
  }
  walk.audit.lower(Property::Races, Assurance::Sampled, call.site,
                   "when this asynchronous copy lands is only partly followed");
  if (zeroed.bits < bytes.bits)
    walk.memory.touch(call.path, Kind::Load, call[1], bytes.bits - zeroed.bits, {});
  const Value value = Value::unknown(mix(call[1].identity(), 22), Value::Lost);
  walk.memory.touch(call.path, Kind::Store, call[0], bytes.bits, value);
  if (call.function.name != "__pipeline_memcpy_async" || walk.isProbing() || !call[0].object)
    return;
  std::vector<std::vector<Access>> &batches = walk.runner().copies;
  batches.resize(std::max<std::size_t>(batches.size(), 1));
  batches.back().push_back({.kind = Kind::Store,
                            .site = call.site,
                            .caller = call.path.outermostCall(),
                            .address = call[0],
                            .bytes = bytes.bits,
                            .value = value,
                            .thread = &walk.thread()});
}

void commit(Invocation &call) {
  std::vector<std::vector<Access>> &batches = call.kernel().runner().copies;
  batches.resize(std::max<std::size_t>(batches.size(), 1) + 1);
}

/// The newest batches, as many as the argument says, may still be under way, and so may the open
/// one.
void waitForBatches(Invocation &call) {
  std::vector<std::vector<Access>> &batches = call.kernel().runner().copies;
  const std::int64_t kept =
      call[0].isInteger() && !call.kernel().thread().hasSkippedRounds ? call[0].bits + 1 : 0;
  batches.erase(batches.begin(),
                batches.end() - std::clamp<std::int64_t>(kept, 0, std::ssize(batches)));
}

void memcpyAsync(Invocation &call) {
  const bool isOfGroup = call.typeOf(0).kind == ir::Type::Kind::Record;
  copyAsynchronously(call, isOfGroup ? call.machine.fresh() : call.scalar(2), Value::integer(0));
}

/// A pipeline of a whole block makes its consumers wait for its producers.
void pipelineMethod(Invocation &call) {
  if (!llvm::StringRef(call.typeOf(0).name).contains("thread_scope_thread"))
    call.kernel().synchronisation.meet(call, Meetings::Kind::PossibleBarrier, Team{});
}

/// The lines of a fragment's matrix in memory, and the elements in each.
std::optional<std::pair<std::int64_t, std::int64_t>> shapeOf(llvm::StringRef fragment,
                                                             bool isByColumn) {
  const auto arguments = llvm::to_vector(llvm::split(fragment.split('<').second, ", "));
  std::array<std::int64_t, 3> sides{};
  // Elements of less than a byte are packed.
  if (arguments.size() <= sides.size() || fragment.contains("experimental"))
    return std::nullopt;
  for (auto [side, text] : llvm::zip(sides, llvm::drop_begin(arguments)))
    if (text.getAsInteger(10, side))
      return std::nullopt;
  const auto [m, n, k] = sides;
  const std::pair shape(arguments[0].ends_with("matrix_b") ? k : m,
                        arguments[0].ends_with("matrix_a") ? k : n);
  return isByColumn ? std::pair(shape.second, shape.first) : shape;
}

/// The warp as a whole moves the matrix; here each lane takes one line of it.
template <Kind kind> void moveMatrix(Invocation &call) {
  constexpr std::size_t fragment = kind == Kind::Load ? 0 : 1;
  constexpr std::size_t pointer = 1 - fragment;
  KernelWalk &walk = call.kernel();
  walk.sawEverything = false;
  const llvm::StringRef type = call.typeOf(fragment).name;
  const Value layout = call.size() > 3 ? call[3] : Value::integer(type.contains("col_major"));
  const auto shape = layout.isInteger() ? shapeOf(type, layout.bits != 0) : std::nullopt;
  const std::int64_t size = call.program().types[call.declaredPointeeOf(pointer)].size;
  const Value unknown = call.machine.fresh(Value::Lost | Value::Blurred);
  // Whether a lane's own stores are in time for it is not documented.
  const Team warp = Team::warpOf(walk.thread());
  walk.synchronisation.meet(call, Meetings::Kind::PossibleBarrier, warp);
  if (!shape) {
    call.unknown();
  } else if (const std::int64_t line = walk.thread().lane(); line < shape->first) {
    Value start = walk.advance(call[pointer], call.calculator().times(call[2], line * size));
    walk.memory.touch(call.path, kind, start, shape->second * size, unknown);
  }
  if (kind == Kind::Load)
    walk.fill(call.path, call[fragment], Value::integer(call.typeOf(fragment).size), unknown);
  walk.synchronisation.meet(call, Meetings::Kind::PossibleBarrier, warp);
}

} // namespace

void addCopyModels(ModelTable &table) {
  table.add({"__pipeline_memcpy_async"}, [](Invocation &call) {
    copyAsynchronously(call, call[2], call.size() > 3 ? call[3] : Value::integer(0));
  });
  table.add({"cuda::memcpy_async"}, memcpyAsync);
  table.add({"__pipeline_commit"}, commit);
  table.add({"__pipeline_wait_prior"}, waitForBatches);
  table.add({"__pipeline_arrive_on"},
            [](Invocation &call) { call.kernel().runner().copies.clear(); });
  table.add({"cuda::pipeline_consumer_wait_prior"}, [](Invocation &) {});
  table.add({"cuda::pipeline::*"}, pipelineMethod);
  table.add({"cuda::make_pipeline"}, [](Invocation &call) {
    if (call.size() > 0)
      call.kernel().synchronisation.meet(call, Meetings::Kind::PossibleBarrier, Team{});
  });
  table.add({"nvcuda::wmma::load_matrix_sync"}, moveMatrix<Kind::Load>);
  table.add({"nvcuda::wmma::store_matrix_sync"}, moveMatrix<Kind::Store>);
}

} // namespace cuvet::engine
