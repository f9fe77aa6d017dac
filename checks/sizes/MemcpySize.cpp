// Compares the byte count of each copy and fill with the buffers on both of its sides.
#include "checks/Check.h"
#include "checks/engine/solver/Witness.h"
#include "checks/engine/value/Algebra.h"
#include "checks/sizes/SizeSlip.h"

namespace cuvet {
namespace {

using namespace engine;
using enum ir::Arithmetic;

class MemcpySize final : public Check {
public:
  using Check::Check;

  void transferred(Path &path, const Transfer &transfer) override {
    auto sides = transfer.sides();
    withdrawContinuedCopies(sides);
    noteWidth(transfer, *sides.front());
    if (!judged.insert(keyOf(path, transfer, sides)).second)
      return;
    // The host side comes first: the runtime rejects only an overrun of its own memory.
    std::ranges::stable_partition(sides, [&](const Buffer *side) { return !isGuarded(*side); });
    for (const Buffer *side : sides)
      if (checkPitch(path, transfer, *side) || checkOverrun(path, transfer, *side))
        return;
    checkShortCopy(path, transfer);
    checkUnit(path, transfer, *sides.front());
  }

  void statusUsed(Path & /*path*/, std::uint32_t marks) override {
    llvm::erase_if(held, [&](const Held &entry) { return entry.unlessChecked.isIn(marks); });
  }

  void rootEnded(bool /*complete*/) override {
    // An input without a limit is one fault, however many copies it breaks.
    std::map<Inputs, std::uint64_t> blamed;
    for (Held &entry : held) {
      if (varying.contains(entry.unlessVaryingAt))
        continue;
      if (!entry.inputs.empty())
        entry.about.likeness = blamed.try_emplace(entry.inputs, ++likenesses).first->second;
      report(std::move(entry.finding), std::move(entry.about));
    }
    held.clear();
  }

private:
  /// A finding that what the program does next may yet excuse.
  struct Held {
    Finding finding;
    About about;
    Status unlessChecked;
    /// Where a short copy stopped: another that starts there makes it the first of several parts.
    llvm::SmallVector<Value, 2> unlessContinuedAt;
    /// The inputs that the fault needs.
    Inputs inputs;
    ir::SiteId unlessVaryingAt = 0;
  };

  const Term *compare(ir::Arithmetic operation, const Term *a, const Term *b) {
    return world.calculator.terms.compute(operation, ir::longScalar, a, b);
  }
  [[nodiscard]] bool isGuarded(const Buffer &side) const {
    return world.objects[side.pointer.object].space >= Space::Pinned;
  }

  static About aboutOf(const Transfer &transfer) {
    About about{.site = transfer.site};
    for (const Buffer *side : transfer.sides())
      about.objects.push_back(side->pointer.object);
    return about;
  }

  static std::uint64_t keyOf(const Path &path, const Transfer &transfer,
                             llvm::ArrayRef<const Buffer *> sides) {
    std::uint64_t key = mix(transfer.site, transfer.width.identity(), transfer.width.unit);
    for (const Buffer *side : sides)
      key = mix(key, side->pointer.offset().identity(), side->span.identity(),
                side->extent.value_or(Value{}).identity(), side->element);
    for (const Fact &fact : path.facts)
      key = mix(key, fact.condition->hash);
    return key;
  }

  /// A copy whose length changes from one time to the next is short on purpose.
  void noteWidth(const Transfer &transfer, const Buffer &side) {
    const auto [entry, isNew] =
        widths.try_emplace(mix(transfer.site, side.pointer.identity()), transfer.width);
    if (!entry->second.sameAs(transfer.width))
      varying.insert(transfer.site);
  }

  void withdrawContinuedCopies(llvm::ArrayRef<const Buffer *> sides) {
    llvm::erase_if(held, [&](const Held &entry) {
      return llvm::any_of(entry.unlessContinuedAt, [&](const Value &end) {
        return llvm::any_of(sides, [&](const Buffer *side) { return side->pointer.sameAs(end); });
      });
    });
  }

