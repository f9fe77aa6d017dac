// What is known of PyTorch's tensors. A tensor never changes, so this holds for all paths.
//
// One that a caller gives has an unknown shape, whose sizes get their symbols as the program asks
// for them.
#pragma once

#include "checks/engine/World.h"

#include <llvm/ADT/MapVector.h>

namespace cuvet::engine {

class Tensors {
public:
  struct Shape {
    /// How the program names the first tensor that has it.
    std::string name;
    Value rank;
    Value count;
    /// By axis; one below zero counts from the last, while the rank is not known.
    std::map<std::int64_t, Value> sizes;
    /// The program has said all its sizes.
    bool isMade = false;
  };
  struct Tensor {
    std::string name;
    Shape *shape = nullptr;
    ObjectId memory = 0;
    /// A ScalarType and a DeviceType.
    Value type;
    Value device;
    Value isDense;
    /// Where it was made a view that has gaps, or another order.
    ir::SiteId stridedAt = 0;
    /// The program has asked for one of them.
    bool usesStrides = false;
  };

  explicit Tensors(World &world) : world(world) {}

  /// One that is out of sight is made up when it is first used, and takes the name.
  Tensor &of(ObjectId handle, llvm::StringRef name = "");
  /// Returns the handle.
  Value add(Path &path, Tensor tensor);
  Shape &shapeOf(llvm::ArrayRef<Value> sizes);
  /// With nothing known but, perhaps, the number of its elements.
  Shape &anyShape(std::string name, const std::optional<Value> &count = std::nullopt);
  /// A number that nothing else is known to equal.
  Value symbol(std::string name, ir::SiteId site = 0, Interval range = {.low = 0});

  /// Whether they are all sizes of one tensor, or the number of its elements.
  [[nodiscard]] bool areOfOneShape(llvm::ArrayRef<const Term *> atoms) const;
  /// Whether it is a rank, a type or the like, and so no size.
  [[nodiscard]] bool isProperty(const Term *atom) const {
    return !shapes.empty() && atom->range.high <= lastType;
  }

  [[nodiscard]] std::optional<std::int64_t> numberOn(const Path &path, const Value &value) const;
  Value sizeOf(const Path &path, Shape &shape, std::int64_t axis, ir::SiteId site);
  /// The bytes of an element of a ScalarType, which may not be known yet.
  Value widthOf(const Path &path, const Value &type);
  /// Adds to the path what the types that it has learnt since say of those widths. False if it has
  /// taken a width to be another, so that no run goes this way.
  bool settleWidths(Path &path);
  /// The program takes the address of the elements, each of which has this many bytes, or 0.
  void expose(Path &path, Tensor &tensor, std::int64_t elementBytes);

  /// Before a launch: relates the sizes of each tensor that it reaches to their product. One whose
  /// sizes the launch does not use loses its length, which is then inferred as a pointer's is.
  void settle(Path &path, const Launch &launch, llvm::ArrayRef<ObjectId> reached);
  /// What is still known of such a one.
  struct Unmeasured {
    /// Its length is a multiple of this: the sizes that the launch uses, times an element's bytes.
    const Term *unit = nullptr;
    bool mayHaveGaps = false;
  };
  [[nodiscard]] Unmeasured unmeasured(ObjectId memory) const { return presumed.lookup(memory); }

private:
  static constexpr std::int64_t lastType = 45;

  struct Exposure {
    Tensor *tensor = nullptr;
    std::int64_t elementBytes = 0;
  };

  /// The product of the sizes that have symbols and certainly belong to different axes.
  const Term *productOf(const Path &path, Shape &shape);
  void relate(Path &path, Shape &shape);

  World &world;
  std::deque<Shape> shapes;
  std::map<ObjectId, Tensor> byHandle;
  llvm::DenseMap<ObjectId, Exposure> exposures;
  llvm::SmallMapVector<const Term *, Value, 2> typesOfWidths;
  llvm::DenseMap<ObjectId, Unmeasured> presumed;
};

/// The bytes of an element of a ScalarType, or 0.
std::int64_t bytesOfElement(std::int64_t type);

} // namespace cuvet::engine
