#include "runtime/shim/Watcher.h"

#include "runtime/host/Session.h"
#include "runtime/shim/Settings.h"

#include <algorithm>

namespace cuvet::runtime {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Reason = Excuse::Reason;

constexpr auto longestWait = 10s;
/// Reports are also collected while waiting, in case a time-out ends the program.
constexpr auto reportInterval = 500ms;

/// So many launches from each place are compared with what the host does next.
constexpr std::uint64_t launchesForTheHost = 4;

/// Charges the time for which it lives to the allowance.
class Overhead {
public:
  explicit Overhead(Selection &selection) : selection(selection) {}
  ~Overhead() { selection.chargeOverhead(Clock::now() - start); }

private:
  Selection &selection;
  Clock::time_point start = Clock::now();
};

bool fitsLimits(const Launched &launch, const LaunchLimits &limits) {
  for (const int axis : {0, 1, 2})
    if (launch.grid[axis] < 1 || launch.grid[axis] > limits.grid[axis] || launch.block[axis] < 1 ||
        launch.block[axis] > limits.block[axis])
      return false;
  return launch.block[0] * launch.block[1] * launch.block[2] <= limits.threads &&
         launch.sharedBytes <= static_cast<std::uint64_t>(limits.sharedOnRequest);
}

} // namespace

Watcher::Watcher()
    : selection(Settings::text(environment::kernels, "auto"), Settings::text(environment::suspects),
                std::chrono::milliseconds(Settings::number(environment::allowance))) {}

bool Watcher::isBusy() const {
  return idle.valid() && idle.wait_for(0s) != std::future_status::ready;
}

bool Watcher::settle(CUcontext context) {
  if (isBusy())
    return false;
  idle = aside(context, vendor.cuCtxSynchronize);
  return endsWithin(idle, longestWait) && idle.get() == CUDA_SUCCESS;
}

std::optional<Excuse> Watcher::prepare(Order order) {
  const Launched &launch = order.launch;
  CUcontext wasIdle = idleContext.exchange(nullptr);
  // While a stream is captured, waiting for the GPU would spoil the capture.
  if (captures > 0)
    return Excuse{Reason::Capture};
  // A launch that is about to be rejected is not worth the wait.
  if (!order.context || !fitsLimits(launch, order.context->limits))
    return Excuse{Reason::NoCode};
  std::shared_ptr<Clone> clone =
      selection.admitsClone(launch, order.mangled) && !flight
          ? clones.find(order.context, order.request.function, order.mangled)
          : nullptr;
  const std::optional<Fit> fit =
      clone ? clone->fit(launch, order.request.mayBeCooperative) : std::nullopt;
  if (auto excuse = fit ? std::nullopt : selection.excuse(launch, order.mangled))
    return excuse;
  if (fit)
    restore();

  const Clock::time_point start = Clock::now();
  const bool isIdle =
      !flight && (wasIdle == order.context->handle || settle(order.context->handle));
  // While nothing is patched, a wait that ends is for the program's own work, at its own speed.
  if (!isIdle || patcher.hasPatched())
    selection.chargeOverhead(Clock::now() - start);
  if (!isIdle)
    return Excuse{Reason::Busy};
  contexts.insert(order.context);
  if (order.need == Footprints::Need::None && lasting<Settings>().seeksOrder &&
      launchesAt[launch.caller.site]++ < launchesForTheHost)
    order.need = Footprints::Need::Shared;
  order.isSuspect = selection.isSuspect(launch, order.mangled);
  if (fit) {
    flight = clones.substitute(order, std::move(clone), *fit);
    return flight ? std::nullopt : std::optional(Excuse{Reason::NoMemory});
  }
  const Overhead overhead(selection);
  std::optional<Excuse> excuse = patcher.install(order, flight);
  charged = launch.kernel;
  prepared = Clock::now();
  return excuse;
}

void Watcher::takeTurn() {
  turn.lock();
  // The program's own wait may have ended a moment before this one.
  if (hasProgramWaited.exchange(false) && idle.valid())
    idle.wait_for(reportInterval);
  if (flight && !isBusy())
    collect();
  if (!flight) {
    isLaunched = false;
    charged.reset();
  }
}

std::optional<Excuse> Watcher::enter(const Launched &launch, const char *mangled,
                                     const Request &request, CUcontext context,
                                     std::shared_ptr<const Stack> stack, bool mayOverlap) {
  takeTurn();
  std::optional<Excuse> excuse =
      prepare({launch, mangled, request, lasting<Inventory>().context(context), std::move(stack),
               false, mayOverlap ? Footprints::Need::All : Footprints::Need::None});
  if (!flight)
    restore();
  return excuse;
}

