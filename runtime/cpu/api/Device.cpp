#include "runtime/cpu/api/Device.h"

#include "runtime/cpu/checks/HostAccesses.h"
#include "runtime/cpu/checks/Transfers.h"
#include "runtime/cpu/threads/Worker.h"

namespace cuvet::runtime::cpu {

constinit thread_local cudaError_t lastError = cudaSuccess;

cudaError_t Device::wait(const Clock &clock) {
  timeline.wait(clock);
  safeForHost = timeline.safeBelow(timeline.host);
  isDeviceBusy = safeForHost != never;
  forgetEndedTransfers();
  std::fwrite(output.data(), 1, output.size(), stdout);
  output.clear();
  isFaultKnown = fault != cudaSuccess;
  return fault;
}

Call::Call(const char *name, Address code) {
  if (running) {
    running->runAlone();
    refuse(siteOfCall(code), join(name, " in a kernel"));
  }
  lock = std::unique_lock(device().mutex);
  isObserved();
  stack = currentStack();
  returned = {stack->caller, name};
  // The failure of a question is an answer.
  const auto has = [&](const char *part) { return returned.call.find(part) != std::string::npos; };
  if ((has("Get") && !has("GetSymbol")) || has("Query") || has("Occupancy") || has("PeerAccess") ||
      has("ExecUpdate"))
    returned.role = Returned::Role::Query;
}

cudaError_t Call::finish(cudaError_t status) {
  using Role = Returned::Role;
  returned.status = status;
  if (status != cudaSuccess || returned.role == Role::Allocate || returned.role == Role::Copy)
    post(returned);
  if (status != cudaSuccess && status != cudaErrorNotReady)
    lastError = status;
  return status;
}

} // namespace cuvet::runtime::cpu
