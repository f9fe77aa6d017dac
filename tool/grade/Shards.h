// The parts that a class is graded in, and whether some of them make a whole.
#pragma once

#include "tool/grade/pages/Overview.h"

namespace cuvet::grade {

/// Of `results.json` and the manifests.
inline constexpr int resultsVersion = 1;

/// Says that a shard is whole, and what it is a part of. A run without shards is shard 1 of 1.
struct Manifest {
  static llvm::Expected<Manifest> read(const std::string &file);
  void write(llvm::raw_ostream &out) const;
  /// From the output folder.
  [[nodiscard]] std::string path() const {
    return join("records/shard.", shard, ".of.", shards, ".manifest");
  }
  [[nodiscard]] bool goesWith(const Manifest &other) const {
    return std::tie(shards, roster, settings) ==
           std::tie(other.shards, other.roster, other.settings);
  }

  std::uint64_t shard = 1;
  std::uint64_t shards = 1;
  /// Digests, in which all shards must agree.
  std::string roster;
  std::string settings;
  Course course;
  /// Every Nth of the class's, from the shard's own number.
  std::vector<std::string> keys;
};

/// The manifests' files in an output folder.
std::vector<std::string> manifestsIn(const std::string &folder);

struct Shard {
  std::string folder;
  Manifest manifest;
};

/// In their order. Fails unless the folders have each shard of one class.
llvm::Expected<std::vector<Shard>> gatherShards(llvm::ArrayRef<std::string> folders);

} // namespace cuvet::grade
