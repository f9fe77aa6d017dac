// The intrinsics that tell which memory a pointer is to, and convert it.
#include "runtime/cpu/hooks/Hooks.h"

#include <cuvet/intrinsics.h>

namespace {

using namespace cuvet::runtime;
using namespace cuvet::runtime::cpu;

/// The device keeps `__constant__` variables as it keeps `__device__` ones.
void refuseForVariable(const void *pointer, Address code) {
  if (const Buffer *buffer = buffers::at(addressOf(pointer));
      buffer && buffer->space == Space::Symbol) {
    workerFor(code).runAlone();
    refuse(siteOfCall(code), "a way to tell whether a variable is in constant memory");
  }
}

} // namespace

unsigned __isShared(const void *pointer) {
  return __cuvet::spaceOf(pointer) == __cuvet::Space::Shared;
}
unsigned __isLocal(const void *pointer) {
  return __cuvet::spaceOf(pointer) == __cuvet::Space::Local;
}

unsigned __isGlobal(const void *pointer) {
  refuseForVariable(pointer, CUVET_CALLER);
  return !__isShared(pointer) && !__isLocal(pointer);
}

unsigned __isConstant(const void *pointer) {
  refuseForVariable(pointer, CUVET_CALLER);
  return 0;
}

size_t __cvta_generic_to_global(const void *pointer) { return addressOf(pointer); }
void *__cvta_global_to_generic(size_t address) { return pointerTo(address); }

size_t __cvta_generic_to_shared(const void *pointer) {
  return addressOf(pointer) - workerFor(CUVET_CALLER).shared.start;
}

void *__cvta_shared_to_generic(size_t offset) {
  return pointerTo(workerFor(CUVET_CALLER).shared.start + offset);
}
