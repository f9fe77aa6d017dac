#include "runtime/shim/Crashes.h"

#include "runtime/host/Session.h"
#include "runtime/host/Stacks.h"

#include <csignal>

#include <ucontext.h>
#include <unistd.h>

namespace cuvet::runtime {
namespace {

pid_t owner = 0;

/// It returns to the same access, which then has no handler.
void onFault(int signal, siginfo_t *info, void *state) {
  const Address address = addressOf(info->si_addr);
  const bool isFault = info->si_code > 0;
  if (!isFault)
    std::raise(signal);
  if (!isFault || getpid() != owner || !session().read([&](const Allocations &all) {
        return all.liveAt(address) || all.freedAt(address);
      }))
    return;
  // x86's page fault has this bit for a write.
  const bool isWrite = static_cast<ucontext_t *>(state)->uc_mcontext.gregs[REG_ERR] & 2;
  session().post(HostStrayed{currentStack()->caller.site, isWrite, address, 1});
}

} // namespace

void explainCrashes() {
  struct sigaction action{};
  sigaction(SIGSEGV, nullptr, &action);
  if (action.sa_handler != SIG_DFL)
    return;
  owner = getpid();
  action.sa_sigaction = onFault;
  action.sa_flags = SA_SIGINFO | SA_RESETHAND;
  sigaction(SIGSEGV, &action, nullptr);
}

} // namespace cuvet::runtime
