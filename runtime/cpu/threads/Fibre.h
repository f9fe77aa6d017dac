// Runs one CUDA thread at a time on one stack. A thread that has to wait has the used part of that
// copied out, which is a few hundred bytes; so a grid of any size can wait at once, and each thread
// may still have half a megabyte of local memory.
#pragma once

#include "runtime/cpu/memory/Pages.h"

#include <cstring>

namespace cuvet::runtime::cpu {

using SavedStack = std::vector<char>;

/// A switch is a jump and no call, which would upset the processor's prediction of every later
/// return.
class Fibre {
public:
  static constexpr std::uint64_t stackBytes = 1U << 20U;

  /// `place` is the start of `stackBytes` usable bytes.
  explicit Fibre(Address place) : stack{place, stackBytes} {}

  /// Both come back when the thread leaves. `entry` must not return.
  [[gnu::always_inline]] void start(void (*entry)()) {
    // Where to go on, and a null return address that ends a backtrace.
    Address *frame = pointerTo<Address>(top()) - 2;
    frame[0] = reinterpret_cast<Address>(entry);
    frame[1] = 0;
    jump(&ofScheduler, addressOf(frame));
  }
  [[gnu::always_inline]] void resume(const SavedStack &saved) {
    std::memcpy(pointerTo(top() - saved.size()), saved.data(), saved.size());
    jump(&ofScheduler, top() - saved.size());
  }
  /// For the thread.
  [[gnu::always_inline]] void leave() { jump(&ofThread, ofScheduler); }

  /// Of the thread that has just left.
  void save(SavedStack &saved) const {
    saved.resize(top() - ofThread);
    std::memcpy(saved.data(), pointerTo(ofThread), saved.size());
  }
  [[nodiscard]] bool isAsSaved(const SavedStack &saved) const {
    return saved.size() == top() - ofThread &&
           std::memcmp(saved.data(), pointerTo(ofThread), saved.size()) == 0;
  }

  Range stack;

private:
  /// The library is built with no red zone, so the stack pointer is the end of what is in use.
  [[gnu::always_inline]] static void jump(Address *from, Address to) {
    asm volatile("lea 1f(%%rip), %%rax; push %%rbp; push %%rax; mov %%rsp, (%0);"
                 "mov %1, %%rsp; pop %%rax; jmp *%%rax; 1: pop %%rbp"
                 : "+D"(from), "+S"(to)
                 :
                 : "memory", "cc", "rax", "rbx", "rcx", "rdx", "r8", "r9", "r10", "r11", "r12",
                   "r13", "r14", "r15", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6",
                   "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15");
  }

  /// A local array that is overrun finds room above the first frame.
  [[nodiscard]] Address top() const { return stack.end() - (stackBytes / 16); }

  Address ofThread = 0;
  Address ofScheduler = 0;
};

} // namespace cuvet::runtime::cpu
