#include "runtime/cpu/threads/Fibre.h"

#include <cstring>

namespace cuvet::runtime::cpu {
namespace {

constexpr unsigned savedRegisters = 6;

/// Keeps the registers that the System V ABI has a callee keep on one stack, and takes them from
/// another.
[[gnu::naked]] void switchStacks(Address * /*from*/, Address /*to*/) {
  asm("push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15;"
      "mov %rsp, (%rdi); mov %rsi, %rsp;"
      "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp;"
      "ret");
}

} // namespace

void Fibre::start(void (*entry)()) {
  // The registers, where to go on, and a null return address that ends a backtrace.
  Address *frame = pointerTo<Address>(top()) - savedRegisters - 2;
  std::fill_n(frame, savedRegisters + 2, 0);
  frame[savedRegisters] = reinterpret_cast<Address>(entry);
  switchStacks(&ofScheduler, addressOf(frame));
}

void Fibre::resume(const SavedStack &saved) {
  std::memcpy(pointerTo(top() - saved.size()), saved.data(), saved.size());
  switchStacks(&ofScheduler, top() - saved.size());
}

void Fibre::leave() { switchStacks(&ofThread, ofScheduler); }

void Fibre::save(SavedStack &saved) const {
  saved.assign(pointerTo<char>(ofThread), pointerTo<char>(top()));
}

bool Fibre::isAsSaved(const SavedStack &saved) const {
  return saved.size() == top() - ofThread &&
         std::memcmp(saved.data(), pointerTo(ofThread), saved.size()) == 0;
}

} // namespace cuvet::runtime::cpu
