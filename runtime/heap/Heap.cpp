// Notes the exact size of each heap block, which glibc does not keep, and leaves the allocating to
// whichever allocator the program has.
//
// Blocks are sorted into classes by size, and each class divides the address space into granules no
// larger than its blocks, so at most one of them starts in a granule. A fixed table holds one entry
// for each granule, without locks. An entry may be evicted, which only makes a block unknown.
#include "runtime/heap/Heap.h"

#include <array>
#include <atomic>
#include <bit>
#include <cstdlib>

#include <dlfcn.h>

namespace {

using cuvet::runtime::FreeHook;
using cuvet::runtime::HeapBlock;
using Word = std::uint64_t;

constexpr unsigned classes = 9;
constexpr unsigned classBits = 4;
constexpr Word entries = Word{1} << 19;
constexpr auto relaxed = std::memory_order_relaxed;

struct Entry {
  std::atomic<Word> start;
  /// 0 for a guarded pointer, whose origin is its hook.
  std::atomic<Word> size;
  std::atomic<Word> origin;
  /// Shows up an entry that two threads wrote at once.
  std::atomic<Word> seal;
};

std::array<Entry, entries> table;

Word sealOf(const HeapBlock &block) {
  return (block.start ^ block.size * 0x9E3779B97F4A7C15) + block.origin;
}

/// Neighbouring blocks get neighbouring entries, so that few pages of the table are touched.
Entry &entryFor(Word address, unsigned sizeClass) {
  const Word granule = address >> classBits * (sizeClass + 1);
  return table[(granule + (granule / entries + sizeClass) * 0x9E3779B1) % entries];
}

bool read(const Entry &entry, HeapBlock &block) {
  block = {entry.start.load(relaxed), entry.size.load(relaxed), entry.origin.load(relaxed)};
  return block.start != 0 && entry.seal.load(relaxed) == sealOf(block);
}

void write(const HeapBlock &block) {
  const unsigned sizeClass =
      block.size < 256 ? 0 : (std::bit_width(block.size) - 1) / classBits - 1;
  if (sizeClass >= classes)
    return;
  Entry &entry = entryFor(block.start, sizeClass);
  entry.start.store(block.start, relaxed);
  entry.size.store(block.size, relaxed);
  entry.origin.store(block.origin, relaxed);
  entry.seal.store(sealOf(block), relaxed);
}

/// Returns the block's entry as it was, or one that starts at 0.
HeapBlock erase(const void *pointer) {
  const auto start = reinterpret_cast<Word>(pointer);
  for (unsigned sizeClass = 0; start && sizeClass < classes; ++sizeClass) {
    Entry &entry = entryFor(start, sizeClass);
    if (entry.start.load(relaxed) != start)
      continue;
    HeapBlock block{};
    const bool isWhole = read(entry, block);
    entry.start.store(0, relaxed);
    return isWhole ? block : HeapBlock{};
  }
  return {};
}

void *note(void *pointer, Word size, void *origin) {
  if (pointer && size)
    write({reinterpret_cast<Word>(pointer), size, reinterpret_cast<Word>(origin)});
  return pointer;
}

/// The functions that the program would have called without this library.
struct Allocator {
  decltype(&::malloc) malloc;
  decltype(&::calloc) calloc;
  decltype(&::aligned_alloc) alignedAlloc;
  decltype(&::posix_memalign) posixMemalign;
  decltype(&::realloc) realloc;
  decltype(&::free) free;
};

/// Before glibc 2.34, `dlsym` calls `calloc` for a place to keep errors, and does without if that
/// fails. It is declared not to call back, so the flag has to be volatile.
volatile bool isLookingUp = false;

/// All are looked up at the first allocation, when there is one thread. A later lookup could free
/// the text of the program's own `dlerror`, and so come back here.
const Allocator &next() {
  static Allocator allocator;
  const auto find = []<typename Pointer>(Pointer &pointer, const char *name) {
    pointer = reinterpret_cast<Pointer>(dlsym(RTLD_NEXT, name));
  };
  if (!allocator.free) {
    isLookingUp = true;
    find(allocator.malloc, "malloc");
    find(allocator.calloc, "calloc");
    find(allocator.alignedAlloc, "aligned_alloc");
    find(allocator.posixMemalign, "posix_memalign");
    find(allocator.realloc, "realloc");
    find(allocator.free, "free");
    isLookingUp = false;
  }
  return allocator;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming,performance-no-int-to-ptr): the C library's names
extern "C" {

void *malloc(std::size_t size) noexcept {
  return note(next().malloc(size), size, __builtin_return_address(0));
}

void *calloc(std::size_t count, std::size_t size) noexcept {
  if (isLookingUp)
    return nullptr;
  return note(next().calloc(count, size), count * size, __builtin_return_address(0));
}

void *aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  return note(next().alignedAlloc(alignment, size), size, __builtin_return_address(0));
}

int posix_memalign(void **result, std::size_t alignment, std::size_t size) noexcept {
  const int error = next().posixMemalign(result, alignment, size);
  if (error == 0)
    note(*result, size, __builtin_return_address(0));
  return error;
}

void *realloc(void *pointer, std::size_t size) noexcept {
  erase(pointer);
  return note(next().realloc(pointer, size), size, __builtin_return_address(0));
}

void free(void *pointer) noexcept {
  if (const HeapBlock block = erase(pointer); block.start && block.size == 0)
    reinterpret_cast<FreeHook>(block.origin)(pointer);
  next().free(pointer);
}

bool cuvetHeapFind(Word address, HeapBlock *block) {
  for (Word back = 0; back <= 1U << classBits; ++back)
    for (unsigned sizeClass = 0; sizeClass < classes; ++sizeClass)
      if (read(entryFor(address - (back << classBits * (sizeClass + 1)), sizeClass), *block) &&
          address - block->start < block->size)
        return true;
  return false;
}

void cuvetHeapGuard(Word pointer, FreeHook hook) {
  if (hook)
    write({pointer, 0, reinterpret_cast<Word>(hook)});
  else
    erase(reinterpret_cast<void *>(pointer));
}
}
// NOLINTEND(readability-identifier-naming,performance-no-int-to-ptr)
