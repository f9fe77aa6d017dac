// What `-fsanitize=thread` has the program call before each load and store, and in place of each of
// the host's atomics.
#include "runtime/cpu/hooks/Hooks.h"
#include "runtime/cpu/threads/Signalling.h"

namespace cuvet::runtime::cpu {
namespace {

using Kind = Touch::Kind;

template <Kind How, unsigned Size>
[[gnu::noinline]] void touchInKernel(Worker &worker, Address address, Address code) {
  if (How == Kind::Read && worker.readsLeft < 0)
    worker.probe(code);
  touchOnDevice<How>(worker, {address, Size, code, How});
}

/// Most reads of a tiled kernel: a word of shared memory that was written before the last barrier.
[[gnu::always_inline]] inline bool tryTileRead(Worker &worker, Address address, Address code) {
  const std::uint64_t offset = address - worker.shared.start;
  if ((offset & ~(SharedMemory::bytes - wordBytes)) != 0)
    return false;
  Time &readAt = worker.shared.readAt[offset / wordBytes];
  if (readAt == timeOf(worker.me)) [[likely]] {
    worker.unstampedRead = {address, code};
    return true;
  }
  SharedCell &cell = worker.shared.cells[offset / wordBytes];
  const unsigned site = code / 4 % siteCount;
  if (cell.write < worker.blockStart || std::max(cell.write, cell.atomic) >= worker.barrier ||
      sites::codes[site].load(std::memory_order_relaxed) != code)
    return false;
  const bool isSecond =
      cell.reads[0] >= worker.barrier && !haveSameTimeAndThread(cell.reads[0], worker.me);
  cell.reads[isSecond] = worker.me | wholeWord << bytesShift | site;
  readAt = isSecond ? timeOf(worker.me) : 0;
  return true;
}

template <Kind How, unsigned Size>
[[gnu::noinline]] void judgeOnHost(Address address, Address code) {
  judgeHostAccess({address, Size, code, How});
}

template <Kind How, unsigned Size>
[[gnu::always_inline]] inline void touchPlain(Address address, Address code) {
  if (Worker *worker = running) {
    if (How != Kind::Read || --worker->readsLeft < 0 || Size != wordBytes ||
        !tryTileRead(*worker, address, code))
      touchInKernel<How, Size>(*worker, address, code);
  } else if (!isPlainHostAccess(address, Size)) {
    judgeOnHost<How, Size>(address, code);
  }
}

void touchStrong(Address address, unsigned size, Address code, Kind kind) {
  const Access access{address, size, code, kind, volatileFlag};
  if (running)
    touchVolatile(*running, access);
  else
    touchOnHost(access);
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define CUVET_ACCESSES(size)                                                                       \
  void __tsan_read##size(Address address) { touchPlain<Kind::Read, size>(address, CUVET_CALLER); } \
  void __tsan_write##size(Address address) {                                                       \
    touchPlain<Kind::Write, size>(address, CUVET_CALLER);                                          \
  }                                                                                                \
  void __tsan_volatile_read##size(Address address) {                                               \
    touchStrong(address, size, CUVET_CALLER, Kind::Read);                                          \
  }                                                                                                \
  void __tsan_volatile_write##size(Address address) {                                              \
    touchStrong(address, size, CUVET_CALLER, Kind::Write);                                         \
  }

#define CUVET_UPDATE(bits, T, name, builtin)                                                       \
  T __tsan_atomic##bits##_##name(T *address, T value) {                                            \
    return builtin(address, value, __ATOMIC_SEQ_CST);                                              \
  }
#define CUVET_EXCHANGE(bits, T, name)                                                              \
  bool __tsan_atomic##bits##_compare_exchange_##name(T *address, T *expected, T value) {           \
    return __atomic_compare_exchange_n(address, expected, value, false, __ATOMIC_SEQ_CST,          \
                                       __ATOMIC_SEQ_CST);                                          \
  }
#define CUVET_ATOMICS(bits, T)                                                                     \
  T __tsan_atomic##bits##_load(const T *address) {                                                 \
    return __atomic_load_n(address, __ATOMIC_SEQ_CST);                                             \
  }                                                                                                \
  CUVET_UPDATE(bits, T, store, __atomic_exchange_n)                                                \
  CUVET_UPDATE(bits, T, exchange, __atomic_exchange_n)                                             \
  CUVET_UPDATE(bits, T, fetch_add, __atomic_fetch_add)                                             \
  CUVET_UPDATE(bits, T, fetch_sub, __atomic_fetch_sub)                                             \
  CUVET_UPDATE(bits, T, fetch_and, __atomic_fetch_and)                                             \
  CUVET_UPDATE(bits, T, fetch_or, __atomic_fetch_or)                                               \
  CUVET_UPDATE(bits, T, fetch_xor, __atomic_fetch_xor)                                             \
  CUVET_UPDATE(bits, T, fetch_nand, __atomic_fetch_nand)                                           \
  CUVET_EXCHANGE(bits, T, strong)                                                                  \
  CUVET_EXCHANGE(bits, T, weak)
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {
CUVET_ACCESSES(1)
CUVET_ACCESSES(2)
CUVET_ACCESSES(4)
CUVET_ACCESSES(8)
CUVET_ACCESSES(16)
CUVET_ATOMICS(8, std::uint8_t)
CUVET_ATOMICS(16, std::uint16_t)
CUVET_ATOMICS(32, std::uint32_t)
CUVET_ATOMICS(64, std::uint64_t)

void __tsan_init() {}
void __tsan_read_range(const void *address, std::size_t size) {
  touch(address, size, CUVET_CALLER, Kind::Read);
}
void __tsan_write_range(const void *address, std::size_t size) {
  touch(address, size, CUVET_CALLER, Kind::Write);
}
void __tsan_vptr_update(const void *address) {
  touch(address, sizeof address, CUVET_CALLER, Kind::Write);
}
void __tsan_atomic_thread_fence() { std::atomic_thread_fence(std::memory_order_seq_cst); }
void __tsan_atomic_signal_fence() {}
}

} // namespace cuvet::runtime::cpu
