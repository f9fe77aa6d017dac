// Patches a module for the launches that are to be watched, and restores it for the others.
#pragma once

#include "runtime/shim/Watch.h"
#include "runtime/track/Selection.h"

namespace cuvet::runtime {

/// Code is changed only while the GPU is idle, so a watched launch waits for earlier work and is
/// then waited for. Both waits are bounded, because a kernel may itself be waiting for the host.
class Patcher {
public:
  Patcher();

  /// The three steps of one launch. Launches take turns, from `enter` to `leave`. The first returns
  /// why the launch will not be watched, if so.
  std::optional<Excuse> enter(const Launched &launch, const char *mangled, const Request &request,
                              CUcontext context, std::shared_ptr<const Stack> stack);
  /// Sets the launch's fate.
  void begin(Launched &launch, const Sanitizer_LaunchData &data);
  void leave();

  /// Collects the reports of a kernel that outlasted its wait, if it has now ended.
  void catchUp(bool isLastChance = false);
  /// Restores all code and gives back the shadow's memory, as before a graph is made.
  void standDown();
  void makeRoom();

  Written written;
  std::atomic<int> captures;

private:
  struct Flight {
    Watch watch;
    Shadow *shadow = nullptr;
    const device::Plan *plan = nullptr;
    std::uint32_t kernel = 0;
    std::uint64_t writtenVersion = 0;
    std::chrono::steady_clock::time_point prepared;
    bool hasFewerBlocks = false;
    bool isLaunched = false;
    std::size_t incidentsPosted = 0;
  };

  /// Waits for the GPU. False if that takes too long, or if a kernel has faulted.
  bool settle(CUcontext context);
  bool settleAll();
  /// Returns why the launch cannot be patched, if so.
  std::optional<Excuse> prepare(const Launched &launch, const char *mangled, const Request &request,
                                CUcontext handle, std::shared_ptr<const Stack> stack);
  /// The part of that which needs an idle GPU.
  std::optional<Excuse> install(const Launched &launch, const char *mangled, const Request &request,
                                const std::shared_ptr<Context> &context,
                                std::shared_ptr<const Stack> stack);
  SanitizerResult patch(const std::shared_ptr<Module> &module);
  void restore();
  /// Posts the flight's reports, and ends it if its kernel has ended.
  void collect();
  [[nodiscard]] bool isBusy() const;

  std::mutex turn;
  Selection selection;
  std::uint64_t shadowLimit;
  std::vector<std::unique_ptr<Shadow>> shadows;
  /// Why patches could not be loaded into a context.
  std::map<const Shadow *, std::string> refusals;
  std::vector<std::shared_ptr<Module>> patched;
  std::unique_ptr<Flight> flight;
  std::atomic<bool> isOverdue;
  /// The latest wait for the GPU.
  std::future<CUresult> idle;
};

} // namespace cuvet::runtime
