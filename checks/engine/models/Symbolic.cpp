// The built-in functions of device code, for the symbolic walk.
#include "checks/engine/models/Invocation.h"
#include "checks/engine/models/Models.h"
#include "checks/engine/symbolic/SymbolicWalk.h"

namespace cuvet::engine {
namespace {

using Kind = Access::Kind;
using enum ir::Arithmetic;

SymbolicWalk &walkOf(Invocation &call) { return static_cast<SymbolicWalk &>(call.machine); }

/// The result may be anything, and no memory is used.
void giveAny(Invocation &call) {
  SymbolicWalk &walk = walkOf(call);
  call.result = walk.exact.anyOf(call.resultType().scalar);
  if (call.call.slot != ir::noOperand)
    walk.fill(call.path, call.slot, Value::integer(call.resultType().size), walk.exact.anyOf({}));
}

void atomic(Invocation &call) {
  SymbolicWalk &walk = walkOf(call);
  const Value at = walk.resolve(call[0]);
  if (walk.memory.isOwn(at))
    walk.overlook(call);
  walk.memory
      .touch(call.path, Kind::Atomic, at, call.program().types[call.declaredPointeeOf(0)].size)
      .scope = call.function.name.ends_with("_block") ? Scope::Block : Scope::Device;
  giveAny(call);
}

void barrier(Invocation &call) {
  SymbolicWalk &walk = walkOf(call);
  walk.passBarrier(call.path);
  call.result = Value::of(walk.symbols.make({.sources = {walk.symbols.terms.constant(0)}},
                                            {0, limits::threadsPerBlock}));
}

template <std::size_t state> void useGenerator(Invocation &call) {
  const std::size_t position = std::min(state, call.size() - 1);
  const ir::Type &type = call.program().types[call.declaredPointeeOf(position)];
  if (type.kind != ir::Type::Kind::Record || llvm::StringRef(type.name).contains("Mtgp"))
    return call.unknown();
  call.machine.fill(call.path, call[position], Value::integer(type.size),
                    walkOf(call).exact.anyOf({}));
  giveAny(call);
}

void print(Invocation &call) {
  const World &world = call.machine.world;
  for (std::size_t index = 0; index < call.size(); ++index)
    if (call.typeOf(index).kind != ir::Type::Kind::Scalar &&
        world.program.variables[world.objects[call[index].object].variable].storage !=
            ir::Variable::Storage::Literal)
      walkOf(call).overlook(call);
  giveAny(call);
}

void halfOperation(Invocation &call) {
  call.unknown();
  call.result = call[0];
}

void moveBytes(Invocation &call) {
  SymbolicWalk &walk = walkOf(call);
  if (call.function.name != "memset" && call[2].isInteger())
    walk.memory.touch(call.path, Kind::Load, walk.resolve(call[1]), call[2].bits);
  walk.fill(call.path, call[0], call[2], walk.exact.anyOf({}));
  call.result = call[0];
}

/// A thread's number within three axes, and the count of them all.
std::pair<const Term *, const Term *> flatten(SymbolicWalk &walk, std::size_t firstAxis) {
  Terms &terms = walk.symbols.terms;
  const Term *rank = terms.constant(0);
  const Term *count = terms.constant(1);
  for (const std::size_t axis : {firstAxis, firstAxis + 1, firstAxis + 2}) {
    rank = terms.add(rank, terms.multiply(count, walk.index[axis]));
    count = terms.multiply(count, walk.shape[axis]);
  }
  return {rank, count};
}

void giveTriple(Invocation &call, llvm::ArrayRef<const Term *> triple) {
  for (const auto &[field, term] : llvm::zip(call.resultType().scalars, triple))
    call.machine.store(call.path, call.machine.advance(call.slot, field.offset), field.scalar,
                       Value::of(term));
}

/// A group is known by its type alone. Only the barrier of a block or a grid orders anything here.
void groupFunction(Invocation &call) {
  SymbolicWalk &walk = walkOf(call);
  Terms &terms = walk.symbols.terms;
  const llvm::StringRef method = llvm::StringRef(call.function.name).rsplit("::").second;
  const ir::Type &type = call.size() == 0 ? call.owner() : call.typeOf(0);
  const llvm::StringRef name = type.library;
  const bool isBlock = name.ends_with("::thread_block");
  const bool isGrid = name.ends_with("::grid_group");
  const bool isTile =
      (name.contains("tile") || name.contains("warp_thread_block")) && type.count > 0;
  auto [rank, count] = flatten(walk, 3);
  const auto [block, blocks] = flatten(walk, 0);
  const Term *width = terms.constant(type.count);
  const auto divided = [&](ir::Arithmetic operation, const Term *term) {
    return Value::of(terms.compute(operation, ir::longScalar, term, width));
  };
  const bool isSize = method == "size" || method == "num_threads";
  if (method == "this_thread_block" || method == "this_grid" || method == "(new)" ||
      (method == "tiled_partition" && isBlock && call.size() == 1))
    return;
  if (method == "sync" && (isBlock || isGrid))
    walk.passBarrier(call.path);
  else if (method == "thread_rank" && (isBlock || isGrid))
    call.result = Value::of(isGrid ? terms.add(rank, terms.multiply(block, count)) : rank);
  else if (isSize && (isBlock || isGrid))
    call.result = Value::of(isGrid ? terms.multiply(blocks, count) : count);
  else if (isBlock && (method == "thread_index" || method == "group_index"))
    giveTriple(call, llvm::ArrayRef(walk.index).slice(method == "thread_index" ? 3 : 0, 3));
  else if (isBlock && (method == "group_dim" || method == "dim_threads"))
    giveTriple(call, llvm::ArrayRef(walk.shape).take_back(3));
  else if (isTile && (method == "thread_rank" || method == "meta_group_rank"))
    call.result = divided(method == "thread_rank" ? Remainder : Divide, rank);
  else if (isTile && (isSize || method == "meta_group_size"))
    call.result = isSize ? Value::of(width)
                         : divided(Divide, terms.add(count, terms.constant(type.count - 1)));
  else if (isTile && type.count <= limits::threadsPerWarp &&
           (method.starts_with("shfl") ||
            llvm::is_contained({"sync", "reduce", "any", "all", "ballot"}, method)))
    giveAny(call);
  else
    walk.overlook(call);
}

} // namespace

void addSymbolicModels(ModelTable &table) {
  table.add({"__syncthreads*"}, barrier);
  table.add({"atomic*", "gpuAtomic*"}, atomic);
  // To leave out an order between threads can only cost a proof.
  table.add({"__syncwarp", "__threadfence*", "__shfl*", "__ballot*", "__any*", "__all*",
             "__reduce_*", "__activemask", "__nanosleep", "clock", "clock64"},
            giveAny);
  table.add({"__ldg", "__ldca", "__ldcs", "__ldlu"}, [](Invocation &call) {
    if (call.call.slot != ir::noOperand)
      call.machine.copy(call.path, call.slot, call[0], call.call.type);
    else
      call.result = call.machine.load(call.path, call[0], call.resultType().scalar);
  });
  table.add({"__stcs", "__stcg", "__stwb", "__stwt"},
            [](Invocation &call) { call.assign(call[0], call.declaredPointeeOf(0), 1); });
  table.add({"__trap", "__assert_fail", "__assertfail"},
            [](Invocation &call) { call.ending = Ending::Error; });
  table.add({"printf"}, print);
  table.add({"curand", "curand4", "curand_uniform*", "curand_normal*", "curand_log_normal*"},
            useGenerator<0>);
  table.add({"curand_init"}, useGenerator<SIZE_MAX>);
  table.add({"__half", "__half2", "__nv_bfloat16", "__nv_bfloat162", "c10::Half", "c10::BFloat16"},
            {"(new)", "operator="}, halfOperation);
  table.add({"operator+=", "operator-=", "operator*=", "operator/=", "c10::operator+=",
             "c10::operator-=", "c10::operator*=", "c10::operator/="},
            halfOperation);
  table.add({"memcpy", "memmove", "memset", "__builtin_memcpy"}, moveBytes);
  table.add({"cooperative_groups::*"}, groupFunction);
}

} // namespace cuvet::engine