  /// Sizes are positive in any run that matters.
  std::optional<Witness> witnessFor(const Term *condition, const Path &path,
                                    const Transfer &transfer) {
    if (condition->isConstant() && condition->constant == 0)
      return std::nullopt;
    Terms &terms = world.calculator.terms;
    llvm::SmallVector<const Term *> shown{termOf(transfer.width)};
    llvm::SmallVector<const Term *> premises{terms.within(shown[0], {.low = 1})};
    for (const Buffer *side : transfer.sides()) {
      premises.push_back(terms.within(shown.emplace_back(termOf(side->span)), {.low = 1}));
      if (side->extent)
        premises.push_back(terms.within(shown.emplace_back(termOf(*side->extent)), {.low = 0}));
    }
    std::optional<Witness> witness = findWitness(condition, terms.all(premises), path.facts, shown);
    // Beside an empty buffer, a count that nothing tells may well be 0 too.
    const auto isEmpty = [&](const Buffer *side) {
      return side->extent && witness->scenario.evaluate(termOf(*side->extent)) == 0;
    };
    if (witness && !witness->scenario.inputs().evaluate(shown[0]) &&
        llvm::any_of(transfer.sides(), isEmpty))
      return std::nullopt;
    return witness;
  }

  std::int64_t numberIn(const Witness &witness, const Value &value) {
    return witness.scenario.evaluate(termOf(value)).value_or(0);
  }

  Finding begin(const Transfer &transfer, const Witness &witness, const std::string &problem) {
    const bool isCertain = witness.extent != Witness::Extent::ForInput;
    return finding(isCertain ? Severity::Error : Severity::Warning, transfer.site,
                   llvm::formatv("{0} {1}", transfer.function, problem));
  }

  /// Says where both buffers came from, and which values the figures are for.
  void explain(Finding &result, const Path &path, const Transfer &transfer,
               const Witness &witness) {
    llvm::SmallVector<const Term *> sizes{termOf(transfer.width)};
    for (const Buffer *side : transfer.sides()) {
      if (!side->extent)
        continue;
      sizes.append({termOf(*side->extent), termOf(side->span), termOf(side->pointer)});
      addNote(result, world.objects[side->pointer.object].site,
              llvm::formatv("{0}'{1}' has {2}: {3}",
                            side->pointer.offset().sameAs(Value::integer(0)) ? ""
                                                                             : "the buffer behind ",
                            side->name, counted(numberIn(witness, *side->extent), "byte"),
                            originOf(side->pointer.object)));
    }
    const Scenario inputs = witness.scenario.inputs();
    addInputNotes(result, inputs.inputsBehind(sizes));
    addReplay(result, path, witness.scenario);
    if (!llvm::all_of(sizes, [&](const Term *size) { return inputs.evaluate(size); }))
      addNote(
          result, transfer.widthSite ? transfer.widthSite : transfer.site,
          "the figures are an example: the sizes are not constants, but disagree for any value");
    addCallNotes(result, path);
  }

  void holdOverrun(Finding result, const Transfer &transfer, const Witness &witness,
                   bool isRejected) {
    // A program that checks the call copes with an input that makes the runtime reject it.
    const bool isExcusable = isRejected && witness.extent == Witness::Extent::ForInput;
    held.push_back({std::move(result),
                    aboutOf(transfer),
                    isExcusable ? transfer.status : Status{},
                    {},
                    witness.inputs});
  }

  bool checkPitch(const Path &path, const Transfer &transfer, const Buffer &side) {
    // The pitch of a single row is never used.
    if (!side.pitch || transfer.rows.sameAs(Value::integer(1)))
      return false;
    const auto witness =
        witnessFor(compare(Less, termOf(*side.pitch), termOf(transfer.width)), path, transfer);
    if (!witness)
      return false;
    Finding result = begin(transfer, *witness,
                           llvm::formatv("is given rows of {0}, but the pitch of '{1}' is only {2}",
                                         counted(numberIn(*witness, transfer.width), "byte"),
                                         side.name, numberIn(*witness, *side.pitch)));
    explain(result, path, transfer, *witness);
    result.help = "a pitch is the distance in bytes from one row to the next, so it is never less "
                  "than the width in bytes";
    holdOverrun(std::move(result), transfer, *witness, true);
    return true;
  }

