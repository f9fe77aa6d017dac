// How a kernel comes by each object: through which argument or device variable, and which members.
#pragma once

#include "checks/engine/World.h"

namespace cuvet {

struct Route {
  /// The argument's position; device variables come after all arguments.
  unsigned order = 0;
  /// The pointer as the program would spell it, such as "graph->rows[2]".
  std::string name;
  enum class Kind : std::uint8_t {
    Argument,
    Reference,
    Stored,
    CapturedThis
  } kind = Kind::Argument;
};

llvm::DenseMap<engine::ObjectId, Route> findRoutes(const engine::World &world,
                                                   const engine::KernelRun &run);

} // namespace cuvet
