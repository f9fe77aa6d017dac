#include "runtime/cpu/memory/Pages.h"

#include "runtime/cpu/api/Lacks.h"

#include <sys/mman.h>

namespace cuvet::runtime::cpu {
namespace {

constexpr int reserved = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
constexpr std::uint64_t hugePageBytes = 2U << 20U;

[[gnu::constructor]] void reserve() {
  if (mmap(pointerTo(bufferRange.start), workerRange.end() - bufferRange.start, PROT_NONE,
           reserved | MAP_FIXED_NOREPLACE, -1, 0) != pointerTo(bufferRange.start))
    refuse(0, "the address space that it needs; lift the limit of 'ulimit -v'");
}

} // namespace

bool openPages(Address start, std::uint64_t size) {
  const Address first = start / pageBytes * pageBytes;
  size = roundUp(start + size, pageBytes) - first;
  if (mprotect(pointerTo(first), size, PROT_READ | PROT_WRITE) != 0)
    return false;
  if (size >= 2 * hugePageBytes)
    madvise(pointerTo(first), size, MADV_HUGEPAGE);
  return true;
}

void closePages(Address start, std::uint64_t size) {
  // NOLINTNEXTLINE(bugprone-unused-return-value): with MAP_FIXED the address is `start`.
  mmap(pointerTo(start), size, PROT_NONE, reserved | MAP_FIXED, -1, 0);
}

} // namespace cuvet::runtime::cpu
