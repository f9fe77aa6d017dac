// Loops are run while that is cheap and certain. After that they are summarised: each round forgets
// what it changed, until a round changes nothing more, and the exit taken in that round stands for
// all the others.
#pragma once

#include "checks/engine/World.h"
#include "checks/engine/interp/Scheduler.h"

namespace cuvet::engine {

/// What a walk decides about its loops, and learns of them. Milestones are CUDA calls on the host
/// and barriers in a kernel: loops with some are worth more rounds.
class LoopPolicy {
public:
  virtual ~LoopPolicy() = default;

  /// The steps that one visit to a loop may take before it is summarised.
  [[nodiscard]] virtual std::uint64_t loopAllowance(bool hasMilestones) const = 0;
  /// The rounds that are run of a loop whose end is not known.
  [[nodiscard]] virtual std::uint32_t uncertainRounds(bool /*hasMilestones*/) const { return 1; }
  /// With no steps to spare, even the first round is part of the summary.
  [[nodiscard]] virtual bool isHurried() const { return false; }

  virtual void willEnterLoop(const Path & /*path*/) {}
  /// The path has come to the end of its first round.
  virtual void repeating(const Path & /*path*/, LoopVisit & /*visit*/) {}
  /// The first summary has been made, `widened`, from the starts of the last two exact rounds.
  virtual void summarised(const Path & /*before*/, const Path & /*now*/, const Path & /*widened*/,
                          const LoopVisit & /*visit*/) {}
  /// The summary still loses something new, but is taken as it is.
  virtual void unsettled(const Path &path) = 0;
};

class Loops {
public:
  Loops(World &world, Calculator &calculator, LoopPolicy &policy, std::uint64_t &steps)
      : world(world), calculator(calculator), policy(policy), steps(steps) {}

  void enter(Path &path, std::uint32_t loop);
  /// The loop's test has compared two known values.
  void predictRounds(Path &path, std::uint32_t loop, const Value &a, const Value &b);
  /// The loop's test is of an unknown value. Returns the path that leaves the loop.
  Path &forkAtTest(Path &path, Paths &paths, const ir::Instruction &test, Fact fact);
  /// At the back edge. Returns false if the path has nothing more to show, and ends.
  bool repeat(Path &path, const ir::Instruction &instruction);
  LoopVisit &visitOf(Path &path, std::uint32_t loop);

  std::uint32_t milestones = 0;

private:
  [[nodiscard]] bool isTooLong(const Path &path, const LoopVisit &visit) const;
  void countItemsRead(const Path &path, LoopVisit &visit);

  World &world;
  Calculator &calculator;
  LoopPolicy &policy;
  std::uint64_t &steps;
  std::uint32_t visits = 0;
};

} // namespace cuvet::engine
