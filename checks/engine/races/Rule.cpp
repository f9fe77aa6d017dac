#include "checks/engine/races/Rule.h"

#include "checks/engine/races/Barriers.h"

namespace cuvet::engine {
namespace {

using Entry = RaceRule::Entry;
using Form = Race::Form;

Moment momentOf(const Entry &entry) { return Moment::of(entry.thread(), entry.step); }

bool isFlagTest(const Fact &guard) { return (guard.flags & Value::Agreed) != 0; }

/// `slot < room` lets many threads through; `ticket == last`, or `left <= 1`, lets one.
bool admitsMany(const Fact &guard) {
  const Term *test = guard.condition;
  return guard.isThreshold() && (test->operands[0]->kind != Term::Kind::Atom ||
                                 (test->bounds.high > 1 && test->bounds.high < Interval::infinity));
}

bool tests(const Fact &guard, std::uint32_t marks) { return hasMarks(guard.marks, marks); }

std::optional<Acquittal> excuseByExclusion(const Entry &a, const Entry &b) {
  constexpr unsigned inexact =
      Value::Lost | Value::Blurred | Value::Agreed | Value::Converted | Value::Fractional;
  for (const auto &[mine, theirs] : {std::pair(&a, &b), std::pair(&b, &a)})
    for (const Fact &guard : mine->state->guards)
      if (decide(guard.condition, theirs->state->guards) == false)
        return Acquittal{(guard.flags & inexact) != 0 ? Excuse::GuardsLookExclusive
                                                      : Excuse::ExclusiveGuards};
  return std::nullopt;
}

/// Equal values that were read from different elements are equal only for this data.
bool areEqualByChance(const Entry &a, const Entry &b) {
  return a.site == b.site && a.address.marks == 0 && a.value.marks != b.value.marks &&
         !a.value.has(Value::Relayed) && !a.thread().hasTestedData && !b.thread().hasTestedData;
}

/// Only then do equal values mean equal bytes.
bool coverAlike(const Entry &a, const Entry &b) {
  return a.bytes == b.bytes && a.address.sameAs(b.address);
}

Acquittal sameValue(const Value &a, const Value &b) {
  if (a.has(Value::Lost) || b.has(Value::Lost))
    return {Excuse::ValuesMayAgree};
  return {(a.isKnown() ? a.marks | b.marks : a.marks ^ b.marks) != 0 ? Excuse::SameValueInSight
                                                                     : Excuse::SameValue};
}

std::optional<Acquittal> excuseWrites(const Entry &a, const Entry &b) {
  if (!coverAlike(a, b) && !a.isUpdate() && !b.isUpdate() &&
      a.value.identity() == b.value.identity())
    return Acquittal{Excuse::ValuesMayAgree};
  const bool areEqual = a.value.identity() == b.value.identity();
  // A result that the block has agreed on is the same whoever first read the address.
  const bool isAgreed = a.isUpdate() != b.isUpdate() && a.value.has(Value::Relayed) && areEqual;
  if ((a.isUpdate() || b.isUpdate()) && !isAgreed)
    return std::nullopt;
  if (a.value.has(Value::Blurred) || b.value.has(Value::Blurred))
    return Acquittal{Excuse::ValuesMayAgree};
  if (areEqual)
    return areEqualByChance(a, b) ? std::nullopt : std::optional(sameValue(a.value, b.value));
  // A counter that two threads lost in different rounds may still be one counter.
  const auto isLostCounter = [](const Value &value) {
    return value.has(Value::Lost) && !value.has(Value::Positional) && value.marks == 0;
  };
  if (a.site == b.site && a.thread().hasSkippedRounds &&
      (isLostCounter(a.value) || isLostCounter(b.value)))
    return Acquittal{Excuse::ValuesMayAgree};
  return std::nullopt;
}

} // namespace

std::optional<Form> RaceRule::formOf(const Entry &write, const Entry &other) {
  if (!write.writes() || write.thread().is(other.thread()))
    return std::nullopt;
  if (other.isLoad())
    return Form::WriteAndRead;
  if (other.isAtomic() && !write.isAtomic())
    return Form::WriteAndAtomic;
  if (write.isAtomic() != other.isAtomic() || (other.writes() && other.step < write.step))
    return std::nullopt;
  if (!write.isAtomic())
    return Form::TwoWrites;
  const bool areAtomicForBoth = other.thread().isReachedBy(write.atomicity.scope, write.thread()) &&
                                write.thread().isReachedBy(other.atomicity.scope, other.thread());
  return areAtomicForBoth ? std::nullopt : std::optional(Form::TwoAtomics);
}

/// A guard lets both through for ordinary data, unless there is a sign that it is meant not to.
std::optional<Acquittal> RaceRule::excuseByGuard(const Fact &guard, const Entry &mine,
                                                 const Entry &theirs) const {
  const llvm::ArrayRef<Fact> others = theirs.state->guards;
  // What each block has put in its own shared memory, such as its ticket, looks alike once it is
  // lost.
  if (mine.thread().blockNumber != theirs.thread().blockNumber &&
      (guard.flags & Value::Lost) != 0 && (guard.flags & (Value::Relayed | Value::Blurred)) != 0 &&
      guard.reason == Fact::Reason::Branch && !guard.isThreshold())
    return Acquittal{Excuse::SelectiveGuard};
  const Term *subject = subjectOf(guard.condition);
  const auto testsSame = [&](const Fact &other) { return subjectOf(other.condition) == subject; };
  if ((subject->kind != Term::Kind::All && llvm::any_of(others, testsSame)) ||
      decide(guard.condition, others) == true)
    return std::nullopt;
  if (guard.reason == Fact::Reason::Loop)
    return std::nullopt;

  if (isFlagTest(guard)) {
    if (admitsMany(guard) || llvm::none_of(others, isFlagTest))
      return std::nullopt;
    const std::uint64_t myFlag = log.handoffs.lastTested(momentOf(mine));
    const std::uint64_t theirFlag = log.handoffs.lastTested(momentOf(theirs));
    if (myFlag == 0 || theirFlag == 0)
      return Acquittal{Excuse::SelectiveGuard};
    // The winners of different contests still run together.
    return myFlag == theirFlag ? std::optional(Acquittal{Excuse::OneWinner}) : std::nullopt;
  }

  // Chance does not pick just one of the threads that count.
  if ((guard.flags & Value::Random) != 0 && guard.isThreshold() && mine.isUpdate())
    return std::nullopt;
  const bool isOfData = guard.marks != 0 && (guard.flags & Value::Positional) == 0;
  if ((guard.flags & Value::Lost) != 0 && !isOfData && !tests(guard, mine.marks))
    return Acquittal{Excuse::SelectiveGuard};
  // Tests of the same unknown values in different ways may exclude each other unseen.
  if (llvm::any_of(others, [&](const Fact &other) {
        return other.site == guard.site && other.marks == guard.marks && !testsSame(other);
      }))
    return Acquittal{Excuse::SelectiveGuard};
  // Threads that count, or compare with the address, are meant to be many.
  if (mine.isUpdate() || tests(guard, mine.marks))
    return std::nullopt;
  // A search for a match, or for the one range that holds a value, may be meant to pick just one.
  const auto isRival = [&](const Fact &other) {
    return other.site == guard.site || (guard.marks == 0 && other.marks == 0);
  };
  const auto isOtherEnd = [&](const Fact &other) {
    return &other != &guard && other.reason != Fact::Reason::Loop &&
           (other.marks == 0) == (guard.marks == 0) && decide(other.condition, others) != true;
  };
  const bool isSelective = !guard.isThreshold() || llvm::any_of(mine.state->guards, isOtherEnd);
  if (isSelective && llvm::any_of(others, isRival))
    return Acquittal{Excuse::SelectiveGuard};
  return std::nullopt;
}

std::optional<Acquittal> RaceRule::excuseByGuards(const Entry &a, const Entry &b) const {
  for (const auto &[mine, theirs] : {std::pair(&a, &b), std::pair(&b, &a)})
    for (const Fact &guard : mine->state->guards)
      if (const auto acquittal = excuseByGuard(guard, *mine, *theirs))
        return acquittal;
  return std::nullopt;
}

Handoff RaceRule::handoffBetween(const Entry &a, const Entry &b) const {
  const auto partyOf = [](const Entry &entry) {
    return Handoffs::Party{momentOf(entry), !entry.writes(), !entry.isLoad() || entry.isVolatile,
                           llvm::any_of(entry.state->guards, isFlagTest)};
  };
  const Handoff forward = log.handoffs.between(partyOf(a), partyOf(b));
  if (forward.kind == Handoff::Kind::Complete)
    return forward;
  const Handoff backward = log.handoffs.between(partyOf(b), partyOf(a));
  // A thread that takes a lock may read first or last, so both ways must have their fences.
  return forward.lacksFence() || forward.kind >= backward.kind ? forward : backward;
}

std::optional<Acquittal> RaceRule::excuseRead(const Entry &write, const Entry &read,
                                              Entries around) const {
  const auto isReaders = [&](const Entry *e) { return e->thread().is(read.thread()); };
  const auto isOfReadersBlock = [&](const Entry *e) {
    return e->thread().blockNumber == read.thread().blockNumber;
  };
  const auto isEarlier = [&](const Entry *e) { return e->step < read.step; };
  if (write.isAtomic()) {
    if (llvm::any_of(
            around, [&](const Entry *e) { return e->isAtomic() && isReaders(e) && !isEarlier(e); }))
      return Acquittal{Excuse::LookBeforeAtomic, read.site};
    // Until its own block has added to it, a thread can hardly mean to read the total.
    if (!isShared && llvm::none_of(around, [&](const Entry *e) {
          return e->isAtomic() && isOfReadersBlock(e) && isEarlier(e);
        }))
      return Acquittal{Excuse::EarlyLook, read.site};
    return std::nullopt;
  }

  // The reader gets the same value either way. If that comes from the data, it may be by chance,
  // unless the reader's own block has stored it too.
  const auto hasStoredIt = [&](const Entry *e) {
    return isEarlier(e) && e != &write && !e->isLoad() &&
           e->value.identity() == write.value.identity() &&
           (isReaders(e) ||
            (isOfReadersBlock(e) && e->thread().blockPhase < read.thread().blockPhase));
  };
  // The walk may have let the reader see this very store.
  const bool hasSeenIt = momentOf(write).precedes(momentOf(read));
  if ((!write.isUpdate() && llvm::any_of(around, hasStoredIt)) ||
      (!hasSeenIt && write.value.identity() == read.value.identity() &&
       (write.value.marks == 0 || !write.value.isKnown())))
    return coverAlike(write, read)
               ? sameValue(write.value, read.value.isKnown() ? read.value : write.value)
               : Acquittal{Excuse::ValuesMayAgree};

  if (read.address.has(Value::Clamped) && !write.address.has(Value::Clamped))
    return Acquittal{Excuse::ClampedRead, read.site};

  const AccessLog::State &writer = *write.state;
  // Threads set it when their data say so, as in a search or a graph's traversal.
  if (writer.thread.hasTestedData && write.value.marks == 0 &&
      !write.value.has(Value::Positional | Value::Agreed) &&
      (!isShared ||
       (write.value.isKnown() && (!writer.guards.empty() || write.address.marks != 0))))
    return Acquittal{Excuse::Mark};

  // It is repeated until nothing changes, and so does without any barrier.
  const auto isTested = [&](std::uint32_t marks) {
    return llvm::any_of(writer.guards, [&](const Fact &guard) { return tests(guard, marks); });
  };
  const bool hasCompared =
      isTested(write.marks) ||
      (writer.guards.empty() && writer.thread.hasTestedData &&
       llvm::any_of(around, [&](const Entry *e) {
         return e->step < write.step && e->isLoad() && e->thread().is(write.thread());
       }));
  if (!isShared && !log.hasBarriers && hasCompared &&
      (write.isUpdate() ? isTested(write.value.marks) : !write.isMove && write.value.marks != 0))
    return Acquittal{Excuse::Relaxation};
  return std::nullopt;
}

Race::Reach RaceRule::reachOf(const Entry &write, const Entry &other, Entries around) const {
  if (write.thread().blockNumber != other.thread().blockNumber)
    return Race::Reach::AcrossBlocks;
  if (!write.thread().sharesWarpWith(other.thread()))
    return Race::Reach::InBlock;
  const auto writes = llvm::make_filter_range(around, [](const Entry *e) { return !e->isLoad(); });
  // Lanes that store to one address with one instruction would collide even in lockstep.
  if ((!isShared && !other.isVolatile) || !other.isLoad() || write.isAtomic() ||
      llvm::any_of(writes, [&](const Entry *e) {
        return e->site == write.site && !e->thread().is(write.thread());
      }))
    return Race::Reach::InWarp;
  const bool isRepeated = hasWholeWarp && llvm::hasNItemsOrMore(writes, 2) &&
                          (!write.thread().hasSkippedRounds || write.state->phase->interval == 0);
  return other.isVolatile || isRepeated ? Race::Reach::Lockstep : Race::Reach::InWarp;
}

bool RaceRule::mayMeet(const Entry &a, const Entry &b) const {
  return !a.thread().is(b.thread()) && !excuseByBarriers(a, b) && !excuseByExclusion(a, b) &&
         handoffBetween(a, b).kind == Handoff::Kind::None;
}

std::variant<Race, Acquittal> RaceRule::judge(const Entry &write, const Entry &other, Form form,
                                              Entries around) const {
  if (const auto acquittal = excuseByBarriers(write, other))
    return *acquittal;
  if (const auto acquittal = excuseByExclusion(write, other))
    return *acquittal;

  // The flag itself, which one thread polls while another raises it.
  if ((write.isAtomic() || write.isVolatile) && (other.isAtomic() || other.isVolatile) &&
      form != Form::TwoAtomics && !write.isUpdate() && !other.isUpdate() &&
      log.handoffs.isPolled(AccessLog::flagAt(write.address, write.thread(), isShared)))
    return Acquittal{Excuse::HandedOn};
  const Handoff handoff = form == Form::TwoAtomics ? Handoff{} : handoffBetween(write, other);
  if (handoff.kind == Handoff::Kind::Complete)
    return Acquittal{Excuse::HandedOn};
  if (handoff.kind == Handoff::Kind::Possible)
    return Acquittal{Excuse::ChainOfFlags, handoff.site};

  if (log.overlappingMask && write.thread().sharesWarpWith(other.thread()) &&
      write.thread().warpPhase + other.thread().warpPhase != 0)
    return Acquittal{Excuse::UnevenMeetings, log.overlappingMask};
  // One thread may have waited there for the other blocks, while its own waited at a barrier.
  if (log.unseenCode && write.thread().blockNumber != other.thread().blockNumber &&
      (write.thread().hasWaited || other.thread().hasWaited ||
       write.thread().blockPhase != other.thread().blockPhase))
    return Acquittal{Excuse::UnseenCode, log.unseenCode};
  // It may give back the lock that was taken in sight.
  if (log.unseenCode &&
      log.handoffs.lastTested(momentOf(write)) + log.handoffs.lastTested(momentOf(other)) != 0)
    return Acquittal{Excuse::UnseenCode, log.unseenCode};
  std::optional<Acquittal> acquittal;
  if (form == Form::TwoWrites)
    acquittal = excuseWrites(write, other);
  else if (form == Form::WriteAndRead)
    acquittal = excuseRead(write, other, around);
  // A flag that lacks its fence shows that the value matters.
  if (acquittal &&
      llvm::is_contained({Excuse::Mark, Excuse::SameValueInSight}, acquittal->excuse) &&
      handoff.kind != Handoff::Kind::None)
    acquittal.reset();
  if (!acquittal && !handoff.lacksFence())
    acquittal = excuseByGuards(write, other);
  if (acquittal)
    return *acquittal;

  Race race{.form = form,
            .reach = reachOf(write, other, around),
            .address = write.address,
            .bytes = write.bytes,
            .write = write.recall(),
            .other = other.recall(),
            .isInOneRound = write.round == other.round,
            .handoff = handoff,
            .convergence = convergenceBetween(write, other),
            .barrier = write.state->phase->barrierSite,
            .barrierCaller = write.state->phase->barrierCaller};
  const bool isUnguarded = write.state->guards.empty() && other.state->guards.empty() &&
                           handoff.kind == Handoff::Kind::None && race.convergence == 0;
  if (race.reach == Race::Reach::Lockstep)
    race.isCertain = write.isVolatile && other.isVolatile;
  else if (form == Form::TwoWrites)
    race.isCertain = isUnguarded && (write.isUpdate() || other.isUpdate() ||
                                     write.value.identity() != other.value.identity());
  else
    race.isCertain = isUnguarded && write.address.marks == 0 && other.address.marks == 0;
  return race;
}

} // namespace cuvet::engine
