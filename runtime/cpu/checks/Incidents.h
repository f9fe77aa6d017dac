// What one launch has done wrong, gathered for the trackers.
#pragma once

#include "runtime/cpu/checks/Stamp.h"

#include <map>
#include <set>
#include <unordered_map>
#include <utility>

namespace cuvet::runtime::cpu {

class Incidents {
public:
  /// What tells incidents apart: their kind, two sites, a buffer, and how far apart the threads
  /// are.
  using Key = std::tuple<Incident::Kind, unsigned, unsigned, Address, unsigned>;

  /// The incident of this key, which `make` gives if it is the first. Its sites are still numbers.
  Incident &add(const Key &key, auto &&make) {
    if (key != lastKey || !last) {
      const auto [entry, isNew] = known.try_emplace(key, nullptr);
      if (isNew)
        entry->second = &list.emplace_back(make());
      lastKey = key;
      last = entry->second;
    }
    return *last;
  }

  /// A hook comes before its store, so the value is looked at later, in `settle`.
  void expectStore(const Access &store, unsigned site) {
    settle();
    if (const Store *known = recentStores[site % recentStores.size()];
        !known || known->site != site || !known->isVaried) {
      expected = store;
      expectedSite = site;
    }
  }
  /// Learns whether the expected store writes another value than the one that it races with.
  void compareStore(const Access &store, Incident &conflict);
  void settle() {
    if (expected.size != 0)
      lookAtStore();
  }

  /// A thread has read a word at one site, and then changed it at another.
  void noteSequence(unsigned read, unsigned change) {
    const std::pair sequence(read, change);
    if (std::exchange(lastSequences[change % lastSequences.size()], sequence) != sequence)
      sequences.insert(sequence);
  }
  /// A read is an atomic one, or a loop waits on it.
  void notePolling(unsigned read) { polling.insert(read); }

  /// Whether this is the first time that the launch asks so of a pair of addresses.
  bool isFirst(Address one, Address other = 0) { return mentioned.emplace(one, other).second; }

  /// With the sites' identifiers, and what is known of tests and updates.
  std::vector<Incident> soFar(bool hasSignals);

private:
  struct Store {
    unsigned site = 0;
    std::uint64_t value = 0;
    bool isVaried = false;
  };
  void lookAtStore();

  std::deque<Incident> list;
  std::map<Key, Incident *> known;
  Key lastKey;
  Incident *last = nullptr;

  std::unordered_map<unsigned, Store> stores;
  /// Spares most stores a search.
  std::array<Store *, 64> recentStores{};
  Access expected;
  unsigned expectedSite = 0;
  Incident *compared = nullptr;
  std::uint64_t overwritten = 0;

  std::set<std::pair<unsigned, unsigned>> sequences;
  std::array<std::pair<unsigned, unsigned>, 64> lastSequences{};
  std::set<unsigned> polling;
  std::set<std::pair<Address, Address>> mentioned;
};

} // namespace cuvet::runtime::cpu
