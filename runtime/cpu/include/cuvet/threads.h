// A thread's position, and the barriers, fences and warp functions that join it to others.
#ifndef CUVET_THREADS_H
#define CUVET_THREADS_H

#include "device.h"

// They are const, and of a type with no constructor, so that reading them is not checked.
extern __thread const uint3 threadIdx __asm__("__cuvet_thread")
    __attribute__((tls_model("initial-exec")));
extern __thread const uint3 blockIdx __asm__("__cuvet_block")
    __attribute__((tls_model("initial-exec")));
extern __thread const uint3 blockDim __asm__("__cuvet_threads")
    __attribute__((tls_model("initial-exec")));
extern __thread const uint3 gridDim __asm__("__cuvet_blocks")
    __attribute__((tls_model("initial-exec")));
const int warpSize = 32;

namespace __cuvet {

CUVET_INLINE unsigned rankInBlock() {
  return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}
CUVET_INLINE unsigned lane() { return rankInBlock() % 32; }

// Moves a value of any size, eight bytes at a time.
template <class T> CUVET_INLINE T shuffled(unsigned mask, T value, unsigned source) {
  if constexpr (sizeof(T) <= sizeof(Bits)) {
    return reinterpreted<T>(meetLanes(Meeting::Shuffle, mask, reinterpreted<Bits>(value), source));
  } else {
    Bits words[(sizeof(T) + 7) / 8] = {};
    __builtin_memcpy(words, (const void *)&value, sizeof(T));
    for (Bits &word : words)
      word = meetLanes(Meeting::Shuffle, mask, word, source);
    __builtin_memcpy((void *)&value, words, sizeof(T));
    return value;
  }
}

// The lane that each kind of shuffle reads, in a warp that is cut into parts of `width` lanes.
CUVET_INLINE unsigned laneAt(int index, int width) {
  return (lane() & -width) | (index & (width - 1));
}
CUVET_INLINE unsigned laneBelow(unsigned distance, int width) {
  return (lane() & (width - 1)) >= distance % 32 ? lane() - distance % 32 : lane();
}
CUVET_INLINE unsigned laneAbove(unsigned distance, int width) {
  return (lane() & (width - 1)) + distance % 32 < (unsigned)width ? lane() + distance % 32 : lane();
}
CUVET_INLINE unsigned laneAcross(int bits, int width) {
  const unsigned other = lane() ^ (bits & 31);
  return other <= (lane() | (width - 1)) ? other : lane();
}

// Combines the values of the lanes in a mask, from the lowest on.
template <class T, class Combine> CUVET_INLINE T reduced(unsigned mask, T value, Combine combine) {
  unsigned rest = meetLanes(Meeting::Ballot, mask, 1);
  T result = shuffled(mask, value, __builtin_ctz(rest));
  while (rest &= rest - 1)
    result = combine(result, shuffled(mask, value, __builtin_ctz(rest)));
  return result;
}

} // namespace __cuvet

// A barrier is known by its line, since the compiler may copy or merge the calls.
CUVET_INLINE void __syncthreads(int line = __builtin_LINE()) { __cuvet::meetBlock(line, false); }
CUVET_INLINE int __syncthreads_count(int predicate, int line = __builtin_LINE()) {
  return __cuvet::meetBlock(line, predicate);
}
CUVET_INLINE int __syncthreads_or(int predicate, int line = __builtin_LINE()) {
  return __cuvet::meetBlock(line, predicate) > 0;
}
CUVET_INLINE int __syncthreads_and(int predicate, int line = __builtin_LINE()) {
  return __cuvet::meetBlock(line, !predicate) == 0;
}
CUVET_INLINE void __syncwarp(unsigned mask = 0xffffffff) {
  __cuvet::meetLanes(__cuvet::Meeting::Sync, mask);
}
void __barrier_sync(unsigned barrier);
void __barrier_sync_count(unsigned barrier, unsigned threads);

CUVET_INLINE void __threadfence() { __cuvet::fence(__cuvet::Scope::Device); }
CUVET_INLINE void __threadfence_block() { __cuvet::fence(__cuvet::Scope::Block); }
CUVET_INLINE void __threadfence_system() { __cuvet::fence(__cuvet::Scope::Device); }
CUVET_INLINE void __nanosleep(unsigned) { __cuvet::pause(); }
CUVET_INLINE long long clock64() { return __cuvet::ticks(); }
[[noreturn]] CUVET_INLINE void __trap() { __cuvet::trap(); }

CUVET_INLINE unsigned __activemask() { return __cuvet::meetLanes(__cuvet::Meeting::Active, 0); }
CUVET_INLINE unsigned __ballot_sync(unsigned mask, int predicate) {
  return __cuvet::meetLanes(__cuvet::Meeting::Ballot, mask, predicate != 0);
}
CUVET_INLINE int __all_sync(unsigned mask, int predicate) {
  return __ballot_sync(mask, !predicate) == 0;
}
CUVET_INLINE int __any_sync(unsigned mask, int predicate) {
  return __ballot_sync(mask, predicate) != 0;
}
CUVET_INLINE int __uni_sync(unsigned mask, int predicate) {
  return __all_sync(mask, predicate) | !__any_sync(mask, predicate);
}
CUVET_INLINE unsigned __ballot(int predicate) { return __ballot_sync(__activemask(), predicate); }
CUVET_INLINE int __all(int predicate) { return __all_sync(__activemask(), predicate); }
CUVET_INLINE int __any(int predicate) { return __any_sync(__activemask(), predicate); }

#define CUVET_SHUFFLE(name, Operand, source)                                                       \
  template <class T>                                                                               \
  CUVET_INLINE T name##_sync(unsigned mask, T value, Operand operand, int width = 32) {            \
    return __cuvet::shuffled(mask, value, __cuvet::source(operand, width));                        \
  }                                                                                                \
  template <class T> CUVET_INLINE T name(T value, Operand operand, int width = 32) {               \
    return name##_sync(__activemask(), value, operand, width);                                     \
  }
CUVET_SHUFFLE(__shfl, int, laneAt)
CUVET_SHUFFLE(__shfl_up, unsigned, laneBelow)
CUVET_SHUFFLE(__shfl_down, unsigned, laneAbove)
CUVET_SHUFFLE(__shfl_xor, int, laneAcross)
#undef CUVET_SHUFFLE

template <class T> CUVET_INLINE unsigned __match_any_sync(unsigned mask, T value) {
  return __cuvet::meetLanes(__cuvet::Meeting::Match, mask,
                            __cuvet::reinterpreted<__cuvet::Bits>(value));
}
template <class T> CUVET_INLINE unsigned __match_all_sync(unsigned mask, T value, int *allEqual) {
  *allEqual = __match_any_sync(mask, value) == __ballot_sync(mask, 1);
  return *allEqual ? mask : 0;
}

#define CUVET_REDUCTION(name, result)                                                              \
  template <class T> CUVET_INLINE T __reduce_##name##_sync(unsigned mask, T value) {               \
    return __cuvet::reduced(mask, value, [](T a, T b) -> T { return result; });                    \
  }
CUVET_REDUCTION(add, a + b)
CUVET_REDUCTION(min, b < a ? b : a)
CUVET_REDUCTION(max, a < b ? b : a)
CUVET_REDUCTION(and, a &b)
CUVET_REDUCTION(or, a | b)
CUVET_REDUCTION(xor, a ^ b)
#undef CUVET_REDUCTION

#endif
