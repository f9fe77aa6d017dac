// Writes the small program that runs a witness in code without a `main`.
#pragma once

#include "checks/finding/Finding.h"

#include <llvm/ADT/ArrayRef.h>

#include <set>

namespace cuvet::confirm {

/// What the buffers of integers hold, which a kernel may use as indices.
enum class Filling : std::uint8_t { Zeros, Ones, Positions };

struct Reproducer {
  /// `include` must be a path that needs no escapes. The `comment`'s lines may be any text.
  static Reproducer write(const Replay &replay, Filling filling, const std::string &include,
                          llvm::ArrayRef<std::string> comment);

  std::string text;
  /// The line at which all its buffers are allocated.
  unsigned allocatingLine = 0;
  /// The lines that ask for the buffers whose lengths are the finding's own.
  std::set<unsigned> exactLines;
  bool hasIntegerData = false;
  /// As in "run(x, y, n) with n = 1, assuming that 'x' holds 1 element".
  std::string summary;
};

} // namespace cuvet::confirm
