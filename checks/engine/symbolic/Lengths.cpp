#include "checks/engine/symbolic/Lengths.h"

#include "checks/engine/host/Tensors.h"

namespace cuvet::engine {
namespace {

using enum ir::Arithmetic;

/// With `(n + 255) / 256` blocks, a bound of 256 times that becomes `n`.
const Term *withoutRounding(SymbolicWalk &walk, const Term *bound) {
  Terms &terms = walk.symbols.terms;
  for (const Term *extent : walk.shape)
    for (const Monomial &monomial : monomialsOf(extent)) {
      if (monomial.factors.size() != 1 || !isOperation(monomial.factors[0], Divide))
        continue;
      const Term *quotient = monomial.factors[0];
      const Term *dividend = quotient->operands[0];
      const Term *divisor = quotient->operands[1];
      const Term *cofactor = cofactorOf(terms, bound, quotient);
      const Term *times = cofactor ? exactQuotient(terms, cofactor, divisor) : nullptr;
      if (!times || times->range.low < 0)
        continue;
      const bool roundsUp =
          extent->constant > 0 ||
          (divisor->isConstant() ? dividend->constant > 0
                                 : cofactorOf(terms, dividend, divisor) == terms.constant(1));
      const Term *meant =
          roundsUp ? terms.add(dividend, terms.add(divisor, terms.constant(-1)), -1) : dividend;
      bound = terms.add(terms.add(bound, terms.multiply(cofactor, quotient), -1),
                        terms.multiply(times, meant));
    }
  // Likewise with one block whose threads each take `(n + 255) / 256` elements.
  if (const auto monomials = monomialsOf(bound);
      monomials.size() == 1 && monomials[0].factors.size() == 1 && walk.shape[3]->isConstant())
    if (const Term *share = monomials[0].factors[0];
        isOperation(share, Divide) && share->operands[1] == walk.shape[3] &&
        !hasPart(walk.shape[0], share) &&
        share->operands[0]->constant == walk.shape[3]->constant - 1 &&
        monomials[0].coefficient % walk.shape[3]->constant == 0)
      return terms.multiply(
          terms.add(share->operands[0], terms.constant(-share->operands[0]->constant)),
          terms.constant(monomials[0].coefficient / walk.shape[3]->constant));
  return bound;
}

/// A block that writes a result of its own, after guarding what it read, needs room for all of it.
bool isResultOfBlock(const SymbolicWalk &walk, const SymbolicAccess &access) {
  const auto isGuarded = [&](const SymbolicAccess &other) {
    return other.object != access.object && llvm::any_of(other.guards, [&](const Term *guard) {
             return walk.symbols.has(guard, Symbol::Kind::Block);
           });
  };
  return access.kind != Access::Kind::Load &&
         (!access.phase[0]->isConstant() || access.phase[0]->constant != 0) &&
         llvm::any_of(
             walk.summary.accesses,
             [](const SymbolicAccess &other) { return other.kind == Access::Kind::Atomic; }) &&
         llvm::any_of(walk.summary.accesses, isGuarded);
}

bool comesFrom(const SymbolicWalk &walk, ObjectId object, Names::Source source) {
  const Names::Buffer *buffer = walk.world.names.of(object);
  return buffer && buffer->source == source;
}

/// Whatever its other sizes are, a tensor holds a multiple of those that are read of it. A need
/// that speaks of them in another way is nothing that a caller could promise, so it rules out a
/// proof.
const Term *lengthOfTensor(SymbolicWalk &walk, ObjectId object, const Term *need) {
  const Tensors::Unmeasured tensor = walk.world.tensors->unmeasured(object);
  if (tensor.mayHaveGaps)
    walk.overlook();
  if (!tensor.unit || tensor.mayHaveGaps)
    return need;
  Terms &terms = walk.symbols.terms;
  const Term *unit = walk.symbols.import(tensor.unit);
  Conditions sizes;
  unit->collectAtoms(sizes);
  const auto hasOwnSize = [&](const Term *term) {
    return llvm::any_of(sizes, [&](const Term *size) { return hasPart(term, size); });
  };
  const Term *whole = terms.constant(0);
  for (const Monomial &monomial : monomialsOf(need)) {
    const Term *part = terms.constant(monomial.coefficient);
    for (const Term *factor : monomial.factors)
      part = terms.multiply(part, factor);
    if (const Term *times = exactQuotient(terms, part, unit); times && !hasOwnSize(times))
      whole = terms.add(whole, part);
  }
  if (!whole->isConstant() && whole->range.low >= 0)
    return whole;
  Conditions all = sizes;
  need->collectAtoms(all);
  Scenario equal;
  for (const Term *size : all)
    equal.choose(size, Questions::ample / 4);
  if (hasOwnSize(need) && equal.evaluate(need) == equal.evaluate(unit))
    return unit;
  if (hasOwnSize(need) && !walk.eliminationOn({}).isAtMost(need, unit))
    walk.overlook();
  return need;
}

const Term *needOf(SymbolicWalk &walk, const SymbolicAccess &access) {
  Terms &terms = walk.symbols.terms;
  // The limits of a type, or of the hardware, say nothing of a buffer.
  if (hasPart(access.offset, [&](const Term *part) {
        return part->constant > INT32_MAX || (part->kind == Term::Kind::Atom &&
                                              walk.symbols.of(part).kind == Symbol::Kind::Private &&
                                              part->range.high > limits::threadsPerBlock);
      }))
    return nullptr;
  Conditions known =
      llvm::to_vector<4>(llvm::concat<const Term *const>(walk.indexLimits, access.guards));
  known.push_back(terms.add(access.offset, terms.constant(access.bytes)));
  for (const auto [index, extent] : llvm::zip(walk.index, walk.shape))
    if (!extent->isConstant() && !index->isConstant()) {
      const Term *unlimited = walk.symbols.make(walk.symbols.of(index), {.low = 0});
      for (const Term *&term : known)
        term = substitute(terms, term, index, unlimited);
    }
  const Term *end = known.pop_back_val();
  const Term *best = nullptr;
  for (const Term *bound : walk.eliminationOn(known).upperBounds(end)) {
    // Only a pointer that comes straight from the caller is known to have no padding.
    if (comesFrom(walk, access.object, Names::Source::Parameter) && !isResultOfBlock(walk, access))
      bound = withoutRounding(walk, bound);
    // The guards come first. The grid overrules one that is off by one: it says `n` for `i <= n`.
    if (!walk.world.names.spell(bound).empty() &&
        (!best || (terms.add(best, bound, -1)->range.low >= 0 &&
                   monomialsOf(bound).size() < monomialsOf(best).size())))
      best = bound;
  }
  return best;
}

} // namespace

std::string describeLength(SymbolicWalk &walk, ObjectId object, const Term *bytes) {
  Terms &terms = walk.symbols.terms;
  const Names::Buffer *buffer = walk.world.names.of(object);
  const ir::Type &element =
      walk.world.program.types[buffer && walk.world.program.types[buffer->element].size > 0
                                   ? buffer->element
                                   : walk.memory.buffers.lookup(object).second];
  const Term *count =
      element.size > 0 ? exactQuotient(terms, bytes, terms.constant(element.size)) : nullptr;
  llvm::StringRef type = element.name;
  type.consume_front("const ");
  std::string unit = "byte";
  if (count)
    unit = llvm::is_contained({"float", "double", "int", "char"}, type) ? type : "element";
  const std::string amount = walk.world.names.spell(count ? count : bytes);
  return join(nameOf(walk, object), " holds ", amount, " ", unit, amount == "1" ? "" : "s");
}

const Term *inTermsOfData(Questions &questions, const Term *term) {
  return substitute(questions.terms, term, [&](const Term *part) -> const Term * {
    if (part->kind != Term::Kind::Atom)
      return nullptr;
    const Symbol &symbol = questions.symbols.of(part);
    return symbol.kind == Symbol::Kind::Data && !symbol.object && part->range.high >= INT32_MAX
               ? inTermsOfData(questions, symbol.sources.front())
               : nullptr;
  });
}

std::optional<Conditions> rowsOfData(Questions &questions, const SymbolicAccess &access) {
  const Symbols &symbols = questions.symbols;
  Terms &terms = questions.terms;
  const auto isOfData = [&](const Term *term) { return symbols.has(term, Symbol::Kind::Data); };
  if (!access.object || access.extent || !isOfData(access.offset) ||
      symbols.has(access.offset, Symbol::Kind::Private))
    return std::nullopt;
  // What is added to the data is the program's own doing, and no assumption on them can cover it.
  const Term *rest = terms.constant(0);
  Conditions rows;
  const auto isMixed = [&](const Term *factor) {
    return isOfData(factor) &&
           (symbols.has(factor, Symbol::Kind::Thread) || symbols.has(factor, Symbol::Kind::Block) ||
            symbols.has(factor, Symbol::Kind::Round));
  };
  for (const Monomial &monomial : monomialsOf(inTermsOfData(questions, access.offset))) {
    if (llvm::any_of(monomial.factors, isMixed))
      return std::nullopt;
    const Term *plain = terms.constant(monomial.coefficient);
    for (const Term *factor : monomial.factors)
      plain = isOfData(factor) ? plain : terms.multiply(plain, factor);
    if (llvm::any_of(monomial.factors, isOfData))
      rows.push_back(plain);
    else
      rest = terms.add(rest, plain);
  }
  Elimination elimination = questions.walk.eliminationOn(access.guards);
  const auto isInRow = [&](const Term *row) {
    return elimination.isNotNegative(rest) &&
           elimination.isAtMost(terms.add(rest, terms.constant(access.bytes)), row);
  };
  // As in a loop from one row's start to the next one's.
  Conditions counters;
  rest->collectAtoms(counters);
  const auto endsIt = [&](const Term *guard) {
    return isOfData(guard) &&
           llvm::all_of(counters, [&](const Term *atom) { return hasPart(guard, atom); });
  };
  const bool isCovered =
      rest->isConstant() || llvm::any_of(rows, isInRow) || llvm::any_of(access.guards, endsIt);
  return isCovered && !elimination.isAtMost(access.offset, terms.constant(-1)) ? std::optional(rows)
                                                                               : std::nullopt;
}

std::string describeDataIndex(Questions &questions, const SymbolicAccess &access, const Term *row) {
  const SymbolicWalk &walk = questions.walk;
  const std::int64_t element =
      walk.world.program.types[walk.memory.buffers.lookup(access.object).second].size;
  const Term *count = exactQuotient(questions.terms, row,
                                    questions.terms.constant(std::max<std::int64_t>(element, 1)));
  const std::string length = walk.world.names.spell(count ? count : row);
  if (length == "1")
    return join("the indices of ", nameOf(walk, access.object),
                " that come from data are in range");
  return join(nameOf(walk, access.object), " has rows of ",
              length.empty() ? "the length that the kernel works out"
                             : length + (count && element > 0 ? " elements" : " bytes"),
              ", whose numbers from data are in range");
}

std::string nameOf(const SymbolicWalk &walk, ObjectId buffer) {
  const Names::Buffer *callers = walk.world.names.of(buffer);
  const std::string name = callers ? callers->text : walk.memory.buffers.lookup(buffer).first;
  return name.empty() ? "a buffer" : "'" + name + "'";
}

Lengths inferLengths(Questions &questions) {
  SymbolicWalk &walk = questions.walk;
  Terms &terms = questions.terms;
  llvm::MapVector<ObjectId, const Term *> needs;
  for (const SymbolicAccess &access : walk.summary.accesses) {
    if (access.extent || rowsOfData(questions, access) ||
        walk.summary.overlooked.contains(access.object))
      continue;
    const auto [entry, isFirst] = needs.try_emplace(access.object, nullptr);
    const Term *&length = entry->second;

    // What a member holds is for its class to settle, not for a caller.
    const Term *need = (isFirst || length) &&
                               !comesFrom(walk, access.object, Names::Source::Member) &&
                               !questions.symbols.has(access.offset, Symbol::Kind::Data)
                           ? needOf(walk, access)
                           : nullptr;
    Elimination elimination = walk.eliminationOn({});
    if (isFirst || !need || elimination.isAtMost(length, need))
      length = need;
    else if (!elimination.isAtMost(need, length))
      length = terms.compute(Maximum, ir::longScalar, length, need);
  }
  Lengths lengths;
  for (auto [object, length] : needs)
    if (length) {
      length = lengthOfTensor(walk, object, length);
      lengths[object] = length;
      questions.assumptions.insert(describeLength(walk, object, length));
    }
  return lengths;
}

} // namespace cuvet::engine
