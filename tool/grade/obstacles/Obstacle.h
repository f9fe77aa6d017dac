// What would keep a submission from being built, or from running a kernel.
#pragma once

#include "checks/finding/Finding.h"

namespace cuvet::grade {

struct Obstacle {
  enum class Kind : std::uint8_t { Compile, MissingHeader, Link, NoMain, NoLaunch };

  Kind kind = Kind::Compile;
  /// Empty if it is about the whole submission.
  Place place;
  std::string message;
  CUVET_FIELDS(kind, place, message)

  [[nodiscard]] bool stopsBuild() const { return kind <= Kind::Link; }
  bool operator==(const Obstacle &) const = default;
};

} // namespace cuvet::grade
