// The symbolic thread's loads and stores. It keeps the thread's own variables; what is read from
// elsewhere may be anything.
#pragma once

#include "checks/engine/World.h"
#include "checks/engine/symbolic/ExactCalculator.h"
#include "checks/engine/symbolic/Summary.h"

namespace cuvet::engine {

class SymbolicWalk;

/// What a walk finds out too late, and the next one knows from its start.
struct Hindsight {
  llvm::DenseSet<ObjectId> written;
  llvm::DenseSet<std::uint64_t> signedSizes;
};

class SymbolicMemory {
public:
  SymbolicMemory(SymbolicWalk &walk, const Path &host, Hindsight &hindsight);

  /// The host's argument, as the thread gets it.
  Value importArgument(Path &path, const Value &value, const ir::Parameter &parameter);
  Value load(Path &path, const Value &address, ir::Scalar type);
  void store(Path &path, const Value &address, ir::Scalar type, const Value &value);
  void copy(Path &path, const Value &to, const Value &from, ir::TypeId type);
  void fill(Path &path, const Value &address, const Value &bytes, const Value &byte);
  /// Records an access whose value is not followed.
  SymbolicAccess &touch(Path &path, Access::Kind kind, const Value &address, std::int64_t bytes);

  [[nodiscard]] bool isOwn(const Value &address) const {
    return world.objects[address.object].space == Space::Thread;
  }
  /// False if a buffer that was read as constant has turned out to be written.
  [[nodiscard]] bool wasRightOfConstants() const;

  /// The first name and the element of each buffer that is an argument.
  llvm::DenseMap<ObjectId, std::pair<std::string, ir::TypeId>> buffers;

private:
  Value importValue(const Value &value, ir::Scalar type);
  void importParts(Path &path, const Value &to, const Value &from, ir::TypeId type,
                   const std::string &name);
  const Term *extentOf(const Path &path, ObjectId object);
  Value readCommon(const Path &path, const Value &address, ir::Scalar type);

  SymbolicWalk &walk;
  World &world;
  Symbols &symbols;
  ExactCalculator &exact;
  const Path &host;
  Hindsight &hindsight;
  /// Stands for each access to memory that is not known.
  SymbolicAccess unplaced;

  /// The objects from out of sight that the host has handed over; any other is a lost pointer's.
  llvm::DenseSet<ObjectId> handedOver;
  llvm::DenseMap<ObjectId, const Term *> extents;
  /// What was read from buffers that no thread is known to write, by the address and the type.
  llvm::DenseMap<std::uint64_t, Value> constants;
  llvm::DenseSet<ObjectId> takenAsConstant;
};

} // namespace cuvet::engine
