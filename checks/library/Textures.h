// Remembers the format of each texture, and compares it with what a kernel fetches.
#pragma once

#include "checks/engine/models/Invocation.h"

namespace cuvet {

class Textures {
public:
  struct Slip {
    std::string problem;
    std::string help;
    /// Where the format is given; 0 if it plays no part.
    ir::SiteId format = 0;
  };

  void called(engine::Invocation &call);
  [[nodiscard]] std::optional<Slip> judge(engine::Invocation &call) const;

private:
  struct Format {
    ir::SiteId site = 0;
    std::int64_t channels = 0;
    bool isReal = false;
  };

  static std::optional<Format> formatAt(engine::Invocation &call, const engine::Value &address);

  /// By the identity of an array, or of a texture object.
  llvm::DenseMap<std::uint64_t, Format> formats;
};

} // namespace cuvet
