// Suspects an allocation whose size lacks its element's `sizeof`, and reports it once something
// overruns it as far as that slip would explain.
#include "checks/Check.h"
#include "checks/engine/solver/Witness.h"

namespace cuvet {
namespace {

using namespace engine;

using Kind = ir::Type::Kind;

class AllocSize final : public Check {
public:
  using Check::Check;

  void allocated(Path &path, ObjectId object, const Value &total) override {
    const Object &described = world.objects[object];
    const Value bytes = described.rowBytes.value_or(total);
    const ir::Type *element = &program.types[described.element];
    while (element->kind == Kind::Array)
      element = &program.types[element->element];
    const ir::Type &measured = program.types[program.units[bytes.unit].type];
    const std::int64_t unit = bytes.unit != 0 ? measured.size : 1;
    if (measured.isContainer && !element->isContainer && bytes.sameAs(Value::integer(unit)) &&
        element->kind == Kind::Scalar) {
      suspects.try_emplace(object, Suspect{.bytes = bytes,
                                           .element = element,
                                           .unit = unit,
                                           .callers = callersOf(path),
                                           .isOdd = true});
      return;
    }
    if (described.allocator.starts_with("operator") || unit <= 0 || element->size < 2 ||
        (unit >= element->size && !bytes.has(Value::Mixed)))
      return;
    suspects.try_emplace(
        object, Suspect{bytes, element, unit, described.rowBytes.has_value(), callersOf(path)});
    if (bytes.unit == 0 && isOnlyWayHere(path))
      suspects[object].cure = scaling(described.site, described.allocator, *element);
    // Between two kinds of number there is no good reason for the narrower one's size.
    if (isCudaMemory(described.space) && unit > 1 && unit < element->size &&
        measured.kind == Kind::Scalar && element->kind == Kind::Scalar &&
        measured.scalar.isReal() == element->scalar.isReal())
      suspects[object].isOdd = true;
  }

  void transferred(Path &path, const Transfer &transfer) override {
    for (const Buffer *side : transfer.sides()) {
      Suspect *suspect = find(side->pointer.object);
      if (!suspect || suspect->use || side->pitch.has_value() != suspect->isPitched ||
          !judged.insert(mix(transfer.site, side->pointer.object)).second)
        continue;
      Calculator &calculator = world.calculator;
      const Value &span = suspect->isPitched ? transfer.width : side->span;
      // The copy has the very size that the allocation would have had.
      const Value holds =
          suspect->bytes.has(Value::Mixed)
              ? calculator.compute(ir::Arithmetic::Less, ir::longScalar,
                                   calculator.times(suspect->bytes, 3), calculator.times(span, 2))
              : calculator.compute(ir::Arithmetic::Equal, ir::longScalar,
                                   calculator.times(span, suspect->unit),
                                   calculator.times(suspect->bytes, suspect->element->size));
      const std::array sizes{termOf(suspect->bytes), termOf(span)};
      // With next to no elements, a sum and a product are alike.
      const Term *isSizeable =
          suspect->bytes.has(Value::Mixed) && !span.isInteger()
              ? calculator.terms.within(sizes[1], {.low = 4 * suspect->element->size})
              : calculator.terms.within(sizes[0], {.low = 1});
      const auto witness =
          findWitness(calculator.conditionOf(holds), isSizeable, path.facts, sizes);
      if (witness && witness->extent != Witness::Extent::ForInput)
        suspect->use = {transfer.site, transfer.function.str(),
                        witness->scenario.evaluate(sizes[0]).value_or(0),
                        witness->scenario.evaluate(sizes[1]).value_or(0),
                        witness->scenario.inputs().inputsBehind(sizes)};
    }
  }

  void hostAccessed(Path & /*path*/, const HostAccess &access) override {
    Suspect *suspect = find(access.address.object);
    if (suspect && !suspect->isPitched && suspect->bytes.isInteger() &&
        access.address.kind == Value::Kind::Integer && access.bytes.isInteger())
      overran(*suspect, {access.site, "the host", suspect->bytes.bits,
                         access.address.bits + access.bytes.bits});
  }

  void strayed(const Access &access, std::int64_t extent) override {
    Suspect *suspect = find(access.address.object);
    // A launch that does not grow with the buffer overruns it for reasons of its own.
    if (suspect && access.guards.empty() && run->shape == KernelRun::Shape::Given &&
        !run->hasFreeShape &&
        (run->purpose == KernelRun::Purpose::Main || run->purpose == KernelRun::Purpose::Example) &&
        (!suspect->bytes.isInteger() ||
         (run->sizeInputs.empty() && run->purpose == KernelRun::Purpose::Main)))
      overran(*suspect, {access.site, "the kernel '" + run->kernel->name + "'", extent,
                         access.address.bits + access.bytes, run->sizeInputs});
  }

