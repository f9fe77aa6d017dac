// Posts what the clones of one launch, or of one graph, have found.
#pragma once

#include "runtime/shim/clones/Clones.h"
#include "runtime/shim/clones/Reading.h"

namespace cuvet::runtime {

class CloneFlight final : public Flight {
public:
  CloneFlight(std::shared_ptr<Context> context, std::shared_ptr<Cast> cast, Written &written,
              const Footprints &footprints)
      : Flight(std::move(context)), cast(std::move(cast)), written(written),
        writtenVersion(written.version()), footprints(footprints) {}

  void collect(std::optional<Status> status) override;

private:
  void post(const Stage &stage, Reading &reading, std::optional<Status> status);

  std::shared_ptr<Cast> cast;
  Written &written;
  std::uint64_t writtenVersion;
  const Footprints &footprints;
  /// A launch that is slow to end is collected several times.
  std::size_t tallied = 0;
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
};

} // namespace cuvet::runtime
