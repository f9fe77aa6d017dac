// Reports sizes, formats and types that do not fit what a library is given.
#include "checks/PathCheck.h"
#include "checks/engine/host/Tensors.h"
#include "checks/engine/solver/Witness.h"
#include "checks/engine/value/Algebra.h"
#include "checks/library/Textures.h"

namespace cuvet {
namespace {

using namespace engine;

using enum ir::Arithmetic;

class LibraryArgument final : public PathCheck {
public:
  using PathCheck::PathCheck;

  void queued(Path &path, const LibraryWork &work) override {
    std::optional<Finding> result =
        work.transform ? judgeTransform(path, work, *work.transform) : judgeCount(work);
    // A leading dimension that is too small also makes a matrix seem shorter than it is.
    for (const auto judge : {&LibraryArgument::judgeLeading, &LibraryArgument::judgeLength})
      for (const LibraryWork::Operand &operand : work.operands)
        if (!result && operand.site)
          result = (this->*judge)(path, work, operand);
    if (result)
      suspect(path, [&] { return *result; },
              {llvm::map_to_vector<2>(work.operands,
                                      [](const auto &operand) { return operand.pointer.object; })});
    else
      acquit(path);
  }

  /// Thrust adds up in the type of the value that it starts from.
  void callingLibrary(Invocation &call) override {
    const llvm::StringRef name = call.function.name;
    if (name != "thrust::reduce" && name != "thrust::inner_product")
      return;
    const auto positions = llvm::seq(call.size());
    const auto start = llvm::find_if(positions, [&](std::size_t index) {
      return call.typeOf(index).kind == ir::Type::Kind::Scalar;
    });
    if (start == positions.end() || *start == 0 || *start + 1 != call.size())
      return;
    const ir::Type &element = program.types[elementOf(call.argument(*start - 1).type)];
    const ir::Type &sum = call.typeOf(*start);
    if (!element.scalar.isReal() || sum.scalar.isReal() || !reported.insert(call.site).second)
      return;
    Finding result = finding(Severity::Error, call.site,
                             join(name, " adds each '", element.name, "' to a total of type '",
                                  sum.name, "', which drops every fraction"));
    result.help = join("the total has the type of the value that it starts from: write '",
                       element.name, "(0)'");
    report(std::move(result));
  }

  void calledLibrary(Invocation &call) override { textures.called(call); }

  void callingFromKernel(Invocation &call) override {
    const llvm::StringRef name = call.function.name;
    std::optional<Textures::Slip> slip;
    if (name.starts_with("cub::Block"))
      slip = judgeCollective(call);
    else if (name.starts_with("tex") || name.starts_with("surf"))
      slip = textures.judge(call);
    if (!slip || !call.site || llvm::any_of(call.path.facts, std::mem_fn(&Fact::isLostTurn)) ||
        !reported.insert(call.site).second)
      return;
    Finding result = finding(severityIf(call.path.facts.empty()), call.site, slip->problem);
    addNote(result, slip->format, "the format is given here");
    addNote(result, run->site, "launched here with " + spellLaunch(run->grid, run->block));
    result.kernel = run->kernel->name;
    result.help = slip->help;
    report(std::move(result), {.site = run->site});
  }

private:
  /// Of a pointer, or of an iterator over one.
  [[nodiscard]] ir::TypeId elementOf(ir::TypeId id) const {
    const ir::Type &type = program.types[id];
    if (type.library.ends_with("normal_iterator"))
      return elementOf(type.element);
    return type.kind == ir::Type::Kind::Pointer || type.kind == ir::Type::Kind::Array ||
                   type.library == "thrust::device_ptr"
               ? type.element
               : 0;
  }

