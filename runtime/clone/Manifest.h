// What `cuvet nvcc` knows of a kernel. It stands as text in a variable beside the kernel's clones.
#pragma once

#include "checks/finding/Fields.h"

#include <map>
#include <optional>
#include <set>

namespace cuvet::runtime::clone {

/// These go before the kernel's name. Their number changes with this file and with Layout.h, so a
/// program from another version is watched by patches.
inline constexpr const char *boundsPrefix = "cuvet$2$bounds$";
/// The clone that also looks for races. A kernel whose races cannot be judged has none.
inline constexpr const char *racesPrefix = "cuvet$2$races$";
inline constexpr const char *manifestPrefix = "cuvet$2$manifest$";

/// Where pointers come from.
struct Root {
  enum class Kind : std::uint8_t {
    Parameter,
    Global,
    Constant,
    Shared,
    DynamicShared,
    Local,
    Other
  };
  Kind kind = Kind::Parameter;
  std::string name;
  /// An array's bytes; or which parameter it is, from 0, and where in that.
  std::uint64_t size = 0;
  std::uint32_t parameter = 0;
  std::uint32_t offset = 0;
  /// Its place among the plan's roots, if it has one.
  std::optional<std::uint32_t> slot;
  bool isWritten = false;
  CUVET_FIELDS(kind, name, size, parameter, offset, slot, isWritten)
};

struct Line {
  std::uint32_t file = 0;
  std::uint32_t number = 0;
  CUVET_FIELDS(file, number)
  auto operator<=>(const Line &) const = default;
};

/// An instruction that is checked.
struct Site {
  /// Its own line, then those that it was inlined at.
  std::vector<Line> lines;
  std::optional<std::uint32_t> root;
  /// The launched kernel that it is part of, if not the manifest's own.
  std::string child;
  bool isWrite = false;
  bool isVolatile = false;
  /// Strong, but for its own block only.
  bool isForBlock = false;
  /// What it loads is compared with something.
  bool isTested = false;

  /// An atomic comes after it, and before the next barrier.
  bool leadsToAtomic = false;
  CUVET_FIELDS(lines, root, child, isWrite, isVolatile, isForBlock, isTested, leadsToAtomic)
};

struct Manifest {
  std::map<std::uint32_t, std::string> files;
  Line entry;
  std::vector<Root> roots;
  std::vector<Site> sites;
  /// It follows, or stores through, pointers that come from no root.
  bool readsOthers = false;
  bool writesOthers = false;
  bool hasFences = false;
  /// It may wait for another block.
  bool polls = false;
  bool hasShuffles = false;
  bool hasBarriers = false;
  bool launchesKernels = false;
  /// It orders its threads, or stores, in a way that the checks do not follow.
  bool hasUnknownSync = false;
  /// It seems to count on the lanes of a warp staying together. They do not in a clone, since ptxas
  /// lets them part at any function that has an atomic or a volatile load.
  bool countsOnLockstep = false;
  /// What it does whose addresses are not checked, as in "matrix loads".
  std::set<std::string> unchecked;
  CUVET_FIELDS(files, entry, roots, sites, readsOthers, writesOthers, hasFences, polls, hasShuffles,
               hasBarriers, launchesKernels, hasUnknownSync, countsOnLockstep, unchecked)
};

} // namespace cuvet::runtime::clone
