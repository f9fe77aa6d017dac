// Which launches to watch.
#pragma once

#include "runtime/track/Events.h"

#include <chrono>
#include <map>
#include <optional>

namespace cuvet::runtime {

/// By default every launch is watched until watching has cost the allowance. After that each kernel
/// has a ration, which goes to the shapes that were not seen before.
class Selection {
public:
  using Seconds = std::chrono::duration<double>;

  /// As in `environment`.
  Selection(std::string kernels, std::string suspects, Seconds allowance);

  /// Why the launch is not to be watched. If there is no reason, it is counted as watched.
  std::optional<Excuse> excuse(const Launched &launch, const char *mangled);
  /// Whether its kernel's clone, if it has one, is to run. Those are cheap, and need no ration.
  bool admitsClone(const Launched &launch, const char *mangled);
  bool isSuspect(const Launched &launch, const char *mangled);
  /// The time that the kernel's latest launch ran while it was watched.
  void chargeRun(std::uint32_t kernel, Seconds time);
  /// The time spent round a launch, as in patching. It counts against the allowance alone.
  void chargeOverhead(Seconds time) { spent += time; }

private:
  /// A call site, a grid, a block and the bytes of dynamic shared memory.
  using Shape = std::tuple<SiteId, Triple, Triple, std::uint64_t>;
  struct History {
    /// A pattern or a static finding names it.
    bool isNamed = false;
    bool isSuspect = false;
    /// How often each was watched.
    std::map<Shape, unsigned> shapes;
    Seconds time{};
    /// The parts of those two that came after the allowance.
    std::size_t rationedShapes = 0;
    Seconds rationedTime{};
    bool isRationed = false;
  };

  History &historyOf(const Launched &launch, const char *mangled);
  static bool takeRation(History &history, const Shape &shape);

  std::string kernels;
  std::string suspects;
  Seconds allowance;
  /// For a launch that its kernel's ration does not cover.
  Excuse rationed;
  Seconds spent{};
  std::map<std::uint32_t, History> histories;
};

} // namespace cuvet::runtime
