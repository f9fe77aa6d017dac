#include "checks/KernelCheck.h"

namespace cuvet {

using namespace engine;

Severity KernelCheck::severityIf(bool isCertain) const {
  return isCertain && isGiven() && run->inputs.empty() && run->purpose == KernelRun::Purpose::Main
             ? Severity::Error
             : Severity::Warning;
}

Severity KernelCheck::severityOf(const Race &race, bool isClear) const {
  if (race.isCertain && isClear && race.reach == Race::Reach::InBlock && run->site &&
      race.write.thread.blockNumber == 0 &&
      (run->sizeInputs.empty() || !isGlobal(race.address.object)) &&
      llvm::all_of(llvm::drop_begin(run->launch->shape, 3), std::mem_fn(&Value::isInteger)))
    return Severity::Error;
  return severityIf(race.isCertain && isClear);
}

bool KernelCheck::isBorneOut(std::uint64_t fault) {
  const std::uint64_t key = mix(fault, run->site, run->kernel->definition);
  if (run->shape == KernelRun::Shape::FirstGuess)
    inFirstGuess.insert(key);
  return isGiven() || (run->shape == KernelRun::Shape::SecondGuess && inFirstGuess.contains(key));
}

bool KernelCheck::isGlobal(ObjectId object) const {
  const Object &buffer = world.objects[object];
  return isCudaMemory(buffer.space) || run->lengths.contains(object) ||
         (buffer.isOfTensor && buffer.space == Space::Unknown);
}

std::string KernelCheck::spellThread(const Thread &thread, bool withBlock) const {
  const std::string text = "thread " + spellIndex(thread.index, run->block);
  return withBlock ? text + " of block " + spellIndex(thread.block, run->grid) : text;
}

void KernelCheck::addLaunchNote(Finding &result, const std::string &witness) const {
  const std::string shape = spellLaunch(run->grid, run->block);
  const ir::SiteId site = run->site ? run->site : run->kernel->site;
  if (!isGiven())
    addNote(result, site,
            join(isBlockGiven() ? "the grid" : "the launch's shape", " is not known; with ", shape,
                 ", for example, ", witness));
  else
    addNote(result, site,
            join(run->site ? "launched here with " : "with the stated launch of ", shape, "; ",
                 witness));
  addInputNotes(result, run->sizeInputs);
  addReplay(result);
  result.kernel = run->kernel->name;
}

Touches KernelCheck::meeting(const Value &address, std::int64_t bytes, std::string first,
                             std::string second) const {
  const bool isPlaced = address.kind == Value::Kind::Integer && bytes > 0;
  const std::int64_t element = isPlaced ? address.bits / bytes : 0;
  const std::optional<std::int64_t> extent = world.extentIn(*run, address.object);
  return {.buffer = nameInKernel(address.object),
          .unit = "element",
          .length = isPlaced && extent ? *extent / bytes : -1,
          .isPlaced = isPlaced,
          .list = {{std::move(first), element}, {std::move(second), element}}};
}

} // namespace cuvet
