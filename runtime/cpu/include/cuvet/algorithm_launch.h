// Where an algorithm of Thrust or CUB runs. On the device it is a kernel with the algorithm's name,
// and is checked as any other.
#ifndef CUVET_ALGORITHM_LAUNCH_H
#define CUVET_ALGORITHM_LAUNCH_H

#include "../cuda_runtime.h"
#include "algorithm_support.h"
#include "threads.h"
#include "translation.h"

#include <initializer_list>

namespace __cuvet {

// In the calling thread, on either side.
struct InPlace {
  static constexpr bool isParallel = false;

  template <class Body> void each(ptrdiff_t count, Body body) const {
    for (ptrdiff_t index = 0; index < count; ++index)
      body(index);
  }
  template <class Body> auto alone(Body body) const { return body(); }
};

// One of the program's arguments, so that a finding can name it.
struct Given {
  template <class T>
  Given(const T &argument)
      : bytes(__builtin_addressof(argument)), size(std::is_arithmetic_v<T> ? 0 : sizeof(T)),
        isPointer(!std::is_class_v<T> || sizeof(T) == sizeof(void *)) {}

  const void *bytes;
  size_t size;
  bool isPointer;
};

// The device knows a kernel by its function, so each algorithm has a `Tag` of its own.
template <class Tag> struct OnDevice {
  static constexpr bool isParallel = true;

  // One thread for each element, so that the races of a function object are found.
  template <class Body> void each(ptrdiff_t count, Body body) const {
    constexpr int threads = 256;
    if (count <= 0 || isOnDevice())
      return InPlace().each(count, body);
    launch((count + threads - 1) / threads, threads, [=]() mutable {
      if (const ptrdiff_t index = (ptrdiff_t)blockIdx.x * threads + threadIdx.x; index < count)
        body(index);
    });
    settle(name, stream, waits);
  }

  // One thread for all.
  template <class Body> auto alone(Body body) const {
    using Result = decltype(body());
    if (isOnDevice())
      return body();
    if constexpr (std::is_void_v<Result>) {
      launch(1, 1, body);
      settle(name, stream, waits);
    } else {
      alignas(Result) char bytes[sizeof(Result)];
      launch(1, 1, [=, toHost = +bytes]() mutable {
        const Result result = body();
        deliver(toHost, __builtin_addressof(result), sizeof result);
      });
      settle(name, stream, true);
      return *std::launder(reinterpret_cast<Result *>(bytes));
    }
  }

  template <class Body>
  __attribute__((noipa)) void launch(unsigned blocks, unsigned threads, const Body &body) const {
    ::new (prepareCall({name, threads, 0, sizeof(Body), runThread<Body>})) Body(body);
    unsigned parameter = 0;
    for (const Given &argument : arguments)
      noteArgument(++parameter, argument.bytes, argument.size, argument.isPointer);
    launchPrepared(blocks, threads, 0, stream);
  }

  const char *name;
  std::initializer_list<Given> arguments;
  cudaStream_t stream;
  // What the library does after each launch.
  void (*settle)(const char *name, cudaStream_t stream, bool waits);
  bool waits;
  // The program named the device, which then holds for all its iterators.
  bool isNamed;
};

} // namespace __cuvet

#endif