  void rootEnded(bool /*complete*/) override {
    // Buffers that were given one wrong size have one fault.
    llvm::MapVector<std::uint64_t, llvm::SmallVector<ObjectId, 2>> bySize;
    for (const auto &[object, suspect] : suspects)
      bySize[mix(suspect.bytes.identity(), suspect.unit)].push_back(object);
    for (const auto &[size, objects] : bySize) {
      const auto *shown =
          llvm::find_if(objects, [&](ObjectId object) { return find(object)->use.has_value(); });
      if (shown == objects.end())
        shown = llvm::find_if(objects, [&](ObjectId object) { return find(object)->isOdd; });
      if (shown == objects.end())
        continue;
      Finding result = describe(*shown, *find(*shown));
      addParty(result, world.objects[*shown].site);
      for (const ObjectId other : objects)
        if (const ir::SiteId site = world.objects[other].site; site != world.objects[*shown].site) {
          addNote(result, site, "this allocation has the same size");
          Finding twin = describe(other, *find(other));
          addParty(twin, site);
          result.absorb(std::move(twin));
        }
      for (const ObjectId object : objects)
        if (const std::optional<Cure> &cure = find(object)->cure; cure && find(*shown)->cure)
          result.cures.push_back(*cure);
      report(std::move(result), {objects});
    }
    suspects.clear();
  }

private:
  struct Use {
    ir::SiteId site = 0;
    std::string user;
    std::int64_t extent = 0;
    /// Just past the last byte used.
    std::int64_t end = 0;
    Inputs inputs;
  };
  struct Suspect {
    Value bytes;
    const ir::Type *element = nullptr;
    /// What the count was multiplied by.
    std::int64_t unit = 1;
    /// `bytes` is the width of one row.
    bool isPitched = false;
    Callers callers;
    std::optional<Use> use;
    bool isOdd = false;
    std::optional<Cure> cure;
  };

  Suspect *find(ObjectId object) {
    auto *found = suspects.find(object);
    return found == suspects.end() ? nullptr : &found->second;
  }

  /// A plain number of bytes may have been worked out with care, and be just a little short.
  static void overran(Suspect &suspect, Use use) {
    const bool isScaled = suspect.unit > 1 && !suspect.bytes.has(Value::Mixed);
    const std::int64_t least =
        isScaled || suspect.isPitched || use.extent % suspect.element->size != 0
            ? use.extent + 1
            : use.extent + (use.extent / 2);
    if (use.extent > 0 && use.end >= least && use.end / 4 <= use.extent * suspect.element->size &&
        (!suspect.use || use.end > suspect.use->end))
      suspect.use = std::move(use);
  }

  [[nodiscard]] Finding describe(ObjectId object, const Suspect &suspect) const {
    const Object &described = world.objects[object];
    const std::string &sizeOf = textAt(program.units[suspect.bytes.unit].site);
    const std::string &element = suspect.element->name;
    std::string cause = join("its size counts elements, not bytes");
    std::string help = join("multiply the number of elements by 'sizeof(", element, ")'");
    if (program.types[program.units[suspect.bytes.unit].type].isContainer) {
      cause = join("'", sizeOf, "' measures the container, not its elements");
      help = join("multiply its size() by 'sizeof(", element, ")'");
    } else if (suspect.unit >= suspect.element->size) {
      cause = join("'", sizeOf, "' is added to the count, or multiplies only part of it");
      help = join("multiply the whole count, in parentheses, by '", sizeOf, "'");
    } else if (suspect.bytes.unit != 0) {
      cause = join("'", sizeOf, "' is ", suspect.unit, ", but each '", element, "' takes ",
                   suspect.element->size, " bytes");
      help = join("use 'sizeof(", element, ")'");
    }
    Finding result = finding(suspect.use ? Severity::Error : Severity::Warning, described.site,
                             join(described.allocator, " gets too little memory: ", cause));
    result.help = help;
    if (const std::optional<Use> &use = suspect.use) {
      addNote(result, use->site,
              join(suspect.isPitched && use->user.starts_with("cuda") ? "each row has "
                                                                      : "the buffer has ",
                   counted(use->extent, "byte"), ", but ", use->user, " uses it up to byte ",
                   use->end, " here"));
      addInputNotes(result, use->inputs);
    }
    addCallNotes(result, suspect.callers);
    return result;
  }

  llvm::MapVector<ObjectId, Suspect, llvm::DenseMap<ObjectId, unsigned>,
                  llvm::SmallVector<std::pair<ObjectId, Suspect>, 0>>
      suspects;
  llvm::DenseSet<std::uint64_t> judged;
};

} // namespace

std::unique_ptr<Check> createAllocSize(const CheckContext &context) {
  return std::make_unique<AllocSize>(context);
}

} // namespace cuvet
