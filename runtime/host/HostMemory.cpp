#include "runtime/host/HostMemory.h"

#include "runtime/heap/Heap.h"
#include "runtime/host/Session.h"

#include <cstring>
#include <fstream>
#include <span>

#include <dlfcn.h>
#include <link.h>
#include <sys/uio.h>
#include <unistd.h>

namespace cuvet::runtime {
namespace {

using Kind = Whereabouts::Kind;

/// Large blocks are data; what owns a buffer is small.
constexpr std::uint64_t mostBytesScanned = 1U << 20;
constexpr std::size_t mostBlocksScanned = 20000;

std::optional<HeapBlock> heapBlockAt(Address address) {
  static const auto find =
      reinterpret_cast<decltype(&cuvetHeapFind)>(dlsym(RTLD_DEFAULT, "cuvetHeapFind"));
  HeapBlock block{};
  return find && find(address, &block) ? std::optional(block) : std::nullopt;
}

/// The driver's own records lead to every allocation.
bool isUsers(const HeapBlock &block) {
  const auto object = objectAt(block.origin);
  return object && (object->isProgram || object->path.find("/libstdc++") != std::string::npos);
}

/// CUDA's own ranges are either inaccessible to the host or mapped from a device.
bool isOrdinaryMemory(Address address) {
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    char *rest = nullptr;
    const Address start = std::strtoull(line.c_str(), &rest, 16);
    const Address end = std::strtoull(rest + 1, &rest, 16);
    if (address >= start && address < end)
      return rest[1] == 'r' && (line.find(" /dev/") == std::string::npos ||
                                line.find(" /dev/shm/") != std::string::npos);
  }
  return false;
}

} // namespace

Whereabouts locate(Address address, const Stack &stack) {
  for (std::size_t index = 0; index + 1 < stack.calls.size(); ++index)
    if (const Address base = stack.calls[index + 1].stackPointer;
        address >= stack.calls[index].stackPointer && address < base)
      return {Kind::Stack, base, 0, siteOfCall(stack.calls[index].returnAddress)};
  if (const auto block = heapBlockAt(address))
    return {Kind::Heap, block->start, block->size, siteOfCall(block->origin)};
  if (const auto object = objectAt(address))
    return {Kind::Global, object->bias, 0, session().siteOf({{object->path}})};
  return {};
}

Whereabouts locateOnHost(Address address, const Stack &stack) {
  const Whereabouts where = locate(address, stack);
  return where.kind == Kind::Unknown && isOrdinaryMemory(address) ? Whereabouts{Kind::Mapped}
                                                                  : where;
}

void guardAgainstFree(Address pointer, FreeHook hook) {
  static const auto guard =
      reinterpret_cast<decltype(&cuvetHeapGuard)>(dlsym(RTLD_DEFAULT, "cuvetHeapGuard"));
  if (guard)
    guard(pointer, hook);
}

std::vector<Address> heldByGlobals() {
  const auto candidates = session().read([](const Allocations &allocations) {
    std::set<Address> starts;
    for (const auto &[start, allocation] : allocations.all())
      if (allocation.caller.owner == Owner::Program && allocation.space <= Space::Pinned)
        starts.insert(start);
    return starts;
  });
  std::vector<HeapBlock> ranges;
  if (!candidates.empty())
    dl_iterate_phdr(
        [](dl_phdr_info *program, std::size_t /*size*/, void *result) {
          for (const Elf64_Phdr &segment : std::span(program->dlpi_phdr, program->dlpi_phnum))
            if (segment.p_type == PT_LOAD && (segment.p_flags & PF_W))
              static_cast<std::vector<HeapBlock> *>(result)->push_back(
                  {program->dlpi_addr + segment.p_vaddr, segment.p_memsz, 0});
          return 1;
        },
        &ranges);

  std::set<Address> held;
  std::set<Address> queued;
  std::vector<Address> words(mostBytesScanned / sizeof(Address));
  for (std::size_t next = 0; next < ranges.size(); ++next) {
    const HeapBlock range = ranges[next];
    for (Address at = range.start & ~Address{7}; at < range.start + range.size;
         at += mostBytesScanned) {
      // Another thread may free the block meanwhile, and this call then fails where a load would
      // crash.
      const iovec from{pointerTo(at), std::min(mostBytesScanned, range.start + range.size - at)};
      const iovec to{words.data(), from.iov_len};
      const ssize_t bytes = std::max<ssize_t>(process_vm_readv(getpid(), &to, 1, &from, 1, 0), 0);
      for (const Address word : std::span(words.data(), bytes / sizeof(Address))) {
        if (word == 0 || word % sizeof(Address) != 0 || word >> 47 != 0)
          continue;
        if (candidates.contains(word))
          held.insert(word);
        else if (const auto block = heapBlockAt(word);
                 block && block->size <= mostBytesScanned && ranges.size() < mostBlocksScanned &&
                 isUsers(*block) && queued.insert(block->start).second)
          ranges.push_back(*block);
      }
    }
  }
  return {held.begin(), held.end()};
}

} // namespace cuvet::runtime
