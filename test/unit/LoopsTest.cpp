#include "checks/engine/interp/Loops.h"

#include <gtest/gtest.h>

namespace cuvet::engine {
namespace {

/// Drives one loop, `for (i = 0; i < bound; i++)`, whose rounds take ten steps each.
class CountedLoop : public testing::Test, public LoopPolicy {
protected:
  CountedLoop() {
    function.code = {{.live = 2}, {.op = ir::Op::RepeatLoop, .live = 2, .index = 1}, {.live = 2}};
    function.loops.push_back({0, 2});
    path.frames.push_back({.function = &function});
    path.registers.assign(2, Value::integer(0));
  }

  [[nodiscard]] std::uint64_t loopAllowance(bool /*hasMilestones*/) const override { return 1000; }
  void summarised(const Path & /*before*/, const Path &now, const Path & /*widened*/,
                  const LoopVisit &visit) override {
    exactRounds = now.registers[0].bits;
    roundsLeft = visit.roundsLeft;
  }
  void unsettled(const Path & /*path*/) override { isUnsettled = true; }

  /// Returns the rounds that were walked.
  std::int64_t run(std::int64_t bound, llvm::function_ref<void()> body) {
    loops.enter(path, 1);
    Value &counter = path.registers[0];
    for (std::int64_t rounds = 0;; ++rounds) {
      loops.predictRounds(path, 1, counter, Value::integer(bound));
      if (counter.isInteger() && counter.bits == bound)
        return rounds;
      body();
      steps += 10;
      counter = world.calculator.add(counter, Value::integer(1));
      if (!loops.repeat(path, function.code[1]))
        return rounds + 1;
    }
  }

  ir::Program program;
  World world{program};
  ir::Function function;
  Path path;
  std::uint64_t steps = 0;
  Loops loops{world, world.calculator, *this, steps};
  std::int64_t exactRounds = 0;
  std::int64_t roundsLeft = 0;
  bool isUnsettled = false;
};

TEST_F(CountedLoop, AShortOneIsRun) {
  EXPECT_EQ(run(50, [] {}), 50);
  EXPECT_EQ(exactRounds, 0);
}

TEST_F(CountedLoop, ALongOneIsSummarisedAsSoonAsItsLengthShows) {
  EXPECT_LT(run(1'000'000, [] {}), 8);
  EXPECT_EQ(exactRounds + roundsLeft, 1'000'001);
  EXPECT_TRUE(path.registers[0].has(Value::Lost));
  EXPECT_TRUE(path.registers[1].sameAs(Value::integer(0)));
  EXPECT_FALSE(isUnsettled);
}

TEST_F(CountedLoop, OneThatKeepsLosingMoreSaysSo) {
  const ObjectId table = world.objects.add({.space = Space::Heap});
  for (std::int64_t offset = 0; offset < 400; offset += 4)
    path.memory.edit(table).write({offset, 4, 4, Value::integer(0)});
  std::int64_t next = 0;
  run(1'000'000, [&] { path.memory.edit(table).write({4 * next++, 4, 4, Value::integer(1)}); });
  EXPECT_TRUE(isUnsettled);
}

} // namespace
} // namespace cuvet::engine
