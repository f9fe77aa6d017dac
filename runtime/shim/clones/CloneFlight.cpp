#include "runtime/shim/clones/CloneFlight.h"

#include "runtime/host/Session.h"

#include <algorithm>

namespace cuvet::runtime {

namespace {

constexpr std::chrono::seconds longForAGraph(3);

} // namespace

void CloneFlight::post(const Stage &stage, Reading &reading, std::optional<Status> status) {
  if (!reading.child.empty())
    session().post(Launched{.caller = stage.launch.caller,
                            .kernel = lasting<Inventory>().kernelNamed(reading.child.c_str()).id,
                            .grid = reading.grid,
                            .block = reading.block,
                            .fate = Launched::Fate::Patched});
  KernelWatched &watched = reading.watched;
  watched.hasEnded = status.has_value();
  watched.status = status.value_or(0);
  (reading.child.empty() ? stage.arguments : Arguments())
      .locateStrays(watched, *cast->stack, *context);
  written.review(watched, writtenVersion);
  if (!reading.arrays.arrays.empty())
    session().post(reading.arrays);
  for (const Stalled &stall : reading.stalls)
    session().post(stall);
  session().post(watched);
  if (!reading.arrays.arrays.empty())
    session().post(SharedLaidOut{});
}

void CloneFlight::collect(std::optional<Status> status) {
  std::vector<std::pair<const Stage *, Reading>> readings;
  for (const auto &stage : cast->stages) {
    for (Reading &reading : readResults(*stage->clone, stage->plan, *stage->seat.results))
      readings.emplace_back(stage.get(), std::move(reading));
    postGaps(*stage->clone, *stage->seat.results);
    if (stage->seat.results->lacks[clone::LacksForesight])
      written.forgetAll();
  }
  // The GPU's failure is laid at the door of the first grid that strayed.
  const auto culprit = std::ranges::find_if(readings, [](const auto &entry) {
    return std::ranges::count(entry.second.watched.incidents, Incident::Kind::Stray,
                              &Incident::kind) > 0;
  });
  const Reading *failed = &(culprit == readings.end() ? readings.back() : *culprit).second;
  for (auto &[stage, reading] : readings) {
    // The trackers follow one launch at a time, so the others have to wait for the end.
    if (!status && (cast->isGraph || !reading.child.empty()))
      continue;
    if (cast->isGraph && reading.child.empty())
      session().post(stage->launch);
    post(*stage, reading, &reading == failed || !status ? status : Status{0});
  }
  if (!status && !cast->isGraph)
    session().post(StillRunning{});
  else if (!status && std::chrono::steady_clock::now() - start > longForAGraph)
    session().post(KernelGap{
        "a CUDA graph took over 3 s; unless it ended, its kernels' findings are missing"});
  const std::size_t launches = status ? readings.size() : !cast->isGraph;
  session().post(Tallied{LaunchesOfClones, launches - std::exchange(tallied, launches)});
  if (status != 0)
    return;
  for (const auto &stage : cast->stages)
    cast->footprints.push_back(footprints.read(stage->maps));
  if (!cast->isGraph)
    footprint = std::move(cast->footprints.front());
}

} // namespace cuvet::runtime
