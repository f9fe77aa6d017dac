// Says up to which size a launch works: by the limits of a GPU, of an int, or of a fixed array.
#include "checks/Check.h"
#include "checks/engine/Budgets.h"
#include "checks/engine/symbolic/Proof.h"

namespace cuvet {
namespace {

using namespace engine;

class SizeLimit final : public Check {
public:
  using Check::Check;

  void launched(Path &path, const Launch &launch) override {
    if (launch.kernel)
      world.names.addArguments(path, launch);
    Terms &terms = world.terms;
    const auto extent = [&](std::size_t axis) { return termOf(launch.shape[axis]); };
    judge(path, launch, extent(1), limits::gridHeight, "blocks in y",
          "put the long side of the grid on x, or let a loop in the kernel cover the rest");
    judge(path, launch, extent(2), limits::gridHeight, "blocks in z",
          "put the long side of the grid on x, or let a loop in the kernel cover the rest");
    judge(path, launch, terms.multiply(extent(3), terms.multiply(extent(4), extent(5))),
          launch.kernel && launch.kernel->mostThreads > 0 ? launch.kernel->mostThreads
                                                          : limits::threadsPerBlock,
          "threads in a block", "use a fixed block, and as many blocks as the data needs");
    const bool optsIn = launch.mayOptIn || world.sharedAllowances.contains(launch.kernel) ||
                        world.sharedAllowances.contains(nullptr);
    judge(path, launch, termOf(launch.sharedBytes),
          optsIn ? limits::sharedBytesAtMost(program.gpu) : limits::sharedBytesByDefault,
          optsIn ? "bytes of shared memory" : "bytes of shared memory, unless it opts in to more",
          "work in tiles of a fixed size");
  }

  void summarised(const Path & /*host*/, const Proof &proof) override {
    Questions &questions = *proof.questions();
    const Launch &launch = questions.walk.launched;
    for (const FixedLimit &limit : proof.limits)
      hint(launch, limit.site,
           join("'", textAt(limit.site), "' stays in bounds only while ",
                limit.condition.empty() ? "the sizes are small" : limit.condition),
           "the array has a fixed length",
           "test the size before the launch, or size the array from it");
    for (const Narrow &narrow : questions.walk.summary.narrows) {
      const auto isScaled = [&](const Monomial &monomial) {
        return monomial.factors.size() > 1 && llvm::any_of(monomial.factors, [&](const Term *t) {
                 return questions.symbols.isOfSizes(t) &&
                        !llvm::is_contained(questions.walk.shape, t);
               });
      };
      if (narrow.isWidened || llvm::none_of(monomialsOf(narrow.value), isScaled))
        continue;
      Conditions conditions = questions.about(narrow, {narrow.value});
      conditions.push_back(
          questions.terms.within(narrow.value, {.low = 2 * rangeOf(narrow.type).high}));
      if (!questions.ask(conditions, true).isPossible())
        continue;
      const auto bounds =
          questions.walk.eliminationOn(narrow.guards)
              .upperBounds(questions.terms.add(narrow.value, questions.terms.constant(1)));
      const std::string count = bounds.empty() ? "" : spellLeading(questions.terms, bounds.front());
      if (count.empty())
        continue;
      const ir::SiteId product = productIn(questions, narrow.value);
      hint(launch, product ? product : narrow.site,
           join(product ? join("'", textAt(product), "'")
                        : "an index that is computed just before this",
                " is right only while ", count, " <= ", rangeOf(narrow.type).high),
           "it is computed in 32 bits",
           "compute it in 64 bits, as in '(size_t)row * width + column'");
      return;
    }
  }

private:
  /// The multiplication that has made the largest part of a value.
  static ir::SiteId productIn(const Questions &questions, const Term *value) {
    const auto degreeOf = [](const Monomial &monomial) { return monomial.factors.size(); };
    const auto parts = monomialsOf(value);
    const Monomial &leading = *std::ranges::max_element(parts, {}, degreeOf);
    for (const auto &[product, site] : questions.walk.summary.products)
      for (const Monomial &monomial : monomialsOf(product))
        if (monomial.factors == leading.factors)
          return site;
    return 0;
  }

