// Where a thread stands among the barriers of its launch, which says whose accesses come before its
// own. Each path of a thread has one, since a branch may lead round a barrier.
#pragma once

#include "checks/engine/Thread.h"
#include "checks/engine/state/Path.h"

namespace cuvet::engine {

/// The threads that take part in a meeting.
struct Team {
  /// A stretch of a block's threads, and the lanes within each of its warps.
  std::int32_t first = 0;
  std::int32_t count = std::numeric_limits<std::int32_t>::max();
  std::uint32_t lanes = UINT32_MAX;
  bool spansBlocks = false;

  static Team grid() { return {.spansBlocks = true}; }
  static Team warpOf(const Thread &thread, std::uint32_t lanes = UINT32_MAX);
  static Team tileOf(const Thread &thread, std::int64_t size);
  [[nodiscard]] bool holds(const Thread &a, const Thread &b) const;
  bool operator==(const Team &) const = default;
};

/// The times that a thread has met one team in one way, other than at a barrier of its whole block.
struct Meetings {
  enum class Kind : std::uint8_t {
    /// What the team did before comes before what it does after.
    Barrier,
    /// Lanes wait for each other, but their memory is not ordered: a shuffle or a vote.
    Convergence,
    /// A library call that may have a barrier inside.
    PossibleBarrier,
    /// Code that is out of sight, which may also take a lock.
    Unseen,
  };

  Kind kind = Kind::Barrier;
  Team team;
  /// A barrier object, at which arriving and waiting are two steps.
  std::uint64_t object = 0;
  std::uint32_t arrivals = 0;
  /// The arrivals that the thread has since waited for.
  std::uint32_t awaited = 0;
  /// The call and the round of the last arrival.
  std::uint64_t last = 0;
  ir::SiteId site = 0;
  /// Paths that had met at different places have merged since.
  bool isUnsure = false;
};

/// A piece of a thread's way from one barrier to the next, with no fork in it.
struct Stretch {
  std::array<Stretch *, 2> before{};
  /// A bit for each barrier, or the kernel's end, that can come next.
  std::uint64_t ends = 0;
};

class Phase final : public Attachment {
public:
  static constexpr Slot<Phase> slot;

  explicit Phase(std::deque<Stretch> &stretches) : stretches(&stretches) { beginStretch(); }

  void passBlockBarrier(const Path &path);
  void arrive(const Path &path, Meetings::Kind kind, const Team &team, std::uint64_t object = 0);
  void await(std::uint64_t object);
  /// The path has forked at an unknown test. If it has thereby left a summarised loop, the round
  /// of its last barrier stands for whichever was the last.
  void fork(const Path &path, const LoopVisit *left);
  /// The thread has come to a barrier or, with 0, to its end.
  void endStretch(std::uint64_t next) const;

  [[nodiscard]] bool isAlike(const Attachment &other, bool hasEitherReturned) const override;
  [[nodiscard]] std::shared_ptr<Attachment> mergedWith(const Attachment &other) const override;

  /// Equal for two threads of a block exactly if they last passed one barrier in one round.
  std::uint64_t interval = 0;
  /// That barrier, and the call in the kernel that led to it if it is in a helper.
  ir::SiteId barrierSite = 0;
  ir::SiteId barrierCaller = 0;
  llvm::SmallVector<Meetings, 0> meetings;
  Stretch *stretch = nullptr;
  /// Since that barrier, an unknown test in a loop has steered it.
  bool hasForkedInLoop = false;
  /// It stands for paths that last passed different barriers.
  bool isBlurred = false;

private:
  void beginStretch(Stretch *other = nullptr);
  void nameInterval();

  std::deque<Stretch> *stretches;
  std::uint64_t barrier = 0;
  /// For each loop round that barrier: the visit, and its round.
  llvm::SmallVector<std::pair<std::uint32_t, std::uint32_t>, 2> rounds;
};

/// Identifies where a path is: the chain of calls, and with `withRounds` the rounds of its loops.
std::uint64_t positionOf(const Path &path, bool withRounds);

} // namespace cuvet::engine
