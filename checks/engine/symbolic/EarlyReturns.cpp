#include "checks/engine/symbolic/EarlyReturns.h"

namespace cuvet::engine {

void noteEarlyReturn(SymbolicWalk &walk, const Path &exit, const Fact &test,
                     std::size_t firstAccess) {
  if (!exit.hasReturned || exit.facts.empty() || exit.facts.back().reason == Fact::Reason::Loop)
    return;
  const Symbols &symbols = walk.symbols;
  Terms &terms = walk.symbols.terms;
  const Term *round = walk.rounds.back();
  const auto isOfThisElement = [&](const Term *part) {
    return part->kind == Term::Kind::Atom && symbols.of(part).object &&
           hasPart(symbols.of(part).sources[0], round);
  };
  const auto storesToElement = [&](const SymbolicAccess &access) {
    return access.kind == Access::Kind::Store && hasPart(access.offset, round);
  };
  // A thread that reports an error to a fixed place may well stop there.
  const auto reports = [&](const SymbolicAccess &access) {
    return access.object && access.kind != Access::Kind::Load &&
           !walk.memory.isOwn(Value::pointer(access.object)) && !hasPart(access.offset, round) &&
           llvm::is_contained(access.guards, exit.facts.back().condition);
  };
  const auto inLoop = llvm::drop_begin(walk.summary.accesses, firstAccess);
  if (!hasPart(exit.facts.back().condition, isOfThisElement) ||
      llvm::none_of(inLoop, storesToElement) || llvm::any_of(inLoop, reports))
    return;
  // A test of a bare value has no site of its own.
  const auto isTested = [&](const SymbolicAccess &access) {
    return access.kind == Access::Kind::Load &&
           hasPart(exit.facts.back().condition, [&](const Term *part) {
             return isOfThisElement(part) && symbols.of(part).object == access.object;
           });
  };
  const auto load = llvm::find_if(inLoop, isTested);
  EarlyReturn found{load != inLoop.end() ? load->site : test.site, test.site,
                    walk.circumstancesOf(exit)};
  found.circumstances.guards.push_back(
      substitute(terms, test.condition, round, terms.add(round, terms.constant(1))));
  walk.summary.earlyReturns.push_back(std::move(found));
}

} // namespace cuvet::engine