  bool checkOverrun(const Path &path, const Transfer &transfer, const Buffer &side) {
    if (!side.extent)
      return false;
    Calculator &calculator = world.calculator;
    const Value limit =
        calculator.add(*side.extent, Value::integer(world.objects[side.pointer.object].slack));
    // A count that is out of sight may be zero for the very reason that the buffer is empty.
    if (rangeOf(termOf(limit), path.facts).high <= 0 &&
        !world.objects[side.pointer.object].allocator.contains("::") &&
        (termOf(side.span)->origins & (Term::Opaque | Term::Lost)) != 0)
      return false;
    const Value end = calculator.add(side.pointer.offset(), side.span);
    const auto witness = witnessFor(compare(Less, termOf(limit), termOf(end)), path, transfer);
    if (!witness)
      return false;

    const bool isTarget = transfer.destination && &side == &*transfer.destination;
    const std::int64_t offset = numberIn(*witness, side.pointer);
    const std::int64_t extent = numberIn(*witness, *side.extent);
    std::string problem = llvm::formatv("{0} {1} {2} '{3}', ", isTarget ? "writes" : "reads",
                                        counted(numberIn(*witness, side.span), "byte"),
                                        isTarget ? "to" : "from", side.name);
    problem += offset == 0 ? llvm::formatv("which has only {0}", extent).str()
                           : llvm::formatv("which is {0} into a buffer of {1}",
                                           counted(offset, "byte"), extent)
                                 .str();
    Finding result = begin(transfer, *witness, problem);
    explain(result, path, transfer, *witness);
    if (side.pitch)
      addNote(result, transfer.site,
              llvm::formatv("the rows of '{0}' are taken to be {1} apart", side.name,
                            counted(numberIn(*witness, *side.pitch), "byte")));
    result.touches = {.buffer = join(offset == 0 ? "'" : "the buffer behind '", side.name, "'"),
                      .unit = "byte",
                      .length = extent,
                      .list = {{join(transfer.function, isTarget ? " writes" : " reads"), offset,
                                numberIn(*witness, side.span)}}};
    result.help = helpForOverrun(world, transfer, side, offset != 0);
    holdOverrun(std::move(result), transfer, *witness, isGuarded(side));
    return true;
  }

  /// A caller's buffer has no length to compare with, but a count of its elements still needs their
  /// size.
  void checkUnit(const Path &path, const Transfer &transfer, const Buffer &side) {
    const ir::Type &element = program.types[side.element];
    const ir::Type &unit = program.types[program.units[transfer.width.unit].type];
    const Term *count = unit.size > 1 ? exactQuotient(world.terms, termOf(transfer.width),
                                                      world.terms.constant(unit.size))
                                      : nullptr;
    const auto isAlike = [&](const Buffer *other) {
      return !other->extent && other->element == side.element;
    };
    if (!count || count->kind != Term::Kind::Atom || !world.names.of(count).isFree ||
        !world.names.of(side.pointer.object) || element.size <= unit.size ||
        !llvm::all_of(transfer.sides(), isAlike))
      return;
    Finding result =
        finding(Severity::Warning, transfer.site,
                join(transfer.function, " counts in '", unit.name, "', of ", unit.size,
                     " bytes, but the elements of '", side.name, "' have ", element.size));
    addCallNotes(result, path);
    result.help = join("if '", world.names.of(count).text,
                       "' counts those elements, multiply it by 'sizeof(", element.name, ")'");
    result.sign = Sign::None;
    report(std::move(result), aboutOf(transfer));
  }

  void checkShortCopy(const Path &path, const Transfer &transfer) {
    for (const SizeSlip &slip : possibleSlips(world, transfer)) {
      const auto witness = witnessFor(slip.condition, path, transfer);
      // Sizes that agree for just some input agree by chance.
      if (!witness || witness->extent == Witness::Extent::ForInput ||
          numberIn(*witness, transfer.width) >= numberIn(*witness, slip.room))
        continue;
      Finding result = begin(
          transfer, *witness,
          llvm::formatv("{0} only {1} of the {2} {3} '{4}': {5}",
                        transfer.source ? "copies" : "sets", numberIn(*witness, transfer.width),
                        counted(numberIn(*witness, slip.room), "byte"),
                        slip.side->pitch ? "in each row of" : "of", slip.side->name, slip.cause));
      explain(result, path, transfer, *witness);
      result.help = slip.help;
      result.sign = Sign::ShortCopy;
      if (slip.counted && witness->scenario.evaluate(slip.countsAll) == 1 && isOnlyWayHere(path))
        if (const auto cure = scaling(transfer.site, transfer.function, *slip.counted))
          result.cures.push_back(*cure);
      Held entry{.finding = std::move(result),
                 .about = aboutOf(transfer),
                 .unlessVaryingAt = slip.mayBeFirstPart ? transfer.site : 0};
      for (const Buffer *side : transfer.sides())
        if (slip.mayBeFirstPart)
          entry.unlessContinuedAt.push_back(world.calculator.add(side->pointer, transfer.width));
      held.push_back(std::move(entry));
      return;
    }
  }

  llvm::DenseSet<std::uint64_t> judged;
  llvm::DenseMap<std::uint64_t, Value> widths;
  llvm::DenseSet<ir::SiteId> varying;
  std::vector<Held> held;
  std::uint64_t likenesses = 0;
};

} // namespace

std::unique_ptr<Check> createMemcpySize(const CheckContext &context) {
  return std::make_unique<MemcpySize>(context);
}

} // namespace cuvet
