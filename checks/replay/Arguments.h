// Describes what a caller must pass to a function, from the values that its walk began with.
#pragma once

#include "checks/engine/World.h"

namespace cuvet {

/// The name of a type or a function, as its own file can spell it.
std::string asWritten(llvm::StringRef name);

class Arguments {
public:
  struct Integer {
    const engine::Term *atom = nullptr;
    engine::Interval range;
    /// A `bool` or an enumeration, rather than a size.
    bool isChoice = false;
  };
  /// What the walk has settled.
  struct Given {
    llvm::ArrayRef<engine::Fact> facts;
    /// The atoms that the witness, the launch or a fact speaks of.
    llvm::SmallVector<const engine::Term *> heeded;
    engine::Scenario witness;
    /// The values for all the other integers.
    engine::Scenario rest;
    std::map<engine::ObjectId, std::int64_t> bytes;
    llvm::ArrayRef<engine::ObjectId> overrun;
  };

  Arguments(engine::World &world, const Given &given, const ir::Function &function,
            llvm::ArrayRef<engine::Value> values);

  std::vector<Replay::Datum> list;
  std::vector<Integer> integers;
  /// The caller's buffers that are among them.
  llvm::SmallVector<engine::ObjectId> buffers;
  /// Why one cannot be made, if one cannot.
  std::string obstacle;

private:
  using Datum = Replay::Datum;

  Datum ofParameter(const ir::Parameter &parameter, const engine::Value &value, unsigned depth);
  Datum ofScalar(const std::string &name, ir::TypeId id, const engine::Value &value,
                 unsigned depth);
  Datum ofPointer(const std::string &name, ir::TypeId id, const engine::Value &value,
                  unsigned depth);
  Datum ofObject(const std::string &name, ir::TypeId id, const engine::Value &address,
                 unsigned depth);
  Datum ofConstruction(Datum object, ir::TypeId id, const ir::Function &constructor,
                       const engine::Value &address, unsigned depth);
  Datum refuse(const std::string &name, const ir::Type &type);

  /// With those of its bases, and the coordinates of a type such as `dim3`.
  [[nodiscard]] std::vector<ir::Type::Part> membersOf(ir::TypeId id) const;
  /// Of those that take arguments, the one that is given most of the members.
  [[nodiscard]] const ir::Function *constructorOf(ir::TypeId id) const;
  /// Whether a pointer to it leads to one object that describes the work, rather than to data.
  [[nodiscard]] bool isDescriptor(ir::TypeId id, const engine::Value &address) const;

  engine::World &world;
  const ir::Program &program;
  const Given &given;
};

} // namespace cuvet
