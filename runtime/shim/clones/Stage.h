// One clone's launch: its plan on the GPU, and its results on the host.
#pragma once

#include "runtime/shim/Arguments.h"
#include "runtime/shim/Footprints.h"
#include "runtime/shim/clones/Clone.h"

namespace cuvet::runtime {

/// A buffer, as all launches of one flight see it.
struct Region {
  Address start = 0;
  std::uint64_t size = 0;
  /// A mapping, or memory that was registered, may be one piece of a larger buffer.
  bool isWhole = false;
  clone::Cell *cells = nullptr;
  std::uint8_t *written = nullptr;

  /// Enough for a start and an end that are within words, in pairs.
  [[nodiscard]] std::uint64_t words() const { return roundUp(size / clone::wordBytes + 2, 4); }
};

struct Stage {
  /// The place of a launch's plan, and of its results. Both stay where they are, for a graph's
  /// node.
  struct Seat {
    clone::Plan *plans = nullptr;
    clone::Results *results = nullptr;
  };

  /// The clone's arguments, which point into this.
  void **cloneArguments();
  [[nodiscard]] std::uint64_t blocks() const {
    return launch.grid[0] * launch.grid[1] * launch.grid[2];
  }
  /// Finds the regions that the roots point into, and sets the plan's numbers.
  void survey(const std::vector<Region> &regions);
  [[nodiscard]] bool reaches(std::size_t region) const;
  [[nodiscard]] bool writes(std::size_t region) const;
  /// The bytes that `send` needs for the tables, the signals, and shared memory's cells.
  [[nodiscard]] std::uint64_t tableBytes(std::size_t regions) const;
  [[nodiscard]] std::uint64_t signalBytes() const;
  [[nodiscard]] std::uint64_t sharedCellBytes() const;
  /// Puts the plan on the GPU. A short table goes with it, and a long one to `tables`.
  bool send(const std::vector<Region> &regions, const Footprints &footprints, std::uint8_t *tables);

  std::shared_ptr<Clone> clone;
  Fit fit;
  Launched launch;
  Arguments arguments;
  Seat seat;

  clone::Plan plan{};
  clone::Handout handout{};
  Footprints::Maps maps;
  /// The regions that roots point into, and whether one of those is stored through.
  std::map<std::size_t, bool> given;

private:
  [[nodiscard]] Address pointerOf(const clone::Root &root) const;
  [[nodiscard]] clone::Bounds boundsOf(const Region &region, std::size_t index,
                                       const Footprints &footprints) const;

  std::vector<void *> pointers;
  /// They must outlast their transfers.
  std::vector<clone::Bounds> table;
  std::unique_ptr<clone::Plan> childrensPlan;
};

} // namespace cuvet::runtime
