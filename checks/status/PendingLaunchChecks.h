// The launches on one path whose errors have not been looked at yet.
#pragma once

#include "checks/engine/Status.h"
#include "checks/engine/state/Attachment.h"

#include <set>

namespace cuvet {

struct PendingLaunchCheck {
  /// The number that the check gave the launch.
  std::uint32_t launch = 0;
  /// Those that would show its error.
  std::set<engine::Status> statuses;
  /// The error has not been taken from the runtime, so a later call can still fetch it.
  bool isOpen = false;

  auto operator<=>(const PendingLaunchCheck &) const = default;
};

struct PendingLaunchChecks final : engine::Attachment {
  [[nodiscard]] bool isAlike(const Attachment &other, bool /*hasEitherReturned*/) const override {
    return !hasChangedSince(other);
  }
  [[nodiscard]] std::shared_ptr<Attachment> mergedWith(const Attachment &other) const override {
    const auto &theirs = static_cast<const PendingLaunchChecks &>(other);
    auto merged = std::make_shared<PendingLaunchChecks>(*this);
    merged->areDoubtful |= theirs.areDoubtful || checks != theirs.checks;
    merged->checks.insert(theirs.checks.begin(), theirs.checks.end());
    return merged;
  }
  [[nodiscard]] bool isPending() const override { return !checks.empty(); }
  [[nodiscard]] bool hasChangedSince(const Attachment &before) const override {
    return checks != static_cast<const PendingLaunchChecks &>(before).checks;
  }
  [[nodiscard]] std::shared_ptr<Attachment> doubted() const override {
    if (checks.empty() || areDoubtful)
      return nullptr;
    auto result = std::make_shared<PendingLaunchChecks>(*this);
    result->areDoubtful = true;
    return result;
  }

  std::set<PendingLaunchCheck> checks;
  /// They may be pending only by a turn that the walk could not really tell is possible.
  bool areDoubtful = false;
};

} // namespace cuvet
