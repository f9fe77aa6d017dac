#include "runtime/track/Selection.h"

#include <gtest/gtest.h>

namespace cuvet::runtime {
namespace {

using namespace std::chrono_literals;
using Reason = Excuse::Reason;

constexpr std::array names{"step", "finish"};
enum KernelId : std::uint8_t { Step, Finish };

Launched launchOf(KernelId kernel, std::int64_t threads = 32, Owner owner = Owner::Program) {
  return {.caller = {1, owner}, .kernel = kernel, .grid = {1, 1, 1}, .block = {threads, 1, 1}};
}

/// How many of the launches are watched, if each that is takes `time`.
unsigned watchedOf(Selection &selection, unsigned count, const Launched &launch,
                   Selection::Seconds time = 1ms) {
  unsigned watched = 0;
  for (; count > 0; --count)
    if (!selection.excuse(launch, names[launch.kernel])) {
      ++watched;
      selection.chargeRun(launch.kernel, time);
    }
  return watched;
}

std::optional<Reason> reasonFor(Selection &selection, const Launched &launch) {
  const auto excuse = selection.excuse(launch, names[launch.kernel]);
  return excuse ? std::optional(excuse->reason) : std::nullopt;
}

TEST(Selection, WatchesEveryLaunchUntilTheAllowanceIsSpent) {
  Selection selection("auto", "", 5s);
  EXPECT_EQ(watchedOf(selection, 1000, launchOf(Step), 125ms), 40U);
  const Excuse excuse = selection.excuse(launchOf(Step), "step").value_or(Excuse{});
  EXPECT_EQ(excuse.reason, Reason::AllowanceSpent);
  EXPECT_EQ(excuse.detail, "5 s");
}

TEST(Selection, CountsOverheadAndAllKernelsAgainstOneAllowance) {
  Selection selection("auto", "", 5s);
  selection.chargeOverhead(3s);
  EXPECT_EQ(watchedOf(selection, 8, launchOf(Step), 125ms), 8U);
  EXPECT_EQ(watchedOf(selection, 100, launchOf(Finish), 125ms), 8U);
}

TEST(Selection, GivesWhatIsNewATurnAfterTheAllowance) {
  Selection selection("auto", "", 5s);
  for (int threads = 1; threads <= 100; ++threads)
    EXPECT_EQ(watchedOf(selection, 1, launchOf(Step, threads)), 1U);
  EXPECT_EQ(watchedOf(selection, 10, launchOf(Step), 6s), 1U);

  EXPECT_EQ(watchedOf(selection, 10, launchOf(Step, 512)), 1U);
  Launched elsewhere = launchOf(Step);
  elsewhere.caller.site = 2;
  EXPECT_EQ(watchedOf(selection, 10, elsewhere), 1U);
  EXPECT_EQ(watchedOf(selection, 10, launchOf(Finish)), 3U);
}

TEST(Selection, BoundsTheRationOfAKernelWhoseShapeKeepsChanging) {
  for (const auto &[time, expected] : {std::pair(1ms, 32U), std::pair(500ms, 2U)}) {
    Selection selection("auto", "", 5s);
    selection.chargeOverhead(5s);
    unsigned watched = 0;
    for (int threads = 1; threads <= 100; ++threads)
      watched += watchedOf(selection, 1, launchOf(Step, threads), time);
    EXPECT_EQ(watched, expected);
  }
}

TEST(Selection, RationsFromTheStartWithFirst) {
  Selection selection("first", "", 5s);
  EXPECT_EQ(watchedOf(selection, 10, launchOf(Step)), 3U);
  EXPECT_EQ(watchedOf(selection, 10, launchOf(Finish), 300ms), 1U);
  EXPECT_EQ(reasonFor(selection, launchOf(Step)), Reason::NotFirst);
}

TEST(Selection, HasNoLimitForAllForPatternsOrForSuspects) {
  for (const auto &[kernels, suspects] : {std::pair("all", ""), std::pair("other,st*", ""),
                                          std::pair("auto", "step"), std::pair("none", "step")}) {
    Selection selection(kernels, suspects, 5s);
    EXPECT_EQ(watchedOf(selection, 100, launchOf(Step), 1s), 100U) << kernels;
  }
}

TEST(Selection, LeavesOutWhatIsNotChosen) {
  for (const char *kernels : {"none", "st*"}) {
    Selection selection(kernels, "", 5s);
    EXPECT_EQ(reasonFor(selection, launchOf(Finish)), Reason::NotChosen) << kernels;
  }
}

TEST(Selection, WatchesALibrarysLaunchOnlyByName) {
  const Launched launch = launchOf(Step, 32, Owner::Vendor);
  for (const char *kernels : {"auto", "first", "all"}) {
    Selection selection(kernels, "", 5s);
    EXPECT_EQ(reasonFor(selection, launch), Reason::Library) << kernels;
    EXPECT_EQ(reasonFor(selection, launchOf(Step)), std::nullopt) << kernels;
  }
  Selection selection("*", "", 5s);
  EXPECT_EQ(reasonFor(selection, launch), std::nullopt);
}

} // namespace
} // namespace cuvet::runtime
