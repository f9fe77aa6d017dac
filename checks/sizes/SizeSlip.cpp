#include "checks/sizes/SizeSlip.h"

#include <llvm/Support/FormatVariadic.h>

namespace cuvet {
namespace {

using namespace engine;
using Kind = ir::Type::Kind;

bool isArray(const ir::Type &type) {
  return type.kind == Kind::Array || type.library == "std::array";
}

/// The type of a buffer's elements, then of theirs if they are arrays, and so on.
llvm::SmallVector<const ir::Type *, 2> elementsOf(const World &world, const Buffer &side) {
  const auto &types = world.program.types;
  const ir::TypeId start =
      types[side.element].size > 0 ? side.element : world.objects[side.pointer.object].element;
  llvm::SmallVector<const ir::Type *, 2> chain;
  for (const ir::Type *type = &types[start]; type->size > 0; type = &types[type->element]) {
    chain.push_back(type);
    if (!isArray(*type))
      break;
  }
  return chain;
}

class SlipFinder {
public:
  SlipFinder(World &world, const Transfer &transfer)
      : world(world), calculator(world.calculator), transfer(transfer),
        unit(world.program.units[transfer.width.unit]), measured(world.program.types[unit.type]),
        sizeOf(world.program.sites[unit.site].text) {
    sides = transfer.sides();
  }

  std::vector<SizeSlip> find() {
    for (const Buffer *side : sides) {
      const std::optional<Value> room = roomIn(*side);
      const auto elements = elementsOf(world, *side);
      if (!room || elements.empty())
        continue;
      if (transfer.width.unit == 0)
        addMissingSizeOf(*side, *room, *elements.back());
      else if (measuresHandle())
        addHandleSize(*side, *room, *elements.back());
      else if (measured.size > 0)
        addWrongType(*side, *room, elements);
      if (measured.size > 1 && measured.size == elements.back()->size)
        addSumForProduct(*side, *room);
    }
    return std::move(slips);
  }

private:
  std::optional<Value> roomIn(const Buffer &side) {
    if (side.pitch)
      return world.objects[side.pointer.object].rowBytes.value_or(*side.pitch);
    if (!side.extent)
      return std::nullopt;
    return calculator.subtract(*side.extent, side.pointer.offset());
  }

  const Term *compare(ir::Arithmetic operation, const Value &a, const Value &b) {
    return calculator.conditionOf(calculator.compute(operation, ir::longScalar, a, b));
  }
  const Term *equal(const Value &a, const Value &b) { return compare(ir::Arithmetic::Equal, a, b); }
  const Term *differs(const Value &a, std::int64_t b) {
    return compare(ir::Arithmetic::NotEqual, a, Value::integer(b));
  }

  /// A count that is computed is not excused by the one value at which it is some other size.
  const Term *isNotTheLiteral(const Value &count, std::int64_t size) {
    return calculator.terms.constant(count.sameAs(Value::integer(size)) ? 0 : 1);
  }

  /// The `sizeof` is of a pointer or a container, and the copy is not of such things.
  [[nodiscard]] bool measuresHandle() const {
    const bool isHandle = measured.kind == Kind::Pointer || measured.isContainer ||
                          measured.library.ends_with("_ptr");
    return isHandle && llvm::none_of(sides, [&](const Buffer *side) {
             const auto elements = elementsOf(world, *side);
             return !elements.empty() &&
                    (elements.back()->kind == Kind::Pointer || elements.back() == &measured);
           });
  }

  /// The count is all of another side whose elements are of this size, so the program means it.
  const Term *fillsNoSideOf(std::int64_t elementSize, const Buffer &except) {
    llvm::SmallVector<const Term *> conditions;
    for (const Buffer *side : sides) {
      const auto elements = elementsOf(world, *side);
      const std::optional<Value> room = roomIn(*side);
      if (side == &except || (!elements.empty() && elements.back()->size != elementSize))
        continue;
      // A side of that element size whose extent is unknown may well be filled.
      if (!room && !elements.empty())
        return calculator.terms.constant(0);
      if (room)
        conditions.push_back(calculator.terms.negate(equal(transfer.width, *room)));
    }
    return calculator.terms.all(conditions);
  }

  void addMissingSizeOf(const Buffer &side, const Value &room, const ir::Type &element) {
    if (element.size < 2)
      return;
    Terms &terms = calculator.terms;
    const Value &count = transfer.width;
    const Value rest = calculator.compute(ir::Arithmetic::Remainder, ir::longScalar, count,
                                          Value::integer(element.size));
    // A literal that is one element's size is a fair way to copy one element.
    const Term *countsElements = terms.all(
        {equal(calculator.times(count, element.size), room), isNotTheLiteral(count, element.size)});
    const bool areAllNumbers = llvm::all_of(sides, [&](const Buffer *other) {
      const auto elements = elementsOf(world, *other);
      return !elements.empty() && elements.back()->kind == Kind::Scalar &&
             elements.back()->size == element.size;
    });
    const Term *splitsElement = terms.constant(0);
    if (areAllNumbers)
      splitsElement = terms.all({differs(rest, 0), compare(ir::Arithmetic::Less, count, room)});
    slips.push_back(
        {terms.all({terms.either(countsElements, splitsElement), fillsNoSideOf(1, side)}), &side,
         room,
         transfer.widthSite ? llvm::formatv("'{0}' counts elements, not bytes",
                                            world.program.sites[transfer.widthSite].text)
                                  .str()
                            : "the width counts elements, not bytes",
         llvm::formatv("multiply the number of elements by 'sizeof({0})'", element.name), true,
         &element, countsElements});
  }

