// Reports a loop in which a thread does nothing but wait, for something that need never happen.
#include "checks/KernelCheck.h"
#include "checks/engine/value/Algebra.h"
#include "checks/finding/DeviceLimits.h"
#include "checks/ir/LoopCode.h"

namespace cuvet {
namespace {

using namespace engine;

class Deadlock final : public KernelCheck {
public:
  using KernelCheck::KernelCheck;

  /// The thread waits for a count to reach the number of blocks.
  void polled(const Path &path, const Fact &fact) override {
    const ir::Function &function = *path.frame().function;
    const Term *test =
        fact.condition->kind == Term::Kind::Not ? fact.condition->operands[0] : fact.condition;
    const auto blocks = static_cast<std::int64_t>(volumeOf(run->grid));
    const auto isAllBlocks = [&](std::int64_t bound) {
      return std::abs(std::abs(bound) - blocks) <= 1;
    };
    if (!run->site || !isGiven() || blocks < 3 || run->launch->mayBeCooperative ||
        test->kind != Term::Kind::Within ||
        (!isAllBlocks(test->bounds.low) && !isAllBlocks(test->bounds.high)) ||
        !onlyLooks(function, function.loops[path.instruction().index]))
      return;
    const std::int64_t most =
        limits::residentBlocks(static_cast<std::int64_t>(volumeOf(run->block)));
    const Term *width = termOf(run->launch->shape[0]);
    const bool isChosen = !hasPart(width, [&](const Term *part) {
      return part->kind == Term::Kind::Atom && part != world.argumentCount &&
             !world.names.of(part).isFree;
    });
    const bool mayGrow =
        rangeOf(width, run->host->facts).high > most &&
        hasPart(width, [](const Term *part) { return isOperation(part, ir::Arithmetic::Divide); });
    if (!isChosen || (blocks <= most && !mayGrow) || !reported.insert(fact.site).second)
      return;
    Finding result = finding(
        severityIf(blocks > most && width->isConstant()), fact.site,
        "this waits for all blocks of the grid, but they need not all run at the same time");
    addNote(result, run->site,
            join(blocks > most ? join("launched here with ", spellLaunch(run->grid, run->block))
                               : "this grid grows with the data",
                 "; no GPU holds more than ", most,
                 " such blocks, and the rest start only when others end"));
    result.kernel = run->kernel->name;
    result.help = "end the kernel here and launch another; or launch only as many blocks as fit, "
                  "with cudaLaunchCooperativeKernel, and call grid.sync()";
    report(std::move(result), {.site = run->site});
  }

  void programEnded() override {
    std::set<Place> places;
    for (const ir::Function &function : program.functions)
      if (function.unit == 0 && (function.isKernel || function.isDeviceOnly))
        for (const ir::Loop &loop : llvm::drop_begin(function.loops))
          if (const ir::SiteId load = plainWaitIn(function, loop);
              load && places.insert(program.sites[load].place).second) {
            Finding result = finding(Severity::Warning, load,
                                     join("this loop waits for '", textAt(load),
                                          "' to change, but the compiler may read that only once"));
            result.help = "read it with an atomic, such as 'atomicAdd(&flag, 0)', or through a "
                          "volatile pointer";
            report(std::move(result));
          }
  }

private:
  [[nodiscard]] bool onlyLooks(const ir::Function &function, const ir::Loop &loop) const {
    const auto isIdle = [&](const ir::Instruction &instruction) {
      if (instruction.op != ir::Op::Call)
        return !llvm::is_contained({ir::Op::Store, ir::Op::Copy, ir::Op::Zero}, instruction.op);
      const ir::Call &call = function.calls[instruction.index];
      const llvm::StringRef name = program.functions[call.function].name;
      const bool addsNothing = call.arguments.size() == 2 && call.arguments[1].value < 0 &&
                               program.constants[~call.arguments[1].value].bits == 0;
      return (name.starts_with("atomic") && addsNothing) || name.starts_with("atomicCAS") ||
             name.ends_with("::load") || name.starts_with("__threadfence") || name == "__nanosleep";
    };
    return llvm::all_of(codeOf(function, loop), isIdle);
  }

  /// The load in a loop that changes nothing, and whose one way out is its test; else 0.
  static ir::SiteId plainWaitIn(const ir::Function &function, const ir::Loop &loop) {
    const ir::Code code = codeOf(function, loop);
    ir::SiteId load = 0;
    bool hasTest = false;
    for (const ir::Instruction &instruction : code) {
      using enum ir::Op;
      const bool leaves = instruction.op == Jump &&
                          (instruction.target < loop.head || instruction.target >= loop.exit);
      if (leaves || instruction.isVolatile ||
          !llvm::is_contained(
              {Move, Compute, Convert, Offset, Global, Builtin, Load, Jump, Branch, RepeatLoop},
              instruction.op))
        return 0;
      load = instruction.op == Load ? instruction.site : load;
      hasTest |= instruction.op == Branch && instruction.index != 0 && instruction.a >= 0;
    }
    return hasTest && carriedBy(function, code).empty() ? load : 0;
  }

  llvm::DenseSet<ir::SiteId> reported;
};

} // namespace

std::unique_ptr<Check> createDeadlock(const CheckContext &context) {
  return std::make_unique<Deadlock>(context);
}

} // namespace cuvet