void Watcher::begin(Launched &launch, const Sanitizer_LaunchData &data) {
  launch.fate = Launched::Fate::Ran;
  if (flight && !isLaunched) {
    const std::optional<Excuse> excuse = flight->begin(data);
    launch.excuse = excuse.value_or(Excuse{});
    isLaunched = !excuse;
    if (isLaunched)
      launch.fate = Launched::Fate::Patched;
  }
  if (launch.fate == Launched::Fate::Ran)
    written.forgetAll();
}

std::shared_ptr<Flight> Watcher::await() {
  if (!flight || isOverdue)
    return nullptr;
  flight->leave();
  const Clock::time_point start = Clock::now();
  if (charged)
    selection.chargeOverhead(start - prepared);
  if (!isLaunched) {
    flight.reset();
    return nullptr;
  }
  std::shared_ptr<Flight> awaited = flight;
  const std::uint64_t disturbancesBefore = disturbances;
  idle = aside(flight->context->handle, vendor.cuCtxSynchronize);
  while (flight && Clock::now() - start < longestWait) {
    endsWithin(idle, reportInterval);
    collect();
  }
  if (charged)
    selection.chargeRun(*charged, Clock::now() - start);
  isOverdue = flight != nullptr;
  if (!flight && lastStatus == CUDA_SUCCESS && disturbances == disturbancesBefore)
    idleContext = awaited->context->handle;
  return flight ? nullptr : awaited;
}

std::vector<Span> Watcher::leave() {
  const std::scoped_lock lock(std::adopt_lock, turn);
  const std::shared_ptr<Flight> ended = await();
  return ended ? std::move(ended->footprint) : std::vector<Span>();
}

bool Watcher::enterGraph(const Request &request, CUcontext handle,
                         const std::shared_ptr<const Stack> &stack, bool mayOverlap) {
  takeTurn();
  restore();
  const std::shared_ptr<Context> context = lasting<Inventory>().context(handle);
  if (flight || captures > 0 || !context || !graphs.hasClones(request, *context) || !settle(handle))
    return false;
  contexts.insert(context);
  flight = graphs.substitute(request, stack, mayOverlap);
  return flight != nullptr;
}

std::vector<Job> Watcher::leaveGraph(bool hasStarted) {
  const std::scoped_lock lock(std::adopt_lock, turn);
  isLaunched |= hasStarted;
  return await() ? graphs.takeJobs() : std::vector<Job>();
}

void Watcher::followGraph(const CallInfo &info, const Request &request, CUcontext handle,
                          const Caller &caller) {
  const std::scoped_lock lock(turn);
  if (const std::shared_ptr<Context> context = lasting<Inventory>().context(handle))
    graphs.follow(info, request, context, caller);
}

void Watcher::followCapture(const void *stream, CUcontext context, const Caller &caller) {
  const std::scoped_lock lock(turn);
  graphs.followCapture(stream, context, caller);
}

void Watcher::collect() {
  const bool hasEnded = !isBusy();
  // The results have gone with their context.
  const bool isLost = flight->context->isDestroyed;
  if (!isLost)
    flight->collect(hasEnded ? std::optional<Status>(lastStatus = idle.get()) : std::nullopt);
  if (hasEnded || isLost) {
    flight.reset();
    isOverdue = false;
  }
}

void Watcher::catchUp(bool isLastChance) {
  if (!isOverdue)
    return;
  const std::unique_lock lock(turn, std::try_to_lock);
  if (!lock || !flight)
    return;
  // The program's own wait may have ended a moment before this one.
  if (isLastChance)
    idle.wait_for(reportInterval);
  if (isLastChance || !isBusy())
    collect();
}

bool Watcher::settleAll() {
  return !flight && captures == 0 && std::ranges::all_of(contexts, [&](const auto &context) {
    return context->isDestroyed || settle(context->handle);
  });
}

void Watcher::restore() {
  if (!patcher.hasPatched())
    return;
  const Overhead overhead(selection);
  if (settleAll())
    patcher.restore();
}

void Watcher::standDown() {
  const std::scoped_lock lock(turn);
  restore();
}

void Watcher::makeRoom() {
  const std::scoped_lock lock(turn);
  if ((patcher.holdsMuch() || clones.holdMuch()) && settleAll()) {
    patcher.shrink();
    clones.shrink();
  }
}

} // namespace cuvet::runtime
