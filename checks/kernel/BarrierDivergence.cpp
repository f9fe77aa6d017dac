// Reports a barrier of the whole block that one thread waits at while another goes elsewhere.
#include "checks/KernelCheck.h"

namespace cuvet {
namespace {

using namespace engine;

class BarrierDivergence final : public KernelCheck {
public:
  using KernelCheck::KernelCheck;

  void diverged(const Divergence &divergence) override {
    if (run->purpose == KernelRun::Purpose::Example ||
        (run->hasFreeShape && run->purpose != KernelRun::Purpose::Main) ||
        !isBorneOut(divergence.site))
      return;
    const char *problem = "only some threads of the block come to this barrier";
    if (divergence.isOfGrid)
      problem = "only some blocks of the grid come to this barrier";
    else if (divergence.isOnData)
      problem = "whether a thread comes to this barrier depends on its own data";
    else if (divergence.test && takesWholeBlocks())
      return;
    else if (divergence.test)
      problem = "for some sizes, only some threads of the block come to this barrier";
    Finding result = finding(severityIf(divergence.test == 0 && run->sizeInputs.empty()),
                             divergence.site, problem);
    const std::string absent = spellThread(divergence.absent, divergence.isOfGrid);
    std::string witness = spellThread(divergence.waiting) +
                          (divergence.test ? " can wait there while " : " waits there, but ") +
                          absent;
    if (divergence.test)
      witness += " skips it";
    else if (divergence.elsewhere == divergence.site)
      witness += " has gone on to another round of the loop";
    else
      witness +=
          divergence.elsewhere ? " is at another barrier" : " has gone past it to the kernel's end";
    addLaunchNote(result, witness);
    // The walk left the test open, and a size that fills its last block would pass it everywhere.
    for (Replay::Datum &size : result.replay.arguments)
      if (divergence.test && size.kind == Replay::Datum::Kind::Integer && size.number > 1 &&
          size.number % run->block[0] == 0)
        --size.number;
    addNote(result, divergence.test, "the two can part here");
    if (divergence.elsewhere != divergence.site)
      addNote(result, divergence.elsewhere, absent + " waits here");
    result.help =
        divergence.isOfGrid
            ? "every thread of every block must run the grid's sync: move it out of the branch and "
              "guard only the work"
            : "every thread of a block must run the same __syncthreads: move it out of the branch "
              "and "
              "guard only the work; in a loop, give all threads the same number of rounds";
    // One test, or one early end, keeps a thread from all the barriers behind it.
    const bool hasOneCause = divergence.test || !divergence.elsewhere;
    report(std::move(result),
           {.site = run->site ? run->site : run->kernel->site,
            .likeness = hasOneCause ? mix(run->kernel->site, divergence.test) : 0});
  }

private:
  /// A grid of `n / block` blocks has no block that `n` ends in.
  [[nodiscard]] bool takesWholeBlocks() const {
    const Term *blocks = termOf(run->launch->shape[0]);
    return blocks->kind == Term::Kind::Operation && blocks->operation == ir::Arithmetic::Divide &&
           blocks->operands[0]->kind == Term::Kind::Atom;
  }
};

} // namespace

std::unique_ptr<Check> createBarrierDivergence(const CheckContext &context) {
  return std::make_unique<BarrierDivergence>(context);
}

} // namespace cuvet
