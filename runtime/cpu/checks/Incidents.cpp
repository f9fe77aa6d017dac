#include "runtime/cpu/checks/Incidents.h"

#include "checks/finding/DeviceLimits.h"
#include "runtime/cpu/checks/Sites.h"
#include "runtime/host/Session.h"

namespace cuvet::runtime::cpu {
namespace {

using Kind = Touch::Kind;

std::uint64_t digestOf(const Access &access) {
  if (access.size == wordBytes)
    return *pointerTo<std::uint32_t>(access.address);
  return std::hash<std::string_view>{}({pointerTo<char>(access.address), access.size});
}

} // namespace

void Incidents::compareStore(const Access &store, Incident &conflict) {
  if (conflict.valuesDiffer)
    return;
  expected = store;
  expectedSite = conflict.touch.site;
  compared = &conflict;
  overwritten = digestOf(store);
}

void Incidents::lookAtStore() {
  const std::uint64_t value = digestOf(std::exchange(expected, {}));
  if (compared)
    std::exchange(compared, nullptr)->valuesDiffer = value != overwritten;
  Store *&store = recentStores[expectedSite % recentStores.size()];
  if (!store || store->site != expectedSite)
    store = &stores.try_emplace(expectedSite, expectedSite, value).first->second;
  store->isVaried |= store->value != value;
}

std::vector<Incident> Incidents::soFar(bool hasSignals) {
  std::vector<Incident> found(list.begin(), list.end());
  for (Incident &incident : found) {
    if (incident.kind == Incident::Kind::Conflict) {
      const bool isReadLater = incident.touch.kind == Kind::Read;
      const Touch &read = isReadLater ? incident.touch : incident.earlier;
      const Touch &change = isReadLater ? incident.earlier : incident.touch;
      const bool leads = read.kind == Kind::Read && sequences.contains({read.site, change.site});
      incident.isTest = leads && (change.kind == Kind::Atomic || !stores[change.site].isVaried);
      incident.isUpdate = leads && !incident.isTest;
      // `volatile` excuses only a flag: one that a loop waits on, or that follows a fence.
      const bool isInWarp =
          read.block == change.block &&
          read.thread / limits::threadsPerWarp == change.thread / limits::threadsPerWarp;
      const bool watchesAtomics = !incident.isShared && change.kind == Kind::Atomic;
      if (!watchesAtomics && !polling.contains(read.site) && (isInWarp || !hasSignals))
        incident.touch.isStrong = incident.earlier.isStrong = false;
    }
    incident.touch.site = sites::idOf(incident.touch.site);
    incident.earlier.site = sites::idOf(incident.earlier.site);
  }
  return found;
}

} // namespace cuvet::runtime::cpu
