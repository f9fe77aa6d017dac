#include "checks/kernel/Crowding.h"

namespace cuvet {

using namespace engine;

void Crowding::record(const Access &access, const Object &object) {
  const Thread &thread = *access.thread;
  const Value &address = access.address;
  // A test that the index is in range lets ordinary data through.
  const auto mayKeepApart = [&](const Fact &guard) {
    const Term *test =
        guard.condition->kind == Term::Kind::Not ? guard.condition->operands[0] : guard.condition;
    return guard.marks != 0 &&
           (guard.marks != address.marks || (guard.flags & Value::Positional) != 0 ||
            (test->kind == Term::Kind::Within && test->bounds.isPoint()));
  };
  // An index with the thread's own number in it may keep the threads apart, and so may a guard.
  if (access.kind != Access::Kind::Update || !address.isUnknown() || address.marks == 0 ||
      address.has(Value::Positional | Value::Agreed | Value::Blurred) || thread.isElected ||
      thread.warpPhase != 0 || access.isBehindLostGuard() ||
      llvm::any_of(access.guards, mayKeepApart))
    return;
  const std::uint64_t key = mix(access.site, address.object, thread.gridPhase, thread.blockPhase,
                                object.space == Space::Shared ? thread.blockNumber : 0);
  Group &group =
      groups.try_emplace(key, Group{access.site, address.object, access.bytes}).first->second;
  const std::uint64_t who = mix(thread.blockNumber, thread.number);
  if (group.threads.insert(who).second && thread.blockNumber == 0)
    ++group.threadsInFirstBlock;
  group.lastBlock = std::max(group.lastBlock, thread.blockNumber);
  group.updates.insert(mix(who, address.identity()));
}

std::vector<Crowding::Crowd> Crowding::take(World &world, const KernelRun &run) {
  std::vector<Crowd> crowds;
  for (const auto &[key, group] : groups) {
    const Object &object = world.objects[group.object];
    std::optional<std::int64_t> extent;
    if (object.space == Space::Shared)
      extent = object.stride;
    else if (const auto bytes = world.extentOf(run.host->memory, group.object))
      extent = run.scenario->evaluate(world.calculator.termOf(*bytes));
    const std::int64_t elements = extent.value_or(0) / group.bytes;
    const auto updates = static_cast<std::int64_t>(group.updates.size());
    // If the first block and a later one take part, those in between are taken to do so too.
    const std::int64_t unsampled =
        object.space == Space::Shared
            ? 0
            : group.threadsInFirstBlock * std::min<std::int64_t>(group.lastBlock, INT32_MAX);
    // With fewer threads than elements, each may own a part and come back to it.
    if (elements > 0 && updates > elements &&
        std::cmp_greater_equal(2 * group.threads.size(), elements) && group.threads.size() > 1)
      crowds.push_back({group.site, group.object, updates, elements});
    else if (elements > 0 && unsampled > elements && run.shape == KernelRun::Shape::Given &&
             !run.hasFreeShape)
      crowds.push_back({group.site, group.object, unsampled, elements});
  }
  groups.clear();
  return crowds;
}

} // namespace cuvet
