#include "checks/kernel/Concurrency.h"

#include "checks/finding/DeviceLimits.h"

namespace cuvet {

using namespace engine;

PastAccess::PastAccess(const Access &access)
    : thread(*access.thread), site(access.site), caller(access.caller),
      isUpdate(access.kind == Access::Kind::Update), value(access.value), guards(access.guards) {}

namespace {

bool wonDifferentContests(const PastAccess &a, const PastAccess &b) {
  return a.thread.contest != 0 && b.thread.contest != 0 && a.thread.contest != b.thread.contest;
}

} // namespace

bool areUnordered(const PastAccess &a, const PastAccess &b) {
  const Thread &x = a.thread;
  const Thread &y = b.thread;
  if (((x.isElected || y.isElected) && !wonDifferentContests(a, b)) || x.gridPhase != y.gridPhase)
    return false;
  if (x.blockNumber != y.blockNumber)
    return true;
  // After a summarised loop, equal phases mean little unless both are at the same place.
  if (x.blockPhase != y.blockPhase || x.drift != y.drift || (x.drift != 0 && a.site != b.site))
    return false;
  return x.number / limits::threadsPerWarp != y.number / limits::threadsPerWarp ||
         x.warpPhase == y.warpPhase;
}

Likelihood likelihoodOfBoth(const PastAccess &a, const PastAccess &b, std::uint32_t marks) {
  if (a.guards.empty() && b.guards.empty())
    return Likelihood::Certain;
  for (const auto &[mine, theirs] : {std::pair(&a, &b), std::pair(&b, &a)}) {
    unsigned dataTests = 0;
    for (const Fact &guard : mine->guards) {
      if (guard.flags == Value::Agreed && wonDifferentContests(a, b))
        continue;
      if ((guard.flags & (Value::Lost | Value::Agreed)) != 0 ||
          decide(guard.condition, theirs->guards) == false)
        return Likelihood::Doubtful;
      const Term *subject = subjectOf(guard.condition);
      const auto testsSame = [&](const Fact &f) { return subjectOf(f.condition) == subject; };
      const bool isSimple = subject->kind != Term::Kind::All;
      if (llvm::any_of(theirs->guards, testsSame) && isSimple)
        continue;
      if (decide(guard.condition, theirs->guards) == true)
        continue;
      // Tests of the same unknown values in different ways may exclude each other unseen.
      if (llvm::any_of(theirs->guards, [&](const Fact &f) {
            return f.site == guard.site && f.marks == guard.marks && !testsSame(f);
          }))
        return Likelihood::Doubtful;
      // Threads that count or compare with the address are meant to be many. Otherwise a search for
      // a match, or for the one range that holds a value, may be meant to let just one through.
      if (mine->isUpdate || (guard.marks & marks) == marks || guard.reason == Fact::Reason::Loop)
        continue;
      const bool isThreshold =
          guard.condition->kind == Term::Kind::Within && !guard.condition->bounds.isPoint();
      if (!isThreshold || ++dataTests > 1)
        return Likelihood::Doubtful;
    }
  }
  return Likelihood::ForSomeData;
}

} // namespace cuvet
