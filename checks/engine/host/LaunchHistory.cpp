#include "checks/engine/host/LaunchHistory.h"

#include "checks/engine/Budgets.h"

namespace cuvet::engine {
namespace {

/// Sums up what a walk depends on. Objects and unknown values count by the order in which they
/// appear, so that two runs which differ only in their names are alike.
class Digest {
public:
  explicit Digest(std::uint64_t seed) : hash(seed) {}

  void add(std::uint64_t number) { hash = mix(hash, number); }
  void add(const Value &value) {
    add(value.object ? numberOf(value.object) : 0);
    add(value.isUnknown() ? mix(numberOf(value.bits), value.flags) : value.offset().identity());
  }

  std::uint64_t hash;

private:
  std::uint64_t numberOf(std::uint64_t name) {
    return numbers.try_emplace(name, numbers.size() + 1).first->second;
  }

  llvm::SmallDenseMap<std::uint64_t, std::uint64_t, 16> numbers;
};

} // namespace

bool LaunchHistory::admits(const Path &path, const Launch &request, const Reach &reach) {
  Digest digest(mix(request.site, request.kernel->definition, path.isCapturing));
  for (const Value &extent : request.shape)
    digest.add(extent);
  digest.add(request.sharedBytes);
  // The rows of a table count once.
  llvm::SmallDenseSet<std::uint64_t> kinds;
  for (const ObjectId id : reach.keys()) {
    const Contents *contents = path.memory.find(id);
    const Object &object = world.objects[id];
    std::uint64_t kind = mix(object.site, object.isSummary, object.isUnset);
    if (contents)
      kind = mix(kind, contents->count.value_or(Value{}).identity(), contents->isRegistered,
                 contents->mayBeUnwritten, contents->isReleased.sameAs(Value::integer(1)));
    if (kinds.insert(kind).second)
      digest.add(kind);
  }
  const std::uint64_t sizes = digest.hash;

  for (const Value &argument : request.arguments)
    digest.add(argument);
  // Structs that are passed by value, and constants, are arguments too.
  for (const ObjectId id : reach.keys())
    if (const Contents *contents = path.memory.find(id);
        contents && (world.objects[id].space == Space::Constant || world.objects[id].isTemporary ||
                     world.objects[id].space == Space::Stack))
      for (const Contents::Cell &cell : contents->cells)
        digest.add(cell.value);
  if (walked.contains(digest.hash))
    return false;

  charged = mix(path.frame().context, path.frame().pc, request.kernel->definition);
  Series &earlier = series[charged];
  if (earlier.runs >= budget::launchRuns &&
      earlier.steps >= (walked.contains(sizes) ? budget::launchSeriesSteps : budget::launchSweepSteps)) {
    if (llvm::none_of(llvm::concat<const Value>(request.shape, request.arguments),
                      [](const Value &value) { return value.has(Value::Lost); })) {
      earlier.last = {path, request, reach};
      world.accounts.lower(*request.kernel, Property::Both, Assurance::Sampled, request.site,
                           "only some of the many different runs of this launch were walked");
      return false;
    }
    // The rounds of a summarised loop may be the only ones to show what is not known of it.
    if (!walked.insert(charged).second)
      return false;
  }
  ++earlier.runs;
  walked.insert_range(std::array{sizes, digest.hash});
  return true;
}

std::vector<LaunchHistory::Run> LaunchHistory::takeLastRuns() {
  std::vector<Run> runs;
  for (Series &each : llvm::make_second_range(series))
    if (std::optional<Run> last = std::exchange(each.last, std::nullopt))
      runs.push_back(std::move(*last));
  return runs;
}

} // namespace cuvet::engine
