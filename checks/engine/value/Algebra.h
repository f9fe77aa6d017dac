// Takes terms apart and puts them together again.
#pragma once

#include "checks/engine/value/Term.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace cuvet::engine {

/// Rebuilds a term in `terms`. Where `replace` gives null for a part, that part's own parts are
/// asked about in turn.
const Term *substitute(Terms &terms, const Term *term,
                       llvm::function_ref<const Term *(const Term *)> replace);
const Term *substitute(Terms &terms, const Term *term, const Term *part, const Term *replacement);

/// Whether the term itself, or any part of it, passes the test.
bool hasPart(const Term *term, llvm::function_ref<bool(const Term *)> test);
bool hasPart(const Term *term, const Term *part);
void forEachPart(const Term *term, llvm::function_ref<void(const Term *)> visit);

inline bool isOperation(const Term *term, ir::Arithmetic operation) {
  return term->kind == Term::Kind::Operation && term->operation == operation;
}

struct Monomial {
  std::int64_t coefficient = 0;
  /// None of them is a sum or a product. The constant has none.
  llvm::SmallVector<const Term *, 3> factors;
};

llvm::SmallVector<Monomial, 4> monomialsOf(const Term *term);
/// The `p` with which the term is `p * factor` plus something without that factor; null if the
/// factor is squared.
const Term *cofactorOf(Terms &terms, const Term *term, const Term *factor);
/// Null unless the division is exact as one of polynomials.
const Term *exactQuotient(Terms &terms, const Term *dividend, const Term *divisor);

/// The values of a type, as far as an interval goes.
Interval rangeOf(ir::Scalar type);
/// The values that a term can have, given those of its atoms.
Interval intervalOf(const Term *term, llvm::function_ref<Interval(const Term *)> ofAtom);

} // namespace cuvet::engine
