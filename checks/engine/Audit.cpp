#include "checks/engine/Audit.h"

#include "checks/ir/Link.h"

#include <llvm/Support/FormatVariadic.h>

namespace cuvet::engine {
namespace {

constexpr const char *skippedRounds = "the index of {0} changes in rounds that were not walked";

constexpr const char *unknownSize =
    "the index of {0} depends on a size that is not known; a caller with real sizes would help";

const char *causeOf(const Value &address, const Thread &thread) {
  if (address.has(Value::Agreed))
    return "the index of {0} comes from an atomic or a volatile load";
  if (address.has(Value::Lost) && thread.hasSkippedRounds && !address.has(Value::Blurred))
    return skippedRounds;
  if (address.marks != 0)
    return "the index of {0} comes from data";
  if (address.has(Value::Lost))
    return "the index of {0} comes from a value that could not be followed";
  return unknownSize;
}

/// The first access or call in the straight code that starts at `pc`.
ir::SiteId workAt(const ir::Function &function, std::uint32_t pc) {
  for (const ir::Instruction &in : llvm::drop_begin(function.code, pc)) {
    if (in.op == ir::Op::Jump || in.op == ir::Op::Return || in.op == ir::Op::RepeatLoop ||
        (in.isJoin && &in != &function.code[pc]))
      return 0;
    if (in.site &&
        llvm::is_contained({ir::Op::Load, ir::Op::Store, ir::Op::Copy, ir::Op::Call}, in.op))
      return in.site;
  }
  return 0;
}

} // namespace

Audit::Audit(World &world, const ir::Function &kernel) : world(world), kernel(kernel) {
  if (world.accounts.has(kernel) && world.entered.contains(&kernel))
    return;
  world.accounts.of(kernel);
  for (const ir::Function *function : ir::reachableFrom(world.program, &kernel))
    if (function->flaw)
      lower(Property::Both, Assurance::Undecided, function->flaw, "this code was not understood");
}

void Audit::lower(Property property, Assurance assurance, ir::SiteId site, const char *reason) {
  if (given.insert({site, static_cast<unsigned>(property), reason}).second)
    lower(property, assurance, site, std::string(reason));
}

void Audit::lower(Property property, Assurance assurance, ir::SiteId site, std::string reason) {
  lowerings.push_back({property, assurance, site, std::move(reason)});
}

void Audit::used(ir::SiteId site, ObjectId object, bool writes) {
  uses.try_emplace(object, Use{site}).first->second.isWritten |= writes;
}

void Audit::placed(ir::SiteId site, ObjectId object, bool hasLength) {
  Judgement &judgement = accesses[{site, object}];
  judgement.isPlaced = true;
  judgement.isPlacedWithSizes |= hasAllSizes;
  judgement.hasLength |= hasLength;
}

void Audit::unplaced(Property property, ir::SiteId site, const Value &address,
                     const Thread &thread) {
  const char *&cause = accesses[{site, address.object}].causes[static_cast<std::size_t>(property)];
  if (!cause || cause == skippedRounds || cause == unknownSize)
    cause = causeOf(address, thread);
}

void Audit::turned(const Path &path, bool holds, bool isMonotone) {
  Turn &turn = turns.try_emplace(&path.instruction(), Turn{path.frame().function}).first->second;
  turn.isTaken[holds] = true;
  turn.isTaken[!holds] |= isMonotone;
}

void Audit::leftOutThreads(ir::SiteId launch, std::string reason) {
  hasLeftOutThreads = true;
  lower(Property::Both, Assurance::Sampled, launch, std::move(reason));
}

std::string Audit::nameOf(ObjectId object, ir::SiteId site) const {
  std::string name = world.program.variables[world.objects[object].variable].name;
  if (name.empty() || isPageable(world.objects[object].space))
    name = names.lookup(object);
  return "'" + (name.empty() ? world.program.sites[site].text : name) + "'";
}

void Audit::closeAccesses() {
  for (const auto &[key, judgement] : accesses) {
    const auto [site, object] = key;
    const std::string name = nameOf(object, site);
    for (const Property property : {Property::Bounds, Property::Races}) {
      const char *cause = judgement.causes[static_cast<std::size_t>(property)];
      // The rounds and the sizes that were walked are a sample of the others.
      if (cause &&
          ((cause != skippedRounds && (cause != unknownSize || !judgement.isPlacedWithSizes)) ||
           !judgement.isPlaced))
        lower(property, Assurance::Undecided, site, llvm::formatv(cause, name).str());
    }
    if (judgement.isPlaced && !judgement.hasLength)
      lower(
          Property::Bounds, Assurance::Undecided, site,
          join("the length of ", name,
               world.objects[object].isOfTensor && !world.objects[object].site
                   ? " is not tied to the launch's sizes; a TORCH_CHECK of its shape would help"
               : world.objects[object].space == Space::Unknown && !world.objects[object].isOfTensor
                   ? " is not known; a caller that allocates it would help"
                   : " depends on a size that is not known"));
  }
}

void Audit::closeAliases() {
  const auto isGlobal = [&](const auto &use) {
    return world.objects[use.first].space != Space::Shared &&
           world.objects[use.first].space != Space::Constant;
  };
  const auto isWritten = [](const auto &use) { return use.second.isWritten; };
  const auto global = llvm::make_filter_range(uses, isGlobal);
  for (const auto &[id, use] : uses) {
    const Object &object = world.objects[id];
    if (object.isSummary || object.isChoice) {
      const bool mayBeShared = object.space == Space::Unknown;
      if (mayBeShared ? llvm::any_of(uses, isWritten) : llvm::any_of(global, isWritten))
        lower(Property::Races, Assurance::Undecided, use.site,
              join("it is not known which buffer ", nameOf(id, use.site), " is"));
    } else if (object.space == Space::Unknown && llvm::hasNItemsOrMore(global, 2) &&
               llvm::any_of(global, isWritten)) {
      world.accounts.of(kernel).assume("separate pointers do not overlap");
    }
  }
}

void Audit::closeTurns() {
  for (const auto &[branch, turn] : turns)
    if (turn.isTaken[0] != turn.isTaken[1])
      if (const ir::SiteId site =
              workAt(*turn.function, turn.isTaken[0] ? branch->target : branch->otherwise))
        lower(Property::Both, Assurance::Undecided, site,
              "none of the threads that were walked comes here");
}

void Audit::sumUp() {
  closeAccesses();
  closeAliases();
  if (hasLeftOutThreads)
    closeTurns();
}

bool Audit::isClean() const {
  Audit trial = *this;
  trial.sumUp();
  return trial.lowerings.empty();
}

void Audit::close(bool isInBounds, bool isRaceFree) {
  sumUp();
  const auto wasSeen = [&](const char *fault) {
    return isFaultCertain &&
           llvm::is_contained(llvm::map_range(lowerings, std::mem_fn(&Lowering::reason)), fault);
  };
  isInBounds &= !wasSeen(seenStray);
  isRaceFree &= isInBounds && !wasSeen(seenRace);
  for (Lowering &each : lowerings) {
    if (isInBounds && each.property == Property::Both)
      each.property = Property::Races;
    if (each.property == Property::Races ? !isRaceFree : !isInBounds)
      world.accounts.lower(kernel, each.property, each.assurance, each.site,
                           std::move(each.reason));
  }
}

} // namespace cuvet::engine
