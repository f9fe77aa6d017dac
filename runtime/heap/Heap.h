// What the preloaded heap library tells the shim. The shim looks these up by name, and does without
// them in a program that cannot preload.
#pragma once

#include <cstdint>

namespace cuvet::runtime {

struct HeapBlock {
  std::uint64_t start;
  std::uint64_t size;
  /// The return address of the call that allocated it.
  std::uint64_t origin;
};

using FreeHook = void (*)(void *pointer);

} // namespace cuvet::runtime

extern "C" {
/// False if the address is in no block that is on record.
bool cuvetHeapFind(std::uint64_t address, cuvet::runtime::HeapBlock *block);
/// Has `hook` called if this pointer, which is not the heap's, is given to `free`. Null ends that.
void cuvetHeapGuard(std::uint64_t pointer, cuvet::runtime::FreeHook hook);
}
