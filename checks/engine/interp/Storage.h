// Loads and stores on the memory that a path owns.
#pragma once

#include "checks/engine/World.h"

namespace cuvet::engine {

/// A pointer whose source is out of sight gets an object of its own.
Value resolve(Objects &objects, const Value &address);

class Storage {
public:
  Storage(World &world, Space localSpace, std::uint64_t &steps)
      : world(world), localSpace(localSpace), steps(steps) {}

  /// A fresh variable of `count` elements in the current frame.
  Value createLocal(Path &path, ir::VariableId id, const std::optional<Value> &count);

  Value load(const Path &path, const Value &address, ir::Scalar type);
  /// What a load from an unknown place in these contents gives.
  Value loadAnywhere(const Contents &contents, const Value &offset, ir::Scalar type);
  void store(Path &path, const Value &address, ir::Scalar type, const Value &value);
  void copyBytes(Path &path, const Value &to, const Value &from, const Value &bytes);
  /// Sets `bytes` bytes to a known byte, or else makes them unknown.
  void fill(Path &path, const Value &address, const Value &bytes, const Value &byte);

  /// Whether the offset is known, and small enough to compute with.
  static bool isPlaced(const Value &address) {
    return address.kind == Value::Kind::Integer &&
           std::abs(address.bits / 4) < Interval::infinity / 16;
  }

private:
  void storeAnywhere(Path &path, const Value &address, std::int64_t bytes, const Value &value);

  World &world;
  Space localSpace;
  std::uint64_t &steps;
};

} // namespace cuvet::engine
