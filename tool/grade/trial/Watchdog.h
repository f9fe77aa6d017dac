// Holds a trial to its limits, from outside, where the submission cannot reach.
#pragma once

#include "tool/grade/trial/Job.h"

#include <chrono>

namespace cuvet::grade {

/// It watches all of this process's descendants.
class Watchdog {
public:
  Watchdog(const Job &job, std::string replyFile) : job(job), replyFile(std::move(replyFile)) {}

  /// Sets `breach` if so.
  bool mustStop();

  std::string breach;

private:
  /// By the number of marks in the reply.
  enum class Phase : std::uint8_t { Building, Waiting, Running };

  const Job &job;
  std::string replyFile;
  Phase phase = Phase::Building;
  std::chrono::steady_clock::time_point since = std::chrono::steady_clock::now();
};

} // namespace cuvet::grade
