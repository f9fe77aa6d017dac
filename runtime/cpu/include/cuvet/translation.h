// What a program calls once cuvet has translated its kernels, launches and variables.
#ifndef CUVET_TRANSLATION_H
#define CUVET_TRANSLATION_H

#include "device.h"

#include <new>
#include <type_traits>

// Each kernel declares one of its own. Shared arrays outside a kernel are counted against this.
struct __cuvet_kernel;

namespace __cuvet {

template <class Kernel> size_t staticSharedOf = 0;
template <class Kernel, class Declaration, size_t Bytes> struct SharedDeclaration {
  static inline const size_t counted = staticSharedOf<Kernel> += Bytes;
};

template <class T>
inline constexpr Extents extentsOf{
    {std::extent_v<T, 0>, std::extent_v<T, 1>, std::extent_v<T, 2>, std::extent_v<T, 3>}};

template <class T, class Kernel, class Declaration>
CUVET_INLINE T &shared(const char *name, Declaration) {
  return *static_cast<T *>(sharedArray(&SharedDeclaration<Kernel, Declaration, sizeof(T)>::counted,
                                       name, sizeof(T), extentsOf<T>));
}

template <class T, class Declaration> CUVET_INLINE T &dynamicShared(const char *name, Declaration) {
  return *static_cast<T *>(dynamicSharedArray(name, extentsOf<T>));
}

template <class T> bool symbol(T &variable, const char *name, bool isManaged) {
  addSymbol(
      const_cast<const void *>(static_cast<const volatile void *>(__builtin_addressof(variable))),
      sizeof(T), name, isManaged, extentsOf<T>);
  return true;
}

template <class... Rest> constexpr unsigned mostThreads(unsigned threads, Rest...) {
  return threads;
}

// As on a GPU, each thread has the bytes of the arguments, and neither constructs nor destroys
// them.
template <class Body> void runThread(const void *closure) {
  union Copy {
    Body body;
    Copy() {}
    ~Copy() {}
  } copy;
  if constexpr (std::is_trivially_copy_constructible_v<Body> &&
                std::is_trivially_destructible_v<Body>) {
    Body body = *static_cast<const Body *>(closure);
    body();
  } else {
    __builtin_memcpy((void *)&copy.body, closure, sizeof(Body));
    copy.body();
  }
}

template <class Kernel, class Make>
CUVET_INLINE void prepare(const char *signature, unsigned threads, Make make) {
  using Body = decltype(make());
  ::new (prepareCall({signature, threads, staticSharedOf<Kernel>, sizeof(Body), runThread<Body>}))
      Body(make());
}

template <class T> CUVET_INLINE void pass(unsigned parameter, const T &argument) {
  if constexpr (!std::is_arithmetic_v<T> && !std::is_function_v<T>)
    noteArgument(parameter, (const char *)__builtin_addressof(argument), sizeof(T),
                 !std::is_class_v<T> && !std::is_union_v<T>);
}

CUVET_INLINE void launchByChevrons(dim3 grid, dim3 block, size_t sharedBytes = 0,
                                   cudaStream_t stream = 0) {
  launchPrepared(grid, block, sharedBytes, stream);
}

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
inline const bool hasPerThreadStream = (usePerThreadStream(), true);
#endif

} // namespace __cuvet

#endif
