// The function round a statement, and the ways in which an error may leave it.
#pragma once

#include "tool/fix/Surroundings.h"

namespace cuvet {

struct Enclosure {
  enum class Result : std::uint8_t {
    /// `void`, or a constructor's.
    Nothing,
    /// One that cannot tell of a failure, such as a time or a tensor.
    Value,
    /// That of `main`.
    ExitStatus,
    CudaError,
    /// Any other may be the project's own kind of status.
    Status
  };

  Result result = Result::Status;
  llvm::StringRef name;
  /// The braces of the function's body.
  std::size_t open = 0;
  std::size_t close = 0;
  /// The statement is not in a lambda, a macro's argument or a parallel region.
  bool mayJump = true;
  bool mayThrow = true;
  /// It is `noexcept` or `extern "C"`: its callers count on getting control back.
  bool isBoundary = false;

  /// Ending the program or throwing takes no status from the function's callers.
  [[nodiscard]] bool mayStop() const { return result <= Result::ExitStatus; }
};

/// None in a destructor, in code for the device, and wherever the text leaves a doubt.
std::optional<Enclosure> enclosureOf(const SourceText &source, std::size_t token,
                                     Surroundings &surroundings);

/// Whether a `)` ends the head of an `if`, a loop, a `switch` or a `catch`.
bool endsControlHead(const SourceText &source, std::size_t token);

} // namespace cuvet
