#include "checks/engine/symbolic/Symbols.h"

#include <cmath>

namespace cuvet::engine {
namespace {

using enum ir::Arithmetic;

bool isFraction(const Term *term) {
  return term->kind == Term::Kind::Operation && term->type.isReal();
}

/// The whole number that a fraction was made from, as a term of the host's or as a constant.
const Term *wholeOf(Terms &terms, const Term *fraction) {
  if (isOperation(fraction, ToReal))
    return fraction->operands[0];
  // `1.0 * n` is a way to write a cast.
  if (isOperation(fraction, Multiply))
    for (const std::size_t side : {0, 1})
      if (fraction->operands[side]->constant == std::bit_cast<std::int64_t>(1.0))
        return wholeOf(terms, fraction->operands[1 - side]);
  const auto number = std::bit_cast<double>(fraction->constant);
  const bool isWhole =
      fraction->isConstant() && number >= 1 && number <= INT32_MAX && std::floor(number) == number;
  return isWhole ? terms.constant(static_cast<std::int64_t>(number)) : nullptr;
}

} // namespace

void Symbols::define(llvm::ArrayRef<Fact> facts, Terms &hostTerms) {
  const auto expand = [&](const Term *term) {
    return substitute(hostTerms, term,
                      [&](const Term *part) { return definitions.lookup(part->hash); });
  };
  for (const Term *given : equationsIn(facts)) {
    const Term *equation = expand(given);
    // The host's arithmetic may mean something else for a negative size.
    if (equation->kind != Term::Kind::Within || hasPart(given, [&](const Term *part) {
          return world.calculator.signSensitive.contains(part->hash);
        }))
      continue;
    const auto atoms = solvableIn(equation);
    if (atoms.empty())
      continue;
    const auto *nameless =
        llvm::find_if(atoms, [&](const Term *atom) { return world.names.of(atom).text.empty(); });
    const Term *atom = nameless != atoms.end() ? *nameless : atoms.back();
    const Term *zero =
        hostTerms.add(equation->operands[0], hostTerms.constant(-equation->bounds.low));
    const Term *value = hostTerms.add(atom, zero, -cofactorOf(hostTerms, zero, atom)->constant);
    for (const Term *&earlier : llvm::make_second_range(definitions))
      earlier = substitute(hostTerms, earlier, atom, value);
    definitions[atom->hash] = value;
  }
}

const Term *Symbols::make(Symbol symbol, Interval range) {
  const Term *atom = terms.atom(mix(++made, 23, 23), Term::Opaque, range);
  if (symbol.rank == UINT32_MAX)
    symbol.rank = symbol.kind == Symbol::Kind::Size ? 0 : made;
  symbols[atom->hash] = std::move(symbol);
  return atom;
}

/// `ceil(n / 256.0)` and its like, as the whole numbers that they are meant to give.
const Term *Symbols::importRounded(const Term *fraction, ir::Arithmetic rounding) {
  if (isOperation(fraction, Ceiling) || isOperation(fraction, Floor))
    return importRounded(fraction->operands[0], fraction->operation);
  if (isOperation(fraction, ToReal))
    return import(fraction->operands[0]);
  if (!isOperation(fraction, Divide))
    return nullptr;
  const Term *dividend = wholeOf(terms, fraction->operands[0]);
  const Term *divisor = wholeOf(terms, fraction->operands[1]);
  if (!dividend || !divisor)
    return nullptr;
  dividend = import(dividend);
  divisor = import(divisor);
  if (dividend->range.low < 0 || divisor->range.low < 0)
    return nullptr;
  hasRoundedInFloat |= fraction->type.bytes == 4;
  if (rounding == Ceiling)
    dividend = terms.add(dividend, terms.add(divisor, terms.constant(-1)));
  return terms.compute(Divide, ir::longScalar, dividend, divisor);
}

const Term *Symbols::import(const Term *term) {
  return substitute(terms, term, [&](const Term *part) -> const Term * {
    if (const Term *value = definitions.lookup(part->hash))
      return import(value);
    if (isOperation(part, Divide) && !part->type.isReal() && !part->operands[1]->isConstant() &&
        (part->origins & Term::Lost) == 0 && !definitions.empty())
      if (const Term *quotient =
              exactQuotient(terms, import(part->operands[0]), import(part->operands[1])))
        return quotient;
    if (isOperation(part, ToInteger))
      if (const Term *whole = importRounded(part->operands[0], Floor))
        return whole;
    if (const auto found = world.calculator.signSensitive.find(part->hash);
        found != world.calculator.signSensitive.end() &&
        !llvm::all_of(found->second, [&](const Term *operand) {
          return eliminationWith(given).isNotNegative(import(operand));
        }))
      return part->isCondition() ? terms.isTrue(make({Symbol::Kind::Size}, {0, 1}))
                                 : make({Symbol::Kind::Size});
    if (part->kind != Term::Kind::Atom && !isFraction(part))
      return nullptr;
    if (part->kind == Term::Kind::Atom && part->origins != Term::Lost) {
      hostAtoms.try_emplace(part->hash, part);
      symbols[part->hash] = {Symbol::Kind::Size, 0};
      const Interval range = signedSizes.contains(part->hash) || world.names.of(part).text.empty()
                                 ? part->range
                                 : part->range.intersect({.low = 0});
      return terms.atom(part->hash, static_cast<Term::Origin>(part->origins), range);
    }
    return make({Symbol::Kind::Size});
  });
}

const Symbol &Symbols::of(const Term *atom) const {
  static const Symbol tooLarge;
  const auto found = symbols.find(atom->hash);
  return found == symbols.end() ? tooLarge : found->second;
}

bool Symbols::has(const Term *term, Symbol::Kind kind) const {
  return hasPart(term,
                 [&](const Term *t) { return t->kind == Term::Kind::Atom && of(t).kind == kind; });
}

bool Symbols::hasRankFrom(const Term *term, std::uint32_t rank) const {
  return hasPart(term,
                 [&](const Term *t) { return t->kind == Term::Kind::Atom && of(t).rank >= rank; });
}

bool Symbols::isUniform(const Term *term, llvm::DenseSet<std::uint64_t> &seen) const {
  // What depends on nothing but itself and uniform values is uniform, by induction on the rounds.
  return !hasPart(term, [&](const Term *part) {
    if (part->kind != Term::Kind::Atom || !seen.insert(part->hash).second)
      return false;
    const Symbol &symbol = of(part);
    return symbol.kind != Symbol::Kind::Size && symbol.kind != Symbol::Kind::Block &&
           (symbol.sources.empty() ||
            !llvm::all_of(symbol.sources, [&](const Term *t) { return isUniform(t, seen); }));
  });
}

bool Symbols::isUniform(const Term *term) const {
  llvm::DenseSet<std::uint64_t> seen;
  return isUniform(term, seen);
}

const Term *Symbols::twinOf(const Term *term, std::uint64_t salt,
                            llvm::function_ref<bool(const Symbol &)> isOwn) {
  return substitute(terms, term, [&](const Term *part) -> const Term * {
    if (part->kind != Term::Kind::Atom || !isOwn(of(part)))
      return nullptr;
    const Term *twin = terms.atom(mix(part->hash, salt), Term::Opaque, part->range);
    symbols.try_emplace(twin->hash, Symbol{.rank = of(part).rank});
    return twin;
  });
}

} // namespace cuvet::engine
