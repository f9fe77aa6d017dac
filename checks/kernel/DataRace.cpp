// Words the races between a write and a read or an atomic, and those at addresses that the data
// pick.
#include "checks/KernelCheck.h"
#include "checks/kernel/Crowding.h"
#include "checks/kernel/RaceFinder.h"

namespace cuvet {
namespace {

using namespace engine;

class DataRace final : public KernelCheck {
public:
  explicit DataRace(const CheckContext &context)
      : KernelCheck(context), finder(context.races.start()) {}

  void accessed(const Access &access) override {
    const Object &object = world.objects[access.address.object];
    if (run->purpose == KernelRun::Purpose::Main && !object.isSummary && !isPageable(object.space))
      crowding.record(access, object);
  }

  void kernelEnded() override {
    const ir::SiteId launch = run->site ? run->site : run->kernel->site;
    About about{.site = launch};
    // One barrier usually serves all the arrays that a kernel shares.
    llvm::SmallVector<const Race *> inShared;
    llvm::DenseSet<ObjectId> raced;
    for (const Race &race : finder.races()) {
      const ObjectId object = race.address.object;
      if (!isBorneOut(world.objects[object].site) || race.kind == Race::Kind::Lockstep)
        continue;
      raced.insert(object);
      if (world.objects[object].space != Space::Shared) {
        report(withTwins(describe(race), object), {{object}, launch});
        continue;
      }
      about.objects.push_back(object);
      inShared.push_back(&race);
    }
    if (!inShared.empty()) {
      std::ranges::stable_sort(inShared, {}, [&](const Race *race) {
        return program.sites[race->other.site].place.line;
      });
      Finding result = describe(*inShared.front());
      for (const Race *race : llvm::drop_begin(inShared)) {
        addNote(result, race->other.site,
                join("threads race on ", nameInKernel(race->address.object), " too"));
        result.absorb(describe(*race));
      }
      report(withTwins(std::move(result), about.objects), about);
    }
    for (const Crowding::Crowd &crowd : crowding.take(world, *run))
      if (!raced.contains(crowd.object))
        report(describe(crowd), {{crowd.object}, launch});
  }

private:
  [[nodiscard]] Finding withTwins(Finding result, llvm::ArrayRef<ObjectId> objects) const {
    for (const ObjectId object : objects)
      for (const Race &race : finder.allRacesOn(object))
        if (race.kind != Race::Kind::Lockstep)
          result.absorb(describe(race));
    return result;
  }

  [[nodiscard]] Finding lostUpdates(ir::SiteId site, const std::string &witness) const {
    Finding result =
        finding(Severity::Warning, site,
                join("threads whose data pick the same element read, change and write '",
                     textAt(site), "' without an atomic, so updates are lost"));
    addLaunchNote(result, witness);
    result.help = "update the element with an atomic such as atomicAdd";
    return result;
  }

  [[nodiscard]] Finding describe(const Crowding::Crowd &crowd) const {
    Finding result =
        lostUpdates(crowd.site, join("at least ", counted(crowd.updates, "update"), " fall on ",
                                     counted(crowd.elements, "element"), ", so some must meet"));
    result.touches =
        meeting(Value::pointer(crowd.object), 0, "one thread updates", "another updates");
    return result;
  }

  [[nodiscard]] Finding describe(const Race &race) const {
    const bool acrossBlocks = race.kind == Race::Kind::AcrossBlocks;
    const bool withBlock =
        volumeOf(run->grid) > 1 && (acrossBlocks || race.write.thread.blockNumber != 0);
    const std::string writer = spellThread(race.write.thread, withBlock);
    const std::string other = spellThread(race.other.thread, withBlock);
    const std::string element =
        race.address.kind == Value::Kind::Integer
            ? join("element ", race.address.bits / std::max<std::int64_t>(race.bytes, 1))
            : "the same element";
    if (race.write.isUpdate && race.address.marks != 0 &&
        program.sites[race.write.site].place.line == program.sites[race.other.site].place.line) {
      Finding result =
          lostUpdates(race.write.site, join(writer, " and ", other, " both get ", element));
      result.touches = meeting(race.address, race.bytes, writer + " updates", other + " updates");
      return result;
    }

    const std::string when =
        acrossBlocks ? " while a thread of another block " : " while another thread ";
    Finding result =
        race.isOtherAtomic
            ? finding(severityIf(race.isCertain), race.write.site,
                      join("'", textAt(race.write.site), "' is written", when,
                           "updates it with an atomic"))
            : finding(severityIf(race.isCertain && race.kind != Race::Kind::InWarp),
                      race.other.site,
                      join("'", textAt(race.other.site), "' is read", when,
                           race.isWriteAtomic ? "updates it with an atomic" : "writes it"));
    addNote(result, race.isOtherAtomic ? race.write.caller : race.other.caller,
            "reached through this call");
    addNote(result, race.isOtherAtomic ? race.other.site : race.write.site,
            race.isOtherAtomic ? other + " updates it here" : writer + " writes it here");
    addParty(result, race.isOtherAtomic ? race.other.site : race.write.site);
    addLaunchNote(result, join("nothing orders ", writer, " and ", other, " at ", element, " of ",
                               nameInKernel(race.address.object)));
    result.help = helpFor(race);
    result.touches =
        meeting(race.address, race.bytes, writer + (race.isWriteAtomic ? " updates" : " writes"),
                other + (race.isOtherAtomic ? " updates" : " reads"));
    return result;
  }

  [[nodiscard]] std::string helpFor(const Race &race) const {
    if (race.kind == Race::Kind::AcrossBlocks && race.isOtherAtomic)
      return "blocks run in any order, and __syncthreads holds only its own: set the starting "
             "value before the launch, as with cudaMemset";
    if (race.kind == Race::Kind::AcrossBlocks)
      return race.write.thread.blockPhase + race.other.thread.blockPhase > 0 || race.isWriteAtomic
                 ? "__syncthreads holds only the threads of one block: end the kernel there, and "
                   "do the next step in another launch"
                 : "blocks run in any order: write the results to a second buffer, or do the two "
                   "steps in two launches";
    const Place &write = program.sites[race.write.site].place;
    const Place &other = program.sites[race.other.site].place;
    if (write.line == other.line)
      return "read into a local variable, call __syncthreads, then write; and if this is in a "
             "loop, end each round with __syncthreads too";
    if (race.isOtherAtomic)
      return "put __syncthreads between the plain store and the atomics";
    if (other.line < write.line && write.path == other.path &&
        race.write.caller == race.other.caller)
      return "put __syncthreads between this read and the write after it, so that all threads have "
             "read before any writes";
    return "put __syncthreads between the write and the read; in a loop, or a function that is "
           "called again, another is needed before the next write";
  }

  RaceFinder &finder;
  Crowding crowding;
};

} // namespace

std::unique_ptr<Check> createDataRace(const CheckContext &context) {
  return std::make_unique<DataRace>(context);
}

} // namespace cuvet
