#include "checks/engine/symbolic/AnyRound.h"

#include "checks/engine/Budgets.h"
#include "checks/engine/state/Join.h"
#include "checks/engine/symbolic/EarlyReturns.h"

namespace cuvet::engine {
namespace {

using enum ir::Arithmetic;

/// A register, or else a cell of one of the thread's objects, that a round changes.
struct Variable {
  ObjectId object = 0;
  std::int64_t position = 0;
  std::int64_t length = 0;
  Value first;
  /// It is no whole number, or does not stay within one object.
  bool isLost = false;
  bool mayBeNegative = false;
  /// What it holds as the round begins and ends.
  const Term *before = nullptr;
  const Term *after = nullptr;
  /// Null unless it has a fixed one.
  const Term *step = nullptr;

  [[nodiscard]] Value in(const Path &path) const {
    return object ? path.memory.read(object, position,
                                     {ir::Scalar::Kind::Signed, static_cast<std::uint8_t>(length)})
                  : path.registers[position];
  }

  void set(Path &path, const Value &value) const {
    if (object)
      path.memory.edit(object).write(
          {position, length, static_cast<std::uint8_t>(isLost ? 0 : length), value});
    else
      path.registers[position] = value;
  }
};

bool isNumber(const Value &value) {
  return value.kind == Value::Kind::Integer || value.isSymbolic();
}

class AnyRound {
public:
  AnyRound(SymbolicWalk &walk, const Path &path)
      : walk(walk), symbols(walk.symbols), terms(symbols.terms), loop(path.instruction().index),
        entry(path), before(walk.summary), firstRank(symbols.nextRank()) {
    ++entry.frame().pc;
  }

  Paths follow() {
    if (!discover())
      return unroll().value_or(Paths());
    const auto isComputedAlone = [&](const Variable &v) {
      return v.first.kind == Value::Kind::Integer && !v.step && v.object != walk.phaseObject &&
             (v.isLost ? v.first.object != 0 || (v.after && hasPart(v.after, v.before))
                       : !v.after->isConstant() && !hasPart(v.after, [&](const Term *t) {
                           return t->kind == Term::Kind::Atom && t != v.before;
                         }));
    };
    if (llvm::any_of(variables, isComputedAlone))
      if (std::optional<Paths> exits = unroll())
        return std::move(*exits);
    return summarise();
  }

private:
  /// Follows a loop whose rounds are few and known.
  std::optional<Paths> unroll() {
    walk.summary = before;
    Paths exits;
    Path path = entry;
    for (std::uint32_t count = 0; count <= budget::unrolledRounds; ++count) {
      const std::size_t facts = path.facts.size();
      SymbolicWalk::Round round = walk.runRound(std::move(path), loop);
      const auto isTest = [&](const auto &exit) {
        return exit->facts.size() > facts && exit->facts.back().reason == Fact::Reason::Loop;
      };
      if (round.again && llvm::any_of(round.exits, isTest))
        break;
      std::ranges::move(round.exits, std::back_inserter(exits));
      if (!round.again)
        return exits;
      path = std::move(*round.again);
      path.frame().pc = entry.frame().pc;
    }
    walk.giveUp();
    return std::nullopt;
  }

  /// It is multiplied in each round, other than as a stride that doubles, and so soon wraps.
  bool growsLikeHash(const Variable &variable) {
    const Term *factor = cofactorOf(terms, variable.after, variable.before);
    return !factor || (!Interval{-1, 1}.contains(factor->range) &&
                       (!Interval{2, 4}.contains(factor->range) ||
                        variable.after != terms.multiply(factor, variable.before)));
  }

  /// Adds the variables that differ between the two, and were not known to. Returns whether there
  /// were any.
  bool addChanges(const Path &start, const Path &end) {
    const std::size_t known = variables.size();
    const auto add = [&](Variable variable, bool isSame) {
      const auto isThis = [&](const Variable &v) {
        return v.object == variable.object && v.position == variable.position;
      };
      if (isSame || (variable.first.isUnknown() && variable.object) ||
          llvm::any_of(variables, isThis))
        return;
      variable.isLost |= !isNumber(variable.first);
      variable.mayBeNegative =
          variable.isLost || !walk.eliminationOn(walk.circumstancesOf(entry).guards)
                                  .isNotNegative(walk.exact.termOf(variable.first));
      variables.push_back(variable);
    };
    for (std::int64_t index = start.frame().base, last = index + start.instruction().live;
         index < last; ++index)
      add({.position = index, .first = start.registers[index]},
          start.registers[index].sameAs(end.registers[index]));
    for (const auto &[object, contents] : start.memory.objects) {
      const Contents *later = end.memory.find(object);
      if (!later || later == contents.get())
        continue;
      for (const Contents::Cell &cell : contents->cells) {
        const auto twin = llvm::partition_point(
            later->cells, [&](const Contents::Cell &c) { return c.offset < cell.offset; });
        add({object, cell.offset, cell.length, cell.value, !cell.isScalar()},
            twin != later->cells.end() && twin->offset == cell.offset &&
                twin->length == cell.length && twin->width == cell.width &&
                twin->value.sameAs(cell.value));
      }
    }
    return variables.size() > known;
  }

