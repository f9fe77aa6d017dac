// Assumes the worst of the host's calls that have neither a body nor a model.
#pragma once

#include "checks/engine/World.h"

namespace cuvet::engine {

class HostWalk;
struct Invocation;

class UnknownCalls {
public:
  explicit UnknownCalls(HostWalk &host);

  void run(Invocation &call);
  /// The library reads an argument, and any status in it counts as looked at.
  void handOn(Invocation &call, std::size_t index);
  /// Forgets what a callee may write through this argument.
  void forgetThrough(Path &path, const ir::Parameter &argument, const Value &value, bool isLibrary);

private:
  /// What the call may do at any depth below its arguments, and below the statics.
  void loseSightOfReach(Invocation &call);
  void forgetStatics(Path &path, const ir::Function &callee);
  /// A library function that can write nothing gives the same result for the same arguments.
  [[nodiscard]] std::optional<Value> resultOfPureCall(const Invocation &call) const;

  HostWalk &host;
  World &world;
  llvm::DenseMap<const ir::Function *, std::vector<ir::VariableId>> staticsOf;
};

} // namespace cuvet::engine