  [[nodiscard]] std::optional<Textures::Slip> judgeCollective(const Invocation &call) const {
    const std::int64_t threads = call.owner().count;
    const llvm::StringRef name = call.function.name;
    // A reduction may be told how many threads have a value.
    const bool hasCount = name.contains("Reduce::") && call.size() > 2 &&
                          call.typeOf(call.size() - 1).kind == ir::Type::Kind::Scalar;
    if (threads == 0 || !isBlockGiven() || !run->site || name.ends_with("(new)") ||
        run->block[0] == threads || (hasCount && run->block[0] < threads) ||
        volumeOf(run->block) == static_cast<double>(threads) ||
        !llvm::all_of(llvm::drop_begin(run->launch->shape, 3), std::mem_fn(&Value::isInteger)))
      return std::nullopt;
    return Textures::Slip{join("this ", call.owner().library, " is made for blocks of ", threads,
                               " threads, but has ", run->block[0]),
                          "use one constant for the template and for the launch"};
  }

  /// Sizes that a caller chooses are free to differ, if they are the problem's own.
  [[nodiscard]] std::optional<Witness> witnessOf(const Path &path, const LibraryWork &work,
                                                 const Term *condition,
                                                 llvm::ArrayRef<const Term *> shown) const {
    Terms &terms = world.terms;
    llvm::SmallVector<const Term *> own;
    llvm::SmallVector<const Term *> premises;
    for (const Value &size : work.sizes) {
      termOf(size)->collectAtoms(own);
      premises.push_back(terms.within(termOf(size), {.low = 1}));
    }
    llvm::SmallVector<const Term *> compared;
    condition->collectAtoms(compared);
    const bool areSides = world.tensors->areOfOneShape(compared);
    const auto isForeign = [&](const Term *part) {
      return part->kind == Term::Kind::Atom && part != world.argumentCount &&
             (!llvm::is_contained(own, part) || (!world.names.of(part).isFree && !areSides));
    };
    std::optional<Witness> witness = findWitness(condition, terms.all(premises), path.facts, shown);
    if (witness && witness->extent != Witness::Extent::ForInput)
      return witness;
    if (condition->isConstant() || hasPart(condition, isForeign))
      return std::nullopt;
    Facts facts = path.facts;
    facts.append({{.condition = condition}, {.condition = terms.all(premises)}});
    const auto scenario = Scenario::find(facts, {.terms = shown, .defaults = false, .ordinary = 2});
    return scenario ? std::optional(Witness{Witness::Extent::ForInput, *scenario,
                                            scenario->inputsBehind(shown, true)})
                    : std::nullopt;
  }

  [[nodiscard]] Finding begin(const LibraryWork &work, const Witness &witness,
                              const std::string &problem) const {
    Finding result =
        finding(witness.extent == Witness::Extent::ForInput ? Severity::Warning : Severity::Error,
                work.site, join(work.function, " ", problem));
    addInputNotes(result, witness.inputs);
    return result;
  }

  [[nodiscard]] std::optional<Finding> judgeLeading(const Path &path, const LibraryWork &work,
                                                    const LibraryWork::Operand &operand) const {
    if (!operand.rowsAndLeading)
      return std::nullopt;
    const Term *rows = termOf(operand.rowsAndLeading->first);
    const Term *leading = termOf(operand.rowsAndLeading->second);
    const auto witness = witnessOf(
        path, work, world.terms.compute(Less, ir::longScalar, leading, rows), {leading, rows});
    if (!witness)
      return std::nullopt;
    Finding result = begin(work, *witness,
                           join("fails: the leading dimension of '", textAt(operand.site), "' is ",
                                witness->scenario.evaluate(leading).value_or(0),
                                ", but each of its columns has ",
                                witness->scenario.evaluate(rows).value_or(0), " elements"));
    result.help = "cuBLAS stores a matrix column by column, and the leading dimension is the "
                  "length of a column as it is stored, before any transposing";
    return result;
  }

  /// In elements, from its pointer on.
  [[nodiscard]] const Term *roomOf(const Path &path, const LibraryWork::Operand &operand) const {
    const auto extent = world.extentOf(path.memory, operand.pointer.object);
    if (!extent || operand.elementBytes == 0)
      return nullptr;
    return termOf(world.calculator.divide(
        world.calculator.subtract(*extent, operand.pointer.offset()), operand.elementBytes));
  }

