// A barrier with separate arrival and waiting, in eight bytes of the program's memory.
#ifndef CUVET_PHASES_H
#define CUVET_PHASES_H

#include "atomics.h"

namespace __cuvet {

// The word holds the arrivals that are missing, those that a phase needs, and the phase's parity.
// Its top two bytes are the flags through which even and odd phases hand on their accesses. With
// one flag, a thread that is slow to wake would be ordered after the next phase's arrivals too.
template <Scope Reach> struct Phases {
  static constexpr unsigned countBits = 23;
  static constexpr Bits most = (1 << countBits) - 1, odd = Bits(1) << 2 * countBits;

  static CUVET_INLINE constexpr Bits expecting(Bits count) { return count << countBits | count; }

  CUVET_INLINE bool parity() const {
    return atomic(word, {Effect::Load, Reach, false, false, sizeof(Bits)}, nullptr, 0, 0) & odd;
  }
  // What the thread has done comes before the end of the phase, whose parity this gives.
  CUVET_INLINE bool release() const {
    const bool phase = parity();
    update<Add>(flag(phase), {Effect::Update, Reach, false, true}, (unsigned char)1);
    return phase;
  }
  CUVET_INLINE void acquire(bool phase) const {
    atomic(flag(phase), {Effect::Load, Reach, true, false, 1}, nullptr, 0, 0);
  }

  // The last to arrive calls `complete`, unless that is null.
  template <class Completion = decltype(nullptr)>
  CUVET_INLINE bool arrive(Bits count = 1, bool drops = false,
                           Completion complete = nullptr) const {
    const bool phase = release();
    const Bits taken = count + (Bits(drops) << countBits);
    const Bits old = update<Sub>(word, {Effect::Update, Reach}, taken);
    if ((old & most) < count)
      lacks("a result for more arrivals than a barrier expects, which CUDA leaves undefined");
    if ((old & most) > count)
      return phase;
    if constexpr (!__is_same(Completion, decltype(nullptr))) {
      acquire(phase);
      (*complete)();
      release();
    }
    update<Xor>(word, {Effect::Update, Reach}, odd | ((old - taken) >> countBits & most));
    return phase;
  }

  CUVET_INLINE bool hasEnded(bool phase) const {
    if (parity() == phase)
      return false;
    acquire(phase);
    return true;
  }
  CUVET_INLINE void wait(bool phase) const {
    while (!hasEnded(phase)) {
    }
  }

  CUVET_INLINE unsigned char *flag(bool phase) const { return (unsigned char *)word + 6 + phase; }

  Bits *word;
};

} // namespace __cuvet

#endif
