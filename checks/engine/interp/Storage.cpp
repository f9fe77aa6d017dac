// Loads and stores on the memory that a path owns.
#include "checks/engine/state/Join.h"
#include "checks/engine/interp/Machine.h"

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

bool isUsableOffset(const Value &address) {
  return address.kind == Value::Kind::Integer &&
         std::abs(address.bits / 4) < Interval::infinity / 16;
}

bool isArrayOfNumbers(const ir::Program &program, ir::TypeId id) {
  const ir::Type &type = program.types[id];
  return type.kind == ir::Type::Kind::Array &&
         (program.types[type.element].kind == ir::Type::Kind::Scalar ||
          isArrayOfNumbers(program, type.element));
}

} // namespace

Value Machine::createLocal(Path &path, const ir::Instruction &instruction) {
  const ir::Variable &variable = world.program.variables[instruction.index];
  Frame &frame = path.frame();
  const ObjectId object = world.objects.keyed(mix(frame.context, instruction.index, 2),
                                              {.space = localSpace,
                                               .isTemporary = variable.name.empty(),
                                               .stride = world.program.types[variable.type].size,
                                               .element = variable.type,
                                               .variable = instruction.index,
                                               .site = variable.site});
  if (!llvm::is_contained(frame.locals, object))
    frame.locals.push_back(object);
  // The front end drops the initialiser of an array whose length varies.
  const bool isUnwritten = instruction.a == ir::noOperand && !variable.name.empty();
  const unsigned onHost = isUnwritten ? Value::Unwritten : 0;
  auto contents = std::make_shared<Contents>(
      Value::unknown(mix(object, 3), localSpace == Space::Thread ? Value::Lost : onHost));
  if (isUnwritten && localSpace == Space::Thread && isArrayOfNumbers(world.program, variable.type))
    contents->seed.garbage = unset(variable.site).garbage;
  contents->count = instruction.a == ir::noOperand ? Value::integer(1) : read(path, instruction.a);
  path.memory.objects[object] = std::move(contents);
  return Value::pointer(object);
}

Value Machine::resolve(const Value &address) {
  if (address.object || address.isKnown())
    return address;
  const Object foreign{.isSummary = address.has(Value::Lost),
                       .isUnset = address.has(Value::Unwritten)};
  return Value::pointer(
             world.objects.keyed(mix(address.identity(), foreign.isUnset ? 20 : 4), foreign))
      .from(address);
}

Value Machine::loadAnywhere(const Contents &contents, const Value &offset, ir::Scalar type) {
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
  return result.from(offset);
}

Value Machine::load(Path &path, const Value &address, ir::Scalar type) {
  const Value at = resolve(address);
  if (!at.object)
    return fresh(Value::Lost);
  if (isUsableOffset(at) && !world.objects[at.object].isSummary)
    return path.memory.read(at.object, at.bits, type);
  if (const Contents *contents = path.memory.find(at.object);
      contents && !world.objects[at.object].isSummary)
    return loadAnywhere(*contents, at.offset(), type);
  return Value::unknown(mix(at.identity(), 6), Value::Lost);
}

void Machine::storeAnywhere(Path &path, const Value &address, std::int64_t bytes,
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
  contents.assumeWritten();
  if (localSpace == Space::Thread)
    seed.flags |= Value::Lost | (value.flags & ~Value::Unwritten);
  contents.forgetColumn(lattice.stride, lattice.phase, bytes, seed);
  if (entry)
    contents.columns.push_back({lattice.stride, lattice.phase, *entry});
}

void Machine::store(Path &path, const Value &address, ir::Scalar type, const Value &value) {
  const Value at = resolve(address);
  if (!at.object)
    return;
  if (const auto *shared = path.memory.objects.find(at.object);
      shared != path.memory.objects.end() && shared->second.use_count() > 1)
    steps += shared->second->cells.size() / 4;
  if (isUsableOffset(at))
    path.memory.edit(at.object).write({at.bits, type.bytes, type.bytes, value});
  else
    storeAnywhere(path, at, type.bytes, value);
}

void Machine::copy(Path &path, const Value &to, const Value &from, ir::TypeId type) {
  const ir::Type &copied = world.program.types[type];
  const bool isPlaced = isUsableOffset(resolve(to)) && isUsableOffset(resolve(from));
  if (isPlaced || copied.scalars.empty()) {
    copyBytes(path, to, from, Value::integer(copied.size));
    return;
  }
  for (const ir::Type::Field &field : copied.scalars)
    store(path, advance(to, field.offset), field.scalar,
          load(path, advance(from, field.offset), field.scalar));
}

void Machine::copyBytes(Path &path, const Value &to, const Value &from, const Value &bytes) {
  const Value target = resolve(to);
  const Value source = resolve(from);
  if (!target.object)
    return;
  // An unknown length from the start of both is taken to reach all that will be read.
  const bool isLength = bytes.isInteger() && bytes.bits >= 0 && isUsableOffset(bytes);
  const bool isWhole = !isLength && target.bits == 0 && source.bits == 0;
  if (!source.object || !isUsableOffset(target) || !isUsableOffset(source) ||
      (!isLength && !isWhole) || world.objects[source.object].isSummary) {
    Machine::fill(path, target, bytes, fresh());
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

void Machine::fill(Path &path, const Value &address, const Value &bytes, const Value &byte) {
  const Value at = resolve(address);
  if (!at.object)
    return;
  const Value value =
      byte.isInteger() || byte.isUnknown() ? byte.without(Value::Unwritten) : fresh();
  const bool isLength = bytes.isInteger() && isUsableOffset(bytes);
  if (!isUsableOffset(at)) {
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
                  isWhole || value.isUnknown() ? value : fresh()});
}

} // namespace cuvet::engine
