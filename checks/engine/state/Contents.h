// What is known of the bytes of one object.
#pragma once

#include "checks/engine/value/Value.h"

#include <vector>

namespace cuvet::engine {

class Contents {
public:
  static constexpr std::int64_t toTheEnd = Interval::infinity;

  struct Cell {
    std::int64_t offset = 0;
    std::int64_t length = 0;
    /// The size of the scalar that repeats through the cell. With 0 the value is one known byte,
    /// or else the seed from which each unknown byte takes its identity.
    std::uint8_t width = 0;
    Value value;

    [[nodiscard]] std::int64_t end() const { return offset + length; }
    [[nodiscard]] bool isScalar() const { return width == length; }
  };

  /// A pointer that stands for those at `phase`, `phase + stride` and so on, where no cell says
  /// more.
  struct Column {
    std::int64_t stride = 0;
    std::int64_t phase = 0;
    Value pointer;
  };

  explicit Contents(const Value &seed) : seed(seed), mayBeUnwritten(seed.has(Value::Unwritten)) {}

  [[nodiscard]] Value read(std::int64_t offset, ir::Scalar type) const;
  /// Replaces whatever the cell overlaps.
  void write(const Cell &cell);
  void copy(std::int64_t offset, const Contents &source, std::int64_t from, std::int64_t length);
  /// Makes everything unknown.
  void forget(const Value &newSeed);
  /// Makes everything unknown except the pointers.
  void forgetNumbers(const Value &newSeed);
  /// Makes `width` bytes unknown at `phase`, `phase + stride` and so on.
  void forgetColumn(std::int64_t stride, std::int64_t phase, std::int64_t width,
                    const Value &newSeed);
  /// Visits each pointer held, with the offset of its first occurrence.
  void forEachPointer(llvm::function_ref<void(std::int64_t, const Value &)> visit) const;

  [[nodiscard]] bool isAllUnwritten() const {
    return seed.has(Value::Unwritten) &&
           llvm::all_of(cells, [](const Cell &cell) { return cell.value.has(Value::Unwritten); });
  }
  /// Something out of sight may have filled it.
  void assumeWritten();

  /// Sorted and disjoint.
  std::vector<Cell> cells;
  llvm::SmallVector<Column, 0> columns;
  /// Gives the bytes outside all cells their identities.
  Value seed;
  /// The number of elements, if known.
  std::optional<Value> count;
  /// Page-locked by cudaHostRegister.
  bool isRegistered = false;
  /// It may be that only a part is.
  bool isPartlyRegistered = false;
  /// False only if no part of it is `Unwritten`.
  bool mayBeUnwritten = false;
  /// Whether it has been freed, as a condition, and where. It is lost once code that is out of
  /// sight may free it.
  Value isReleased = Value::integer(0);
  ir::SiteId releaseSite = 0;
  /// It was cudaDeviceReset that freed it.
  bool wasReset = false;

private:
  [[nodiscard]] std::size_t firstEndingAfter(std::int64_t offset) const;
};

} // namespace cuvet::engine
