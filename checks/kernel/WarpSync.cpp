// Reports lanes that exchange values through shared memory as if in lockstep, and warp functions
// whose mask does not fit the lanes that call them.
#include "checks/KernelCheck.h"
#include "checks/finding/DeviceLimits.h"

namespace cuvet {
namespace {

using namespace engine;

class WarpSync final : public KernelCheck {
public:
  using KernelCheck::KernelCheck;

  void calledWarp(const WarpCall &call) override {
    const Thread &thread = *call.thread;
    const auto lane = static_cast<unsigned>(thread.number % limits::threadsPerWarp);
    Warp &warp = warpOf(thread);
    if (call.isGuarded || !call.mask.isInteger()) {
      warp.isUnsure = true;
      return;
    }
    const auto mask = static_cast<std::uint32_t>(call.mask.bits);
    if ((mask >> lane & 1U) == 0)
      outsiders.insert({call.site, {call.site, call.function, mask, thread}});
    // Lanes that have ended are not waited for, and __syncwarp takes nothing from them.
    if (call.function == "__syncwarp")
      return;
    auto &[first, counts] =
        warp.calls.try_emplace({call.site, mask}, Calls{{call.site, call.function, mask, thread}})
            .first->second;
    ++counts[lane];
    ++warp.totals[lane];
  }

  void threadEnded(const Thread &thread) override {
    const auto found = warps.find(keyOf(thread));
    if (found == warps.end())
      return;
    found->second.isUnsure |= thread.hasSkippedRounds;
    found->second.ended[thread.number % limits::threadsPerWarp] = {true, thread.blockPhase};
  }

  void kernelEnded() override {
    const ir::SiteId launch = run->site ? run->site : run->kernel->site;
    // One way of writing serves all of a kernel's arrays.
    const std::uint64_t likeness = ++runs;
    for (const bool isCertain : {true, false})
      for (const Race &race : run->races)
        if (race.reach == Race::Reach::Lockstep && race.isCertain == isCertain &&
            isBorneOut(race.write.site))
          report(describe(race), {{race.address.object}, launch, true, likeness});
    if (run->purpose != KernelRun::Purpose::Example && isGiven()) {
      const About about{.site = launch, .likeness = ++runs};
      for (const Call &outsider : llvm::make_second_range(outsiders))
        report(describe(outsider, "which leaves out a lane that calls it",
                        join(spellThread(outsider.thread), " calls it as lane ",
                             outsider.thread.number % limits::threadsPerWarp),
                        true),
               about);
      for (const auto &[key, warp] : warps)
        if (!warp.isUnsure && !run->hasFreeShape)
          judgeAbsences(warp, about);
    }
    outsiders.clear();
    blamed.clear();
    warps.clear();
  }

private:
  struct Call {
    ir::SiteId site = 0;
    llvm::StringRef function;
    std::uint32_t mask = 0;
    Thread thread;
  };
  using Counts = std::array<std::uint32_t, limits::threadsPerWarp>;
  struct Calls {
    Call first;
    Counts counts{};
  };
  struct Warp {
    llvm::SmallMapVector<std::pair<ir::SiteId, std::uint32_t>, Calls, 1> calls;
    Counts totals{};
    /// For each lane: whether it was walked, and the barriers that it passed.
    std::array<std::pair<bool, std::uint32_t>, limits::threadsPerWarp> ended{};
    bool isUnsure = false;
  };

  static std::uint64_t keyOf(const Thread &thread) {
    return mix(thread.blockNumber, thread.number / limits::threadsPerWarp);
  }
  Warp &warpOf(const Thread &thread) { return warps[keyOf(thread)]; }

  void judgeAbsences(const Warp &warp, const About &about) {
    for (const auto &[key, calls] : warp.calls) {
      const Call &call = calls.first;
      const std::size_t caller = call.thread.number % limits::threadsPerWarp;
      // A vote simply does not count a lane that has ended, and one lane's value may be all that is
      // wanted.
      const auto isNeeded = [&](std::size_t lane) {
        return call.function.starts_with("__shfl_down") ||
               call.function.starts_with("__shfl_xor") ||
               (call.function.starts_with("__shfl_up") && lane < caller);
      };
      for (const auto [lane, end] : llvm::enumerate(warp.ended)) {
        // The two sides of a branch may each have a call of their own.
        if ((call.mask >> lane & 1U) == 0 || !end.first ||
            calls.counts[lane] >= calls.counts[caller] ||
            warp.totals[lane] >= warp.totals[caller] ||
            (!isNeeded(lane) && end.second <= call.thread.blockPhase) ||
            outsiders.contains(call.site) || !blamed.insert(call.site).second)
          continue;
        report(describe(call, "which names lanes that do not call it",
                        join(spellThread(call.thread), " calls it, but lane ", lane,
                             " of its warp does not"),
                        false),
               about);
      }
    }
  }

  [[nodiscard]] Finding describe(const Call &call, const std::string &problem,
                                 const std::string &witness, bool isCertain) const {
    Finding result = finding(
        severityIf(isCertain), call.site,
        llvm::formatv("{0} is given the mask {1:x8}, {2}", call.function, call.mask, problem));
    addLaunchNote(result, witness);
    result.help =
        "the mask must name exactly the lanes that call: let the whole warp call with 0xffffffff, "
        "and a neutral "
        "value in lanes without data, or take the mask from __ballot_sync before the branch";
    result.sign = Sign::None;
    return result;
  }

  [[nodiscard]] Finding describe(const Race &race) const {
    Finding result =
        finding(Severity::Warning, race.write.site,
                join("lanes hand values through '", textAt(race.write.site),
                     "' as if their warp ran in lockstep, which since Volta it need not"));
    addNote(result, race.write.caller, "reached through this call");
    addNote(result, race.other.site, spellThread(race.other.thread, false) + " reads it here");
    addLaunchNote(result, join("nothing orders ", spellThread(race.write.thread, false), " and ",
                               spellThread(race.other.thread, false), " at element ",
                               race.address.bits / std::max<std::int64_t>(race.bytes, 1)));
    result.touches =
        meeting(race.address, race.bytes, spellThread(race.write.thread, false) + " writes",
                spellThread(race.other.thread, false) + " reads");
    result.help = "exchange the values with __shfl_down_sync; or read into a variable, call "
                  "__syncwarp, write, and call __syncwarp again; 'volatile' does not order threads";
    return result;
  }

  std::uint64_t runs = 0;
  llvm::MapVector<ir::SiteId, Call> outsiders;
  llvm::DenseSet<ir::SiteId> blamed;
  llvm::MapVector<std::uint64_t, Warp, llvm::DenseMap<std::uint64_t, unsigned>,
                  std::vector<std::pair<std::uint64_t, Warp>>>
      warps;
};

} // namespace

std::unique_ptr<Check> createWarpSync(const CheckContext &context) {
  return std::make_unique<WarpSync>(context);
}

} // namespace cuvet
