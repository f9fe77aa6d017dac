// What the recordings cannot show, because their GPU has no display and cannot reach host memory.
#include "runtime/track/Tracker.h"
#include "tool/run/Machine.h"
#include "tool/run/Observations.h"

#include <gtest/gtest.h>

namespace cuvet::runtime {
namespace {

std::vector<Finding> findingsAfter(const KernelWatched &watched) {
  const auto workspace = llvm::cantFail(run::Workspace::create());
  const auto journal = Journal::create(*workspace / "");
  Tracker tracker(*journal);
  tracker.on(KernelSeen{0, "slow"});
  tracker.on(Launched{
      .caller = {1}, .grid = {1, 1, 1}, .block = {1, 1, 1}, .fate = Launched::Fate::Patched});
  tracker.on(watched);
  return run::Observations::of(run::ProcessLog::readAll(*workspace / ""), {}).findings;
}

TEST(Tracker, NamesTheWatchdog) {
  const auto findings = findingsAfter({.hasEnded = true, .status = 702});
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_TRUE(findings[0].message.starts_with(
      "the 1st launch of 'slow' failed with cudaErrorLaunchTimeout: the watchdog stopped it"));
}

TEST(Tracker, ReportsAHostPointerThatWorks) {
  const Whereabouts heap{Whereabouts::Kind::Heap, 1ULL << 40, 64};
  const auto findings =
      findingsAfter({.readsHostMemory = true,
                     .arguments = {{2, false, heap.base, heap}},
                     .incidents = {{.address = heap.base + 8, .size = 4, .where = heap}},
                     .hasEnded = true});
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0].message, "'slow' follows parameter 2 into the host's heap");
}

} // namespace
} // namespace cuvet::runtime
