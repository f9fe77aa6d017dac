#include "checks/kernel/RaceAdvice.h"

namespace cuvet {
namespace {

using namespace engine;

/// Puts a kernel's code in order: by its own lines, and then by those of a helper.
std::pair<unsigned, unsigned> linesOf(const ir::Program &program, ir::SiteId caller,
                                      ir::SiteId site) {
  return {program.sites[caller ? caller : site].place.line, program.sites[site].place.line};
}

std::string helpAcrossBlocks(const Race &race) {
  if (race.form == Race::Form::WriteAndAtomic)
    return "blocks run in any order, and __syncthreads holds only its own: set the starting "
           "value before the launch, as with cudaMemset";
  if (race.write.thread.blockPhase + race.other.thread.blockPhase > 0 || race.write.isAtomic())
    return "__syncthreads holds only the threads of one block: end the kernel there, and do the "
           "next step in another launch";
  return "blocks run in any order: write the results to a second buffer, or do the two steps in "
         "two launches";
}

RaceAdvice adviceInBlock(const ir::Program &program, const Race &race,
                         llvm::ArrayRef<Race> others) {
  const auto write = linesOf(program, race.write.caller, race.write.site);
  const auto other = linesOf(program, race.other.caller, race.other.site);
  const auto barrier = linesOf(program, race.barrierCaller, race.barrier);
  const char *name =
      race.reach == Race::Reach::InWarp && race.convergence ? "__syncwarp" : "__syncthreads";
  const bool isRead = race.form == Race::Form::WriteAndRead;
  if (write == other && !race.isInOneRound)
    return {"a barrier is missing at the end of the round: end each round of the loop with "
            "__syncthreads, outside any test of the thread's index"};
  if (write == other)
    return {"read into a local variable, call __syncthreads, then write; and if this is in a "
            "loop, end each round with __syncthreads too"};

  // What follows a barrier but stands above it belongs to the loop's next round.
  if (race.barrier && (write < barrier) != (other < barrier)) {
    const bool isWriteNext = write < barrier;
    return {join("a barrier is missing at the end of the round: put __syncthreads after line ",
                 std::max(write, other).first,
                 " or the inner loop round it, so that all threads have ",
                 isWriteNext ? (isRead ? "read" : "done their atomics") : "written",
                 " before the next round ", isWriteNext ? "writes" : "reads"),
            race.barrier,
            isWriteNext
                ? "this barrier comes after the write, so it does not hold back the next round's"
                : "this barrier comes after the read, so it does not hold back the next round's"};
  }

  auto early = std::min(write, other);
  auto late = std::max(write, other);
  for (const Race &twin : others) {
    const auto first = linesOf(program, twin.write.caller, twin.write.site);
    const auto second = linesOf(program, twin.other.caller, twin.other.site);
    if (twin.barrier == race.barrier && twin.reach != Race::Reach::AcrossBlocks &&
        std::max(early, std::min(first, second)) < std::min(late, std::max(first, second))) {
      early = std::max(early, std::min(first, second));
      late = std::min(late, std::max(first, second));
    }
  }
  // Within one call of a helper, its own lines say more.
  const bool isInHelper = early.first == late.first;
  const std::string lines = join(": after line ", isInHelper ? early.second : early.first,
                                 " and before line ", isInHelper ? late.second : late.first);
  if (!isRead)
    return {join("put ", name, " between the plain store and the atomics", lines)};
  if (other < write)
    return {join("put ", name, " between this read and the write after it", lines,
                 ", so that all threads have read before any writes")};
  return {join("put ", name, " between the write and the read", lines,
               race.barrier ? ""
                            : "; in a loop, or a function that is called again, another is needed "
                              "before the next write")};
}

} // namespace

std::optional<RaceAdvice> adviceForHandoff(const Race &race) {
  const char *fence =
      race.reach == Race::Reach::AcrossBlocks ? "__threadfence" : "__threadfence_block";
  switch (race.handoff.kind) {
  case Handoff::Kind::LacksBarrier:
    return RaceAdvice{"put __syncthreads between the block's stores, with their __threadfence, and "
                      "the one thread that signals",
                      race.handoff.site,
                      "this signals for the whole block, without waiting for its other threads"};
  case Handoff::Kind::LacksWritersFence:
    return RaceAdvice{join("an atomic orders no other access: put ", fence,
                           " between the store and the signal, or the release of the lock; and "
                           "another after the wait, unless what is read is volatile"),
                      race.handoff.site, "another thread can see this before the store"};
  case Handoff::Kind::LacksReadersFence:
    return RaceAdvice{
        join("put ", fence, " between the wait and the read, or read through a volatile pointer"),
        race.handoff.site, "no fence follows this, so the read can still give an old value"};
  default:
    return std::nullopt;
  }
}

RaceAdvice adviceFor(const ir::Program &program, const Race &race, llvm::ArrayRef<Race> others) {
  if (race.form == Race::Form::TwoAtomics)
    return {"use an atomic whose scope holds both threads: atomicAdd rather than atomicAdd_block, "
            "or cuda::thread_scope_device"};
  if (const std::optional<RaceAdvice> advice = adviceForHandoff(race))
    return *advice;
  if (race.reach == Race::Reach::AcrossBlocks)
    return {helpAcrossBlocks(race)};
  RaceAdvice advice = adviceInBlock(program, race, others);
  if (race.convergence) {
    advice.site = race.convergence;
    advice.note = "the lanes meet here, but a shuffle or a vote does not order their memory";
  }
  return advice;
}

} // namespace cuvet
