// Holds back findings of elements without a thread, until the host shows that it wants them.
#pragma once

#include "checks/Causes.h"
#include "checks/engine/Observer.h"

#include <llvm/ADT/DenseSet.h>

namespace cuvet {

class Shortfalls {
public:
  struct Held {
    Fault fault;
    ir::SiteId launch = 0;
    /// The kernel and the buffer, or 0 if other launches excuse nothing; and this run's shape and
    /// arguments.
    std::uint64_t series = 0;
    std::uint64_t variant = 0;
    engine::Inputs inputs;
    /// The first byte that is left out.
    std::int64_t end = 0;
    /// The first index that a guard is not given, if that is what shows the fault.
    std::optional<std::int64_t> reach;
    bool isStored = false;
    /// The program shows that it wants the elements that are left out.
    bool isWanted = true;
    /// Any other finding of the launch says more.
    bool isLastResort = false;
  };

  /// The fault's first object is the buffer.
  Held &hold(Held entry) { return held.emplace_back(std::move(entry)); }
  static std::uint64_t variantOf(const engine::Launch &launch);
  void launched(const engine::Launch &launch);
  void wrote(const engine::KernelRun &run, const engine::Value &address);
  void transferred(const engine::Transfer &transfer);
  void hostAccessed(const engine::HostAccess &access);
  /// At the end of a root.
  std::vector<Fault> takeWanted();

private:
  [[nodiscard]] bool isExcused(const Held &entry) const;

  std::vector<Held> held;
  /// The different ways in which each kernel is launched on each buffer, and where.
  llvm::DenseMap<std::uint64_t, llvm::SmallDenseMap<std::uint64_t, ir::SiteId, 2>> variants;
};

} // namespace cuvet
