#include "checks/lifetime/StreamOrder.h"

#include "checks/engine/Budgets.h"

namespace cuvet {

using namespace engine;

std::shared_ptr<Attachment> UnfinishedWork::mergedWith(const Attachment &other) const {
  const std::vector<Unfinished> &others = static_cast<const UnfinishedWork &>(other).list;
  auto merged = std::make_shared<UnfinishedWork>();
  for (const Unfinished &mine : list) {
    const auto theirs = std::ranges::find(others, mine.work, &Unfinished::work);
    if (theirs == others.end())
      continue;
    auto &followers = merged->list.emplace_back(mine).followers;
    for (const ObjectId follower : theirs->followers)
      if (!llvm::is_contained(followers, follower))
        followers.push_back(follower);
  }
  return merged;
}

StreamOrder::StreamOrder(const World &world, const Path &path, UnfinishedWork &work)
    : objects(world.objects), unfinished(work.list),
      hasPerThreadStream(world.program.hasPerThreadStream) {
  if (const Value current = world.deviceOf(path); current.isInteger())
    device = current.bits;
}

ObjectId StreamOrder::queueOf(const Value &handle) const {
  if (handle.sameAs(Value::integer(0)))
    return 0;
  const Object &object = objects[handle.object];
  return object.space == Space::Handle && !object.isSummary ? handle.object : any;
}

bool StreamOrder::takesTurnsWithDefault(ObjectId queue) const {
  return objects[queue].isStream() && !objects[queue].isNonBlocking && !hasPerThreadStream;
}

bool StreamOrder::precedes(const Unfinished &work, ObjectId queue) const {
  return queue == any || llvm::any_of(work.followers, [&](ObjectId follower) {
           return follower == queue || follower == any ||
                  (queue == 0 && takesTurnsWithDefault(follower)) ||
                  (follower == 0 && takesTurnsWithDefault(queue));
         });
}

void StreamOrder::follow(ObjectId source, ObjectId target) {
  for (Unfinished &work : unfinished)
    if (precedes(work, source) && !llvm::is_contained(work.followers, target))
      work.followers.push_back(target);
}

void StreamOrder::start(std::uint32_t work, ObjectId stream) {
  follow(stream, stream);
  llvm::erase_if(unfinished, [&](const Unfinished &earlier) { return earlier.work == work; });
  if (unfinished.size() == budget::unfinishedWork)
    unfinished.erase(unfinished.begin());
  unfinished.push_back(
      {work,
       {stream},
       stream == any ? std::nullopt : (stream == 0 ? device : objects[stream].device)});
}

/// Work on another GPU is finished too if some of this one's has waited for it.
void StreamOrder::waitForDevice() {
  llvm::erase_if(unfinished, [&](const Unfinished &work) {
    return !device || !work.device || work.device == device ||
           llvm::any_of(work.followers,
                        [&](ObjectId follower) {
                          return follower == any || (objects[follower].isStream() &&
                                                     objects[follower].device != work.device);
                        }) ||
           (work.followers.size() > 1 && llvm::is_contained(llvm::drop_begin(work.followers), 0));
  });
}

void StreamOrder::waitFor(ObjectId queue) {
  llvm::erase_if(unfinished, [&](const Unfinished &work) { return precedes(work, queue); });
}

} // namespace cuvet
