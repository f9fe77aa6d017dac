#include "checks/engine/state/Contents.h"

#include <llvm/ADT/STLExtras.h>

namespace cuvet::engine {
namespace {

using Cell = Contents::Cell;

Value unknownAt(const Value &seed, std::int64_t offset, ir::Scalar type) {
  return Value::unknown(mix(static_cast<std::uint64_t>(seed.bits) + offset, type.bytes), seed.flags)
      .from(seed);
}

/// A seed that gives the same identities to bytes that have moved by `distance`.
Value moved(Value seed, std::int64_t distance) {
  seed.bits = static_cast<std::int64_t>(static_cast<std::uint64_t>(seed.bits) - distance);
  return seed;
}

/// The part of a cell between two offsets. Cutting through a scalar makes it unknown.
Cell clip(Cell cell, std::int64_t begin, std::int64_t end) {
  begin = std::max(begin, cell.offset);
  end = std::min(end, cell.end());
  if (cell.width != 0 && ((begin - cell.offset) % cell.width != 0 || end - begin < cell.width)) {
    cell.width = 0;
    cell.value = Value::unknown(mix(cell.value.identity(), begin), Value::Lost).from(cell.value);
  }
  cell.offset = begin;
  cell.length = end - begin;
  return cell;
}

Value readCell(const Cell &cell, std::int64_t offset, ir::Scalar type) {
  Value value = cell.value;
  const bool isInside = cell.offset <= offset && offset + type.bytes <= cell.end();
  if (isInside && cell.width == 0 && value.isUnknown())
    return unknownAt(value, offset, type);
  if (isInside && value.isKnown() && !value.object && value.bits == 0) {
    value.kind = type.isReal() ? Value::Kind::Real : Value::Kind::Integer;
    return value;
  }
  if (isInside && cell.width == 0 && !type.isReal())
    return Value::integer(
        wrap(static_cast<std::int64_t>((value.bits & 0xffULL) * 0x0101010101010101ULL), type));
  if (isInside && cell.width != 0 && cell.width == type.bytes &&
      (offset - cell.offset) % cell.width == 0 &&
      (!value.isKnown() || (value.kind == Value::Kind::Real) == type.isReal())) {
    if (value.isInteger())
      value.bits = wrap(value.bits, type);
    return value;
  }
  return Value::unknown(mix(value.identity(), offset), Value::Lost).from(value);
}

} // namespace

std::size_t Contents::firstEndingAfter(std::int64_t offset) const {
  return llvm::partition_point(cells, [&](const Cell &cell) { return cell.end() <= offset; }) -
         cells.begin();
}

Value Contents::read(std::int64_t offset, ir::Scalar type) const {
  const std::size_t index = firstEndingAfter(offset);
  if (index < cells.size() && cells[index].offset < offset + type.bytes)
    return readCell(cells[index], offset, type);
  for (const Column &column : columns)
    if (type.bytes == ir::pointerScalar.bytes && offset % column.stride == column.phase)
      return column.pointer;
  return unknownAt(seed, offset, type);
}

void Contents::write(const Cell &cell) {
  if (cell.length <= 0)
    return;
  const auto first = cells.begin() + static_cast<std::ptrdiff_t>(firstEndingAfter(cell.offset));
  if (first != cells.end() && first->offset == cell.offset && first->length == cell.length) {
    *first = cell;
    return;
  }
  const auto last =
      std::find_if(first, cells.end(), [&](const Cell &old) { return old.offset >= cell.end(); });
  llvm::SmallVector<Cell, 3> pieces;
  if (first != last && first->offset < cell.offset)
    pieces.push_back(clip(*first, first->offset, cell.offset));
  pieces.push_back(cell);
  if (first != last && last[-1].end() > cell.end())
    pieces.push_back(clip(last[-1], cell.end(), last[-1].end()));
  cells.insert(cells.erase(first, last), pieces.begin(), pieces.end());
}

void Contents::copy(std::int64_t offset, const Contents &source, std::int64_t from,
                    std::int64_t length) {
  const std::int64_t distance = offset - from;
  mayBeUnwritten |= source.mayBeUnwritten;
  // Gathered first, because the source may be this object.
  std::vector<Cell> pieces;
  for (std::size_t index = source.firstEndingAfter(from);
       index < source.cells.size() && source.cells[index].offset < from + length; ++index) {
    Cell &piece = pieces.emplace_back(clip(source.cells[index], from, from + length));
    piece.offset += distance;
    if (piece.width == 0 && piece.value.isUnknown())
      piece.value = moved(piece.value, distance);
  }
  const Value rest = moved(source.seed, distance);
  const auto sourceColumns = source.columns;
  if (distance == 0 && offset == 0 &&
      (length == toTheEnd || (cells.empty() && length > 256 && !mayBeUnwritten))) {
    cells = std::move(pieces);
    columns = sourceColumns;
    seed = rest;
    return;
  }
  write({offset, length, 0, rest});
  // With the later cells out of the way, each piece goes in at the end.
  const auto later =
      llvm::partition_point(cells, [&](const Cell &cell) { return cell.offset - offset < length; });
  const std::vector<Cell> tail(later, cells.end());
  cells.erase(later, cells.end());
  for (const Column &column : sourceColumns) {
    const std::int64_t first =
        (((column.phase - from) % column.stride) + column.stride) % column.stride;
    if (first + ir::pointerScalar.bytes <= length)
      write({offset + first, ir::pointerScalar.bytes, ir::pointerScalar.bytes, column.pointer});
  }
  for (const Cell &piece : pieces)
    write(piece);
  llvm::append_range(cells, tail);
}

void Contents::forget(const Value &newSeed) {
  columns.clear();
  cells.clear();
  seed = newSeed;
}

void Contents::forgetNumbers(const Value &newSeed) {
  llvm::erase_if(cells, [](const Cell &cell) { return !cell.value.object; });
  seed = newSeed;
}

void Contents::forgetColumn(std::int64_t stride, std::int64_t phase, std::int64_t width,
                            const Value &newSeed) {
  const auto overlaps = [&](std::int64_t offset, std::int64_t length) {
    const std::int64_t start = (((offset - phase) % stride) + stride) % stride;
    return start < width || start + length > stride;
  };
  llvm::erase_if(cells, [&](const Cell &cell) { return overlaps(cell.offset, cell.length); });
  llvm::erase_if(columns, [&](const Column &column) {
    return column.stride != stride || overlaps(column.phase, ir::pointerScalar.bytes);
  });
  seed = newSeed;
}

void Contents::assumeWritten() {
  if (!std::exchange(mayBeUnwritten, false))
    return;
  seed = seed.without(Value::Unwritten);
  for (Cell &cell : cells)
    cell.value = cell.value.without(Value::Unwritten);
}

void Contents::forEachPointer(llvm::function_ref<void(std::int64_t, const Value &)> visit) const {
  for (const Cell &cell : cells)
    if (cell.value.object)
      visit(cell.offset, cell.value);
  for (const Column &column : columns)
    visit(column.phase, column.pointer);
}

} // namespace cuvet::engine
