// The headers that are read before the user's file, and the cache that keeps them precompiled.
#pragma once

#include "tool/frontend/Setup.h"

namespace cuvet::frontend {

class Prelude {
public:
  /// CUDA's headers with the standard ones that most programs include, so that one precompiled
  /// header serves nearly every file.
  static Prelude broad(const Setup &setup, llvm::StringRef source);
  /// Only what nvcc includes by itself, for files whose names clash with the broad one's.
  static Prelude narrow(const Setup &setup, llvm::StringRef source);

  /// The precompiled header; nothing if it cannot be had. Building one takes as long as several
  /// parses, so that waits until it is wanted a second time.
  [[nodiscard]] std::optional<std::string> precompiled() const;
  void discardPrecompiled() const;

  std::string text;

private:
  Prelude(const Setup &setup, std::string text) : text(std::move(text)), setup(setup) {}
  [[nodiscard]] std::string cachePath() const;
  [[nodiscard]] bool build(const std::string &path) const;

  const Setup &setup;
};

} // namespace cuvet::frontend
