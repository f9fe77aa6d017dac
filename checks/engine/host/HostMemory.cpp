// The part of HostWalk that announces the host's uses of memory, and keeps track of who may free
// it.
#include "checks/engine/models/Invocation.h"
#include "checks/engine/host/HostWalk.h"

#include <llvm/ADT/StringSwitch.h>

namespace cuvet::engine {
namespace {

bool isOwnVariable(const Object &object) {
  return object.space == Space::Stack || object.space == Space::Static;
}

/// One letter for each argument of a library function: what it `r`eads or `w`rites through it. The
/// last letter stands for all that follow.
llvm::StringRef usesOf(llvm::StringRef name) {
  // Thrust takes a plain pointer for one to host memory.
  if (name.consume_front("thrust::"))
    return llvm::StringSwitch<llvm::StringRef>(name)
        .Cases({"fill", "fill_n", "sequence", "generate"}, "w-")
        .Cases({"sort",           "stable_sort",    "sort_by_key",   "stable_sort_by_key",
                "reduce",         "reduce_by_key",  "transform",     "transform_reduce",
                "inclusive_scan", "exclusive_scan", "inner_product", "count",
                "count_if",       "find",           "for_each",      "max_element",
                "min_element",    "minmax_element", "reverse",       "unique"},
               "r-")
        .Default("");
  name.consume_front("std::");
  return llvm::StringSwitch<llvm::StringRef>(name)
      .Cases({"strcpy", "strncpy", "strcat"}, "wr-")
      .Cases({"memcmp", "strcmp", "strncmp"}, "rr-")
      .Cases({"strlen", "puts", "fputs", "fwrite", "atoi", "atof"}, "r-")
      .Cases({"accumulate", "max_element", "min_element", "count", "count_if", "find", "reduce",
              "all_of", "any_of", "is_sorted", "sort", "reverse"},
             "r-")
      .Cases({"fread", "fgets", "sprintf", "snprintf", "fill", "fill_n", "iota"}, "w-")
      .Cases({"copy", "copy_n"}, "r-w")
      .Case("equal", "r-r-")
      .Case("scanf", "-w")
      .Cases({"fscanf", "sscanf"}, "--w")
      .Cases({"vector::(new)", "vector::assign", "basic_string::(new)", "basic_string::assign",
              "basic_string::operator=", "basic_ostream::write"},
             "-r-")
      .Cases({"basic_istream::read"}, "-w-")
      .Default("");
}

bool isGpuLibrary(llvm::StringRef name) {
  return llvm::any_of(
      std::array{"cublas", "cufft", "curand", "cusparse", "cusolver", "cudnn", "cub::"},
      [&](llvm::StringRef prefix) { return name.starts_with(prefix); });
}

} // namespace

void HostWalk::willAccess(Path &path, const Value &address, std::int64_t bytes, bool isWrite) {
  const Value at = resolve(address);
  const ir::Instruction &instruction = path.instruction();
  const auto isOfInterest = [&] {
    const Contents *contents = path.memory.find(at.object);
    return !isOwnVariable(world.objects[at.object]) ||
           (contents && (contents->isRegistered || (contents->mayBeUnwritten && !isWrite)));
  };
  if (at.object && instruction.site && !initialised && isOfInterest())
    world.emit(
        &Observer::hostAccessed, path,
        HostAccess{instruction.site, at, Value::integer(bytes), isWrite, instruction.isVolatile});
}

void HostWalk::accessFor(Invocation &call, const Value &address, const Value &bytes, bool isWrite) {
  if (address.object && call.site && !bytes.sameAs(Value::integer(0)) &&
      !isOwnVariable(world.objects[address.object]))
    world.emit(&Observer::hostAccessed, call.path,
               HostAccess{call.site, address, bytes, isWrite, false, call.function.name});
}

void HostWalk::announceArguments(Invocation &call) {
  const auto isOfInterest = [&](const Value &value) {
    return world.objects[value.object].space >= Space::Pinned;
  };
  if (llvm::none_of(call.arguments, isOfInterest))
    return;
  const llvm::StringRef name = call.function.name;
  // A host that uses atomics on the GPU's memory means to work beside it.
  if (name.starts_with("__sync_") || name.starts_with("__atomic_") || name.contains("atomic_ref") ||
      name.contains("::atomic") || name.contains("::__atomic"))
    world.awaitEverything(call.path);
  const llvm::StringRef uses = usesOf(name);
  for (std::size_t index = 0; index < call.size(); ++index) {
    const ir::Argument &argument = call.argument(index);
    const ir::Type &type = call.typeOf(index);
    const bool isNumberByReference =
        argument.isIndirect && type.kind == ir::Type::Kind::Scalar && name.starts_with("std::");
    const bool isText = name == "std::operator<<" && world.program.types[type.element].size == 1;
    const char use = uses.empty() ? '-' : uses[std::min(index, uses.size() - 1)];
    if (type.kind == ir::Type::Kind::Pointer && !argument.isIndirect && isGpuLibrary(name))
      world.emit(&Observer::handedToLibrary, call.path,
                 LibraryArgument{call.site, name, index, call[index], argument.site});
    else if (isNumberByReference &&
             (name.ends_with(">>") || name.ends_with("::push_back") || name == "std::max" ||
              name == "std::min" || name == "std::swap"))
      accessFor(call, call[index], Value::integer(type.size), name.ends_with(">>"));
    else if (isText || (use != '-' && (!name.contains("vector") ||
                                       call.typeOf(1).kind != ir::Type::Kind::Scalar)))
      accessFor(call, call[index], Value::integer(1), use == 'w');
  }
}

void HostWalk::release(Invocation &call) {
  Path &path = call.path;
  const Value pointer = resolve(call[0]);
  if (!path.isCapturing)
    world.emit(&Observer::releasing, path,
               Release{call.site, call.function.name, pointer, call.argument(0).site});
  const Object &object = world.objects[pointer.object];
  if (!pointer.object || object.isUnset)
    return;
  if (object.space != Space::Unknown && !object.isSummary) {
    Contents &contents = path.memory.edit(pointer.object);
    contents.isReleased = path.isCapturing ? fresh(Value::Lost) : Value::integer(1);
    contents.releaseSite = call.site;
    return;
  }
  // The pointer may be any that this function frees.
  const llvm::StringRef name = call.function.name;
  for (const ObjectId id : llvm::to_vector(path.memory.objects.keys()))
    if (const Space space = world.objects[id].space;
        name.starts_with("cuda") &&
        (name.ends_with("Destroy") ? space == Space::Handle : isCudaMemory(space)))
      path.memory.doubtRelease(id);
}

void HostWalk::handOver(Path &path, const Value &pointer) {
  if (!pointer.object)
    return;
  for (const ObjectId id : path.memory.reachedFrom(pointer.object))
    if (const Space space = world.objects[id].space; space == Space::Handle || isCudaMemory(space))
      path.memory.doubtRelease(id);
}

void HostWalk::assumeAllWritten(Path &path, bool onlyForGpu) {
  for (auto &[id, contents] : path.memory.objects)
    if (const Object &object = world.objects[id];
        contents->mayBeUnwritten && (!onlyForGpu || !isPageable(object.space)))
      path.memory.edit(id).assumeWritten();
}

/// What an unknown call may do at any depth below its arguments, and below the statics.
void HostWalk::loseSightOfReach(Invocation &call) {
  const ir::Function &callee = call.function;
  const llvm::StringRef name = callee.name;
  Path &path = call.path;
  llvm::SmallVector<ObjectId> starts;
  bool runsOwnCode = !callee.isLibrary;
  for (const auto &[argument, value] : llvm::zip(call.call.arguments, call.arguments)) {
    runsOwnCode |=
        value.kind == Value::Kind::Function || world.program.types[argument.type].callOperator != 0;
    if (value.object && (argument.isWritable || argument.isCopy || !callee.isLibrary))
      starts.push_back(value.object);
    if (argument.isWritable && world.objects[resolve(value).object].isSummary &&
        !name.starts_with("std::"))
      assumeAllWritten(path, false);
  }
  steps += runsOwnCode ? path.memory.objects.size() / 8 : 0;
  if (runsOwnCode)
    for (const ObjectId id : path.memory.objects.keys())
      if (const Object &object = world.objects[id];
          object.variable && object.space != Space::Stack && !object.isConst)
        starts.push_back(id);
  const bool mayCallCuda = runsOwnCode && (callee.isLibrary || !callee.hasBody() ||
                                           (callee.traits & ir::CallsCuda) != 0);
  const bool mayFree =
      mayCallCuda || name.starts_with("std::") || name.contains_insensitive("free");
  for (const ObjectId id : path.memory.reachedFrom(starts)) {
    path.memory.assumeWritten(id);
    if (const Space space = world.objects[id].space;
        mayFree && (space == Space::Handle || isCudaMemory(space)))
      path.memory.doubtRelease(id);
  }
  const bool isQuery = name.starts_with("cudaGet") || name.starts_with("cudaDeviceGet");
  if (mayCallCuda || (name.starts_with("cu") && !isQuery) || name.starts_with("thrust::") ||
      name.starts_with("nccl") || name.starts_with("npp"))
    world.awaitEverything(path);
}

} // namespace cuvet::engine
