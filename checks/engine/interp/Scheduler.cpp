#include "checks/engine/interp/Scheduler.h"

#include "checks/engine/state/Join.h"

namespace cuvet::engine {

std::strong_ordering comparePositions(const Path &a, const Path &b) {
  for (const auto &[x, y] : llvm::zip(a.frames, b.frames)) {
    // Only a call through a pointer puts different functions at one depth.
    if (x.function != y.function)
      return x.function->definition <=> y.function->definition;
    if (x.pc != y.pc)
      return x.pc <=> y.pc;
  }
  return a.frames.size() <=> b.frames.size();
}

bool isEarliest(const Path &path, const Paths &others) {
  return llvm::all_of(others,
                      [&](const auto &other) { return comparePositions(path, *other) < 0; });
}

bool Scheduler::areAlike(const Path &a, const Path &b) const {
  return haveLikeAttachments(a, b) && (!separatesPointers || haveLikePointers(a, b, objects));
}

std::unique_ptr<Path> Scheduler::takePartner(const Path &path, Paths &paths) const {
  // The one that parted from it last has the facts that cancel.
  llvm::SmallVector<std::pair<std::ptrdiff_t, Paths::iterator>> here;
  for (auto other = paths.begin(); other != paths.end(); ++other)
    if (comparePositions(**other, path) == 0)
      here.emplace_back(
          std::ranges::mismatch(path.facts, (*other)->facts, {}, &Fact::condition, &Fact::condition)
                  .in1 -
              path.facts.begin(),
          other);
  std::ranges::sort(here, std::greater{});
  const auto others = llvm::make_second_range(here);
  auto found =
      llvm::find_if(others, [&](Paths::iterator other) { return areAlike(path, **other); });
  // Paths that are not alike merge only when there are too many kinds of them.
  if (found == others.end() && here.size() >= mostPaths) {
    llvm::SmallVector<const Path *> kinds;
    for (const std::unique_ptr<Path> &other : paths)
      if (kinds.size() < mostPaths && comparePositions(*other, path) == 0 &&
          llvm::none_of(kinds, [&](const Path *kind) { return areAlike(*kind, *other); }))
        kinds.push_back(other.get());
    found = kinds.size() == mostPaths ? others.begin() : found;
  }
  if (found == others.end())
    return nullptr;
  const auto best = *found;
  std::unique_ptr<Path> partner = std::move(*best);
  paths.erase(best);
  return partner;
}

std::unique_ptr<Path> Scheduler::takeEarliest(Paths &paths) {
  // Of equals, the newest: its facts share the most with those of the one before it.
  auto earliest = paths.begin();
  for (auto other = paths.begin(); other != paths.end(); ++other)
    if (comparePositions(**other, **earliest) <= 0)
      earliest = other;
  std::unique_ptr<Path> path = std::move(*earliest);
  paths.erase(earliest);
  path->leftLoop = 0;
  steps += 2 * paths.size();

  while (const std::unique_ptr<Path> partner = takePartner(*path, paths)) {
    merge(*path, *partner, objects, calculator);
    steps += forkSteps + (2 * path->memory.objects.size()) + (path->registers.size() / 2);
  }
  return path;
}

} // namespace cuvet::engine
