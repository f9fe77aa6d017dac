#include "checks/engine/host/Waits.h"

#include "checks/engine/models/Libraries.h"

#include <llvm/Support/GlobPattern.h>

namespace cuvet::engine {
namespace {

using Table = std::vector<std::pair<llvm::GlobPattern, Waits>>;

Table makeTable() {
  constexpr std::size_t mostAlternatives = 64;
  Table table;
  const auto add = [&](Waits waits, std::initializer_list<llvm::StringRef> patterns) {
    for (const llvm::StringRef pattern : patterns)
      table.emplace_back(llvm::cantFail(llvm::GlobPattern::create(pattern, mostAlternatives)),
                         waits);
  };
#define WAITS(what, ...) add(Waits::what, {__VA_ARGS__});
#include "checks/engine/host/Waits.def"
#undef WAITS
  return table;
}

} // namespace

std::optional<Waits> waitsOf(llvm::StringRef function) {
  static const Table table = makeTable();
  static llvm::StringMap<std::optional<Waits>> known;
  const auto [entry, isNew] = known.try_emplace(function);
  if (const auto found =
          isNew ? llvm::find_if(table, [&](const auto &row) { return row.first.match(function); })
                : table.end();
      found != table.end())
    entry->second = found->second;
  return entry->second;
}

void orderWork(Invocation &call) {
  const llvm::StringRef name = call.function.name;
  if (!name.starts_with("cu") && !name.starts_with("thrust::") && !name.starts_with("n"))
    return;
  World &world = call.machine.world;
  // One that is newer than the table may wait for anything.
  const Waits waits =
      waitsOf(name).value_or(name.starts_with("cu") ? Waits::Everything : Waits::Nothing);
  if (waits == Waits::Everything)
    world.awaitEverything(call.path);
  if (waits != Waits::Queues && waits != Waits::Stream)
    return;
  const LibraryWork work = workOf(call);
  world.emit(&Observer::queued, call.path, work);
  if (waits == Waits::Stream)
    world.emit(&Observer::ordered, call.path, Ordering{Ordering::Kind::Host, work.stream});
}

} // namespace cuvet::engine
