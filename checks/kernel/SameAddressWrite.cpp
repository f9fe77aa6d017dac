// Keeps the last stores to each address, and compares each thread's with the thread's before it.
#include "checks/KernelCheck.h"
#include "checks/kernel/Concurrency.h"

#include <llvm/Support/Format.h>

namespace cuvet {
namespace {

using namespace engine;

class SameAddressWrite final : public KernelCheck {
public:
  using KernelCheck::KernelCheck;

  void accessed(const Access &access) override {
    if (!access.isWrite() || run->purpose != KernelRun::Purpose::Main)
      return;
    const Object &object = world.objects[access.address.object];
    // Host memory is another check's fault, and a lost address proves nothing by being equal.
    if (object.isSummary || isPageable(object.space))
      return;
    if (access.address.has(Value::Lost))
      return;
    const Thread &thread = *access.thread;
    const std::uint64_t key =
        mix(access.address.identity(), object.space == Space::Shared ? thread.blockNumber : 0);
    const auto [entry, isFirst] = places.try_emplace(key, access);
    if (isFirst)
      return;
    Place &place = entry->second;
    const Thread &last = place.latest.thread;
    // What counts is the value that a thread leaves, not those on the way to it.
    if (last.blockNumber == thread.blockNumber && last.number == thread.number) {
      if ((!place.latest.isUpdate || access.kind == Access::Kind::Update) &&
          !access.isBehindLostGuard())
        place.latest = PastAccess(access);
      return;
    }
    compare(key, place);
    place.earlier = std::make_unique<PastAccess>(std::exchange(place.latest, PastAccess(access)));
    ++place.writers;
  }

  void kernelEnded() override {
    for (auto &[key, place] : places)
      compare(key, place);
    // One fault for each object: the clearest, and of those the first.
    llvm::MapVector<ObjectId, const Place *> faults;
    for (const auto &[key, place] : places)
      if (place.conflict) {
        const Place *&best = faults[place.address.object];
        if (!best || place.conflict->clarity > best->conflict->clarity)
          best = &place;
      }
    const bool hasUpdate =
        llvm::any_of(faults, [](const auto &f) { return f.second->conflict->b.isUpdate; });
    for (const auto &[object, place] : faults) {
      const Conflict &conflict = *place->conflict;
      // A slot taken from a counter that is itself raced for is an effect of that race.
      if (hasUpdate && !conflict.b.isUpdate && place->address.marks != 0)
        continue;
      if (!isBorneOut(conflict.b.site) || isForData(*place, conflict))
        continue;
      Finding result = describe(*place, conflict);
      for (const auto &[where, twin] : bySite)
        if (const Place &other = places.find(twin.place)->second;
            where.first == object && !isForData(other, twin.conflict))
          result.absorb(describe(other, twin.conflict));
      report(std::move(result),
             {{object}, world.objects[object].space == Space::Shared ? run->site : 0});
    }
    places.clear();
    bySite.clear();
  }

private:
  struct Conflict {
    PastAccess a;
    PastAccess b;
    bool isCertain = false;
    unsigned clarity = 0;
  };
  struct Place {
    explicit Place(const Access &access)
        : address(access.address), bytes(access.bytes), marks(access.marks), latest(access) {}

    Value address;
    std::int64_t bytes = 0;
    std::uint32_t marks = 0;
    std::int64_t writers = 1;
    PastAccess latest;
    std::unique_ptr<PastAccess> earlier;
    std::unique_ptr<Conflict> conflict;
  };

  struct Twin {
    std::uint64_t place = 0;
    Conflict conflict;
  };

  /// Updates at addresses that the data pick are data-race's.
  static bool isForData(const Place &place, const Conflict &conflict) {
    return conflict.b.isUpdate && place.address.marks != 0;
  }

  /// Equal values from different elements are equal only for this data.
  static Likelihood likelihoodOfDifference(const PastAccess &a, const PastAccess &b,
                                           const Value &address) {
    // A result that the block has agreed on is the same whoever first read the address.
    const bool isAgreed = a.isUpdate != b.isUpdate && a.value.has(Value::Relayed) &&
                          a.value.identity() == b.value.identity();
    if ((a.isUpdate || b.isUpdate) && !isAgreed)
      return Likelihood::Certain;
    if (a.value.has(Value::Blurred) || b.value.has(Value::Blurred))
      return Likelihood::Doubtful;
    if (a.value.identity() != b.value.identity())
      return Likelihood::Certain;
    const bool byChance = a.site == b.site && address.marks == 0 &&
                          a.value.marks != b.value.marks && !a.value.has(Value::Relayed) &&
                          !a.thread.hasTestedData && !b.thread.hasTestedData;
    return byChance ? Likelihood::ForSomeData : Likelihood::Doubtful;
  }

  void compare(std::uint64_t key, Place &place) {
    if (!place.earlier || !areUnordered(*place.earlier, place.latest))
      return;
    const PastAccess &a = *place.earlier;
    const PastAccess &b = place.latest;
    const unsigned bestCase = (a.site == b.site ? 4U : 0U) + (b.isUpdate ? 2U : 0U) + 1U;
    const std::pair where(place.address.object, b.site);
    if (place.conflict && place.conflict->clarity >= bestCase && bySite.contains(where))
      return;
    const Likelihood likelihood =
        std::min(likelihoodOfDifference(a, b, place.address), likelihoodOfBoth(a, b, place.marks));
    const bool isCertain = likelihood == Likelihood::Certain;
    const unsigned clarity = isCertain ? bestCase : bestCase - 1;
    if (likelihood == Likelihood::Doubtful)
      return;
    if (!bySite.contains(where))
      bySite.insert({where, {key, {a, b, isCertain, clarity}}});
    if (!place.conflict || place.conflict->clarity < clarity)
      place.conflict = std::make_unique<Conflict>(Conflict{a, b, isCertain, clarity});
  }

