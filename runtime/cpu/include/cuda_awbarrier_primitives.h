// Barriers in shared memory with separate arrival and waiting, as plain functions.
#ifndef CUVET_CUDA_AWBARRIER_PRIMITIVES_H
#define CUVET_CUDA_AWBARRIER_PRIMITIVES_H

#include "cuda_runtime.h"
#include "cuvet/phases.h"

typedef unsigned long __mbarrier_t, __mbarrier_token_t;

namespace __cuvet {
CUVET_INLINE Phases<Scope::Block> phasesOf(__mbarrier_t *barrier) { return {(Bits *)barrier}; }
} // namespace __cuvet

CUVET_INLINE unsigned __mbarrier_maximum_count() { return (1 << 20) - 1; }
CUVET_INLINE void __mbarrier_init(__mbarrier_t *barrier, unsigned expected) {
  *barrier = __cuvet::phasesOf(barrier).expecting(expected);
}
CUVET_INLINE void __mbarrier_inval(__mbarrier_t *barrier) { *barrier = 0; }
CUVET_INLINE __mbarrier_token_t __mbarrier_arrive(__mbarrier_t *barrier) {
  return __cuvet::phasesOf(barrier).arrive();
}
CUVET_INLINE __mbarrier_token_t __mbarrier_arrive_and_drop(__mbarrier_t *barrier) {
  return __cuvet::phasesOf(barrier).arrive(1, true);
}

// A token is the parity of its phase. The waits that may take time give up at once, as they may.
CUVET_INLINE bool __mbarrier_test_wait(__mbarrier_t *barrier, __mbarrier_token_t token) {
  return __cuvet::phasesOf(barrier).hasEnded(token);
}
CUVET_INLINE bool __mbarrier_test_wait_parity(__mbarrier_t *barrier, bool parity) {
  return __mbarrier_test_wait(barrier, parity);
}
CUVET_INLINE bool __mbarrier_try_wait(__mbarrier_t *barrier, __mbarrier_token_t token, unsigned) {
  return __mbarrier_test_wait(barrier, token);
}
CUVET_INLINE bool __mbarrier_try_wait_parity(__mbarrier_t *barrier, bool parity, unsigned) {
  return __mbarrier_test_wait(barrier, parity);
}

#endif
