// What the recordings cannot show: it needs a display, HMM, or buffers at certain addresses.
#include "runtime/track/Tracker.h"
#include "tool/run/Machine.h"
#include "tool/run/Observations.h"

#include <gtest/gtest.h>

namespace cuvet::runtime {
namespace {

std::vector<Finding> findingsAfter(const auto &...events) {
  const auto workspace = llvm::cantFail(run::Workspace::create());
  const auto journal = Journal::create(*workspace / "");
  Tracker tracker(*journal);
  tracker.on(KernelSeen{0, "slow"});
  tracker.on(Launched{
      .caller = {1}, .grid = {1, 1, 1}, .block = {1, 1, 1}, .fate = Launched::Fate::Patched});
  (tracker.on(events), ...);
  return run::Observations::of(run::ProcessLog::readAll(*workspace / ""), {}).findings;
}

TEST(Tracker, NamesTheWatchdog) {
  const auto findings = findingsAfter(KernelWatched{.hasEnded = true, .status = 702});
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_TRUE(findings[0].message.starts_with(
      "the 1st launch of 'slow' failed with cudaErrorLaunchTimeout: the watchdog stopped it"));
}

TEST(Tracker, CountsALaunchOnceHoweverOftenItIsRead) {
  const Stalled stall{Stalled::Cause::SplitBarrier, {{{.site = 2}}, {{.site = 3, .thread = 1}}}};
  const auto findings = findingsAfter(stall, KernelWatched{}, stall, KernelWatched{});
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0].check, CheckId::BarrierDivergence);
  EXPECT_EQ(findings[0].count, 1U);
}

TEST(Tracker, ReportsAHostPointerThatWorks) {
  const Whereabouts heap{Whereabouts::Kind::Heap, 1ULL << 40, 64};
  const auto findings = findingsAfter(
      KernelWatched{.readsHostMemory = true,
                    .arguments = {{2, false, heap.base, heap}},
                    .incidents = {{.address = heap.base + 8, .size = 4, .where = heap}},
                    .hasEnded = true});
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0].message, "'slow' follows parameter 2 into the host's heap");
}

TEST(Tracker, TellsAnOverrunIntoDeviceMemoryFromAWrongDirection) {
  const auto findings = findingsAfter(Allocated{{}, "cudaMallocHost", Space::Pinned, 4096, 4096},
                                      Allocated{{}, "cudaMalloc", Space::Device, 8192, 4096},
                                      Copying{{2},
                                              "cudaMemcpy",
                                              {Side::Declared::Host, 8192, 0, 16},
                                              {Side::Declared::Device, 8192, 0, 16}});
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0].check, CheckId::MemcpySize);
}

} // namespace
} // namespace cuvet::runtime
