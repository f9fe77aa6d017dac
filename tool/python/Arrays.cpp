// The shapes and element sizes of the arrays of NumPy, CuPy, PyCUDA and PyTorch.
#include "tool/python/Interpreter.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace cuvet::python {
namespace {

using llvm::is_contained;
using llvm::StringRef;

/// 0 unless the type's name gives its bits.
unsigned bytesOf(const Value &type) {
  if (!type || (type->kind != Kind::Import && type->kind != Kind::String))
    return type && type->symbol == "dtype" ? type->itemSize : 0;
  StringRef name = type->kind == Kind::String ? type->text.bytes : type->code;
  name = name.substr(name.rfind('.') + 1);
  unsigned bits = 0;
  for (const StringRef family : {"float", "bfloat", "int", "uint", "complex"})
    if (name.starts_with(family) && !name.drop_front(family.size()).getAsInteger(10, bits))
      return bits / 8;
  return 0;
}

Value arrayOf(unsigned id, const Value &shape, unsigned itemSize) {
  return shape ? make({.kind = Kind::Array, .id = id, .owner = shape, .itemSize = itemSize})
               : nullptr;
}

Value asShape(const Value &given) {
  if (given && given->kind == Kind::Number)
    return sequenceOf({given});
  const auto isSide = [](const Value &side) {
    return asNumber(side) && side->constant.value_or(0) >= 0;
  };
  return given && (given->kind == Kind::Shape ||
                   (given->kind == Kind::Sequence && llvm::all_of(given->items, isSide)))
             ? given
             : nullptr;
}

} // namespace

Value Interpreter::shapeOf(const Value &array) {
  if (array->kind != Kind::Array && (array->kind != Kind::Unknown || array->owner))
    return nullptr;
  Value shape = array->owner ? array->owner : make({.kind = Kind::Shape, .id = array->id});
  if (const auto same = state.slots.find(std::to_string(shape->id) + ".<shape>");
      shape->kind == Kind::Shape && same != state.slots.end() && asShape(same->second))
    return same->second;
  return shape;
}

/// It is known once the shape has been unpacked, or its length tested.
Value Interpreter::rankOf(const Value &shape, Node node) {
  constexpr int highestRank = 8;
  if (shape->kind == Kind::Sequence)
    return numberOf(shape->items.size());
  const std::string slot = std::to_string(shape->id) + ".<rank>";
  if (const auto found = state.slots.find(slot);
      found != state.slots.end() && found->second->constant)
    return found->second;
  Value rank = remembered(slot, node);
  for (int tried = 1; tried <= highestRank; ++tried)
    if (is_contained(state.guards, compute("==", rank, numberOf(tried))->code) ||
        is_contained(state.guards, "!" + compute("!=", rank, numberOf(tried))->code))
      return numberOf(tried);
  return rank;
}

Value Interpreter::sideOf(const Value &shape, std::int64_t axis, Node node) {
  const std::string array = std::to_string(shape->id);
  // A side that is counted from the end may be any of the others.
  Value side = remembered(array + ".<side>" + std::to_string(axis), node,
                          (axis < 0 ? "side from the end of " : "side of ") + array);
  if (Symbol &symbol = symbols[side->id]; symbol.isAnonymous)
    symbol.name = symbols[shape->id].name + ".shape[" + std::to_string(axis) + "]";
  return side;
}

Value Interpreter::sidesOf(const Value &shape, Node node) {
  if (shape->kind != Kind::Shape)
    return shape->kind == Kind::Sequence ? shape : nullptr;
  const std::optional<double> rank = rankOf(shape, node)->constant;
  if (!rank)
    return nullptr;
  std::vector<Value> sides;
  while (sides.size() < *rank)
    sides.push_back(sideOf(shape, sides.size(), node));
  return sequenceOf(std::move(sides));
}

Value Interpreter::sizeOf(const Value &shape, Node node) {
  const std::string array = std::to_string(shape->id);
  const Value sides = sidesOf(shape, node);
  if (!sides)
    return shape->kind == Kind::Shape ? remembered(array + ".<size>", node, "size of " + array)
                                      : nullptr;
  Value size = numberOf(1);
  for (const Value &side : sides->items)
    size = compute("*", size, side);
  return size;
}

