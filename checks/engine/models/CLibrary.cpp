// Allocation, byte functions, output and exits of the C and C++ libraries.
#include "checks/engine/host/HostAccesses.h"
#include "checks/engine/host/HostWalk.h"
#include "checks/engine/host/Ownership.h"
#include "checks/engine/models/Invocation.h"
#include "checks/engine/models/Strings.h"

namespace cuvet::engine {
namespace {

Value allocateBytes(Invocation &call, const Value &bytes, ir::TypeId element,
                    Space space = Space::Heap) {
  return call.host().allocateUnwritten(
      call.path,
      {.space = space, .element = element, .site = call.site, .allocator = call.function.name},
      bytes);
}

template <std::size_t size> void allocate(Invocation &call) {
  call.result = allocateBytes(call, call[size], call.resultType().element);
}

void allocateZeroed(Invocation &call) {
  const Value bytes = call.calculator().times(call[0], call[1]);
  call.result = allocateBytes(call, bytes, call.resultType().element);
  call.machine.fill(call.path, call.result, bytes, Value::integer(0));
}

void operatorNew(Invocation &call) {
  call.result =
      call.isPlacement() ? call[1] : allocateBytes(call, call[0], call.resultType().element);
  // It throws rather than give null.
  if (call.size() == 1)
    call.result = call.result.without(Value::Presumed);
}

/// The arguments leave the program, and nothing is written.
void output(Invocation &call) {
  for (std::size_t index = 0; index < call.size(); ++index)
    call.host().unknownCalls.handOn(call, index);
  call.result = call.call.returnsReference ? call[0] : call.machine.fresh();
}

/// Follows the pointers that `%s` prints.
template <std::size_t format> void formattedOutput(Invocation &call) {
  const bool hasCudaPointer = llvm::any_of(call.arguments, [&](const Value &value) {
    return call.machine.world.objects[value.object].space >= Space::Pinned;
  });
  const std::string text = hasCudaPointer ? knownString(call, format).value_or("") : "";
  std::size_t index = format;
  for (llvm::StringRef rest = text; !(rest = rest.split('%').second).empty();) {
    const llvm::StringRef modifiers = rest.take_while(
        [](char c) { return llvm::StringRef("0123456789.*-+# hlzjtL").contains(c); });
    rest = rest.drop_front(modifiers.size());
    if (rest.consume_front("%"))
      continue;
    index += 1 + modifiers.count('*');
    if (rest.starts_with("s"))
      announceAccess(call, call[index], Value::integer(1), false);
  }
  output(call);
}

void exitWithStatus(Invocation &call) {
  call.result = call[0];
  call.ending = Ending::Normal;
}

/// For functions whose failure is an error exit.
void givesHandle(Invocation &call) {
  call.result = call.machine.resolve(call.machine.fresh(Value::Presumed));
}

} // namespace

void addCLibraryModels(ModelTable &table) {
  table.add({"malloc", "valloc", "_mm_malloc"}, allocate<0>);
  table.add({"aligned_alloc", "memalign"}, allocate<1>);
  table.add({"realloc", "mmap"}, [](Invocation &call) {
    allocate<1>(call);
    call.path.memory.assumeWritten(call.result.object);
    handOver(call.machine.world, call.path, call[0]);
  });
  table.add({"calloc"}, allocateZeroed);
  table.add({"alloca", "__builtin_alloca"}, [](Invocation &call) {
    call.result = allocateBytes(call, call[0], call.resultType().element, Space::Stack);
  });
  table.add({"posix_memalign"}, [](Invocation &call) {
    const ir::TypeId element = call.program().types[call.pointeeOf(0)].element;
    call.storePointer(call[0], allocateBytes(call, call[2], element));
  });
  table.add({"strdup", "strndup"}, [](Invocation &call) {
    call.result = allocateBytes(call, call.machine.fresh(), call.resultType().element);
    call.path.memory.assumeWritten(call.result.object);
  });
  table.add({"operator new", "operator new[]"}, operatorNew);
  table.add({"free", "operator delete", "operator delete[]"},
            [](Invocation &call) { release(call); });
  table.add({"fclose", "srand"}, [](Invocation &) {});
  table.add({"memcpy", "memmove", "__builtin_memcpy", "__builtin_memmove"}, [](Invocation &call) {
    announceAccess(call, call[1], call[2], false);
    announceAccess(call, call[0], call[2], true);
    call.machine.storage.copyBytes(call.path, call[0], call[1], call[2]);
    call.result = call[0];
  });
  table.add({"memset", "__builtin_memset"}, [](Invocation &call) {
    announceAccess(call, call[0], call[2], true);
    call.machine.fill(call.path, call[0], call[2], call[1]);
    call.result = call[0];
  });
  table.add({"printf"}, formattedOutput<0>);
  table.add({"fprintf"}, formattedOutput<1>);
  table.add({"puts", "fputs", "putchar", "perror", "fflush", "fwrite", "std::operator<<",
             "std::basic_ostream::operator<<"},
            output);
  table.add({"exit", "_exit", "_Exit", "quick_exit"}, exitWithStatus);
  table.add({"catch"}, [](Invocation &call) {
    call.host().shortCut = {call.site,
                            "what the program does after this exception is not followed"};
  });
  table.add({"fopen"}, givesHandle);
  table.add({"glutMainLoop"}, [](Invocation &call) { call.ending = Ending::Error; });
}

} // namespace cuvet::engine
