#include "checks/launch/RejectionCheck.h"

#include "checks/engine/Budgets.h"

#include <llvm/Support/xxhash.h>

namespace cuvet {

using namespace engine;

void RejectionCheck::statusReturned(Path & /*path*/, const StatusCall &call) {
  if (call.kind != StatusCall::Kind::Synchronize)
    for (Held &entry : held)
      entry.statuses.insert(call.status);
}

void RejectionCheck::statusUsed(Path & /*path*/, std::uint32_t marks) {
  llvm::erase_if(held, [&](const Held &entry) { return isAnyIn(entry.statuses, marks); });
}

void RejectionCheck::calledUnseen(Path & /*path*/, const ir::Function & /*function*/) {
  held.clear();
}

void RejectionCheck::rootEnded(bool complete) {
  PathCheck::rootEnded(complete);
  // An input without a limit is one fault, however many launches it breaks.
  for (Held &entry : std::exchange(held, {})) {
    auto &[result, about] = entry.fault;
    about.likeness =
        mix(roots, llvm::xxh3_64bits(result.notes.empty()
                                         ? result.message
                                         : join(result.notes.front().place.line, result.help)));
    report(std::move(result), std::move(about));
  }
}

bool RejectionCheck::isNew(const Path &path, const Launch &launch) {
  std::uint64_t key = mix(path.frame().context, launch.site, launch.sharedBytes.identity(),
                          launch.kernel ? launch.kernel->definition : 0);
  for (const Value &extent : launch.shape)
    key = mix(key, extent.identity());
  std::uint64_t nodes = 0;
  for (const Fact &fact : path.facts) {
    key = mix(key, fact.condition->hash);
    nodes += fact.condition->size;
  }
  if (!judged.insert(key).second)
    return false;
  if (launch.sharedBytes.isKnown() && llvm::all_of(launch.shape, std::mem_fn(&Value::isKnown)))
    return true;
  // A search for inputs costs as much as its facts are large, and each place is worth a few.
  constexpr std::uint64_t nodesOfAnySearch = 100;
  // The further instantiations of a launcher share theirs.
  const bool isOfTemplate =
      firstKernels.try_emplace(program.sites[launch.site].place, launch.kernel).first->second !=
      launch.kernel;
  std::uint64_t &spent = searched[mix(
      path.frames.front().function->site, program.sites[launch.site].place.line,
      program.sites[launch.site].place.column, isOfTemplate ? 0 : path.frame().context)];
  return std::exchange(spent, spent + nodes + nodesOfAnySearch) < budget::launchSearchNodes;
}

std::optional<Witness> RejectionCheck::witnessFor(const Path &path, const Launch &launch,
                                                  const Term *condition,
                                                  llvm::ArrayRef<const Term *> shown) {
  if (condition->isConstant() && condition->constant == 0)
    return std::nullopt;
  std::optional<Witness> witness =
      findWitness(condition, world.calculator.terms.constant(1), path.facts, shown);
  // Trying values cannot get past a row of tests on unknown statuses, as in a failed read of a
  // file.
  if (witness && witness->extent == Witness::Extent::Always &&
      (condition->origins & (Term::Opaque | Term::Lost)) != 0 &&
      decide(condition, path.facts) != true)
    return std::nullopt;
  if (!witness || witness->extent != Witness::Extent::ForInput)
    return witness;
  llvm::SmallVector<const Term *> sizes;
  // Of several inputs, one that sizes no buffer may stand in a relation to the others.
  for (const Value &argument : launch.arguments)
    if (const auto extent = world.extentOf(path.memory, argument.object))
      termOf(*extent)->collectAtoms(sizes);
    else if (!argument.object && argument.isSymbolic() && witness->inputs.size() == 1)
      argument.term()->collectAtoms(sizes);
  const bool areSizes = llvm::all_of(
      witness->inputs, [&](const auto &input) { return llvm::is_contained(sizes, input.first); });
  return areSizes ? witness : std::nullopt;
}

std::optional<Witness> RejectionCheck::witnessPastLimit(const Path &path, const Launch &launch,
                                                        const Term *condition,
                                                        llvm::ArrayRef<const Term *> shown) {
  std::optional<Witness> witness = witnessFor(path, launch, condition, shown);
  return witness && witness->extent != Witness::Extent::ForInput ? witness : std::nullopt;
}

void RejectionCheck::reject(const Path &path, const Launch &launch, const Witness &witness,
                            llvm::ArrayRef<const Term *> shown, const std::string &problem,
                            std::string help) {
  const bool isForInput = witness.extent == Witness::Extent::ForInput;
  Finding result = finding(isForInput ? Severity::Warning : Severity::Error, launch.site,
                           join(launch.name.empty() ? "the kernel" : "'" + launch.name + "'",
                                " never starts: ", problem));
  result.kernel = launch.name;
  result.help = std::move(help);
  addInputNotes(result, witness.scenario.inputs().inputsBehind(shown));
  addReplay(result, path, witness.scenario);
  if (!isForInput) {
    suspect(path, [&] { return result; }, {.site = launch.site});
    return;
  }
  acquit(path);
  addCallNotes(result, path);
  held.push_back({{std::move(result), {.site = launch.site}}, {launch.status}});
}

} // namespace cuvet