  /// The start of any round. A variable with a step is then a term in `round`.
  Path startOf(const Term *round) {
    Path start = entry;
    for (Variable &variable : variables) {
      if (variable.isLost) {
        variable.set(start, walk.exact.anyOf({}));
        continue;
      }
      if (variable.step)
        variable.before =
            terms.add(walk.exact.termOf(variable.first), terms.multiply(variable.step, round));
      else
        variable.before = symbols.make({.kind = Symbol::Kind::Carried},
                                       {.low = variable.mayBeNegative ? -Interval::infinity : 0});
      Value value = Value::of(variable.before).into(variable.first.object);
      value.flags = variable.first.flags;
      variable.set(start, value);
    }
    return start;
  }

  /// Walks a round with symbols for all that changes, until that shows nothing new. Returns false
  /// if no round comes to its end.
  bool discover() {
    for (bool isSettled = false; !isSettled;) {
      walk.summary = before;
      const Path start = startOf(nullptr);
      walk.rounds.push_back(symbols.make({Symbol::Kind::Round}, {.low = 0}));
      const SymbolicWalk::Round round = walk.runRound(start, loop);
      walk.rounds.pop_back();
      if (!round.again)
        return false;
      goesOn = walk.circumstancesOf(*round.again).guards;
      isSettled = true;
      for (Variable &variable : variables) {
        if (variable.isLost)
          continue;
        const Value last = variable.in(*round.again);
        variable.isLost = !isNumber(last) || last.object != variable.first.object;
        variable.first.flags |= last.flags;
        variable.after = walk.exact.termOf(last.offset());
        variable.isLost |= growsLikeHash(variable);
        const bool losesSign =
            !variable.mayBeNegative && !walk.eliminationOn(goesOn).isNotNegative(variable.after);
        variable.mayBeNegative |= losesSign;
        isSettled &= !variable.isLost && !losesSign;
      }
      isSettled &= !addChanges(start, *round.again);
    }
    for (Variable &variable : variables)
      if (!variable.isLost && variable.object != walk.phaseObject)
        if (const Term *step = terms.add(variable.after, variable.before, -1);
            !symbols.hasRankFrom(step, firstRank))
          variable.step = step;
    return true;
  }

  /// What held at the end of the round before, in so far as it speaks only of variables with a
  /// step.
  const Term *previousRoundWentOn(const Term *round) {
    const Term *previous = terms.add(round, terms.constant(-1));
    Conditions kept;
    for (const Term *guard : llvm::drop_begin(goesOn, entry.facts.size())) {
      bool isKnown = true;
      const Term *earlier = substitute(terms, guard, [&](const Term *part) -> const Term * {
        if (part->kind != Term::Kind::Atom || symbols.of(part).rank < firstRank)
          return nullptr;
        const auto found =
            llvm::find_if(variables, [&](const Variable &v) { return v.before == part && v.step; });
        isKnown &= found != variables.end();
        return isKnown ? terms.add(walk.exact.termOf(found->first),
                                   terms.multiply(found->step, previous))
                       : part;
      });
      if (isKnown)
        kept.push_back(earlier);
    }
    return terms.either(terms.within(round, {0, 0}), terms.all(kept));
  }

  /// For each variable: 1 if it never falls, -1 if it never rises, else 0.
  llvm::SmallVector<int> directions() {
    return llvm::map_to_vector(variables, [&](const Variable &v) {
      if (v.isLost || v.step || v.object == walk.phaseObject)
        return 0;
      Elimination elimination = walk.eliminationOn(goesOn);
      if (elimination.isAtMost(v.before, v.after))
        return 1;
      return elimination.isAtMost(v.after, v.before) ? -1 : 0;
    });
  }

  /// A round begins in the phase in which the one before it ended.
  void definePhase(const Term *round, const Path &end) {
    Conditions atFirst{terms.within(round, {0, 0})};
    Conditions later{terms.within(round, {.low = 1})};
    Definition definition{.firstRank = UINT32_MAX};
    for (const Variable &variable : variables) {
      if (variable.object != walk.phaseObject || variable.isLost)
        continue;
      const std::uint32_t own = symbols.of(round).rank;
      const Term *last =
          symbols.twinOf(walk.exact.termOf(variable.in(end)), round->hash, [&](const Symbol &s) {
            return s.rank > own || (s.rank == own && s.kind != Symbol::Kind::Round);
          });
      last = substitute(terms, last, round, terms.add(round, terms.constant(-1)));
      atFirst.push_back(
          terms.compute(Equal, ir::longScalar, variable.before, walk.exact.termOf(variable.first)));
      later.push_back(terms.compute(Equal, ir::longScalar, variable.before, last));
      definition.firstRank = std::min(definition.firstRank, symbols.of(variable.before).rank);
      definition.endRank = symbols.of(variable.before).rank + 1;
    }
    if (definition.endRank == 0)
      return;
    definition.condition = terms.either(terms.all(atFirst), terms.all(later));
    walk.summary.phases.push_back(definition);
    for (const Fact &fact : llvm::drop_begin(end.facts, entry.facts.size()))
      if (SymbolicWalk::mayPartThreads(fact))
        walk.summary.steering.push_back(fact.condition);
  }

