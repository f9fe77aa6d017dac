// The headers that are read before the user's file, and the cache that keeps them precompiled.
#pragma once

#include "tool/frontend/Setup.h"

#include <llvm/Support/MemoryBuffer.h>

namespace cuvet::frontend {

class Prelude {
public:
  /// CUDA's headers with the standard ones that most programs include, so that one precompiled
  /// header serves nearly every file.
  static Prelude broad(const Setup &setup, llvm::StringRef source);
  /// Only what nvcc includes by itself, for files whose names clash with the broad one's.
  static Prelude narrow(const Setup &setup, llvm::StringRef source);

  /// The precompiled header, which lasts until it is discarded; empty if the headers have errors.
  /// It is made even if it cannot be kept: read as text, the headers would see the user's macros
  /// and folders, and so a result would depend on the cache.
  [[nodiscard]] llvm::StringRef precompiled() const;
  void discardPrecompiled() const;

  std::string text;

private:
  Prelude(const Setup &setup, std::string text) : text(std::move(text)), setup(setup) {}
  [[nodiscard]] std::string cachePath() const;
  /// Followed by its digest; empty if the headers have errors.
  [[nodiscard]] std::string build() const;
  [[nodiscard]] std::unique_ptr<llvm::MemoryBuffer> findOrBuild() const;

  const Setup &setup;
};

} // namespace cuvet::frontend
