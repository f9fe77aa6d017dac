// The atomic functions, in device, block and system scope, and loads and stores with a cache hint.
#ifndef CUVET_ATOMICS_H
#define CUVET_ATOMICS_H

#include "device.h"

namespace __cuvet {

struct Exch;

// `Change` is a type whose static `of` takes the old value and two operands.
template <class Change, class T> Bits changed(Bits old, Bits first, Bits second) {
  return reinterpreted<Bits>(
      T(Change::of(reinterpreted<T>(old), reinterpreted<T>(first), reinterpreted<T>(second))));
}

template <class Change, class T>
CUVET_INLINE T update(T *address, Atomic how, T first, T second = T()) {
  static_assert(sizeof(T) <= sizeof(Bits), "the CPU device lacks atomics of more than 8 bytes");
  how.size = sizeof(T);
  if (__is_same(Change, Exch) && how.effect == Effect::Update)
    how.effect = Effect::Exchange;
  return reinterpreted<T>(atomic(address, how, changed<Change, T>, reinterpreted<Bits>(first),
                                 reinterpreted<Bits>(second)));
}

#define CUVET_CHANGE(Name, result)                                                                 \
  struct Name {                                                                                    \
    template <class T> static auto of(T old, T a, T b) { return result; }                          \
  };
CUVET_CHANGE(Add, old + a)
CUVET_CHANGE(Sub, old - a)
CUVET_CHANGE(Exch, a)
CUVET_CHANGE(Min, a < old ? a : old)
CUVET_CHANGE(Max, old < a ? a : old)
CUVET_CHANGE(And, old &a)
CUVET_CHANGE(Or, old | a)
CUVET_CHANGE(Xor, old ^ a)
CUVET_CHANGE(Inc, old >= a ? 0 : old + 1)
CUVET_CHANGE(Dec, old == 0 || old > a ? a : old - 1)
CUVET_CHANGE(CAS, reinterpreted<Bits>(old) == reinterpreted<Bits>(a) ? b : old)
#undef CUVET_CHANGE

} // namespace __cuvet

// They are templates so that a program's own definition wins, as one for `double` or `float` does.
#define CUVET_SCOPED(Name, suffix, scope)                                                          \
  template <class T, class = decltype(__cuvet::Name::of(T(), T(), T()))>                           \
  CUVET_INLINE T atomic##Name##suffix(T *address, typename __cuvet::Identity<T>::Type first,       \
                                      typename __cuvet::Identity<T>::Type second = T()) {          \
    return __cuvet::update<__cuvet::Name>(                                                         \
        address, {__cuvet::Effect::Update, __cuvet::Scope::scope}, first, second);                 \
  }
#define CUVET_ATOMIC(Name)                                                                         \
  CUVET_SCOPED(Name, , Device) CUVET_SCOPED(Name, _block, Block) CUVET_SCOPED(Name, _system, Device)
CUVET_ATOMIC(Add)
CUVET_ATOMIC(Sub)
CUVET_ATOMIC(Exch)
CUVET_ATOMIC(Min)
CUVET_ATOMIC(Max)
CUVET_ATOMIC(And)
CUVET_ATOMIC(Or)
CUVET_ATOMIC(Xor)
CUVET_ATOMIC(Inc)
CUVET_ATOMIC(Dec)
CUVET_ATOMIC(CAS)
#undef CUVET_ATOMIC
#undef CUVET_SCOPED

#define CUVET_LOAD(name)                                                                           \
  template <class T> CUVET_INLINE T name(const T *address) { return *address; }
#define CUVET_STORE(name)                                                                          \
  template <class T>                                                                               \
  CUVET_INLINE void name(T *address, typename __cuvet::Identity<T>::Type value) {                  \
    *address = value;                                                                              \
  }
CUVET_LOAD(__ldg)
CUVET_LOAD(__ldca)
CUVET_LOAD(__ldcs)
CUVET_LOAD(__ldlu)
CUVET_STORE(__stcg)
CUVET_STORE(__stcs)
CUVET_STORE(__stwb)
CUVET_STORE(__stwt)
#undef CUVET_LOAD
#undef CUVET_STORE

// These go past the multiprocessor's cache, as a volatile load does.
template <class T> CUVET_INLINE T __ldcg(const T *address) {
  if constexpr (__is_class(T))
    return *address;
  else
    return *static_cast<const volatile T *>(address);
}
template <class T> CUVET_INLINE T __ldcv(const T *address) { return __ldcg(address); }

#endif
