#include "runtime/track/Allocations.h"

#include "runtime/journal/KernelName.h"

namespace cuvet::runtime {
namespace {

constexpr std::size_t freedRemembered = 1U << 16;

const Allocation *find(const std::map<Address, Allocation> &table, Address address) {
  const auto after = table.upper_bound(address);
  return after != table.begin() && std::prev(after)->second.holds(address)
             ? &std::prev(after)->second
             : nullptr;
}

void eraseOverlaps(std::map<Address, Allocation> &table, const Allocated &range) {
  if (const Allocation *straddling = find(table, range.start))
    table.erase(straddling->start);
  table.erase(table.lower_bound(range.start), table.lower_bound(range.start + range.size));
}

} // namespace

const char *nameOf(Space space) {
  switch (space) {
  case Space::Managed:
    return "managed memory";
  case Space::Pinned:
    return "pinned host memory";
  case Space::Registered:
    return "registered host memory";
  default:
    return "device memory";
  }
}

std::string Allocation::describe() const {
  if (space == Space::Symbol)
    return join("'", kernelNameOf(name), "' (", counted(size, "byte"), ")");
  return join("a buffer of ", counted(size, "byte"), " in ", nameOf(space));
}

Remark Allocation::origin() const { return {caller.site, "allocated here with " + name, true}; }

Remark Allocation::ending() const {
  return {release.site, "released here by " + release.call, true};
}

void Allocations::add(const Allocated &event) {
  // A module's __managed__ variables come as one allocation, and then again by name.
  if (event.size == 0 || (event.space == Space::Symbol && liveAt(event.start)))
    return;
  eraseOverlaps(live, event);
  eraseOverlaps(freed, event);
  live[event.start] = Allocation{event, ++made};
}

std::vector<const Allocation *> Allocations::endingWith(Address what) const {
  if (const auto found = live.find(what); found != live.end())
    return {&found->second};
  std::vector<const Allocation *> held;
  for (const auto &[start, allocation] : live)
    if (allocation.holder == what)
      held.push_back(&allocation);
  return held;
}

void Allocations::release(const Released &event) {
  for (const Allocation *allocation : endingWith(event.what))
    retire(std::move(live.extract(allocation->start).mapped()), event);
}

void Allocations::retire(Allocation allocation, const Released &event) {
  // Memory that was only registered is still the program's.
  if (allocation.space == Space::Registered || allocation.space == Space::Symbol)
    return;
  allocation.release = event;
  freedOrder.push_back(allocation.start);
  freed[freedOrder.back()] = std::move(allocation);
  if (freedOrder.size() > freedRemembered) {
    freed.erase(freedOrder.front());
    freedOrder.pop_front();
  }
}

const Allocation *Allocations::liveAt(Address address) const { return find(live, address); }

const Allocation *Allocations::freedAt(Address address) const { return find(freed, address); }

const Allocation *Allocations::lastBefore(Address address) const {
  const auto after = live.upper_bound(address);
  return after == live.begin() ? nullptr : &std::prev(after)->second;
}

const Allocation *Allocations::nearest(Address address) const {
  const auto after = live.upper_bound(address);
  const Allocation *above = after == live.end() ? nullptr : &after->second;
  const Allocation *below = lastBefore(address);
  if (!above || !below)
    return above ? above : below;
  // Running off the end is far commoner than a negative index.
  return above->distanceTo(address) * 64 < below->distanceTo(address) ? above : below;
}

} // namespace cuvet::runtime
