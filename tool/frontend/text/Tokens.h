// A file's tokens as they are written, before any preprocessing.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <vector>

namespace cuvet::frontend {

struct RawToken {
  /// Points into the file's text.
  llvm::StringRef text;
  unsigned offset = 0;
  /// A name or a keyword.
  bool isWord = false;
  bool startsLine = false;
  bool isInDirective = false;
  /// Between braces other than those of a namespace or of `extern "C"`.
  bool isInBraces = false;
  /// In the body of a kernel or of a `__device__` function.
  bool isOnDevice = false;
};

class Tokens {
public:
  /// `text` must be followed by a null character, and outlast this object.
  explicit Tokens(llvm::StringRef text);

  /// An empty token before the first and after the last.
  const RawToken &operator[](std::size_t index) const {
    return index < list.size() ? list[index] : none;
  }
  [[nodiscard]] std::size_t size() const { return list.size(); }
  /// The first token that starts at or after an offset.
  [[nodiscard]] std::size_t indexAt(unsigned offset) const;
  /// The token after the `)` that closes the `(` at an index.
  [[nodiscard]] std::size_t afterParentheses(std::size_t index) const;

  /// The first token of the statement or declaration that an index is in.
  [[nodiscard]] std::size_t startOfStatement(std::size_t index) const;
  /// The directive's name, if the token at an index is its `#`.
  [[nodiscard]] llvm::StringRef directiveAt(std::size_t index) const;

  /// The `<<<` of a launch, however it is spaced.
  [[nodiscard]] bool opensLaunch(std::size_t index) const;
  /// A `__global__` that is followed by a body.
  [[nodiscard]] bool definesKernel(std::size_t index) const;
  /// A name like those of CUDA's runtime, followed by arguments.
  [[nodiscard]] bool callsRuntime(std::size_t index) const;

private:
  std::vector<RawToken> list;
  RawToken none;
};

bool isRuntimeName(llvm::StringRef name);

/// Whether the text has a kernel, a launch or a call of CUDA's, outside comments and strings.
bool holdsCuda(llvm::StringRef text);

} // namespace cuvet::frontend