  static std::string spellStore(const PastAccess &store) {
    const Value &value = store.value;
    if (value.kind == Value::Kind::Real)
      return llvm::formatv("writes {0}", llvm::format("%g", std::bit_cast<double>(value.bits)));
    return value.isInteger() ? llvm::formatv("writes {0}", value.bits).str() : "";
  }

  /// The built-in index that tells the two threads apart, if there is just one.
  static std::string indexBetween(const Thread &a, const Thread &b) {
    llvm::SmallVector<std::string> differing;
    for (const auto [axis, name] : llvm::enumerate(llvm::StringRef("xyz"))) {
      if (a.index[axis] != b.index[axis])
        differing.push_back(std::string("threadIdx.") + name);
      if (a.block[axis] != b.block[axis])
        differing.push_back(std::string("blockIdx.") + name);
    }
    return differing.size() == 1 ? differing.front() : "";
  }

  [[nodiscard]] Finding describe(const Place &place, const Conflict &conflict) const {
    const auto &[a, b, isCertain, clarity] = conflict;
    const bool acrossBlocks = a.thread.blockNumber != b.thread.blockNumber;
    const bool isShared = world.objects[place.address.object].space == Space::Shared;
    const std::string index = indexBetween(a.thread, b.thread);
    const bool isEveryone =
        place.writers == run->sampled && isCertain && isGiven() && !acrossBlocks;

    std::string who = acrossBlocks ? "threads of different blocks" : "several threads";
    if (isEveryone)
      who = llvm::formatv("all {0:F0} threads", run->threads());
    else if (!acrossBlocks && !index.empty() && index != "threadIdx.x")
      who = "threads that differ only in " + index;
    Finding result = finding(
        severityIf(isCertain), b.site,
        b.isUpdate
            ? llvm::formatv(
                  "{0} read, change and write '{1}' without an atomic, so updates are lost", who,
                  textAt(b.site))
                  .str()
            : llvm::formatv("{0} write '{1}', with different values", who, textAt(b.site)).str());

    const bool withBlock = volumeOf(run->grid) > 1 && (acrossBlocks || a.thread.blockNumber != 0);
    const std::string first = spellThread(a.thread, withBlock);
    const std::string second = spellThread(b.thread, withBlock);
    const bool showsValues =
        !b.isUpdate && !spellStore(a).empty() && !spellStore(b).empty() && !a.value.sameAs(b.value);
    const std::string witness =
        showsValues
            ? llvm::formatv("{0} {1}, {2} {3}", first, spellStore(a), second, spellStore(b)).str()
            : llvm::formatv("{0} and {1} {2} the same address", first, second,
                            isCertain ? "both write" : "can both write")
                  .str();
    addNote(result, b.caller, "reached through this call");
    addLaunchNote(result, witness);
    const auto action = [&](const std::string &thread, const PastAccess &store) {
      return join(thread, " ",
                  showsValues      ? spellStore(store) + " to"
                  : store.isUpdate ? "updates"
                                   : "writes");
    };
    result.touches = meeting(place.address, place.bytes, action(first, a), action(second, b));
    if (a.site != b.site)
      addNote(result, a.site, llvm::formatv("{0} writes it here", first));

    const bool isSameThreadOfEachBlock = acrossBlocks && a.thread.index == b.thread.index;
    if (place.address.marks != 0)
      result.help = "the data decide which element a thread gets, so update it with an atomic, or "
                    "make sure that no two threads get the same one";
    else if (place.address.has(Value::Positional) && place.address.bits != 0 &&
             !isSameThreadOfEachBlock && acrossBlocks)
      result.help = "the index gives two threads one element: check its row length and its block "
                    "offset, as in 'blockIdx.x * blockDim.x + threadIdx.x'";
    else if (b.isUpdate)
      result.help = "give each thread its own element, or update the value with an atomic such as "
                    "atomicAdd or atomicMax";
    else if (acrossBlocks)
      result.help = "each block has its own thread 0, 1, 2...: put blockIdx into the index or the "
                    "guard, or combine the blocks' values with an atomic";
    else if (isShared && place.address.bits == 0 && index == "threadIdx.x" &&
             !textAt(b.site).ends_with(']'))
      result.help = "a __shared__ variable is one for the whole block: use a plain local variable, "
                    "or an array with an element for each thread";
    else
      result.help = llvm::formatv("give each thread its own element, with {0} in the index; or let "
                                  "just one of them write, or combine the values with an atomic",
                                  index.empty() ? "its threadIdx" : index);
    return result;
  }

  llvm::MapVector<std::uint64_t, Place, llvm::DenseMap<std::uint64_t, unsigned>,
                  std::vector<std::pair<std::uint64_t, Place>>>
      places;
  /// The first conflict of each store into each object.
  llvm::MapVector<std::pair<ObjectId, ir::SiteId>, Twin> bySite;
};

} // namespace

std::unique_ptr<Check> createSameAddressWrite(const CheckContext &context) {
  return std::make_unique<SameAddressWrite>(context);
}

} // namespace cuvet
