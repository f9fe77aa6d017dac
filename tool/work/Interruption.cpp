#include "tool/work/Interruption.h"

#include <llvm/ADT/STLExtras.h>

namespace cuvet {
namespace {

volatile std::sig_atomic_t pending = 0;

void note(int signal) { pending = signal; }

} // namespace

Interruption::Interruption() {
  struct sigaction noting{};
  noting.sa_handler = note;
  for (auto [signal, action] : llvm::zip(signals, earlier))
    // One that is ignored, as under nohup, stays so.
    if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_IGN)
      sigaction(signal, &noting, nullptr);
}

Interruption::~Interruption() {
  for (const auto [signal, action] : llvm::zip(signals, earlier))
    sigaction(signal, &action, nullptr);
  if (pending != 0)
    std::raise(pending);
}

bool Interruption::isPending() { return pending != 0; }

void Interruption::forget() {
  for (const int signal : signals)
    if (std::signal(signal, SIG_DFL) == SIG_IGN)
      std::signal(signal, SIG_IGN);
}

} // namespace cuvet