  /// The largest product in a bound, unless it is one of a type's limits rather than of sizes.
  [[nodiscard]] std::string spellLeading(Terms &terms, const Term *bound) const {
    const auto monomials = monomialsOf(bound);
    const auto *leading = std::ranges::max_element(monomials, {}, [](const Monomial &m) {
      return std::pair(m.factors.size(), m.coefficient);
    });
    if (leading == monomials.end() || leading->factors.empty() || leading->coefficient < 1 ||
        leading->coefficient >= limits::gridHeight)
      return "";
    const Term *product = terms.constant(leading->coefficient);
    for (const Term *factor : leading->factors)
      product = terms.multiply(product, factor);
    return world.names.spell(product);
  }

  void judge(const Path &path, const Launch &launch, const Term *amount, std::int64_t most,
             const char *what, const char *help) {
    llvm::SmallVector<const Term *> sizes;
    amount->collectAtoms(sizes);
    llvm::erase(sizes, world.argumentCount);
    // However it was worked out, a number that the kernel is given as it is counts its data.
    std::string given;
    for (const auto [argument, site] : llvm::zip(launch.arguments, launch.argumentSites))
      if (!argument.object && amount->kind == Term::Kind::Atom && termOf(argument) == amount)
        given = textAt(site);
    const auto with = [&](std::int64_t value) {
      Scenario scenario;
      scenario.choose(world.argumentCount, budget::programArguments);
      for (const Term *size : sizes)
        scenario.choose(size, value);
      return scenario;
    };
    // Several sizes that are each as large as an int would overflow their product.
    const auto values = llvm::seq<std::int64_t>(1, sizes.size() == 1 ? INT32_MAX : 1 << 20);
    const auto first = llvm::partition_point(
        values, [&](std::int64_t value) { return with(value).evaluate(amount) <= most; });
    if (sizes.empty() || ((amount->origins & Term::Lost) != 0 && given.empty()) ||
        first == values.end() || *first == 1)
      return;
    const Scenario sized =
        with(*first).only([&](const Term *atom) { return atom != world.argumentCount; });
    if (llvm::any_of(path.facts,
                     [&](const Fact &fact) { return sized.evaluate(fact.condition) == 0; }))
      return;
    std::string name =
        sizes.size() == 1 ? world.names.of(sizes[0]).text : world.names.spell(amount);
    if (name.empty())
      name = given;
    // Of a `dim3` that is not known at all, the upper axes are most likely 1.
    if (name.empty() && amount->kind != Term::Kind::Sum && amount->kind != Term::Kind::Operation &&
        llvm::all_of(llvm::drop_begin(llvm::drop_end(launch.shape, 3)),
                     std::mem_fn(&Value::isUnknown)))
      return;
    hint(launch, launch.site,
         join(launch.name.empty() ? "this kernel" : "'" + launch.name + "'", " starts only while ",
              name.empty() ? join("it has at most ", most, " ", what)
                           : join("'", name, "' <= ", sizes.size() == 1 ? *first - 1 : most)),
         join("a launch can have ", most, " ", what), help);
  }

  void hint(const Launch &launch, ir::SiteId site, std::string message, std::string why,
            std::string help) {
    if (!reported.insert(site).second)
      return;
    Finding result = finding(Severity::Hint, site, std::move(message));
    addNote(result, launch.site ? launch.site : site, std::move(why));
    result.kernel = launch.name;
    result.help = std::move(help);
    report(std::move(result));
  }

  llvm::DenseSet<ir::SiteId> reported;
};

} // namespace

std::unique_ptr<Check> createSizeLimit(const CheckContext &context) {
  return std::make_unique<SizeLimit>(context);
}

} // namespace cuvet
