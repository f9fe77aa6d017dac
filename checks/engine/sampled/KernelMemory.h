// A thread's loads and stores: carries them out, compares them with their objects' bounds, and
// tells the checks, the log of races and the audit.
#pragma once

#include "checks/engine/sampled/DeviceMemory.h"
#include "checks/engine/sampled/Strides.h"

namespace cuvet::engine {

class KernelWalk;

class KernelMemory {
public:
  explicit KernelMemory(KernelWalk &walk);

  /// It is one of the thread's own variables, or no object at all.
  [[nodiscard]] bool isOwn(const Value &address) const {
    return !address.object || world.objects[address.object].space == Space::Thread;
  }

  Value load(Path &path, const Value &address, ir::Scalar type, bool isVolatile);
  void store(Path &path, const Value &address, ir::Scalar type, const Value &value);
  /// Returns false, having only checked the bounds, if both objects are the thread's own.
  bool copy(Path &path, const Value &target, const Value &source, ir::TypeId type);
  /// A library function loads, stores or updates so many bytes, which the walk does not follow.
  void touch(Path &path, Access::Kind kind, const Value &address, std::int64_t bytes,
             const Value &value);
  /// Enters the access into the log of races, and does no more.
  void log(const Path &path, const Access &access);
  void atomic(Path &path, const Value &address, std::int64_t bytes, Access::Atomicity atomicity);
  /// A library function without a model is given the address.
  void handOn(Path &path, const Value &address, std::int64_t bytes, bool writes);

  /// The value of a variable that has no initialiser.
  Value unset(ir::SiteId declaration);
  /// The value leaves the block, or else steers the thread.
  void consume(ir::SiteId site, const Value &value, bool steers = false);
  /// An atomic is about to build on the value at the address.
  void buildOn(const Path &path, const Value &address, std::int64_t bytes);

  DeviceMemory device;
  Strides strides;

private:
  [[nodiscard]] std::int64_t alignmentOf(const ir::Instruction &instruction, Access::Kind kind,
                                         std::int64_t bytes) const;
  Access describe(const Path &path, Access::Kind kind, const Value &address, std::int64_t bytes,
                  const Value &value = {});
  std::optional<std::int64_t> extentOf(const Path &path, ObjectId object);
  /// Returns whether the access strays.
  bool checkBounds(const Path &path, Access::Kind kind, const Value &address, std::int64_t bytes);
  void announce(const Path &path, const Access &access);
  std::uint16_t numberOf(const UnwrittenRead &read);
  Value loadCommon(const Path &path, const Value &address, ir::Scalar type);
  /// Returns whether the store is an update.
  bool storeCommon(const Path &path, const Value &address, std::int64_t bytes, const Value &value);

  KernelWalk &walk;
  World &world;
  llvm::DenseMap<ObjectId, std::optional<std::int64_t>> extents;
  std::vector<UnwrittenRead> unwrittenReads;
  llvm::DenseMap<ir::SiteId, std::uint16_t> unsetVariables;
};

} // namespace cuvet::engine
