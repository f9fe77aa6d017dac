#include "runtime/shim/HostGuard.h"

#include "runtime/host/Session.h"
#include "runtime/host/Stacks.h"
#include "runtime/shim/Streams.h"
#include "runtime/track/HostPages.h"

#include <pthread.h>
#include <sys/mman.h>
#include <ucontext.h>

namespace cuvet::runtime {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto allowance = 2s;
/// The system limits the pieces into which a process's memory is cut.
constexpr std::size_t mostRanges = 256;

void setAccess(const Span &pages, int access) {
  mprotect(pointerTo(pages.start), pages.end - pages.start, access);
}

} // namespace

void HostGuard::install() {
  struct sigaction action{};
  sigaction(SIGSEGV, nullptr, &action);
  if (action.sa_handler != SIG_DFL)
    return;
  action.sa_sigaction = onFault;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGSEGV, &action, nullptr);
  pthread_atfork([] { lasting<HostGuard>().enterCall(); },
                 [] { lasting<HostGuard>().leaveCall(false); },
                 [] { std::signal(SIGSEGV, SIG_DFL); });
}

/// It returns to the same access.
void HostGuard::onFault(int signal, siginfo_t *info, void *state) {
  const Address address = addressOf(info->si_addr);
  const bool isFault = info->si_code > 0;
  // x86's page fault has this bit for a write.
  const bool isWrite = static_cast<ucontext_t *>(state)->uc_mcontext.gregs[REG_ERR] & 2;
  if (isFault && info->si_code == SEGV_ACCERR && lasting<HostGuard>().admit(address, isWrite))
    return;
  std::signal(signal, SIG_DFL);
  if (!isFault)
    std::raise(signal);
  else if (session().read([&](const Allocations &all) {
             return all.freedAt(address) ||
                    (all.liveAt(address) && all.liveAt(address)->space <= Space::Pooled);
           }))
    session().post(HostStrayed{currentStack()->caller.site, isWrite, address, 1});
}

bool HostGuard::admit(Address address, bool isWrite) {
  const std::scoped_lock lock(mutex);
  if (std::ranges::none_of(guarded, [&](const Span &pages) {
        return pages.start <= address && address < pages.end;
      }))
    return std::exchange(lastFault, address) != address;
  if (lasting<Streams>().hostUses(address, isWrite, currentStack()->caller.site))
    lift();
  else
    setAccess({address / pageBytes * pageBytes, address / pageBytes * pageBytes + pageBytes},
              PROT_READ | PROT_WRITE);
  return true;
}

void HostGuard::lift() {
  for (const Span &pages : std::exchange(guarded, {}))
    setAccess(pages, PROT_READ | PROT_WRITE);
}

void HostGuard::protect(bool isIdle) {
  std::vector<Span> used = lasting<Streams>().unawaitedSpans();
  struct sigaction action{};
  if (used.empty() || sigaction(SIGSEGV, nullptr, &action) != 0 || action.sa_sigaction != onFault)
    return;
  lastFault = 0;
  bool isWhole = true;
  session().read([&](const Allocations &allocations) {
    std::erase_if(used, [&](const Span &span) {
      const Allocation *buffer = allocations.liveAt(span.start);
      return !buffer || (buffer->space == Space::Managed && !isIdle);
    });
    for (const int access : {PROT_READ, PROT_NONE}) {
      for (const Span &pages : pagesFilledBy(used, allocations))
        if (isWhole &= guarded.size() < mostRanges; isWhole)
          setAccess(guarded.emplace_back(pages), access);
      std::erase_if(used, [](const Span &span) { return span.uses == Span::Read; });
    }
  });
  if (!isWhole)
    session().post(Gap{join("whether the host waits before it uses managed or pinned memory, past "
                            "the first ",
                            mostRanges, " pieces that were in use at once")});
}

void HostGuard::enterCall() {
  const std::scoped_lock lock(mutex);
  ++calls;
  if (guarded.empty())
    return;
  const Clock::time_point start = Clock::now();
  lift();
  spent += Clock::now() - start;
}

void HostGuard::leaveCall(bool isIdle) {
  const std::scoped_lock lock(mutex);
  if (--calls > 0 || spent > allowance)
    return;
  const Clock::time_point start = Clock::now();
  protect(isIdle);
  if (!guarded.empty())
    spent += Clock::now() - start;
  if (spent > allowance)
    session().post(Gap{
        "whether the host waits before it uses managed or pinned memory, once that had taken 2 s"});
}

} // namespace cuvet::runtime
