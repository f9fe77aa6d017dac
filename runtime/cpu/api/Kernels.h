// What is known of each kernel, and the calls of kernels that a program prepares.
#pragma once

#include "runtime/cpu/api/Device.h"
#include "runtime/cpu/threads/Grid.h"

namespace cuvet::runtime::cpu {

struct KernelFacts {
  /// For the trackers, once it has been launched.
  std::uint32_t id = 0;
  std::string name;
  /// Known if the program has turned its address into a `void *`.
  void (*call)(const void *, void **) = nullptr;
  std::size_t parameters = 0;
  /// What cudaFuncSetAttribute allows.
  std::optional<std::int64_t> mostDynamicShared;
  /// The source shows a fault in it.
  bool isSuspect = false;
  /// It is a suspect, or an attempt to run it in parallel was given up.
  bool needsOneWorker = false;
  bool wasSlow = false;
  /// Of the `Running` record, for each site that launches it.
  std::map<SiteId, Counter> progress;
};

KernelFacts &factsOf(Address function);

/// The call of a kernel that this thread has just made. Refuses if there is none.
KernelCall takePreparedCall();
[[nodiscard]] bool hasPreparedCall();

/// Calls a kernel by its address, with zeros if there are no arguments. Nothing if it is no
/// kernel's.
std::optional<KernelCall> callByAddress(const void *function, void **arguments);

LaunchLimits limitsOf(const KernelCall &call);

} // namespace cuvet::runtime::cpu
