#include "checks/engine/host/Ownership.h"

#include "checks/engine/models/Invocation.h"

namespace cuvet::engine {

void release(Invocation &call) {
  World &world = call.machine.world;
  Path &path = call.path;
  const Value pointer = call.machine.resolve(call[0]);
  if (!path.isCapturing)
    world.emit(
        &Observer::releasing, path,
        Release{call.site, call.function.name, pointer, call.argument(0).site,
                call.function.name.ends_with("Async") ? std::optional(call[1]) : std::nullopt});
  const Object &object = world.objects[pointer.object];
  if (!pointer.object || object.isUnset)
    return;
  if (object.space != Space::Unknown && !object.isSummary) {
    Contents &contents = path.memory.edit(pointer.object);
    contents.isReleased = path.isCapturing ? world.fresh(Value::Lost) : Value::integer(1);
    contents.releaseSite = call.site;
    return;
  }
  // The pointer may be any that this function frees.
  const llvm::StringRef name = call.function.name;
  for (const ObjectId id : llvm::to_vector(path.memory.objects.keys()))
    if (const Space space = world.objects[id].space;
        name.starts_with("cu") &&
        (name.ends_with("Destroy") || name.ends_with("Array") ? space == Space::Handle
                                                              : isCudaMemory(space)))
      path.memory.doubtRelease(id);
}

void handOver(const World &world, Path &path, const Value &pointer) {
  if (!pointer.object)
    return;
  for (const ObjectId id : path.memory.reachedFrom(pointer.object))
    if (const Space space = world.objects[id].space; space == Space::Handle || isCudaMemory(space))
      path.memory.doubtRelease(id);
}

void assumePointersSet(World &world, Path &path) {
  llvm::SetVector<ObjectId> targets;
  for (const auto &[id, contents] : path.memory.objects)
    contents->forEachPointer([&](std::int64_t, const Value &pointer) {
      if (isPageable(world.objects[pointer.object].space) && path.memory.find(pointer.object) &&
          world.program.types[world.objects[pointer.object].element].kind != ir::Type::Kind::Scalar)
        targets.insert(pointer.object);
    });
  for (const ObjectId id : targets) {
    Contents &contents = path.memory.edit(id);
    contents.assumeWritten();
    for (Contents::Cell &cell : contents.cells)
      if (cell.value.sameAs(Value::integer(0)) && cell.length >= ir::pointerScalar.bytes)
        cell.value = world.fresh(Value::Lost);
  }
}

void assumeAllWritten(const World &world, Path &path, bool onlyForGpu) {
  for (auto &[id, contents] : path.memory.objects)
    if (const Object &object = world.objects[id];
        contents->mayBeUnwritten && (!onlyForGpu || !isPageable(object.space)))
      path.memory.edit(id).assumeWritten();
}

} // namespace cuvet::engine