  void addHandleSize(const Buffer &side, const Value &room, const ir::Type &element) {
    // `sizeof p` may be the right size for the wrong reason; then only all of it is suspect.
    Terms &terms = calculator.terms;
    const Term *isShort = compare(ir::Arithmetic::Less, transfer.width, room);
    if (element.size == measured.size)
      isShort = terms.all({isShort, equal(transfer.width, Value::integer(measured.size))});
    const bool isPointer = measured.kind == Kind::Pointer;
    slips.push_back(
        {isShort, &side, room,
         llvm::formatv("'{0}' is the size of {1}, not of the data", sizeOf,
                       isPointer ? "a pointer" : "the container object"),
         llvm::formatv("use the number of elements times 'sizeof({0})'", element.name)});
  }

  /// `n + k * sizeof(T)`, as a macro without parentheses makes it, or `n + sizeof(T)`.
  void addSumForProduct(const Buffer &side, const Value &room) {
    constexpr std::int64_t mostAdded = 32;
    const Value &count = transfer.width;
    // With k scaled and the others not, the count exceeds the number of elements by k * (size - 1).
    const Value excess = calculator.subtract(count, calculator.divide(room, measured.size));
    const Value scaled = calculator.divide(excess, measured.size - 1);
    const Term *isPartlyScaled =
        calculator.terms.all({equal(calculator.times(scaled, measured.size - 1), excess),
                              calculator.terms.within(calculator.termOf(scaled), {1, mostAdded})});
    Terms &terms = calculator.terms;
    const Value rest = calculator.compute(ir::Arithmetic::Remainder, ir::longScalar, transfer.width,
                                          Value::integer(measured.size));
    slips.push_back(
        {terms.all({terms.either(isPartlyScaled, equal(excess, Value::integer(measured.size))),
                    count.has(Value::Mixed) ? terms.constant(1) : differs(rest, 0),
                    compare(ir::Arithmetic::Less, transfer.width, room)}),
         &side, room,
         llvm::formatv("'{0}' is added to the count, or multiplies only part of it", sizeOf),
         llvm::formatv("multiply the whole count, in parentheses, by '{0}'", sizeOf)});
  }

  void addWrongType(const Buffer &side, const Value &room,
                    llvm::ArrayRef<const ir::Type *> elements) {
    const Value &count = transfer.width;
    for (const ir::Type *element : elements) {
      if (element->size <= measured.size)
        continue;
      llvm::SmallVector<const Term *> conditions{
          equal(calculator.times(count, element->size), calculator.times(room, measured.size)),
          fillsNoSideOf(measured.size, side)};
      // One row of a square matrix, and the first member of one struct, are fair things to copy.
      if (element->kind != Kind::Scalar)
        conditions.append(
            {isNotTheLiteral(count, element->size), isNotTheLiteral(count, measured.size)});
      slips.push_back({calculator.terms.all(conditions), &side, room,
                       llvm::formatv("'{0}' is {1}, but each element is a '{2}' of {3} bytes",
                                     sizeOf, measured.size, element->name, element->size),
                       llvm::formatv("use 'sizeof({0})'", element->name), true});
    }
  }

  World &world;
  Calculator &calculator;
  const Transfer &transfer;
  const ir::Unit &unit;
  const ir::Type &measured;
  const std::string &sizeOf;
  llvm::SmallVector<const Buffer *, 2> sides;
  std::vector<SizeSlip> slips;
};

} // namespace

std::vector<SizeSlip> possibleSlips(World &world, const Transfer &transfer) {
  return SlipFinder(world, transfer).find();
}

std::string helpForOverrun(const World &world, const Transfer &transfer, const Buffer &side,
                           bool startsInside) {
  const ir::Unit &unit = world.program.units[transfer.width.unit];
  const ir::Type &measured = world.program.types[unit.type];
  const auto elements = elementsOf(world, side);
  if (!elements.empty() && measured.size > elements.back()->size && !isArray(measured))
    return llvm::formatv(
        "'{0}' is {1} bytes, but each element is a '{2}' of {3}: use 'sizeof({2})'",
        world.program.sites[unit.site].text, measured.size, elements.back()->name,
        elements.back()->size);
  if (side.pitch)
    return "give each side its own pitch: for a plain array that is one row's size in bytes, not "
           "what cudaMallocPitch returned; then check the width and the number of rows";
  if (startsInside)
    return "copy no more than remains after the offset, as in a last, shorter chunk; and remember "
           "that an offset added to a typed pointer counts elements";
  return "compute the buffer's size and the count from one value, so that they cannot disagree";
}

} // namespace cuvet
