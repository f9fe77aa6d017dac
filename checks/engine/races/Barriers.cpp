#include "checks/engine/races/Barriers.h"

namespace cuvet::engine {
namespace {

using Entry = AccessLog::Entry;
using Kind = Meetings::Kind;

/// The sum of one thread's meetings of a kind in which the other takes part.
Meetings meetingsOf(const Entry &mine, const Entry &theirs, Kind kind, std::uint64_t object = 0) {
  Meetings sum;
  for (const Meetings &met : mine.state->phase->meetings)
    if (met.kind == kind && met.object == object &&
        met.team.holds(mine.thread(), theirs.thread())) {
      sum.arrivals += met.arrivals;
      sum.awaited += met.awaited;
      sum.last += met.last;
      sum.site = met.site;
      sum.isUnsure |= met.isUnsure;
    }
  return sum;
}

} // namespace

ir::SiteId convergenceBetween(const Entry &a, const Entry &b) {
  const Meetings x = meetingsOf(a, b, Kind::Convergence);
  const Meetings y = meetingsOf(b, a, Kind::Convergence);
  if (x.arrivals == y.arrivals)
    return 0;
  return x.arrivals > y.arrivals ? x.site : y.site;
}

std::optional<Acquittal> excuseByBarriers(const Entry &a, const Entry &b) {
  const Phase &p = *a.state->phase;
  const Phase &q = *b.state->phase;
  if (a.thread().blockNumber == b.thread().blockNumber) {
    if (p.interval != q.interval)
      return Acquittal{Excuse::Ordered};
    // All threads go on to the same barrier, so none leaves a loop while another goes round.
    if (p.hasForkedInLoop && q.hasForkedInLoop && p.stretch->ends != 0 && q.stretch->ends != 0 &&
        (p.stretch->ends & q.stretch->ends) == 0)
      return Acquittal{Excuse::GuardsLookExclusive};
  }
  if (p.meetings.empty() && q.meetings.empty())
    return std::nullopt;

  const auto bothOf = [&](Kind kind, std::uint64_t object = 0) {
    const Meetings x = meetingsOf(a, b, kind, object);
    const Meetings y = meetingsOf(b, a, kind, object);
    const bool isFirstEarlier = std::tie(x.arrivals, x.awaited) <= std::tie(y.arrivals, y.awaited);
    return isFirstEarlier ? std::tuple(x, y, &a) : std::tuple(y, x, &b);
  };
  for (const Meetings &met : llvm::concat<const Meetings>(p.meetings, q.meetings))
    if (const auto [early, late, first] = bothOf(Kind::Barrier, met.object);
        late.awaited > early.arrivals)
      return late.isUnsure ? Acquittal{Excuse::UnevenMeetings, late.site} : Acquittal{};
  if (const auto [early, late, first] = bothOf(Kind::Barrier);
      early.arrivals == late.arrivals && early.last != late.last)
    return Acquittal{Excuse::UnevenMeetings, late.site};

  if (const auto [early, late, first] = bothOf(Kind::Unseen); late.arrivals != 0)
    return Acquittal{Excuse::UnseenCode, late.site};
  if (const auto [early, late, first] = bothOf(Kind::PossibleBarrier);
      early.arrivals != late.arrivals || early.last != late.last)
    return Acquittal{Excuse::PossibleBarrier, late.site};
  if (const auto [early, late, first] = bothOf(Kind::Convergence);
      early.arrivals != late.arrivals && first->isLoad())
    return Acquittal{Excuse::ReadBeforeShuffle, late.site};
  return std::nullopt;
}

} // namespace cuvet::engine
