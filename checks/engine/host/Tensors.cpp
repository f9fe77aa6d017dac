#include "checks/engine/host/Tensors.h"

#include "checks/engine/value/Algebra.h"

namespace cuvet::engine {
namespace {

constexpr std::int64_t mostAxes = 16;

constexpr std::int64_t lastDevice = 20;

using Atoms = llvm::SmallVector<const Term *>;

/// Those in the launch's shape and in the numbers that it is given.
Atoms atomsOf(World &world, const Path &path, const Launch &launch) {
  Atoms atoms;
  const auto add = [&](const Value &value) {
    if (value.isSymbolic())
      value.term()->collectAtoms(atoms);
  };
  llvm::for_each(launch.shape, add);
  for (const Value &argument : launch.arguments) {
    add(argument);
    if (const Contents *members = path.memory.find(argument.object);
        members && world.objects[argument.object].space == Space::Stack)
      llvm::for_each(llvm::map_range(members->cells, std::mem_fn(&Contents::Cell::value)), add);
  }
  // A size that a check has made equal to those is as good as used.
  for (const Term *equation : equationsIn(path.facts))
    for (const Term *atom : solvableIn(equation))
      if (!hasPart(equation, [&](const Term *part) {
            return part->kind == Term::Kind::Atom && part != atom &&
                   !llvm::is_contained(atoms, part);
          }))
        atoms.push_back(atom);
  return atoms;
}

} // namespace

std::int64_t bytesOfElement(std::int64_t type) {
  constexpr std::array<std::int8_t, 30> bytes{1, 1, 2, 4, 8, 2, 4, 8, 4, 8, 16, 1, 1, 1, 4,
                                              2, 1, 1, 1, 1, 1, 1, 2, 1, 1, 1,  1, 2, 4, 8};
  return type >= 0 && type < std::ssize(bytes) ? bytes[type] : 0;
}

Value Tensors::symbol(std::string name, ir::SiteId site, Interval range) {
  const Term *atom = world.terms.atom(world.freshIdentity(), Term::Opaque, range);
  world.names.add(atom, {.text = std::move(name), .site = site, .isUnsigned = true});
  return Value::of(atom);
}

Tensors::Shape &Tensors::anyShape(std::string name, const std::optional<Value> &count) {
  const Value total = count ? *count : symbol(name + ".numel()");
  const Value rank = symbol(name + ".dim()", 0, {0, mostAxes});
  return shapes.emplace_back(Shape{std::move(name), rank, total});
}

Tensors::Shape &Tensors::shapeOf(llvm::ArrayRef<Value> sizes) {
  Shape &shape = shapes.emplace_back(
      Shape{.rank = Value::integer(std::ssize(sizes)), .count = Value::integer(1), .isMade = true});
  for (const auto [axis, size] : llvm::enumerate(sizes)) {
    shape.sizes[static_cast<std::int64_t>(axis)] = size;
    shape.count = world.calculator.times(shape.count, size);
  }
  return shape;
}

Tensors::Tensor &Tensors::of(ObjectId handle, llvm::StringRef name) {
  // A summary stands for several tensors, so nothing of it may be asked for twice.
  const bool isSummary = world.objects[handle].isSummary;
  const auto [entry, isNew] = byHandle.try_emplace(handle);
  Tensor &tensor = entry->second;
  if (isNew || isSummary) {
    const std::string text = name.empty() ? "a tensor" : name.str();
    tensor = {.name = text,
              .shape = &anyShape(text),
              .memory = world.objects.add({.isSummary = isSummary, .isOfTensor = true}),
              .type = symbol("", 0, {0, lastType}),
              .device = symbol("", 0, {0, lastDevice}),
              .isDense = symbol("", 0, {0, 1})};
  }
  if (tensor.name.empty())
    tensor.name = name;
  return tensor;
}

Value Tensors::add(Path &path, Tensor tensor) {
  const ObjectId handle = world.objects.add({});
  // Code that is out of sight reaches the memory through the handle.
  path.memory.edit(handle).write(
      {0, ir::pointerScalar.bytes, ir::pointerScalar.bytes, Value::pointer(tensor.memory)});
  byHandle[handle] = std::move(tensor);
  return Value::pointer(handle);
}

bool Tensors::areOfOneShape(llvm::ArrayRef<const Term *> atoms) const {
  return llvm::any_of(shapes, [&](const Shape &shape) {
    return !shape.isMade && llvm::all_of(atoms, [&](const Term *atom) {
      const auto isIt = [&](const Value &size) { return size.identity() == atom->hash; };
      return isIt(shape.count) || llvm::any_of(llvm::make_second_range(shape.sizes), isIt);
    });
  });
}

std::optional<std::int64_t> Tensors::numberOn(const Path &path, const Value &value) const {
  const Interval range = rangeOf(world.calculator.termOf(value), path.facts);
  return range.isPoint() ? std::optional(range.low) : std::nullopt;
}

Value Tensors::sizeOf(const Path &path, Shape &shape, std::int64_t axis, ir::SiteId site) {
  if (axis < 0)
    axis += numberOn(path, shape.rank).value_or(0);
  const auto [entry, isNew] = shape.sizes.try_emplace(axis);
  if (isNew)
    entry->second = symbol(join(shape.name, ".size(", axis, ")"), site);
  return entry->second;
}

Value Tensors::widthOf(const Path &path, const Value &type) {
  if (const std::int64_t bytes = bytesOfElement(numberOn(path, type).value_or(-1)))
    return Value::integer(bytes);
  constexpr std::int64_t widest = 16;
  const Term *width = world.terms.atom(mix(type.identity(), 30), Term::Opaque, {1, widest});
  typesOfWidths.try_emplace(width, type);
  return Value::of(width);
}

bool Tensors::settleWidths(Path &path) {
  const std::size_t before = path.facts.size();
  for (const auto &[width, type] : typesOfWidths)
    if (const std::int64_t bytes = bytesOfElement(numberOn(path, type).value_or(-1))) {
      const Term *isSo = world.terms.within(width, {bytes, bytes});
      if (decide(isSo, path.facts) != true)
        path.facts.push_back({.condition = isSo});
    }
  // A test of a width may be a part of any fact, once its branch has merged with others.
  for (std::size_t index = 0; before < path.facts.size() && index < before; ++index)
    if (decide(path.facts[index].condition, llvm::ArrayRef(path.facts).drop_front(index + 1)) ==
        false)
      return false;
  return true;
}

void Tensors::expose(Path &path, Tensor &tensor, std::int64_t elementBytes) {
  exposures[tensor.memory] = {&tensor, elementBytes};
  const bool isExact = elementBytes > 0 && !world.objects[tensor.memory].isSummary;
  path.memory.edit(tensor.memory).count =
      isExact ? std::optional(world.calculator.times(tensor.shape->count, elementBytes))
              : std::nullopt;
}

const Term *Tensors::productOf(const Path &path, Shape &shape) {
  const std::optional<std::int64_t> rank = numberOn(path, shape.rank);
  for (std::int64_t axis = 0; axis < rank.value_or(0); ++axis)
    sizeOf(path, shape, axis, 0);
  // The first axis and the last ones are taken to be different ones.
  const bool hasInner = rank || (!shape.sizes.empty() && shape.sizes.rbegin()->first > 0);
  const Term *product = world.terms.constant(1);
  for (const auto &[axis, size] : shape.sizes)
    if (axis >= 0 ? axis < rank.value_or(mostAxes) : !hasInner)
      product = world.terms.multiply(product, world.calculator.termOf(size));
  return product;
}

void Tensors::relate(Path &path, Shape &shape) {
  const Term *product = productOf(path, shape);
  if (product->isConstant())
    return;
  if (!numberOn(path, shape.rank)) {
    const Term *rest =
        world.terms.atom(mix(product->hash, shape.count.identity(), 28), Term::Opaque, {.low = 1});
    const std::string sizes = world.names.spell(product);
    world.names.add(
        rest, {.text = join("(", shape.name, ".numel() / ",
                            product->kind == Term::Kind::Atom ? sizes : "(" + sizes + ")", ")"),
               .isUnsigned = true});
    product = world.terms.multiply(product, rest);
  }
  const Term *relation = world.terms.compute(ir::Arithmetic::Equal, ir::longScalar,
                                             world.calculator.termOf(shape.count), product);
  if (!relation->isConstant() &&
      !llvm::is_contained(llvm::map_range(path.facts, std::mem_fn(&Fact::condition)), relation))
    path.facts.push_back({.condition = relation});
}

void Tensors::settle(Path &path, const Launch &launch, llvm::ArrayRef<ObjectId> reached) {
  presumed.clear();
  if (exposures.empty())
    return;
  const Atoms used = atomsOf(world, path, launch);
  const auto isUsed = [&](const Term *term) {
    return !hasPart(term, [&](const Term *part) {
      return part->kind == Term::Kind::Atom && !llvm::is_contained(used, part);
    });
  };
  for (Shape &shape : shapes)
    if (!shape.isMade && !shape.count.isInteger() && isUsed(world.calculator.termOf(shape.count)))
      relate(path, shape);
  for (const ObjectId memory : reached) {
    const auto [tensor, elementBytes] = exposures.lookup(memory);
    if (!tensor)
      continue;
    Shape &shape = *tensor->shape;
    const bool mayHaveGaps = tensor->usesStrides && numberOn(path, tensor->isDense) != 1;
    const Term *product = shape.isMade ? nullptr : productOf(path, shape);
    const bool isWhole = product && numberOn(path, shape.rank) && isUsed(product);
    if (!mayHaveGaps && (!product || isWhole || isUsed(world.calculator.termOf(shape.count)))) {
      if (isWhole)
        relate(path, shape);
      expose(path, *tensor, elementBytes);
      continue;
    }
    path.memory.edit(memory).count.reset();
    const Term *unit = world.terms.constant(std::max<std::int64_t>(elementBytes, 1));
    for (const Monomial &monomial : monomialsOf(product ? product : unit))
      for (const Term *size : monomial.factors)
        unit = isUsed(size) ? world.terms.multiply(unit, size) : unit;
    presumed[memory] = {unit->isConstant() ? nullptr : unit, mayHaveGaps};
  }
}

} // namespace cuvet::engine
