#include "checks/engine/host/HostAccesses.h"

#include "checks/engine/models/Invocation.h"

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

void announceAccess(World &world, Path &path, const Value &address, std::int64_t bytes,
                    bool isWrite) {
  const ir::Instruction &instruction = path.instruction();
  const auto isOfInterest = [&] {
    const Contents *contents = path.memory.find(address.object);
    return !isOwnVariable(world.objects[address.object]) ||
           (contents && (contents->isRegistered || (contents->mayBeUnwritten && !isWrite)));
  };
  if (address.object && instruction.site && isOfInterest())
    world.emit(&Observer::hostAccessed, path,
               HostAccess{instruction.site, address, Value::integer(bytes), isWrite,
                          instruction.isVolatile});
}

void announceAccess(Invocation &call, const Value &address, const Value &bytes, bool isWrite) {
  World &world = call.machine.world;
  if (address.object && call.site && !bytes.sameAs(Value::integer(0)) &&
      !isOwnVariable(world.objects[address.object]))
    world.emit(&Observer::hostAccessed, call.path,
               HostAccess{call.site, address, bytes, isWrite, false, call.function.name});
}

void announceArguments(Invocation &call) {
  World &world = call.machine.world;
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
                 LibraryPointer{call.site, name, index, call[index], argument.site});
    else if (isNumberByReference &&
             (name.ends_with(">>") || name.ends_with("::push_back") || name == "std::max" ||
              name == "std::min" || name == "std::swap"))
      announceAccess(call, call[index], Value::integer(type.size), name.ends_with(">>"));
    else if (isText || (use != '-' && (!name.contains("vector") ||
                                       call.typeOf(1).kind != ir::Type::Kind::Scalar)))
      announceAccess(call, call[index], Value::integer(1), use == 'w');
  }
}

} // namespace cuvet::engine
