#include "checks/engine/symbolic/Proof.h"

#include "checks/engine/symbolic/Lengths.h"
#include "checks/engine/symbolic/RelatedSizes.h"

namespace cuvet::engine {
namespace {

/// Unrolled rounds and repeated expressions give the same access again.
void dropRepeats(std::vector<SymbolicAccess> &accesses) {
  llvm::DenseSet<std::uint64_t> seen;
  std::erase_if(accesses, [&](const SymbolicAccess &access) {
    std::uint64_t key = mix(access.object, access.bytes, static_cast<unsigned>(access.kind),
                            static_cast<unsigned>(access.scope), access.loopsLeft);
    for (const Term *term : llvm::concat<const Term *const>(
             access.guards, access.phase, std::array{access.offset, access.extent, access.value}))
      key = mix(key, term ? term->hash : 0);
    return !seen.insert(key).second;
  });
}

/// Those on which the walk itself has rested.
void stateAssumptions(Questions &questions, const Path &host) {
  const SymbolicWalk &walk = questions.walk;
  bool hasSizes = false;
  for (const Term *size : llvm::make_second_range(walk.symbols.hostAtoms)) {
    const auto hasIt = [&](const Term *term) { return term && hasPart(term, size); };
    if (!walk.summary.uses(size) && llvm::none_of(walk.shape, hasIt) &&
        llvm::none_of(walk.summary.accesses,
                      [&](const SymbolicAccess &access) { return hasIt(access.extent); }))
      continue;
    hasSizes = true;
    const Names::Size name = walk.world.names.of(size);
    if (questions.symbols.import(size)->range.low > rangeOf(size, host.facts).low &&
        !name.isUnsigned)
      questions.assumptions.insert(name.text + " >= 0");
  }
  if (hasSizes || !walk.summary.narrows.empty())
    questions.assumptions.insert("no size is so large that an int wraps");
  if (walk.symbols.hasRoundedInFloat)
    questions.assumptions.insert("a float holds each size exactly, as it does up to 16777216");
  const auto isPointer = [&](const ir::Parameter &parameter) {
    return parameter.isIndirect ||
           walk.world.program.types[parameter.type].kind == ir::Type::Kind::Pointer;
  };
  if (!host.frames.empty() && !host.frames.front().function->isMain() &&
      llvm::count_if(host.frames.front().function->parameters, isPointer) > 1)
    questions.assumptions.insert("separate pointers do not overlap");
}

} // namespace

Proof::Proof(World &world, const Path &host, const Launch &launch) {
  do
    walk = std::make_unique<SymbolicWalk>(world, host, launch, hindsight);
  while (!walk->walk() && !walk->summary.isIncomplete);
  // What a walk has seen before it gave up may still give an example, but says nothing of lengths.
  if (walk->summary.isIncomplete) {
    walk->overlook();
    for (const SymbolicAccess &access : walk->summary.accesses)
      walk->overlook(access.object);
  }
  dropRepeats(walk->summary.accesses);
  asked = std::make_unique<Questions>(*walk);

  if (walk->summary.isIncomplete) {
    proveBounds(*asked, limits);
    return;
  }
  asked->lengths = inferLengths(*asked);
  assumeAgreements(*asked);
  isInBounds = proveBounds(*asked, limits) && walk->summary.overlooked.empty();
  lookForShortfalls(*asked, host);
  lookForMisalignment(*asked);
  isRaceFree = proveRaceFreedom(*asked);
  // Assumptions that no sizes meet would prove anything.
  if (isInBounds && !asked->assumed.empty() && !asked->ask(asked->assumed, true).isPossible())
    isInBounds = false;
  // An access that is out of bounds may meet any other.
  isRaceFree &= isInBounds;
  stateAssumptions(*asked, host);
}

} // namespace cuvet::engine
