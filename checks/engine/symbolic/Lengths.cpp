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

/// The sizes that are read of a tensor are all of its sizes if, once they are equal, their product
/// is just what the kernel needs.
const Term *lengthOfTensor(SymbolicWalk &walk, ObjectId object, const Term *need) {
  const Term *presumed = walk.world.tensors->presumedBytesOf(object);
  if (!presumed)
    return need;
  presumed = walk.symbols.import(presumed);
  Conditions sizes;
  presumed->collectAtoms(sizes);
  Scenario equal;
  for (const Term *size : sizes)
    equal.choose(size, Questions::ample / 4);
  if (equal.evaluate(need) == equal.evaluate(presumed))
    return presumed;
  // Whatever its other sizes are, it holds a multiple of that product.
  Terms &terms = walk.symbols.terms;
  const Term *whole = terms.constant(0);
  for (const Monomial &monomial : monomialsOf(need)) {
    const Term *part = terms.constant(monomial.coefficient);
    for (const Term *factor : monomial.factors)
      part = terms.multiply(part, factor);
    if (exactQuotient(terms, part, presumed))
      whole = terms.add(whole, part);
  }
  return whole->isConstant() || whole->range.low < 0 ? need : whole;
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
    return symbol.kind == Symbol::Kind::Data && !symbol.object
               ? inTermsOfData(questions, symbol.sources.front())
               : nullptr;
  });
}

bool isIndexedByData(Questions &questions, const SymbolicAccess &access) {
  const Symbols &symbols = questions.symbols;
  Terms &terms = questions.terms;
  const auto isOfData = [&](const Term *term) { return symbols.has(term, Symbol::Kind::Data); };
  if (!access.object || access.extent || !isOfData(access.offset) ||
      symbols.has(access.offset, Symbol::Kind::Private))
    return false;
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
      return false;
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
  return rest->isConstant() || llvm::any_of(rows, isInRow) || llvm::any_of(access.guards, endsIt);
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
    if (access.extent || isIndexedByData(questions, access) ||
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