  [[nodiscard]] std::optional<Finding> judgeLength(const Path &path, const LibraryWork &work,
                                                   const LibraryWork::Operand &operand) const {
    const Term *room = roomOf(path, operand);
    if (!room || !operand.elements)
      return std::nullopt;
    const Term *need = termOf(*operand.elements);
    const auto witness =
        witnessOf(path, work, world.terms.compute(Less, ir::longScalar, room, need), {room, need});
    if (!witness)
      return std::nullopt;
    Finding result =
        begin(work, *witness,
              join(operand.isWritten ? "writes" : "reads", " up to element ",
                   witness->scenario.evaluate(need).value_or(1) - 1, " of '", textAt(operand.site),
                   "', which has only ", witness->scenario.evaluate(room).value_or(0)));
    addOriginNote(result, operand.pointer.object, "it is");
    if (work.transform)
      addNote(result, work.transform->plan, "the plan is made here");
    result.help = work.transform ? "a plan takes the number of samples; the spectrum of n real "
                                   "ones has n / 2 + 1 complex numbers"
                                 : "check the order of the sizes, and each leading dimension or "
                                   "step; they count elements, not bytes";
    return result;
  }

  [[nodiscard]] std::optional<Finding> judgeCount(const LibraryWork &work) const {
    if (!work.function.starts_with("curandGenerate") || !work.function.contains("Normal") ||
        work.sizes.empty() || !work.sizes.front().isInteger() || work.sizes.front().bits % 2 == 0 ||
        llvm::any_of(program.functions,
                     [](const ir::Function &f) { return f.name.starts_with("curandSetQuasi"); }))
      return std::nullopt;
    Finding result =
        finding(Severity::Error, work.site,
                join(work.function, " fails: it makes numbers in pairs, and is asked for ",
                     work.sizes.front().bits));
    result.help = "allocate and ask for one more";
    return result;
  }

  [[nodiscard]] std::optional<Finding>
  judgeTransform(const Path &path, const LibraryWork &work,
                 const LibraryWork::Transform &transform) const {
    Finding result = finding(Severity::Error, work.site, "");
    addNote(result, transform.plan, "the plan is made here");
    if (transform.type.isInteger() && transform.type.bits != transform.wantedType) {
      result.message = join(work.function, " fails: its plan is for another kind of transform");
      result.help = join("make the plan with CUFFT_", work.function.take_back(3));
      return result;
    }
    // The spectrum holds just as many numbers as the plan was given, and the samples are about
    // twice as many.
    const bool isInverse = work.function.ends_with("2R") || work.function.ends_with("2D");
    if (work.function.back() == work.function.take_back(3).front())
      return std::nullopt;
    const Term *spectrum = roomOf(path, work.operands[isInverse ? 0 : 1]);
    const Term *samples = roomOf(path, work.operands[isInverse ? 1 : 0]);
    const Term *length = termOf(transform.length);
    const Term *surplus = samples ? world.terms.add(samples, length, -2) : nullptr;
    if (spectrum != length || !surplus || !Interval{-2, -1}.contains(surplus->range) ||
        length->range.high < 4)
      return std::nullopt;
    result.severity = Severity::Warning;
    result.message = join(work.function, isInverse ? " writes" : " reads", " only half of '",
                          textAt(work.operands[isInverse ? 1 : 0].site),
                          "': its plan was given the length of the spectrum");
    result.help = "a plan takes the number of real samples, in either direction";
    return result;
  }

  Textures textures;
  llvm::DenseSet<ir::SiteId> reported;
};

} // namespace

std::unique_ptr<Check> createLibraryArgument(const CheckContext &context) {
  return std::make_unique<LibraryArgument>(context);
}

} // namespace cuvet
