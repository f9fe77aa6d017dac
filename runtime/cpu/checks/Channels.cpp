#include "runtime/cpu/checks/Channels.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace cuvet::runtime::cpu {
namespace {

std::uint64_t keyOf(std::uint64_t block, unsigned thread) {
  return (block * (Channels::everyThread + 1)) + thread;
}

bool vouches(const Signals::Seen &seen, std::uint64_t key, Time time, bool isOwnBlock) {
  const auto found = seen.channel->publications.find(key);
  if (found == seen.channel->publications.end())
    return false;
  const auto first =
      std::ranges::partition_point(found->second, [&](const Channel::Publication &one) {
        return (isOwnBlock ? one.fenced.forBlock : one.fenced.forDevice) <= time;
      });
  return first != found->second.end() && first->number <= seen.upTo;
}

} // namespace

void Signals::add(const Seen &seen) {
  auto newestFirst = std::views::reverse(list);
  const auto same = std::ranges::find_if(newestFirst, [&](const Seen &other) {
    return other.channel == seen.channel && other.reachesOtherBlocks == seen.reachesOtherBlocks;
  });
  if (same == newestFirst.end())
    list.push_back(seen);
  else
    same->upTo = std::max(same->upTo, seen.upTo);
}

void Signals::add(const Signals &other, bool reachesOtherBlocks) {
  for (const Seen &seen : other.list)
    add({seen.channel, seen.upTo, seen.reachesOtherBlocks && reachesOtherBlocks});
}

void Fenced::raise(const Fenced &other) {
  forBlock = std::max(forBlock, other.forBlock);
  forDevice = std::max(forDevice, other.forDevice);
}

void Channels::publish(Channel &channel, std::uint64_t block, unsigned thread, Fenced fenced) {
  if (fenced.forBlock == 0)
    return;
  std::vector<Channel::Publication> &list = channel.publications[keyOf(block, thread)];
  const Fenced before = list.empty() ? Fenced{} : list.back().fenced;
  fenced.raise(before);
  if (fenced.forBlock > before.forBlock || fenced.forDevice > before.forDevice)
    list.push_back({fenced, ++published});
}

void Channels::see(Address address, Signals &signals, bool reachesOtherBlocks) {
  if (const auto found = channels.find(address); found != channels.end())
    signals.add({&found->second, published, reachesOtherBlocks});
}

bool Channels::vouchFor(const Signals &signals, Stamp access, std::uint64_t block,
                        bool isOwnBlock) {
  ++searches;
  std::vector<const Signals *> pending{&signals};
  while (!pending.empty()) {
    const Signals &next = *pending.back();
    pending.pop_back();
    for (const Signals::Seen &seen : next.list) {
      if (!isOwnBlock && !seen.reachesOtherBlocks)
        continue;
      if (vouches(seen, keyOf(block, threadOf(access)), timeOf(access), isOwnBlock) ||
          vouches(seen, keyOf(block, everyThread), timeOf(access), isOwnBlock))
        return true;
      if (std::exchange(seen.channel->lastSearch, searches) != searches)
        pending.push_back(&seen.channel->inherited);
    }
  }
  return false;
}

} // namespace cuvet::runtime::cpu
