#include "runtime/track/HostPages.h"

#include <gtest/gtest.h>

namespace cuvet::runtime {
namespace {

constexpr Address one = 16;
constexpr Address other = 32;
constexpr Address event = 48;

Job uses(std::uint8_t how, Address start = 100) { return {"job", 0, {{start, start + 8, how}}}; }

TEST(Schedule, OnlyWritesToTheSameBytesClash) {
  const auto clashes = [](const Job &first, const Job &second) {
    Schedule schedule;
    schedule.queue(one, first);
    return !schedule.queue(other, second).empty();
  };
  EXPECT_TRUE(clashes(uses(Span::Write), uses(Span::Read, 107)));
  EXPECT_TRUE(clashes(uses(Span::Read), uses(Span::Atomic)));
  EXPECT_FALSE(clashes(uses(Span::Write), uses(Span::Write, 108)));
  EXPECT_FALSE(clashes(uses(Span::Read), uses(Span::Read)));
  EXPECT_FALSE(clashes(uses(Span::Atomic), uses(Span::Atomic)));
}

TEST(Schedule, AnEventStandsForWhatCameBeforeIt) {
  Schedule schedule;
  schedule.queue(one, uses(Span::Write));
  schedule.record(event, one);
  schedule.queue(one, uses(Span::Write, 200));
  schedule.streamWaits(other, event);
  EXPECT_TRUE(schedule.queue(other, uses(Span::Read)).empty());
  EXPECT_FALSE(schedule.queue(other, uses(Span::Read, 200)).empty());
}

TEST(Schedule, TheDefaultStreamJoinsOnlyBlockingOnes) {
  for (const bool isBlocking : {true, false}) {
    Schedule schedule;
    schedule.streamCreated(one, isBlocking, true);
    EXPECT_EQ(schedule.mayOverlap(Schedule::legacyStream), !isBlocking);
    schedule.queue(one, uses(Span::Write));
    schedule.streamDestroyed(one);
    schedule.queue(Schedule::legacyStream, {});
    EXPECT_EQ(schedule.queue(other, uses(Span::Read)).empty(), isBlocking);
  }
}

TEST(Schedule, TheHostClashesUntilItWaits) {
  Schedule schedule;
  schedule.queue(one, uses(Span::Read));
  schedule.queue(other, uses(Span::Write, 200));
  schedule.hostWaitsForStream(other);
  EXPECT_FALSE(schedule.hostUses(200, false, 0));
  EXPECT_FALSE(schedule.hostUses(100, false, 0));
  EXPECT_TRUE(schedule.hostUses(100, true, 0));
}

TEST(Schedule, OldWorkIsLostOnlyIfNothingRepeatsIt) {
  Schedule schedule;
  for (std::size_t count = 0; count < 2 * Schedule::mostPending; ++count)
    schedule.queue(one, uses(Span::Write, 100 + 8 * (count % 3)));
  EXPECT_FALSE(schedule.hasForgotten());
  for (std::size_t count = 0; count < Schedule::mostPending; ++count)
    schedule.queue(one, uses(Span::Write, 900));
  EXPECT_TRUE(schedule.hasForgotten());
}

TEST(Schedule, AGraphIsOrderedByItsPaths) {
  std::vector<Job> graph{uses(Span::Write), {.after = {0}}, uses(Span::Read)};
  EXPECT_EQ(unorderedIn(graph).size(), 1U);
  graph[2].after = {1};
  EXPECT_TRUE(unorderedIn(graph).empty());
}

TEST(HostPages, APageWithALargeFreeBufferIsLeftOpen) {
  const auto endOfGuard = [](std::uint64_t neighbour) {
    Allocations all;
    all.add({.space = Space::Pinned, .start = pageBytes, .size = pageBytes + 512});
    all.add({.space = Space::Pinned, .start = 2 * pageBytes + 512, .size = neighbour});
    return pagesFilledBy({{pageBytes, 2 * pageBytes + 512}}, all).back().end;
  };
  EXPECT_EQ(endOfGuard(16), 3 * pageBytes);
  EXPECT_EQ(endOfGuard(100000), 2 * pageBytes);
}

} // namespace
} // namespace cuvet::runtime