Value Interpreter::arrayAttribute(const Value &array, StringRef name, Node node) {
  Value shape = shapeOf(array);
  if (!shape)
    return nullptr;
  if (name == "shape")
    return shape;
  if (name == "ndim")
    return rankOf(shape, node);
  if (name == "size")
    return sizeOf(shape, node);
  if (is_contained({"data", "ptr", "gpudata"}, name))
    return array;
  // Its elements may lie apart, so its size does not say how far they reach.
  if (name == "strides" || name == "stride")
    remembered(std::to_string(array->id) + ".<strided>", node);
  if (array->itemSize == 0)
    return nullptr;
  if (name == "dtype")
    return make({.id = unknown(node)->id, .symbol = "dtype", .itemSize = array->itemSize});
  const Value itemSize = numberOf(array->itemSize);
  return name == "itemsize" ? itemSize
         : name == "nbytes" ? compute("*", sizeOf(shape, node), itemSize)
                            : nullptr;
}

Value Interpreter::createArray(StringRef function, const Arguments &arguments) {
  const StringRef name = function.rsplit('.').second;
  const bool isTorch = function.starts_with("torch.");
  const Value first = arguments.at(0, "shape");
  const auto create = [&](const Value &shape, std::size_t typePosition, unsigned usual) {
    const Value type = arguments.at(isTorch ? -1 : typePosition, "dtype");
    return arrayOf(unknown(arguments.call)->id, shape, type ? bytesOf(type) : usual);
  };
  // An unknown may be a tuple. It is then no size of a launch, and stands for its product.
  const Value shape = asShape(first && first->kind == Kind::Unknown ? asNumber(first) : first);
  const unsigned ofFloat = isTorch ? 0 : sizeof(double);
  if (name == "rand" || name == "randn" ||
      (isTorch && is_contained({"empty", "zeros", "ones"}, name)))
    return create(arguments.positional.size() == 1 ? shape
                  : first                          ? asShape(sequenceOf(arguments.positional))
                                                   : nullptr,
                  -1, ofFloat);
  if (is_contained({"empty", "zeros", "ones", "random", "standard_normal", "GPUArray"}, name))
    return create(shape, 1, ofFloat);
  if (name == "dtype" && bytesOf(first) != 0)
    return make({.id = unknown(arguments.call)->id, .symbol = "dtype", .itemSize = bytesOf(first)});
  if (name == "full")
    return create(shape, 2, 0);
  if (is_contained({"uniform", "normal", "randint"}, name))
    return create(asShape(arguments.at(2, "size")), 3, isTorch ? 0 : sizeof(double));
  if (name == "arange" && arguments.positional.size() == 1 && !first->isFloat)
    return create(shape, -1, 0);
  if (name == "mem_alloc" && first && first->kind == Kind::Number)
    return arrayOf(unknown(arguments.call)->id, shape, 1);
  if (!first ||
      !(name.ends_with("_like") ||
        is_contained({"array", "asarray", "ascontiguousarray", "to_gpu", "to_gpu_async",
                      "to_device", "In", "Out", "InOut", "float32", "int32"},
                     name)) ||
      arguments.named.contains("shape"))
    return nullptr;
  if (name.ends_with("32"))
    return first->kind == Kind::Array ? arrayOf(unknown(arguments.call)->id, first->owner, 4)
                                      : nullptr;
  const bool isList =
      first->kind == Kind::Sequence &&
      llvm::all_of(first->items, [](const Value &item) { return item->constant.has_value(); });
  return create(isList ? sequenceOf({numberOf(first->items.size())}) : shapeOf(first),
                name == "full_like" ? 2 : 1, first->itemSize);
}

Value Interpreter::callOnArray(const Value &array, StringRef method, const Arguments &arguments) {
  const Value shape = shapeOf(array);
  const Value first = arguments.at(0);
  const Node node = arguments.call;
  if (array->kind == Kind::Number && method == "astype" && first &&
      StringRef(keyOf(first)).contains("int"))
    return compute("int", array);
  if (!shape || arguments.isOpen)
    return nullptr;
  if (method == "numel")
    return sizeOf(shape, node);
  if (method == "dim")
    return rankOf(shape, node);
  if (method == "size")
    return first ? subscript(shape, first, node) : shape;
  if (is_contained({"data_ptr", "contiguous", "cuda", "detach"}, method))
    return array;
  if (method == "astype" || method == "copy")
    return arrayOf(unknown(node)->id, shape,
                   method == "copy" ? array->itemSize : bytesOf(arguments.at(0, "dtype")));
  if ((method == "ravel" || method == "flatten") && !first)
    return arrayOf(method == "ravel" ? array->id : unknown(node)->id,
                   asShape(asNumber(sizeOf(shape, node))), array->itemSize);
  if (method == "reshape" && first)
    return arrayOf(array->id,
                   asShape(arguments.at(1)   ? sequenceOf(arguments.positional)
                           : first->constant ? sequenceOf({first})
                                             : first),
                   array->itemSize);
  return nullptr;
}

} // namespace cuvet::python
