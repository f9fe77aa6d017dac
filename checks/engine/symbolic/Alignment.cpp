// Looks for sizes with which a kernel that is ready for any size reads a vector at a wrong address.
#include "checks/engine/symbolic/Proof.h"

namespace cuvet::engine {

void lookForMisalignment(Questions &questions) {
  const Summary &summary = questions.walk.summary;
  // Code without a way for the last few elements takes for granted that its rows are whole vectors.
  if (llvm::none_of(summary.divisions, [&](const Term *t) { return questions.handlesRestOf(t); }))
    return;
  Terms &terms = questions.terms;
  for (const SymbolicAccess &access : summary.accesses) {
    const auto isAligned = [&](const Monomial &part) {
      return part.coefficient % access.alignment == 0;
    };
    if (llvm::all_of(monomialsOf(access.offset), isAligned) ||
        questions.symbols.has(access.offset, Symbol::Kind::Data) ||
        questions.symbols.has(access.offset, Symbol::Kind::Private))
      continue;
    Conditions conditions = questions.about(access, {access.offset});
    conditions.push_back(
        terms.isTrue(terms.compute(ir::Arithmetic::Remainder, ir::longScalar, access.offset,
                                   terms.constant(access.alignment))));
    // The solver is slow with the remainder of a product, and one odd size does as well as any.
    for (const Term *size : questions.sizesIn(access.offset).value_or(Conditions()))
      conditions.push_back(terms.within(questions.symbols.import(size),
                                        {access.alignment + 1, access.alignment + 1}));
    if (auto example = questions.ask(conditions).isPossible()
                           ? questions.exampleOf(conditions, access.object)
                           : std::nullopt) {
      example->isForAlignment = true;
      return questions.propose(example);
    }
  }
}

} // namespace cuvet::engine
