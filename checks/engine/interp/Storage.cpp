#include "checks/engine/interp/Storage.h"

#include "checks/engine/state/Join.h"

#include <numeric>

namespace cuvet::engine {
namespace {

/// The offsets that an unknown one can have: `phase` plus a multiple of `stride`.
struct Lattice {
  std::int64_t stride = 1;
  std::int64_t phase = 0;
};

Lattice latticeOf(const Value &offset, std::int64_t width) {
  std::int64_t stride = 0;
  if (offset.isSymbolic() && offset.term()->kind == Term::Kind::Sum)
    for (const std::int64_t coefficient : offset.term()->coefficients)
      stride = std::gcd(stride, coefficient % Interval::infinity);
  if (stride < width || stride == 0)
    return {std::max<std::int64_t>(width, 1), 0};
  return {stride, ((offset.term()->constant % stride) + stride) % stride};
}

/// One of the pointers on the lattice, if they all point into the same space.
ObjectId typicalPointee(const Contents &contents, Lattice lattice, const Objects &objects) {
  ObjectId typical = 0;
  bool agree = true;
  contents.forEachPointer([&](std::int64_t offset, const Value &pointer) {
    if (offset % lattice.stride != lattice.phase)
      return;
    agree &= !typical || objects[typical].space == objects[pointer.object].space;
    typical = pointer.object;
  });
  return agree ? typical : 0;
}

} // namespace

Value Storage::createLocal(Path &path, ir::VariableId id, const std::optional<Value> &count) {
  const ir::Variable &variable = world.program.variables[id];
  const ir::Type &type = world.program.types[variable.type];
  Frame &frame = path.frame();
  const ObjectId object =
      world.objects.keyed(mix(frame.context, id, 2), {.space = localSpace,
                                                      .isTemporary = variable.name.empty(),
                                                      .stride = type.size,
                                                      .element = variable.type,
                                                      .variable = id,
                                                      .site = variable.site});
  if (!llvm::is_contained(frame.locals, object))
    frame.locals.push_back(object);
  // The front end drops the initialiser of an array whose length varies. A temporary is always
  // given its value, unless that is left to a constructor of the program's own.
  const bool isUnwritten = !count && (!variable.name.empty() || !type.constructors.empty());
  const unsigned onHost = isUnwritten ? Value::Unwritten : 0;
  auto contents = std::make_shared<Contents>(
      Value::unknown(mix(object, 3), localSpace == Space::Thread ? Value::Lost : onHost));
  contents->count = count.value_or(Value::integer(1));
  path.memory.objects[object] = std::move(contents);
  return Value::pointer(object);
}

Value resolve(Objects &objects, const Value &address) {
  if (address.object || address.isKnown())
    return address;
  const Object foreign{.isSummary = address.has(Value::Lost),
                       .isChoice = address.has(Value::Chosen),
                       .isUnset = address.has(Value::Unwritten)};
  return Value::pointer(objects.keyed(mix(address.identity(), foreign.isUnset ? 20 : 4), foreign))
      .from(address);
}

Value Storage::loadAnywhere(const Contents &contents, const Value &offset, ir::Scalar type) {
  if (type.kind == ir::Scalar::Kind::Pointer) {
    steps += contents.cells.size() / 8;
    if (const ObjectId typical =
            typicalPointee(contents, latticeOf(offset, type.bytes), world.objects)) {
      Object summary = world.objects[typical];
      if (summary.isSummary)
        return Value::pointer(typical);
      summary.isSummary = true;
      summary.example = typical;
      return Value::pointer(world.objects.keyed(mix(typical, 5), summary));
    }
  }
  Value result = Value::unknown(mix(contents.seed.bits, offset.identity())).from(contents.seed);
  // A small table is the program's own, and its entries may differ from thread to thread.
  if (contents.cells.size() <= 16)
    for (const Contents::Cell &cell : contents.cells)
      result =
          Value::unknown(mix(result.bits, cell.value.identity())).from(result).from(cell.value);
  if (!contents.cells.empty())
    result.garbage = 0;
  if (contents.isAllUnwritten())
    result.flags |= Value::Unwritten;
  return result.from(offset.without(Value::Arbitrary).without(Value::Random));
}

Value Storage::load(const Path &path, const Value &address, ir::Scalar type) {
  const Value at = resolve(world.objects, address);
  if (!at.object)
    return world.fresh(Value::Lost);
  if (isPlaced(at) && !world.objects[at.object].isSummary)
    return path.memory.read(at.object, at.bits, type);
  if (const Contents *contents = path.memory.find(at.object);
      contents && !world.objects[at.object].isSummary)
    return loadAnywhere(*contents, at.offset(), type);
  return Value::unknown(mix(at.identity(), 6), Value::Lost);
}

void Storage::storeAnywhere(Path &path, const Value &address, std::int64_t bytes,
                            const Value &value) {
  const Lattice lattice = latticeOf(address.offset(), bytes);
  // The first rounds of the loop that fills a table have shown what its entries are like.
  std::optional<Value> entry;
  if (const Contents *old = path.memory.find(address.object); old && value.object) {
    bool isTypical = false;
    old->forEachPointer([&](std::int64_t offset, const Value &pointer) {
      isTypical |= offset % lattice.stride == lattice.phase &&
                   world.objects[pointer.object].site == world.objects[value.object].site;
    });
    if (isTypical && address.has(Value::Lost))
      entry = summaryOf(value.object, world.objects, path.memory);
  }
  Contents &contents = path.memory.edit(address.object);
  Value seed = Value::unknown(mix(contents.seed.bits, address.identity(), value.identity()));
  seed.marks = contents.seed.marks | value.marks;
  seed.flags = contents.seed.flags & ~Value::Unwritten;
  // A loop that stores to every element decides where all the data come from.
  const bool isSweep = address.has(Value::Lost) && lattice.stride == bytes;
  constexpr unsigned origin = Value::Arbitrary | Value::Random;
  seed.flags = (seed.flags & ~origin) | (isSweep ? value.flags & origin : 0);
  contents.assumeWritten();
  if (localSpace == Space::Thread)
    seed.flags |= Value::Lost | (value.flags & ~Value::Unwritten);
  contents.forgetColumn(lattice.stride, lattice.phase, bytes, seed);
  if (entry)
    contents.columns.push_back({lattice.stride, lattice.phase, *entry});
}

void Storage::store(Path &path, const Value &address, ir::Scalar type, const Value &value) {
  const Value at = resolve(world.objects, address);
  if (!at.object)
    return;
  if (const auto *shared = path.memory.objects.find(at.object);
      shared != path.memory.objects.end() && shared->second.use_count() > 1)
    steps += shared->second->cells.size() / 4;
  if (isPlaced(at))
    path.memory.edit(at.object).write({at.bits, type.bytes, type.bytes, value});
  else
    storeAnywhere(path, at, type.bytes, value);
}

void Storage::copyBytes(Path &path, const Value &to, const Value &from, const Value &bytes) {
  const Value target = resolve(world.objects, to);
  const Value source = resolve(world.objects, from);
  if (!target.object)
    return;
  // An unknown length from the start of both is taken to reach all that will be read.
  const bool isLength = bytes.isInteger() && bytes.bits >= 0 && isPlaced(bytes);
  const bool isWhole = !isLength && target.bits == 0 && source.bits == 0;
  if (!source.object || !isPlaced(target) || !isPlaced(source) || (!isLength && !isWhole) ||
      world.objects[source.object].isSummary) {
    fill(path, target, bytes, world.fresh());
    return;
  }
  const auto *found = path.memory.objects.find(source.object);
  const std::shared_ptr<const Contents> original =
      found != path.memory.objects.end()
          ? found->second
          : std::make_shared<Contents>(Memory::untouched(source.object));
  if (isLength && bytes.bits > 256)
    steps += original->cells.size() / 8;
  // With nothing left over at the end, the target can simply take the source's place.
  const auto extent = isLength && bytes.bits > 256 && target.bits == 0 && source.bits == 0
                          ? world.extentOf(path.memory, target.object)
                          : std::nullopt;
  if (extent && extent->sameAs(bytes) && path.memory.find(target.object)->cells.empty()) {
    path.memory.edit(target.object).copy(0, *original, 0, Contents::toTheEnd);
    return;
  }
  path.memory.edit(target.object)
      .copy(target.bits, *original, source.bits, isLength ? bytes.bits : Contents::toTheEnd);
}

void Storage::fill(Path &path, const Value &address, const Value &bytes, const Value &byte) {
  const Value at = resolve(world.objects, address);
  if (!at.object)
    return;
  const Value value =
      byte.isInteger() || byte.isUnknown() ? byte.without(Value::Unwritten) : world.fresh();
  const bool isLength = bytes.isInteger() && isPlaced(bytes);
  if (!isPlaced(at)) {
    storeAnywhere(path, at, isLength ? bytes.bits : Contents::toTheEnd, value);
    return;
  }
  const std::optional<Value> extent =
      isLength ? std::nullopt : world.extentOf(path.memory, at.object);
  Contents &contents = path.memory.edit(at.object);
  if (isLength) {
    contents.write({at.bits, bytes.bits, 0, value});
    return;
  }
  const bool isWhole = at.bits == 0 && extent && extent->sameAs(bytes);
  contents.columns.clear();
  contents.write({at.bits, Contents::toTheEnd - std::abs(at.bits), 0,
                  isWhole || value.isUnknown() ? value : world.fresh()});
}

} // namespace cuvet::engine
