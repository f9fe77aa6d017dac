// Asks whether any access can leave its object.
#include "checks/engine/symbolic/Lengths.h"
#include "checks/engine/symbolic/Proof.h"

namespace cuvet::engine {
namespace {

using enum ir::Arithmetic;

/// An index that can get this far beyond a fixed array grows with a size that nothing limits.
constexpr std::int64_t farBeyond = std::int64_t{1} << 24U;

bool growsWithoutLimit(Questions &questions, const SymbolicAccess &access,
                       const Conditions &there) {
  SymbolicWalk &walk = questions.walk;
  for (std::size_t axis = 3; axis < walk.shape.size(); ++axis)
    if (walk.shape[axis]->kind == Term::Kind::Atom && hasPart(access.offset, walk.index[axis]))
      return true;
  Conditions conditions = there;
  conditions.push_back(
      questions.terms.within(access.offset, {.low = access.extent->constant + farBeyond}));
  return !questions.ask(conditions, true).isImpossible();
}

/// Returns whether the limit could be put in one size, and is now assumed.
bool assumeLimit(Questions &questions, const SymbolicAccess &access, const Conditions &strays,
                 const Example &least, std::vector<FixedLimit> &limits) {
  for (const auto &[size, value] : least.sizes) {
    Conditions conditions = strays;
    conditions.push_back(
        questions.terms.within(questions.symbols.import(size), {.high = value - 1}));
    const std::string name = questions.walk.world.names.of(size).text;
    if (value > 1 && !name.empty() && questions.ask(conditions).isImpossible()) {
      limits.push_back({access.site, join(name, " <= ", value - 1)});
      questions.assume(conditions.back(), limits.back().condition);
      return true;
    }
  }
  limits.push_back({access.site});
  return false;
}

bool isInBounds(Questions &questions, const SymbolicAccess &access, const Term *extent,
                std::vector<FixedLimit> &limits) {
  Terms &terms = questions.terms;
  const Term *end = terms.add(access.offset, terms.constant(access.bytes));
  Elimination elimination = questions.walk.eliminationOn(access.guards);
  const Term *isBefore = elimination.isNotNegative(access.offset)
                             ? terms.constant(0)
                             : terms.within(access.offset, {.high = -1});
  const Term *isBeyond = elimination.isAtMost(end, extent)
                             ? terms.constant(0)
                             : terms.compute(Less, ir::longScalar, extent, end);
  const Term *isOutside = terms.either(isBefore, isBeyond);
  if (isOutside == terms.constant(0))
    return true;
  const Conditions there = questions.about(access, {access.offset});
  Conditions strays = there;
  strays.push_back(isOutside);
  const Answer answer = questions.ask(strays);
  if (!answer.isPossible() || questions.symbols.has(access.offset, Symbol::Kind::Data) ||
      questions.symbols.has(access.offset, Symbol::Kind::Private))
    return answer.isImpossible();
  // A caller may pass a pointer into the middle of a buffer.
  if (!access.extent)
    strays.back() = isBeyond;
  // A launch that does not grow with a buffer takes for granted that the buffer is large enough.
  const auto isOnlyInExtent = [&](const Term *part) {
    return part->kind == Term::Kind::Atom && !questions.walk.heeds(part) &&
           !questions.walk.summary.uses(part);
  };
  // Nor can a stride that nothing tests be blamed for a buffer that was sized without it.
  const auto isUntestedStride = [&](const Term *part) {
    return part->kind == Term::Kind::Atom && questions.symbols.isOfSizes(part) &&
           !extent->isConstant() && !hasPart(extent, part) && !questions.walk.heeds(part);
  };
  if (hasPart(extent, isOnlyInExtent) || hasPart(access.offset, isUntestedStride))
    return false;
  const std::optional<Example> example = questions.exampleOf(strays, access.object);
  if (example && !example->sizes.empty() && access.extent && extent->isConstant() &&
      isBefore == terms.constant(0) &&
      llvm::any_of(example->sizes, [](const auto &size) { return size.second > 1; }) &&
      growsWithoutLimit(questions, access, there))
    return assumeLimit(questions, access, strays, *example, limits);
  // A number that nothing heeds is tried as a large one, which says nothing of a fixed array.
  if (!extent->isConstant() || !hasPart(access.offset, [&](const Term *part) {
        return part->kind == Term::Kind::Atom && questions.symbols.isOfSizes(part) &&
               !questions.walk.heeds(part);
      }))
    questions.propose(example);
  return false;
}

} // namespace

bool proveBounds(Questions &questions, std::vector<FixedLimit> &limits) {
  bool holds = true;
  // An access may fail only for an empty buffer, and a later one for ordinary sizes.
  constexpr int mostFailures = 3;
  llvm::DenseMap<ObjectId, int> failures;
  for (const SymbolicAccess &access : questions.walk.summary.accesses) {
    const std::size_t examples = questions.examples.size();
    if (const auto rows = rowsOfData(questions, access)) {
      for (const Term *row : *rows)
        questions.assumptions.insert(describeDataIndex(questions, access, row));
    } else if (const Term *extent =
                   access.extent ? access.extent : questions.lengths.lookup(access.object);
               failures[access.object] < mostFailures &&
               (!extent || !isInBounds(questions, access, extent, limits))) {
      failures[access.object] +=
          questions.examples.size() > examples || !access.extent ? mostFailures : 1;
      holds = false;
    }
  }
  return holds;
}

} // namespace cuvet::engine
