#include "checks/engine/symbolic/Proof.h"

#include "checks/engine/symbolic/Lengths.h"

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

} // namespace

Proof::Proof(World &world, const Path &host, const Launch &launch) {
  do
    walk = std::make_unique<SymbolicWalk>(world, host, launch, hindsight);
  while (!walk->walk() && !walk->summary.isIncomplete);
  if (walk->summary.isIncomplete)
    return;
  dropRepeats(walk->summary.accesses);
  asked = std::make_unique<Questions>(*walk);
  lengths = inferLengths(*asked);
  isInBounds = proveBounds(*asked, lengths, limits);
  lookForShortfalls(*asked);
  isRaceFree = proveRaceFreedom(*asked);
  // An access that is out of bounds may meet any other.
  isRaceFree &= isInBounds;
  if (!walk->symbols.hostAtoms.empty() || !walk->summary.narrows.empty())
    asked->assumptions.insert("no size is negative, or so large that an int wraps");
}

} // namespace cuvet::engine
