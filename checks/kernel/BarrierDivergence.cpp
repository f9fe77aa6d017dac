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
    Finding result =
        finding(severityIf(divergence.test == 0 && run->sizeInputs.empty()), divergence.site,
                divergence.test ? "whether a thread comes to this barrier depends on its own data"
                                : "only some threads of the block come to this barrier");
    const std::string absent = spellThread(divergence.absent, false);
    std::string witness = spellThread(divergence.waiting) +
                          (divergence.test ? " can wait there while " : " waits there, but ") +
                          absent;
    if (divergence.test)
      witness += " goes round";
    else
      witness +=
          divergence.elsewhere ? " is at another barrier" : " has gone past it to the kernel's end";
    addLaunchNote(result, witness);
    addNote(result, divergence.test, "the two can part here");
    addNote(result, divergence.elsewhere, absent + " waits here");
    result.help =
        "every thread of a block must run the same __syncthreads: move it out of the branch and "
        "guard only the work; in a loop, give all threads the same number of rounds";
    report(std::move(result), {.site = run->site ? run->site : run->kernel->site});
  }
};

} // namespace

std::unique_ptr<Check> createBarrierDivergence(const CheckContext &context) {
  return std::make_unique<BarrierDivergence>(context);
}

} // namespace cuvet
