// What the kernel walk tells the checks.
#pragma once

#include "checks/engine/HostEvents.h"
#include "checks/engine/races/Race.h"
#include "checks/engine/solver/Scenario.h"
#include "checks/finding/Shape.h"

namespace cuvet::engine {

/// A double, because a grid's three extents can overflow any integer.
inline double volumeOf(const Triple &extent) {
  return static_cast<double>(extent[0]) * static_cast<double>(extent[1]) *
         static_cast<double>(extent[2]);
}

/// The bytes that buffers from out of sight are taken to hold.
using Lengths = llvm::DenseMap<ObjectId, const Term *>;

/// One walk of a kernel, with real indices.
struct KernelRun {
  const ir::Function *kernel = nullptr;
  /// The host path at the launch, and the launch itself; 0 if the kernel has none in sight.
  const Path *host = nullptr;
  ir::SiteId site = 0;
  Triple grid{1, 1, 1};
  Triple block{1, 1, 1};
  const Launch *launch = nullptr;
  /// The values of the inputs, and those of them that the shape depends on.
  const Scenario *scenario = nullptr;
  Inputs inputs;
  /// Those that the shape or the size of a buffer depends on.
  Inputs sizeInputs;
  /// An input chooses the shape but no buffer's size, so the two may fit only by the user's care.
  bool hasFreeShape = false;
  enum class Purpose : std::uint8_t {
    /// The walk whose effects the host sees.
    Main,

    /// The launch again, with other values for the inputs or with the solver's; or its last run,
    /// walked afterwards.
    OtherInput,
    /// The launch again, with a guess for the sizes that a caller out of sight chooses.
    Example,
  } purpose = Purpose::Main;
  /// Sizes that are guessed uneven may break a precondition, and so make threads meet.
  bool looksForRaces = true;
  /// A free shape is the least that the program accepts.
  bool isLeastShape = false;
  Lengths lengths;
  /// What the solver expects a fault of: blocks, or a guard and the loop round it.
  llvm::SmallVector<Triple, 2> suspectBlocks;
  std::pair<ir::SiteId, ir::SiteId> idleGuard;
  /// The sizes may break a relation that is out of sight, so only this object's overruns and races
  /// count.
  std::optional<ObjectId> onlyObject;
  /// The strides of these are made up, so their races do not count.
  llvm::SmallVector<ObjectId, 2> withOpenLayout;
  /// The solver has chosen the sizes for a misaligned access.
  bool isForAlignment = false;
  /// Other runs of the launch have been walked thoroughly.
  bool isBrief = false;
  /// A shape that the program does not fix is guessed twice, in consecutive runs. A fault that
  /// depends on the shape is real only if both show it.
  enum class Shape : std::uint8_t { Given, FirstGuess, SecondGuess } shape = Shape::Given;
  /// What is known of the host's unknown values, and what the guessed shape assumes of them.
  Facts facts;
  /// How many threads are walked.
  std::int64_t sampled = 0;
  /// They are all the threads of their blocks.
  bool hasWholeBlocks = false;
  /// Known at the end: they all came to their ends, and did nothing that is out of sight.
  bool isComplete = false;
  bool sawEverything = false;
  /// Also known at the end: the clearest for each object and pair of sites.
  std::vector<Race> races;

  /// The solver has chosen the sizes for an overrun or a race, and they may mean nothing for any
  /// other fault.
  [[nodiscard]] bool isForOneObject() const { return onlyObject.value_or(0) != 0; }
  [[nodiscard]] double threads() const { return volumeOf(grid) * volumeOf(block); }
};

/// A thread tests something computed from its index against a known number.
struct IndexTest {
  ir::SiteId site = 0;
  const Thread *thread = nullptr;
  std::int64_t index = 0;
  /// The test is `index < bound`, or `index == bound`, or the opposite of one of those.
  std::int64_t bound = 0;
  bool isEquality = false;
};

/// One thread waits at a barrier of its block that another does not come to.
struct Divergence {
  ir::SiteId site = 0;
  Thread waiting;
  Thread absent;
  /// The other barrier, at which the absent thread waits; 0 if it has ended.
  ir::SiteId elsewhere = 0;
  /// The test of an unknown value that can part them; 0 if they part for certain.
  ir::SiteId test = 0;
  /// That value is read from memory, rather than being a size.
  bool isOnData = false;
  /// The barrier is one of the whole grid, and the threads are of different blocks.
  bool isOfGrid = false;
};

/// A call such as `__shfl_sync`, which names the lanes that must make it together.
struct WarpCall {
  ir::SiteId site = 0;
  llvm::StringRef function;
  Value mask;
  const Thread *thread = nullptr;
  bool isGuarded = false;
};

/// A thread reads memory, or a variable of its own, that nothing has written so far.
struct UnwrittenRead {
  ir::SiteId site = 0;
  /// Without an object for a variable, whose declaration `site` then is.
  Value address;
  std::int64_t bytes = 0;
  Thread thread;
  bool isAtomic = false;
};

} // namespace cuvet::engine
