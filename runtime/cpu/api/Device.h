// The one device's state, and what each call of the runtime API does before and after its work.
#pragma once

#include "runtime/cpu/api/Lacks.h"
#include "runtime/cpu/checks/Timeline.h"
#include "runtime/host/Stacks.h"

#include <cuda_runtime.h>

namespace cuvet::runtime::cpu {

struct Device {
  /// The host learns that all this work has ended, what it printed, and whether it failed.
  cudaError_t wait(const Clock &clock);

  /// Held during each call, and so while a kernel runs.
  std::recursive_mutex mutex;
  Timeline timeline;
  /// Stamps before this time are of work that the host has waited for.
  std::atomic<Time> safeForHost = never;
  /// A kernel's fault. No work runs after it, and once the host has waited every call returns it.
  cudaError_t fault = cudaSuccess;
  bool isFaultKnown = false;
  /// Counts the pieces of work, and the buffers that were freed.
  std::uint64_t changes = 0;
  /// What kernels have printed since the last wait, and the launch of the last one that did.
  std::string output;
  SiteId printedBy = 0;
};

inline Device &device() { return lasting<Device>(); }

/// The holders of the program's allocations, and of its variables.
inline constexpr Address contextHolder = 1;
inline constexpr Address moduleHolder = 2;

/// The error that `cudaGetLastError` would give this thread.
extern constinit thread_local cudaError_t lastError;

class Call {
public:
  /// Refuses a call from a kernel. `code` is the return address.
  Call(const char *name, Address code);
  Call(const Call &) = delete;
  Call &operator=(const Call &) = delete;

  /// Tells the trackers of the status, and keeps it as the last error.
  cudaError_t finish(cudaError_t status);
  [[noreturn]] void lacks(const std::string &what) const { refuse(site(), what); }
  [[nodiscard]] SiteId site() const { return stack->caller.site; }

  std::shared_ptr<const Stack> stack;
  /// The work may add its role, address and size.
  Returned returned;

private:
  std::unique_lock<std::recursive_mutex> lock;
};

/// Makes a call of the runtime API: `work` takes the `Call`, and gives the status.
[[gnu::always_inline]] inline cudaError_t perform(auto &&work,
                                                  const char *name = __builtin_FUNCTION()) {
  Call call(name, addressOf(__builtin_return_address(0)));
  return call.finish(device().isFaultKnown ? device().fault : work(call));
}

/// For a call that only gives a value.
template <class T, class Value>
[[gnu::always_inline]] inline cudaError_t answer(T *result, const Value &value,
                                                 const char *name = __builtin_FUNCTION()) {
  return perform(
      [&](Call &) {
        if (!result)
          return cudaErrorInvalidValue;
        *result = value;
        return cudaSuccess;
      },
      name);
}

/// For a call that changes nothing here, such as a hint.
[[gnu::always_inline]] inline cudaError_t accept(cudaError_t status = cudaSuccess,
                                                 const char *name = __builtin_FUNCTION()) {
  return perform([&](Call &) { return status; }, name);
}

} // namespace cuvet::runtime::cpu
