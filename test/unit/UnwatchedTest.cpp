// What the summary and the verdicts make of launches that were not watched.
#include "runtime/track/Tracker.h"
#include "tool/confirm/Verdicts.h"
#include "tool/report/Text.h"
#include "tool/run/Machine.h"

#include <gtest/gtest.h>

namespace cuvet::runtime {
namespace {

using Reason = Excuse::Reason;
enum KernelId : std::uint8_t { Step, Fill };

const Launched watched{.caller = {1}, .kernel = Step, .fate = Launched::Fate::Patched};

Launched unwatched(KernelId kernel, Excuse excuse) {
  return {
      .caller = {2}, .kernel = kernel, .fate = Launched::Fate::Ran, .excuse = std::move(excuse)};
}

/// The events come after one watched launch of 'step'.
run::Observations seenAfter(const auto &...events) {
  const auto workspace = llvm::cantFail(run::Workspace::create());
  const auto journal = Journal::create(*workspace / "");
  Tracker tracker(*journal);
  tracker.on(Started{1});
  tracker.on(KernelSeen{Step, "step"});
  tracker.on(KernelSeen{Fill, "fill"});
  tracker.on(watched);
  (tracker.on(events), ...);
  return run::Observations::of(run::ProcessLog::readAll(*workspace / ""), {});
}

std::string lastLineOf(const run::Observations &seen) {
  std::string text;
  llvm::raw_string_ostream out(text);
  writeSummary(out, {.run = seen.summary});
  return text;
}

Verdict verdictOn(CheckId check, run::Observations seen) {
  Report report;
  Finding &finding = report.findings.emplace_back();
  finding.check = check;
  finding.kernel = "step";
  confirm::merge(report, std::move(seen));
  return report.findings.front().verdict;
}

TEST(Unwatched, ARunIsCleanOnlyIfEveryLaunchWasWatched) {
  EXPECT_EQ(lastLineOf(seenAfter()), "no findings: a clean run\n");
  for (int reason = 0; reason <= static_cast<int>(Reason::Refused); ++reason)
    EXPECT_EQ(lastLineOf(seenAfter(unwatched(Fill, {static_cast<Reason>(reason)}))),
              "no findings, but not everything was checked\n");
}

TEST(Unwatched, ALaunchThatDidNotRunIsNotCounted) {
  EXPECT_TRUE(seenAfter(Launched{.caller = {2}, .fate = Launched::Fate::Captured})
                  .summary.unchecked.empty());
}

TEST(Unwatched, EachReasonHasItsCountAndItsCure) {
  const Excuse spent{Reason::AllowanceSpent, "5 s"};
  Launched ofLibrary = unwatched(Fill, {Reason::Library});
  ofLibrary.caller.owner = Owner::Vendor;
  const std::vector<std::string> expected{
      "3 of 6 launches were not watched ('fill', 'step'): the allowance of 5 s for watching was "
      "spent; '--kernels all' watches every launch, and so does a build with 'cuvet nvcc', much "
      "faster",
      "1 of 6 launches was not watched ('fill'): launched by a library such as cuBLAS or PyTorch; "
      "--kernels '*' watches those too",
      "1 of 6 launches was not watched: inside a CUDA graph; those are watched if they are built "
      "with 'cuvet nvcc', and the graph neither allocates nor has conditional nodes"};
  EXPECT_EQ(seenAfter(unwatched(Step, spent), unwatched(Step, spent), unwatched(Fill, spent),
                      ofLibrary, RanUntraced{Reason::Graph})
                .summary.unchecked,
            expected);
}

TEST(Unwatched, NotReproducedNeedsEveryLaunchOfTheKernel) {
  EXPECT_EQ(verdictOn(CheckId::DataRace, seenAfter()), Verdict::NotReproduced);
  EXPECT_EQ(verdictOn(CheckId::DataRace, seenAfter(unwatched(Fill, {Reason::NotChosen}))),
            Verdict::NotReproduced);
  EXPECT_EQ(verdictOn(CheckId::DataRace, seenAfter(unwatched(Step, {Reason::Capture}))),
            Verdict::NotObservable);
}

TEST(Unwatched, AnUntracedLaunchMayBeOfAnyKernel) {
  EXPECT_EQ(verdictOn(CheckId::DataRace, seenAfter(RanUntraced{Reason::Graph})),
            Verdict::NotObservable);
  EXPECT_EQ(verdictOn(CheckId::DataRace, seenAfter(KernelGap{"a conditional node"})),
            Verdict::NotObservable);
  EXPECT_EQ(verdictOn(CheckId::DataRace, seenAfter(unwatched(Fill, {Reason::LaunchesKernels}))),
            Verdict::NotObservable);
}

TEST(Unwatched, AnotherKernelsLaunchHidesUnwrittenMemory) {
  EXPECT_EQ(verdictOn(CheckId::UninitializedMemory, seenAfter()), Verdict::NotReproduced);
  EXPECT_EQ(
      verdictOn(CheckId::UninitializedMemory, seenAfter(unwatched(Fill, {Reason::NotChosen}))),
      Verdict::NotObservable);
}

} // namespace
} // namespace cuvet::runtime
