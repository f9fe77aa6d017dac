#include "checks/engine/host/Unfollowed.h"

#include "checks/engine/Audit.h"
#include "checks/ir/Link.h"

namespace cuvet::engine {
namespace {

using Functions = llvm::SetVector<const ir::Function *>;

bool isLaunch(const ir::Program &program, const ir::Call &call) {
  const ir::Function &callee = program.functions[call.function];
  return call.kind == ir::Call::Kind::Launch ||
         (callee.isLibrary && (callee.traits & ir::Launches) != 0);
}

/// The lambdas that are passed to a function or kept in a member, rather than only called.
Functions keptLambdas(const ir::Program &program) {
  Functions kept;
  const auto keep = [&](ir::TypeId id) {
    const ir::Type &type = program.types[id];
    for (const ir::FunctionId lambda :
         {type.callOperator, program.types[type.element].callOperator})
      kept.insert(&program.definitionOf(lambda));
  };
  for (const ir::Function &function : program.functions)
    for (const ir::Call &call : function.calls)
      for (const ir::Argument &argument : llvm::drop_begin(
               call.arguments,
               program.functions[call.function].isLambda && !call.arguments.empty() ? 1 : 0))
        keep(argument.type);
  for (const ir::Type &type : program.types)
    llvm::for_each(llvm::map_range(type.parts, std::mem_fn(&ir::Type::Part::type)), keep);
  return kept;
}

/// The functions that may run at a time, or with arguments, that no walk has seen.
Functions unfollowedFunctions(const World &world) {
  const ir::Program &program = world.program;
  Functions starts(llvm::from_range, world.unfollowed);
  // A call that could not be resolved, or code out of sight, may lead to any function that is
  // handed about.
  const bool mayCallAny =
      world.hasUnknownLaunches ||
      llvm::any_of(starts, [](const ir::Function *f) { return !f->hasBody() && !f->isLibrary; });
  const bool isLibrary = !program.hasMain();
  const Functions kept = mayCallAny ? keptLambdas(program) : Functions();
  // Only one instance of a generic lambda is known as its type's.
  const auto isKept = [&](const ir::Function &lambda) {
    return kept.contains(&lambda) ||
           &program.definitionOf(program.types[lambda.owner].callOperator) != &lambda;
  };
  for (const ir::Function &function : program.functions) {
    // Where there is no `main`, the callers in sight need not be all that there are.
    const bool isExported = isLibrary && function.isExternal && function.hasCallers &&
                            (!function.isKernel || function.isDeclaredInHeader);
    const bool isHandedAbout = function.isKernel ? world.hasUnknownLaunches
                                                 : function.isAddressTaken ||
                                                       (function.isLambda && isKept(function)) ||
                                                       !function.signature.empty();
    if (!function.doubt.empty() || isExported || (mayCallAny && isHandedAbout))
      starts.insert(&function);
    for (const ir::Call &call : function.calls)
      if (!world.called.contains(&call) && !function.isKernel && !function.isDeviceOnly)
        starts.insert(&program.definitionOf(call.function));
  }
  return starts;
}

/// Walks the function with unknown arguments, for proofs alone. Returns whether that saw all its
/// launches.
bool proveForAnyCaller(HostWalk &host, const ir::Function &function) {
  World &world = host.world;
  if (function.isMain() || function.isKernel || function.isDeviceOnly)
    return false;
  const auto observers = std::exchange(world.observers, {});
  const auto gaps = std::exchange(world.gaps, {});
  const auto entered = world.entered;
  const bool hadUnknownLaunches = std::exchange(world.hasUnknownLaunches, false);
  host.launcher.provesOnly = true;
  host.walk({&function});
  host.launcher.provesOnly = false;
  const bool isComplete = world.gaps.empty() && !world.hasUnknownLaunches;
  std::tie(world.observers, world.gaps, world.entered, world.hasUnknownLaunches) =
      std::tie(observers, gaps, entered, hadUnknownLaunches);
  return isComplete;
}

} // namespace

void doubtUnfollowedLaunches(HostWalk &host) {
  World &world = host.world;
  const ir::Program &program = world.program;
  const Functions starts = unfollowedFunctions(world);
  const auto called = world.called;
  const auto reached = ir::reachableFrom(program, starts.getArrayRef(), ir::targetsOf);
  const llvm::DenseSet<const ir::Function *> mayRun(llvm::from_range, reached);
  const auto isAtStake = [&](const ir::Function *function) {
    return function->isKernel && function->hasBody() && world.accounts.has(*function) &&
           world.accounts.of(*function).mayBeProved();
  };
  Functions doubted(llvm::from_range, llvm::make_filter_range(starts, isAtStake));
  for (const ir::Function &function : program.functions) {
    // The kernel of a launch is among the function's constants.
    Functions kernels;
    const auto launches = llvm::make_filter_range(
        function.calls, [&](const ir::Call &call) { return isLaunch(program, call); });
    if (launches.empty() && !mayRun.contains(&function))
      continue;
    for (const ir::FunctionId id : ir::referencesOf(program, function)) {
      const auto mayStartIt = [&](const ir::Call &call) {
        return !called.contains(&call) &&
               (call.callee >= 0 || program.constants[~call.callee].bits == id);
      };
      if (isAtStake(&program.functions[id]) &&
          (mayRun.contains(&function) || llvm::any_of(launches, mayStartIt)))
        kernels.insert(&program.functions[id]);
    }
    const auto isDirect = [](const ir::Call &call) {
      return call.kind == ir::Call::Kind::Launch && call.callee < 0;
    };
    if (!kernels.empty() && (launches.empty() || !llvm::all_of(launches, isDirect) ||
                             !proveForAnyCaller(host, function)))
      doubted.insert_range(kernels);
  }
  for (const ir::Function *kernel : doubted)
    world.accounts.lower(*kernel, Property::Both, Assurance::Sampled, 0, Audit::unfollowed);
}

} // namespace cuvet::engine
