// Decides how each launch is watched, by its clone or by patches, and waits for it.
#pragma once

#include "runtime/shim/Patcher.h"
#include "runtime/shim/clones/Graphs.h"
#include "runtime/track/Selection.h"

namespace cuvet::runtime {

/// The checks' memory and code are changed only while the GPU is idle, so a watched launch waits
/// for earlier work and is then waited for. Both waits are bounded, because a kernel may itself be
/// waiting for the host.
class Watcher {
public:
  Watcher();

  /// The three steps of one launch. Launches take turns, from `enter` to `leave`. The first returns
  /// why the launch will not be watched, if so, and the last what it used, if that is known.
  std::optional<Excuse> enter(const Launched &launch, const char *mangled, const Request &request,
                              CUcontext context, std::shared_ptr<const Stack> stack,
                              bool mayOverlap);
  /// Sets the launch's fate.
  void begin(Launched &launch, const Sanitizer_LaunchData &data);
  std::vector<Span> leave();

  /// The same for a graph. The first returns whether its copy with clones will run in its place.
  bool enterGraph(const Request &request, CUcontext context,
                  const std::shared_ptr<const Stack> &stack, bool mayOverlap);
  std::vector<Job> leaveGraph(bool hasStarted);
  /// After any other call about a graph has succeeded.
  void followGraph(const CallInfo &info, const Request &request, CUcontext context,
                   const Caller &caller);
  void followCapture(const void *stream, CUcontext context, const Caller &caller);

  /// Collects the reports of a kernel that outlasted its wait, if it has now ended.
  void catchUp(bool isLastChance = false);
  /// Restores all code and gives back the shadow's memory, as before a graph is made.
  void standDown();
  void makeRoom();

  /// A call that may queue work is being made.
  void disturb() {
    ++disturbances;
    idleContext = nullptr;
  }
  /// The program has waited for all of a context's work.
  void noteWait() { hasProgramWaited = true; }
  /// A watched launch has ended, and nothing has been queued since.
  [[nodiscard]] bool isIdle() const { return idleContext != nullptr; }

  Written written;
  std::atomic<int> captures;

private:
  /// Waits for the GPU. False if that takes too long, or if a kernel has faulted.
  bool settle(CUcontext context);
  bool settleAll();
  std::optional<Excuse> prepare(Order order);
  void takeTurn();
  /// Waits for the flight, and returns it if it has ended.
  std::shared_ptr<Flight> await();
  void restore();
  /// Posts the flight's reports, and ends it if its work has ended.
  void collect();
  [[nodiscard]] bool isBusy() const;

  std::mutex turn;
  Selection selection;
  Patcher patcher{written};
  Clones clones{written};
  Graphs graphs{clones, written, selection};
  /// Those in which something was watched.
  std::set<std::shared_ptr<Context>> contexts;
  std::shared_ptr<Flight> flight;
  bool isLaunched = false;
  /// The kernel whose ration a patched launch is charged to, and when it was ready.
  std::optional<std::uint32_t> charged;
  std::chrono::steady_clock::time_point prepared;
  std::atomic<bool> isOverdue;
  std::atomic<bool> hasProgramWaited;
  /// The latest wait for the GPU.
  std::future<CUresult> idle;
  CUresult lastStatus = CUDA_SUCCESS;
  std::atomic<CUcontext> idleContext;
  std::atomic<std::uint64_t> disturbances;
  std::map<SiteId, std::uint64_t> launchesAt;
};

} // namespace cuvet::runtime
