// Sees the host's own wrong uses of CUDA's memory, as faults of the processor: of device memory,
// where the program then crashes as it would have; and of managed and pinned memory that queued
// work uses, whose pages are protected between the program's calls until it has waited.
#pragma once

#include "runtime/track/Schedule.h"

#include <chrono>
#include <csignal>
#include <mutex>

namespace cuvet::runtime {

class HostGuard {
public:
  /// A program that handles the signal itself is left alone.
  static void install();

  /// Round each of the program's calls. The GPU obeys the protection of managed memory, so that is
  /// guarded only if it `isIdle`.
  void enterCall();
  void leaveCall(bool isIdle);

private:
  static void onFault(int signal, siginfo_t *info, void *state);
  /// False if the fault is not the guard's doing.
  bool admit(Address address, bool isWrite);
  void protect(bool isIdle);
  void lift();

  std::mutex mutex;
  unsigned calls = 0;
  std::vector<Span> guarded;
  /// A thread may fault just before its page is opened again, but not twice.
  Address lastFault = 0;
  std::chrono::steady_clock::duration spent{};
};

} // namespace cuvet::runtime
