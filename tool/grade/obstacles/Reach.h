// The code that can run, from some functions on and through all of a submission's units.
#pragma once

#include "tool/grade/obstacles/Units.h"

#include <llvm/ADT/SetVector.h>

namespace cuvet::grade {

/// It takes both ways of every condition that constants do not decide, and each definition of a
/// name, so what it leaves out cannot run.
class Reach {
public:
  using Function = std::pair<const Units::Unit *, const ir::Function *>;

  /// Parses further files if it needs their definitions.
  Reach(Units &units, llvm::ArrayRef<Function> starts);

  /// The functions with a body that are called, or whose address is taken.
  llvm::SetVector<Function> functions;
  bool launches = false;
  /// It calls a library that launches kernels of its own, such as Thrust or cuBLAS.
  bool usesLibrary = false;
  /// Some of the code is missing or did not parse, and may lead further.
  bool isIncomplete = false;

  struct Use {
    const Units::Unit *unit = nullptr;
    std::string name;
    Place declaration;
    Place place;
  };
  /// Of the functions and variables that no unit defines.
  std::vector<Use> undefined;

private:
  void walk(const Units::Unit &unit, const ir::Function &function);
  void read(const Units::Unit &unit, const ir::Function &function, const ir::Instruction &step);
  void enter(const Units::Unit &unit);
  void useFunction(const Units::Unit &unit, const ir::Function &function, ir::SiteId site);
  void useVariable(const Units::Unit &unit, const ir::Variable &variable, ir::SiteId site);

  Units &units;
  std::set<const Units::Unit *> entered;
  /// Declarations that have been looked up.
  std::set<const void *> resolved;
};

} // namespace cuvet::grade
