// What the routines of cuBLAS and cuRAND share: their calls, and the checks of their arrays.
#pragma once

#include "runtime/cpu/api/Streams.h"
#include "runtime/cpu/memory/Buffers.h"

namespace cuvet::runtime::cpu {

/// A library's function, and where the program goes on after calling it.
struct Entry {
  const char *name = nullptr;
  Address code = 0;
};
#define CUVET_ENTRY                                                                                \
  cuvet::runtime::cpu::Entry { __func__, cuvet::runtime::addressOf(__builtin_return_address(0)) }

enum class Use : std::uint8_t { Read, Write, Update };

/// Columns of elements, which start `leading` elements apart.
struct Operand {
  template <class T>
  Operand(const char *name, Use use, const T *start, std::uint64_t rows, std::uint64_t columns = 1,
          std::uint64_t leading = 0)
      : name(name), use(use), elementBytes(sizeof(T)),
        region(leading == rows
                   ? Region{reinterpret_cast<Address>(start), rows * columns * sizeof(T)}
                   : Region{reinterpret_cast<Address>(start), rows * sizeof(T), columns,
                            leading * sizeof(T)}) {}

  const char *name;
  Use use;
  std::uint64_t elementBytes;
  Region region;
};

/// A routine's work on the device. It may run long after its call, in a graph.
struct Routine {
  /// Reports the operands that the device cannot use, or else notes that it now uses all of them.
  [[nodiscard]] bool admit(std::initializer_list<Operand> operands) const;

  std::string name;
  std::shared_ptr<const Stack> stack;
};

class LibraryCall : public Call {
public:
  explicit LibraryCall(Entry entry);

  /// Reports why the library returns an error.
  void reject(const std::string &reason) const;
  /// The library's code on the host is about to use the program's memory.
  void touch(const void *address, std::uint64_t bytes, Touch::Kind kind) const;
  /// False if the stream takes no work, or the device has failed.
  [[nodiscard]] bool queue(cudaStream_t stream, std::function<void(const Routine &)> work) const;

private:
  Address code;
};

} // namespace cuvet::runtime::cpu
