// What the user calls the sizes and the buffers that come from out of sight.
#pragma once

#include "checks/engine/HostEvents.h"
#include "checks/engine/state/Path.h"

namespace cuvet::engine {

class World;

class Names {
public:
  enum class Source : std::uint8_t {
    /// Of a function whose callers are all out of sight.
    Parameter,
    /// Of one with a caller in sight, which may keep its parameters in some relation, or pad its
    /// buffers.
    CalledParameter,
    Member,
    Argument,
  };
  struct Size {
    std::string text;
    /// Where it enters the program.
    ir::SiteId site = 0;
    /// The user, or a caller out of sight, chooses it with no regard to other sizes.
    bool isFree = false;
    /// The largest value of its type.
    std::int64_t most = Interval::infinity;
    bool isUnsigned = false;
  };
  struct Buffer {
    std::string text;
    ir::TypeId element = 0;
    Source source = Source::Parameter;
  };

  explicit Names(World &world) : world(world) {}

  /// The path has just entered a root, with these arguments.
  void addParameters(const Path &path, llvm::ArrayRef<Value> arguments);
  /// A size that has no name yet takes that of the argument that it is.
  void addArguments(const Path &path, const Launch &launch);

  void add(const Term *atom, Size name) { sizes.try_emplace(atom->hash, std::move(name)); }
  void add(ObjectId object, Buffer name) { buffers.insert_or_assign(object, std::move(name)); }

  /// Its text is empty if it has no name.
  [[nodiscard]] Size of(const Term *atom) const;
  [[nodiscard]] const Buffer *of(ObjectId object) const;
  /// As in "m * n + 1"; empty if some part has no name.
  [[nodiscard]] std::string spell(const Term *term) const;

private:
  void add(const Path &path, const Value &value, ir::TypeId type, const Size &name, Source source);
  void addParts(const Path &path, const Value &address, ir::TypeId type, const Size &prefix,
                Source source);
  [[nodiscard]] std::string spellFactor(const Term *term) const;

  World &world;
  llvm::DenseMap<std::uint64_t, Size> sizes;
  llvm::DenseMap<ObjectId, Buffer> buffers;
};

} // namespace cuvet::engine
