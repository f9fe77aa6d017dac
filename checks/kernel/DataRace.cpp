// Words the races between a write and a read or an atomic, and those at addresses that the data
// pick.
#include "checks/KernelCheck.h"
#include "checks/kernel/RaceAdvice.h"

namespace cuvet {
namespace {

using namespace engine;
using Form = Race::Form;
using Reach = Race::Reach;

/// Updates at an address that the data have picked.
bool isOfData(const Race &race) {
  return race.form == Form::Crowd || race.form == Form::RandomUpdates ||
         (race.write.isUpdate() && race.address.marks != 0);
}

class DataRace final : public KernelCheck {
public:
  using KernelCheck::KernelCheck;

  void calledWarp(const WarpCall & /*call*/) override { usingWarps = run->kernel; }

  void kernelEnded() override {
    llvm::MapVector<ObjectId, llvm::SmallVector<const Race *>> byObject;
    for (const Race &race : run->races)
      if (race.form != Form::TwoWrites && race.reach != Reach::Lockstep &&
          (isBorneOut(mix(world.objects[race.address.object].site, race.write.site)) ||
           showsInAnyUsualBlock(race)))
        byObject[race.address.object].push_back(&race);

    const ir::SiteId launch = run->site ? run->site : run->kernel->site;
    About about{.site = launch};
    // One barrier usually serves all the arrays that a kernel shares.
    std::vector<Finding> inShared;
    for (const auto &[object, races] : byObject) {
      Finding result = describe(**std::ranges::max_element(
          races, {}, [](const Race *race) { return std::pair(race->reach, race->isCertain); }));
      for (const Race *race : races)
        result.absorb(describe(*race));
      if (world.objects[object].space != Space::Shared) {
        report(std::move(result), {{object}, launch});
        continue;
      }
      about.objects.push_back(object);
      inShared.push_back(std::move(result));
    }
    if (inShared.empty())
      return;
    std::ranges::stable_sort(inShared, {},
                             [](const Finding &f) { return std::pair(f.severity, f.place.line); });
    for (Finding &other : llvm::drop_begin(inShared)) {
      inShared.front().notes.push_back(
          {other.place, "threads race on " + other.touches.buffer + " too"});
      inShared.front().absorb(std::move(other));
    }
    report(std::move(inShared.front()), about);
  }

private:
  /// The small guess at a block is too small for threads that are a few apart, and for a kernel
  /// that gathers the results of its warps behind a barrier.
  [[nodiscard]] bool showsInAnyUsualBlock(const Race &race) const {
    constexpr std::int32_t nearby = 8;
    return run->shape == KernelRun::Shape::SecondGuess && race.isCertain &&
           race.reach == Reach::InBlock && run->block[1] == 1 &&
           (std::abs(race.write.thread.number - race.other.thread.number) < nearby ||
            (race.barrier && usingWarps == run->kernel));
  }

  [[nodiscard]] Finding lostUpdates(const Race &race, const std::string &witness) const {
    Finding result =
        finding(Severity::Warning, race.write.site,
                join("threads whose data pick the same element read, change and write '",
                     textAt(race.write.site), "' without an atomic, so updates are lost"));
    addLaunchNote(result, witness);
    result.help = "update the element with an atomic such as atomicAdd";
    return result;
  }

  [[nodiscard]] Finding describeCrowd(const Race &race) const {
    const std::string elements =
        counted(world.extentIn(*run, race.address.object).value_or(0) / race.bytes, "element");
    Finding result =
        lostUpdates(race, race.form == Form::Crowd
                              ? join("at least ", counted(race.writers, "update"), " fall on ",
                                     elements, ", so some must meet")
                              : join(counted(race.writers, "update"), " fall at random on ",
                                     elements, ", so some are likely to meet"));
    result.touches = meeting(race.address, 0, "one thread updates", "another updates");
    return result;
  }

  [[nodiscard]] std::string problemOf(const Race &race) const {
    const char *when = race.reach == Reach::AcrossBlocks ? " while a thread of another block "
                                                         : " while another thread ";
    if (race.form == Form::TwoAtomics)
      return join("the scope of this atomic leaves out ",
                  race.reach == Reach::AcrossBlocks ? "a thread of another block" : "a thread",
                  " that uses the same address");
    if (race.form == Form::WriteAndAtomic)
      return join("'", textAt(race.write.site), "' is written", when, "updates it with an atomic");
    return join("'", textAt(race.other.site), "' is read", when,
                race.write.isAtomic() ? "updates it with an atomic" : "writes it");
  }

  [[nodiscard]] Finding describe(const Race &race) const {
    if (race.form == Form::Crowd || race.form == Form::RandomUpdates)
      return describeCrowd(race);
    const bool withBlock = volumeOf(run->grid) > 1 && (race.reach == Reach::AcrossBlocks ||
                                                       race.write.thread.blockNumber != 0);
    const std::string writer = spellThread(race.write.thread, withBlock);
    const std::string other = spellThread(race.other.thread, withBlock);
    const std::string element =
        race.address.kind == Value::Kind::Integer
            ? join("element ", race.address.bits / std::max<std::int64_t>(race.bytes, 1))
            : "the same element";
    if (isOfData(race) &&
        program.sites[race.write.site].place.line == program.sites[race.other.site].place.line) {
      Finding result = lostUpdates(race, join(writer, " and ", other, " both get ", element));
      result.touches = meeting(race.address, race.bytes, writer + " updates", other + " updates");
      return result;
    }

    const bool isAtRead = race.form == Form::WriteAndRead;
    const PastAccess &here = isAtRead ? race.other : race.write;
    const PastAccess &there = isAtRead ? race.write : race.other;
    Finding result =
        finding(severityOf(race, race.reach != Reach::InWarp), here.site, problemOf(race));
    addNote(result, here.caller, "reached through this call");
    addNote(result, there.site, isAtRead ? writer + " writes it here" : other + " updates it here");
    addParty(result, there.site);
    addLaunchNote(result, join("nothing orders ", writer, " and ", other, " at ", element, " of ",
                               nameInKernel(race.address.object)));
    const RaceAdvice advice = adviceFor(program, race, run->races);
    addNote(result, advice.site, advice.note);
    result.help = advice.help;
    result.touches =
        meeting(race.address, race.bytes, writer + (race.write.isAtomic() ? " updates" : " writes"),
                other + (isAtRead ? " reads" : " updates"));
    return result;
  }

  const ir::Function *usingWarps = nullptr;
};

} // namespace

std::unique_ptr<Check> createDataRace(const CheckContext &context) {
  return std::make_unique<DataRace>(context);
}

} // namespace cuvet
