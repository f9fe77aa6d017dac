// Reports a launch's argument that changes its value on the way into the kernel's parameter.
#include "checks/Check.h"

#include <cmath>
#include <llvm/Support/Format.h>

namespace cuvet {
namespace {

using namespace engine;

class NarrowedArgument final : public Check {
public:
  using Check::Check;

  void launched(Path &path, const Launch &launch) override {
    for (const auto [position, given] : llvm::enumerate(launch.givenTypes))
      judgeUntyped(path, launch, launch.kernel->parameters[position], given);
    for (const auto &[position, conversion] : launch.conversions) {
      if (!launch.kernel || position >= launch.kernel->parameters.size() ||
          reported.contains(conversion.site))
        continue;
      const std::optional<Change> change = changeIn(path, conversion);
      if (!change)
        continue;
      reported.insert(conversion.site);
      const std::string &type = program.types[conversion.to].name;
      Finding result =
          finding(change->isCertain ? Severity::Error : Severity::Warning,
                  conversion.site ? conversion.site : launch.site,
                  join("'", textAt(conversion.site), "' ", change->text, " as the kernel's '", type,
                       " ", launch.kernel->parameters[position].name, "'"));
      addNote(result, launch.kernel->site, join("'", launch.name, "' is declared here"));
      addCallNotes(result, path);
      result.help =
          join("check the order of the arguments; if that is right, give the parameter the type '",
               program.types[conversion.from].name, "', or cast if the change is meant");
      result.kernel = launch.name;
      report(std::move(result), {.site = launch.site});
    }
  }

private:
  struct Change {
    std::string text;
    bool isCertain = true;
  };

  /// The kernel reads the variable's bytes as they are.
  [[nodiscard]] bool isMisread(const ir::Type &given, const ir::Type &wanted) const {
    using enum ir::Type::Kind;
    if (given.kind == Pointer && wanted.kind == Pointer) {
      const ir::Type &held = program.types[given.element];
      const ir::Type &read = program.types[wanted.element];
      return std::min(held.size, read.size) >= ir::intScalar.bytes && held.kind == Scalar &&
             read.kind == Scalar &&
             (held.size != read.size || held.scalar.isReal() != read.scalar.isReal());
    }
    return given.kind == Scalar && wanted.kind == Scalar &&
           (given.scalar.isReal() != wanted.scalar.isReal() || given.size < wanted.size ||
            (given.scalar.isReal() && given.size != wanted.size));
  }

  void judgeUntyped(const Path &path, const Launch &launch, const ir::Parameter &parameter,
                    ir::TypeId given) {
    if (!isMisread(program.types[given], program.types[parameter.type]) ||
        !reported.insert(launch.site).second)
      return;
    Finding result = finding(Severity::Error, launch.site,
                             join(launch.function, " is given a '", program.types[given].name,
                                  "' for the kernel's '", program.types[parameter.type].name, " ",
                                  parameter.name, "', and converts nothing"));
    addNote(result, launch.kernel->site, join("'", launch.name, "' is declared here"));
    addCallNotes(result, path);
    result.kernel = launch.name;
    result.help = "each entry of the list must be the address of a variable of just the "
                  "parameter's type, and in the parameters' order";
    report(std::move(result), {.site = launch.site});
  }

  [[nodiscard]] std::optional<Change> changeIn(const Path &path,
                                               const Conversion &conversion) const {
    using enum ir::Scalar::Kind;
    const ir::Scalar from = program.types[conversion.from].scalar;
    const ir::Scalar to = program.types[conversion.to].scalar;
    const Value &given = conversion.given;
    if (to.kind != Signed && to.kind != Unsigned)
      return std::nullopt;
    if (!from.isReal()) {
      // A change of sign alone is how masks and markers such as -1 are written.
      const bool fits = wrap(given.bits, {Signed, to.bytes}) == given.bits ||
                        wrap(given.bits, {Unsigned, to.bytes}) == given.bits;
      if (!given.isInteger() || from.bytes <= to.bytes ||
          (fits && (given.bits < 0 || from.kind == Bool || to.bytes == 1 ||
                    wrap(given.bits, to) == given.bits)))
        return std::nullopt;
      return Change{join("is ", given.bits, ", but arrives changed to ", wrap(given.bits, to))};
    }
    if (given.isUnknown())
      return given.has(Value::Lost) || llvm::StringRef(textAt(conversion.site)).contains('(')
                 ? std::nullopt
                 : std::optional(Change{"loses its fraction when it arrives", false});
    std::optional<std::int64_t> bits = given.bits;
    if (given.isSymbolic()) {
      // Of a choice between reals, the scenario would pick an unknown one's bits.
      if (given.term()->kind != Term::Kind::Operation || (given.term()->origins & Term::Lost) != 0)
        return std::nullopt;
      constexpr std::int64_t prime = 997;
      const auto scenario = Scenario::find(path.facts, {.terms = given.term(), .ordinary = prime});
      bits = scenario ? scenario->evaluate(given.term()) : std::nullopt;
    }
    const auto real = std::bit_cast<double>(bits.value_or(0));
    if (given.isKnown() &&
        std::abs(real) > std::ldexp(1, (8 * to.bytes) - (to.kind == Signed ? 1 : 0)))
      return Change{
          llvm::formatv("is {0}, which is too large to arrive", llvm::format("%g", real))};
    if (real == std::trunc(real) || !std::isfinite(real))
      return std::nullopt;
    return Change{llvm::formatv("{0} {1}, but arrives cut to {2}",
                                given.isKnown() ? "is" : "can be", llvm::format("%g", real),
                                llvm::format("%.0f", std::trunc(real) + 0.0)),
                  given.isKnown()};
  }

  llvm::DenseSet<ir::SiteId> reported;
};

} // namespace

std::unique_ptr<Check> createNarrowedArgument(const CheckContext &context) {
  return std::make_unique<NarrowedArgument>(context);
}

} // namespace cuvet
