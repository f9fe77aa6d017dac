// Words the races between two plain stores.
#include "checks/KernelCheck.h"
#include "checks/kernel/RaceAdvice.h"

#include <llvm/Support/Format.h>

namespace cuvet {
namespace {

using namespace engine;

class SameAddressWrite final : public KernelCheck {
public:
  using KernelCheck::KernelCheck;

  void kernelEnded() override {
    llvm::MapVector<ObjectId, llvm::SmallVector<const Race *>> byObject;
    bool hasUpdate = false;
    for (const Race &race : run->races) {
      hasUpdate |= race.form == Race::Form::TwoWrites && race.other.isUpdate();
      // Updates at addresses that the data pick are data-race's.
      if (race.form == Race::Form::TwoWrites && isBorneOut(race.other.site) &&
          (!race.other.isUpdate() || race.address.marks == 0))
        byObject[race.address.object].push_back(&race);
    }
    for (const auto &[object, races] : byObject) {
      const Race &clearest = **std::ranges::max_element(races, {}, [](const Race *race) {
        return std::tuple(race->write.site == race->other.site, race->other.isUpdate(),
                          race->isCertain);
      });
      // A slot taken from a counter that is itself raced for is an effect of that race.
      if (hasUpdate && clearest.address.marks != 0)
        continue;
      Finding result = describe(clearest);
      for (const Race *race : races)
        result.absorb(describe(*race));
      report(std::move(result),
             {{object}, world.objects[object].space == Space::Shared ? run->site : 0});
    }
  }

private:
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

  [[nodiscard]] Finding describe(const Race &race) const {
    const PastAccess &a = race.write;
    const PastAccess &b = race.other;
    const bool isCertain = race.isCertain;
    const bool acrossBlocks = a.thread.blockNumber != b.thread.blockNumber;
    const bool isShared = world.objects[race.address.object].space == Space::Shared;
    const std::string index = indexBetween(a.thread, b.thread);
    const bool isEveryone = race.writers == run->sampled && isCertain && isGiven() && !acrossBlocks;

    std::string who = acrossBlocks ? "threads of different blocks" : "several threads";
    if (isEveryone)
      who = llvm::formatv("all {0:F0} threads", run->threads());
    else if (!acrossBlocks && !index.empty() && index != "threadIdx.x")
      who = "threads that differ only in " + index;
    Finding result = finding(
        severityOf(race, true), b.site,
        b.isUpdate()
            ? llvm::formatv(
                  "{0} read, change and write '{1}' without an atomic, so updates are lost", who,
                  textAt(b.site))
                  .str()
            : llvm::formatv("{0} write '{1}', with different values", who, textAt(b.site)).str());

    const bool withBlock = volumeOf(run->grid) > 1 && (acrossBlocks || a.thread.blockNumber != 0);
    const std::string first = spellThread(a.thread, withBlock);
    const std::string second = spellThread(b.thread, withBlock);
    const bool showsValues = !b.isUpdate() && !spellStore(a).empty() && !spellStore(b).empty() &&
                             !a.value.sameAs(b.value);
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
                  showsValues        ? spellStore(store) + " to"
                  : store.isUpdate() ? "updates"
                                     : "writes");
    };
    result.touches = meeting(race.address, race.bytes, action(first, a), action(second, b));
    if (a.site != b.site)
      addNote(result, a.site, llvm::formatv("{0} writes it here", first));

    const bool isSameThreadOfEachBlock = acrossBlocks && a.thread.index == b.thread.index;
    const std::optional<RaceAdvice> advice = adviceForHandoff(race);
    if (advice)
      addNote(result, advice->site, advice->note);
    if (advice)
      result.help = advice->help;
    else if (race.address.marks != 0)
      result.help = "the data decide which element a thread gets, so update it with an atomic, or "
                    "make sure that no two threads get the same one";
    else if (race.address.has(Value::Positional) && race.address.bits != 0 &&
             !isSameThreadOfEachBlock && acrossBlocks)
      result.help = "the index gives two threads one element: check its row length and its block "
                    "offset, as in 'blockIdx.x * blockDim.x + threadIdx.x'";
    else if (b.isUpdate())
      result.help = "give each thread its own element, or update the value with an atomic such as "
                    "atomicAdd or atomicMax";
    else if (acrossBlocks)
      result.help = "each block has its own thread 0, 1, 2...: put blockIdx into the index or the "
                    "guard, or combine the blocks' values with an atomic";
    else if (isShared && race.address.bits == 0 && index == "threadIdx.x" &&
             !textAt(b.site).ends_with(']'))
      result.help = "a __shared__ variable is one for the whole block: use a plain local variable, "
                    "or an array with an element for each thread";
    else
      result.help = llvm::formatv("give each thread its own element, with {0} in the index; or let "
                                  "just one of them write, or combine the values with an atomic",
                                  index.empty() ? "its threadIdx" : index);
    return result;
  }
};

} // namespace

std::unique_ptr<Check> createSameAddressWrite(const CheckContext &context) {
  return std::make_unique<SameAddressWrite>(context);
}

} // namespace cuvet