  void describeSymbols(const Term *round, const Path &end) {
    symbols.edit(round).sources = {terms.constant(0)};
    for (const Fact &fact : llvm::drop_begin(end.facts, entry.facts.size()))
      if (SymbolicWalk::mayPartThreads(fact))
        symbols.edit(round).sources.push_back(fact.condition);
    for (const Variable &variable : variables)
      if (!variable.isLost && !variable.step && variable.object != walk.phaseObject) {
        Symbol &symbol = symbols.edit(variable.before);
        symbol.sources = {round, walk.exact.termOf(variable.first),
                          walk.exact.termOf(variable.in(end).offset())};
        symbol.rounds.assign(walk.rounds);
      }
  }

  /// If all exits lead to one place, what tells them apart becomes a definition, so that later
  /// questions are not burdened with it.
  Paths gather(Paths exits) {
    std::erase_if(exits, [](const auto &exit) {
      return exit->frames.size() == 1 && exit->instruction().op == ir::Op::Return;
    });
    if (exits.empty() || llvm::any_of(exits, [&](const auto &exit) {
          return comparePositions(*exit, *exits.front()) != 0;
        }))
      return exits;
    for (; exits.size() > 1; exits.pop_back())
      merge(*exits[exits.size() - 2], *exits.back(), walk.world.objects, walk.exact);
    const Conditions guards = walk.circumstancesOf(*exits.front()).guards;
    const auto all = llvm::ArrayRef(guards);
    walk.summary.exits.push_back(
        {firstRank, symbols.nextRank(),
         terms.either(terms.negate(terms.all(all.take_front(entry.facts.size()))),
                      terms.all(all.drop_front(entry.facts.size())))});
    exits.front()->facts.truncate(entry.facts.size());
    return exits;
  }

  Paths summarise() {
    walk.summary = before;
    const Term *round = symbols.make({Symbol::Kind::Round}, {.low = 0});
    const Term *wentOn = previousRoundWentOn(round);
    const auto trends = directions();
    Path start = startOf(round);
    const auto imply = [&](const Term *condition) {
      if (!condition->isConstant())
        start.facts.push_back({.condition = condition, .flags = SymbolicWalk::isHarmless});
    };
    imply(wentOn);
    for (const auto &[variable, trend] : llvm::zip(variables, trends))
      if (trend != 0)
        imply(terms.within(
            terms.multiply(terms.add(variable.before, walk.exact.termOf(variable.first), -1),
                           terms.constant(trend)),
            {.low = 0}));
    walk.rounds.push_back(round);
    SymbolicWalk::Round result = walk.runRound(std::move(start), loop);
    if (result.again) {
      describeSymbols(round, *result.again);
      definePhase(round, *result.again);
      const auto stepsByGrid = [&](const Variable &v) {
        return v.step && v.step == terms.multiply(walk.shape[0], walk.shape[3]) &&
               hasPart(v.before, walk.index[0]);
      };
      const auto own = llvm::ArrayRef(result.again->facts).drop_front(entry.facts.size());
      const auto *test = std::ranges::find(own, Fact::Reason::Loop, &Fact::reason);
      if (test != own.end() && llvm::any_of(variables, stepsByGrid))
        for (const std::unique_ptr<Path> &exit : result.exits)
          noteEarlyReturn(walk, *exit, *test, before.accesses.size());
    }
    walk.rounds.pop_back();
    return gather(std::move(result.exits));
  }

  SymbolicWalk &walk;
  Symbols &symbols;
  Terms &terms;
  std::uint32_t loop;
  Path entry;
  /// As the loop was entered; each trial starts from it again.
  const Summary before;
  std::uint32_t firstRank;
  std::vector<Variable> variables;
  /// What holds at the end of a round of the last trial.
  Conditions goesOn;
};

} // namespace

Paths followLoop(SymbolicWalk &walk, const Path &path) {
  walk.steps += walk.summary.accesses.size();
  return walk.steps > budget::symbolicSteps ? (walk.giveUp(), Paths())
                                            : AnyRound(walk, path).follow();
}

} // namespace cuvet::engine
