// What the CPU device does for the headers of this folder. The program's own code does not call it.
#ifndef CUVET_DEVICE_H
#define CUVET_DEVICE_H

#include "errors.h"
#include "handles.h"
#include "vectors.h"

namespace __cuvet {

typedef unsigned long long Bits;

bool isOnDevice();
// Names what is missing, with the caller's line, and ends the program.
[[noreturn]] void lacks(const char *what);

// Kernels.

struct KernelCode {
  const char *signature;
  unsigned mostThreads;
  size_t staticShared;
  size_t closureBytes;
  void (*run)(const void *closure);
};

// Starts a call of the kernel that calls this. Gives room for its closure.
void *prepareCall(const KernelCode &code);
void noteArgument(unsigned parameter, const void *bytes, size_t size, bool isPointer);
void launchPrepared(dim3 grid, dim3 block, size_t sharedBytes, cudaStream_t stream);
// `call` calls the kernel with the arguments that an array points to.
void describeKernel(const void *kernel, void (*call)(const void *kernel, void **arguments),
                    size_t parameters);
void usePerThreadStream();

// Memory.

// The bounds of an array's axes, then zeros.
struct Extents {
  size_t of[4];
};
void *sharedArray(const void *identity, const char *name, size_t bytes, const Extents &extents);
void *dynamicSharedArray(const char *name, const Extents &extents);
void addSymbol(const void *address, size_t bytes, const char *name, bool isManaged,
               const Extents &extents);

enum class Space { Host, Global, Shared, Local };
Space spaceOf(const void *address);

// A copy from global to shared memory that this thread completes in `awaitCopies`.
void copyAsync(void *destination, const void *source, size_t bytes, size_t zeroedBytes);
void commitCopies();
void awaitCopies(size_t batchesLeft);

// Meetings.

// Gives the number of threads whose predicate holds.
int meetBlock(int line, bool predicate);
// For the threads from `first` on, which are whole warps.
void meetWarps(unsigned first, unsigned count);
void meetGrid();
bool isCooperative();

enum class Meeting : unsigned char { Sync, Shuffle, Ballot, Match, Active };
// A shuffle gives the value of lane `source`, and the others a mask of lanes.
Bits meetLanes(Meeting kind, unsigned mask, Bits value = 0, unsigned source = 0);

// Atomics.

enum class Scope : unsigned char { Block, Device };
enum class Effect : unsigned char { Load, Store, Update, Exchange };

struct Atomic {
  Effect effect;
  Scope scope;
  bool acquires;
  bool releases;
  unsigned size;
};
// Stores what `change` makes of the old value and the operands, and gives the old value.
Bits atomic(const volatile void *address, Atomic how,
            Bits (*change)(Bits old, Bits first, Bits second), Bits first, Bits second);
void fence(Scope scope);
// Lets other threads run.
void pause();
// Grows with each call, and the same way in every run.
long long ticks();
[[noreturn]] void trap();

template <class T> struct Identity {
  typedef T Type;
};

template <class T> struct Bare : Identity<T> {};
template <class T> struct Bare<T &> : Identity<T> {};

template <class... Parameters> struct Invoker {
  template <size_t... Index> static void call(const void *kernel, void **arguments) {
    reinterpret_cast<void (*)(Parameters...)>(const_cast<void *>(kernel))(
        *static_cast<typename Bare<Parameters>::Type *>(arguments[Index])...);
  }
};

template <class T> CUVET_INLINE constexpr T described(T value) { return value; }
#ifndef __clang__
// The translation looks for casts to `void *`, so this one is spelt otherwise.
template <class... Parameters> CUVET_INLINE auto described(void (*kernel)(Parameters...)) {
  describeKernel(reinterpret_cast<void const *>(kernel),
                 Invoker<Parameters...>::template call<__integer_pack(sizeof...(Parameters))...>,
                 sizeof...(Parameters));
  return kernel;
}
#endif

template <class To, class From> CUVET_INLINE To reinterpreted(From value) {
  union Both {
    Bits zero;
    From from;
    To to;
    Both() : zero(0) {}
  } both;
  __builtin_memcpy((void *)&both.from, (const void *)&value, sizeof value);
  return both.to;
}

} // namespace __cuvet

#endif
