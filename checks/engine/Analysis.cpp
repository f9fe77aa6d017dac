#include "checks/engine/Analysis.h"

#include "checks/engine/host/HostWalk.h"
#include "checks/engine/host/Unfollowed.h"

#include "checks/ir/Link.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetOperations.h>
#include <llvm/ADT/StringSet.h>

namespace cuvet::engine {
namespace {

/// The function's first launch or copy that no walk has come to, if there is one.
const ir::Instruction *unreachedWork(const World &world, const ir::Function &function) {
  for (const ir::Instruction &instruction : function.code) {
    if (instruction.op != ir::Op::Call)
      continue;
    const ir::Call &call = function.calls[instruction.index];
    const ir::Function &callee = world.program.functions[call.function];
    const llvm::StringRef name = callee.name;
    const bool isWork =
        call.kind == ir::Call::Kind::Launch ||
        (callee.isLibrary && ((callee.traits & ir::Launches) != 0 ||
                              name.starts_with("cudaMemcpy") || name.starts_with("cudaMemset")));
    if (isWork && !world.called.contains(&call))
      return &instruction;
    // A lambda that is called where it is written, as by AT_DISPATCH, is a part of its function.
    if (callee.isLambda && !world.entered.contains(&function) &&
        (callee.traits & ir::Launches) != 0 && !world.entered.contains(&callee))
      return &instruction;
  }
  return nullptr;
}

/// Whether it is a lambda whose one call lies in a branch that no walk of its function has taken.
bool isLeftOut(const World &world, const ir::Function &lambda) {
  return lambda.isLambda && lambda.uses == 1 && !lambda.isAddressTaken &&
         !world.entered.contains(&lambda) &&
         llvm::any_of(world.entered, [&](const ir::Function *caller) {
           return llvm::any_of(caller->calls, [&](const ir::Call &call) {
             return &world.program.functions[call.function] == &lambda;
           });
         });
}

/// The instances of kernel templates that the host's tests rule out, as when a dispatch has a case
/// for a type that a check before it refuses. All code that names one has been walked, and has
/// launched only other instances.
llvm::DenseSet<const ir::Function *> ruledOutInstances(const World &world) {
  const ir::Program &program = world.program;
  std::set<Place> launched;
  llvm::DenseSet<const ir::Function *> instances;
  llvm::DenseSet<const ir::Function *> mayRun;
  for (const ir::Function &function : program.functions) {
    const bool isEntered = world.entered.contains(&function);
    if (function.isKernel && isEntered)
      launched.insert(program.sites[function.site].place);
    for (const ir::FunctionId id : ir::referencesOf(program, function))
      if (const ir::Function &kernel = program.functions[id];
          kernel.isKernel && !world.entered.contains(&kernel))
        (!function.isKernel && !function.isDeviceOnly && (isEntered || isLeftOut(world, function))
             ? instances
             : mayRun)
            .insert(&kernel);
  }
  llvm::set_subtract(instances, mayRun);
  for (const ir::Function *kernel : llvm::to_vector(instances))
    if (!launched.contains(program.sites[kernel->site].place))
      instances.erase(kernel);
  return instances;
}

/// For each function, its callers, each with the position of its first call.
using Callers = llvm::DenseMap<const ir::Function *,
                               llvm::SmallMapVector<const ir::Function *, std::size_t, 2>>;

const ir::Function &calleeAt(const ir::Program &program, const ir::Function &caller,
                             const ir::Instruction &in) {
  return program.definitionOf(in.op == ir::Op::Call ? caller.calls[in.index].function : 0);
}

Callers callersIn(const ir::Program &program) {
  Callers callers;
  for (const ir::Function &caller : program.functions)
    for (const auto &[pc, in] : llvm::enumerate(caller.code))
      if (in.op == ir::Op::Call)
        callers[&calleeAt(program, caller, in)].try_emplace(&caller, pc);
  return callers;
}

/// Whether code in sight may fetch an error once the function has returned.
bool mayFetchAfter(const ir::Program &program, const Callers &callers,
                   const ir::Function &function) {
  const auto fetches = [](const ir::Function &f) { return (f.traits & ir::FetchesStatus) != 0; };
  llvm::SetVector<const ir::Function *> returning;
  returning.insert(&function);
  for (std::size_t next = 0; next < returning.size(); ++next) {
    const ir::Function &callee = *returning[next];
    if (callee.isAddressTaken || callee.isLambda || !callee.signature.empty() ||
        (!callee.hasCallers && !callee.isMain()))
      return llvm::any_of(program.functions, fetches);
    for (const auto &[caller, first] : callers.lookup(&callee)) {
      returning.insert(caller);
      const bool isInLoop = llvm::any_of(
          caller->loops, [&](ir::Loop loop) { return loop.head <= first && first < loop.exit; });
      if (llvm::any_of(
              llvm::drop_begin(caller->code, isInLoop ? 0 : first),
              [&](const ir::Instruction &in) { return fetches(calleeAt(program, *caller, in)); }))
        return true;
    }
  }
  return false;
}

} // namespace

void walkProgram(World &world, ir::Focus &focus) {
  const auto &functions = world.program.functions;
  const bool hasMain = world.program.hasMain();
  const bool isProgram = world.program.hasOwnMain();
  const bool mayFetch = llvm::any_of(functions, [&](const ir::Function &function) {
    const ir::Function &definition = functions[function.definition];
    const bool isUnseen = (!definition.hasBody() && !definition.isLibrary &&
                           definition.hasCallers && definition.signature.empty()) ||
                          (!function.doubt.empty() && !function.isKernel);
    const bool runsAtAnyTime = function.isAddressTaken || function.isLambda ||
                               !function.signature.empty() || function.name.ends_with("(delete)");
    return isUnseen || (runsAtAnyTime && (function.traits & ir::FetchesStatus) != 0);
  });

  // What no walk comes to in such a file may lie behind its mistake, with arguments that nothing
  // can guess. The file is partial for that mistake.
  llvm::StringSet<> cutFiles;
  for (const ir::Function &function : functions)
    if (function.isUnparsedRest)
      cutFiles.insert(world.program.sites[function.site].place.path);
  const auto isInCutFile = [&](const ir::Function &function) {
    return cutFiles.contains(world.program.sites[function.site].place.path);
  };

  const Callers callers = callersIn(world.program);
  HostWalk host(world);
  const auto isHostCode = [](const ir::Function &function) {
    return function.hasBody() && !function.isKernel && !function.isDeviceOnly;
  };
  const auto isInCheckedFile = [&](const ir::Function &function) {
    return function.hasBody() && function.unit == 0 &&
           focus.isOn(world.program.sites[function.site].place.path);
  };
  // What launches a header's kernels is, as a rule, in the file that includes it.
  const auto isInCompiledFile = [&](const ir::Function &function) {
    return world.program.sites[function.site].place.path == world.program.sources.front();
  };
  const auto walk = [&](const ir::Function &function) {
    const bool isEntry =
        function.isExternal && !function.hasCallers && !isProgram && function.signature.empty();
    Root root{&function,
              function.isMain() || isEntry ||
                  (!mayFetch && !mayFetchAfter(world.program, callers, function)) ||
                  !function.doubt.empty(),
              function.doubt};
    const bool isCallback =
        function.isLambda || function.isAddressTaken || !function.signature.empty();
    if (!root.isLastResort && isCallback && !world.entered.contains(&function))
      root = {&function, true, "the call that leads to it was not found"};
    // What a walk that can end normally leaves out is behind a condition that never holds.
    if (!host.walk(root) && !isInCutFile(function))
      if (const ir::Instruction *work = unreachedWork(world, function))
        world.noteGap(work->site,
                      "this is never reached: every path before it fails or loops for ever");
  };
  for (const ir::Function &function : functions)
    if (function.isMain())
      walk(function);
  // Callers first, so that their callees are seen with real arguments.
  for (const ir::Function &function : functions)
    if (isHostCode(function) && !function.hasCallers && !world.entered.contains(&function) &&
        (function.traits & ir::CallsCuda) != 0 &&
        (isInCompiledFile(function) || isInCheckedFile(function) ||
         (function.unit != 0 && !hasMain)))
      walk(function);
  for (const ir::Function &function : functions)
    if (isHostCode(function) && !function.isMain() && unreachedWork(world, function) &&
        !isInCutFile(function) && isInCheckedFile(function) && !isLeftOut(world, function))
      walk(function);

  doubtUnfollowedLaunches(host);
  const auto ruledOut = ruledOutInstances(world);
  for (const ir::Function &function : functions) {
    if (!function.isKernel || world.entered.contains(&function) || !isInCheckedFile(function))
      continue;
    // Its faults are none of the program's, but the account does not rest on that.
    host.launcher.provesOnly = ruledOut.contains(&function);
    if (isInCutFile(function))
      world.accounts.lower(function, Property::Both, Assurance::Undecided, 0,
                           "its launch may lie behind code that did not parse");
    else
      host.launcher.launchUnseen(function);
  }
  world.emit(&Observer::programEnded);
}

} // namespace cuvet::engine
