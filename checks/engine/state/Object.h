// The pieces of memory that pointers point into. What they hold belongs to each path's Memory.
#pragma once

#include "checks/engine/value/Value.h"

#include <llvm/ADT/StringRef.h>

namespace cuvet::engine {

enum class Space : std::uint8_t {
  /// Reached through a pointer whose source is out of sight.
  Unknown,
  /// A stream, an event or a CUDA array.
  Handle,
  // Pageable host memory.
  Stack,
  Static,
  Heap,
  // Memory that both sides can use.
  Pinned,
  Managed,
  // Memory on the GPU.
  Device,
  Constant,
  Shared,
  Thread,
};

inline bool isPageable(Space space) { return space >= Space::Stack && space <= Space::Heap; }

/// Whether the CUDA runtime allocates such memory.
inline bool isCudaMemory(Space space) { return space >= Space::Pinned && space <= Space::Device; }

struct Object {
  Space space = Space::Unknown;
  /// Stands for several objects, so two pointers into it need not alias.
  bool isSummary = false;
  /// Reached through a pointer that is one of several, so it is really one of the other objects.
  bool isChoice = false;
  /// Made up for a container whose own elements were lost track of.
  bool isStandIn = false;
  bool isConst = false;
  /// A local without a name, such as the copy that a call by value makes.
  bool isTemporary = false;
  /// What a pointer leads to that was never given a value.
  bool isUnset = false;
  /// A stream that does not take turns with the default one.
  bool isNonBlocking = false;
  /// An event that keeps no time.
  bool lacksTiming = false;
  /// The memory of a tensor.
  bool isOfTensor = false;
  /// The GPU that a stream belongs to, if that is known.
  std::optional<std::int64_t> device;
  /// For a summary of the entries of a table: one of them.
  ObjectId example = 0;
  /// Bytes past its last element that may be read, such as a string's terminator.
  std::uint8_t slack = 0;
  /// Its extent is this many bytes times its contents' count.
  std::int64_t stride = 1;
  ir::TypeId element = 0;
  ir::VariableId variable = 0;
  /// Where it is declared or allocated.
  ir::SiteId site = 0;
  /// The function or class that allocated it.
  llvm::StringRef allocator;
  /// The width in bytes that a pitched allocation was asked for.
  std::optional<Value> rowBytes;

  [[nodiscard]] bool isStream() const {
    return space == Space::Handle && allocator.contains("Stream");
  }
  [[nodiscard]] bool isArray() const {
    return space == Space::Handle && allocator.contains("Array");
  }
  /// The function that gives back what a function of CUDA's has allocated.
  [[nodiscard]] llvm::StringRef cudaReleaser() const {
    const bool isOfDriver = allocator.starts_with("cu") && !allocator.starts_with("cuda");
    if (isStream())
      return isOfDriver ? "cuStreamDestroy" : "cudaStreamDestroy";
    if (isArray())
      return "cudaFreeArray";
    if (space == Space::Handle)
      return isOfDriver ? "cuEventDestroy" : "cudaEventDestroy";
    if (space == Space::Pinned)
      return isOfDriver ? "cuMemFreeHost" : "cudaFreeHost";
    return isOfDriver ? "cuMemFree" : "cudaFree";
  }
};

class Objects {
public:
  ObjectId add(const Object &object) {
    objects.push_back(object);
    return objects.size() - 1;
  }
  /// The object with this key, made from `object` on first use.
  ObjectId keyed(std::uint64_t key, const Object &object) {
    ObjectId &id = byKey[key];
    if (!id)
      id = add(object);
    return id;
  }
  const Object &operator[](ObjectId id) const { return objects[id]; }

private:
  std::deque<Object> objects{1};
  llvm::DenseMap<std::uint64_t, ObjectId> byKey;
};

} // namespace cuvet::engine
