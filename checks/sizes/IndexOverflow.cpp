// Reports arithmetic in 32 bits that wraps where the code itself expects more.
#include "checks/Check.h"
#include "checks/engine/host/Tensors.h"
#include "checks/engine/symbolic/Proof.h"

namespace cuvet {
namespace {

using namespace engine;

/// Beyond what the rounding of a grid can add to any 32-bit size.
constexpr std::int64_t beyondAnyInt = (std::int64_t{1} << 32U) + (std::int64_t{1} << 20U);

/// About what one GPU holds.
constexpr std::int64_t largestBuffer = std::int64_t{1} << 37U;

class IndexOverflow final : public Check {
public:
  using Check::Check;

  void summarised(const Path &host, const Proof &proof) override {
    std::set<std::pair<const Term *, bool>> seen;
    for (const Narrow &narrow : proof.questions()->walk.summary.narrows)
      if (!reported.contains(narrow.site) && seen.insert({narrow.value, narrow.isWidened}).second &&
          judge(host, *proof.questions(), narrow))
        return;
  }

private:
  bool judge(const Path &host, Questions &questions, const Narrow &narrow) {
    const Symbols &symbols = questions.symbols;
    Conditions conditions = questions.about(narrow, {narrow.value});
    conditions.push_back(questions.terms.within(narrow.value, {.high = 2 * beyondAnyInt}));
    const std::optional<Conditions> sizes = questions.sizesIn(conditions);
    const auto isUnknown = [&](const Term *part) {
      return part->kind == Term::Kind::Atom ? symbols.of(part).kind > Symbol::Kind::Round
                                            : part->kind == Term::Kind::Operation &&
                                                  part->operation >= ir::Arithmetic::ShiftLeft &&
                                                  part->operation <= ir::Arithmetic::Xor;
    };
    if (!sizes || hasPart(narrow.value, isUnknown) || narrow.type.bytes != 4 ||
        !(world.tensors->areOfOneShape(*sizes) || llvm::all_of(*sizes, [&](const Term *size) {
            return world.names.of(size).isFree || size == world.argumentCount;
          })))
      return false;
    // With fixed sizes, only what grows with the grid is an index for certain.
    if (!narrow.isWidened && (!sizes->empty() || !symbols.has(narrow.value, Symbol::Kind::Block) ||
                              symbols.has(narrow.value, Symbol::Kind::Round)))
      return false;
    const std::int64_t most = sizes->empty() ? rangeOf(narrow.type).high : beyondAnyInt;
    if (questions.walk.eliminationOn(narrow.guards)
            .isAtMost(narrow.value, questions.terms.constant(most)))
      return false;
    conditions.push_back(questions.terms.within(narrow.value, {.low = most + 1}));
    for (const SymbolicAccess &access : questions.walk.summary.accesses)
      if (const Term *bytes =
              access.extent ? access.extent : questions.lengths.lookup(access.object))
        if (const Term *fits = questions.terms.within(bytes, {.high = largestBuffer});
            !llvm::is_contained(conditions, fits) && !fits->isConstant())
          conditions.push_back(fits);
    // The host may have multiplied its ints in 32 bits too, and then fails first.
    for (const Term *extent : questions.walk.shape)
      forEachPart(extent, [&](const Term *part) {
        if (part->kind == Term::Kind::Product &&
            llvm::all_of(part->operands,
                         [&](const Term *size) { return world.names.of(size).most <= UINT32_MAX; }))
          conditions.push_back(questions.terms.within(part, {.high = INT32_MAX}));
      });
    const Answer answer = questions.ask(conditions, true);
    // The solver treats some operations loosely, so its example is worked out again.
    if (!answer.isPossible() ||
        llvm::any_of(conditions, [&](const Term *c) { return answer.example.evaluate(c) != 1; }))
      return false;

    const char *type = narrow.type.kind == ir::Scalar::Kind::Signed ? "an int" : "an unsigned int";
    Finding result = finding(
        sizes->empty() ? Severity::Error : Severity::Warning, narrow.site,
        narrow.isWidened ? join("'", textAt(narrow.site),
                                "' is computed in 32 bits, and wraps before it is widened")
                         : join("the index at '", textAt(narrow.site), "' does not fit ", type));
    const Launch &launch = questions.walk.launched;
    addNote(result, launch.site,
            join("in this launch it reaches ", answer.example.evaluate(narrow.value).value_or(0),
                 ", and ", type, " ends at ", rangeOf(narrow.type).high));
    Inputs inputs;
    for (const Term *size : *sizes)
      inputs.emplace_back(size, answer.example.valueOf(size->hash).value_or(0));
    addInputNotes(result, inputs);
    addCallNotes(result, host);
    result.kernel = launch.kernel->name;
    result.help = "widen the first factor, as in '(size_t)blockIdx.x * blockDim.x + threadIdx.x', "
                  "and keep the result in 64 bits";
    world.accounts.lower(*launch.kernel, Property::Bounds, Assurance::Undecided, narrow.site,
                         seenStray);
    reported.insert(narrow.site);
    report(std::move(result), {.site = launch.site});
    return true;
  }

  llvm::DenseSet<ir::SiteId> reported;
};

} // namespace

std::unique_ptr<Check> createIndexOverflow(const CheckContext &context) {
  return std::make_unique<IndexOverflow>(context);
}

} // namespace cuvet
