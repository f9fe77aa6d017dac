// The order that flags, tickets and locks make within a launch: a thread that fences and then
// signals publishes what it has done, and one that sees the signal and then fences acquires that.
#pragma once

#include "runtime/cpu/checks/Stamp.h"

#include <unordered_map>

namespace cuvet::runtime::cpu {

struct Channel;

/// The signals that a thread or a block has seen.
class Signals {
public:
  struct Seen {
    Channel *channel = nullptr;
    /// The number of publications until then.
    std::uint64_t upTo = 0;
    bool reachesOtherBlocks = false;
  };

  void add(const Seen &seen);
  /// `reachesOtherBlocks` is false behind a fence of the block.
  void add(const Signals &other, bool reachesOtherBlocks = true);

  std::vector<Seen> list;
};

/// Accesses before these times are fenced.
struct Fenced {
  Time forBlock = 0;
  Time forDevice = 0;

  void raise(const Fenced &other);
};

/// What is published at one address.
struct Channel {
  struct Publication {
    Fenced fenced;
    std::uint64_t number = 0;
  };
  /// By block and thread.
  std::unordered_map<std::uint64_t, std::vector<Publication>> publications;
  /// What the publishers had acquired.
  Signals inherited;
  std::uint64_t lastSearch = 0;
};

class Channels {
public:
  /// Stands for all threads of a block.
  static constexpr unsigned everyThread = 1024;

  [[nodiscard]] bool empty() const { return channels.empty(); }
  [[nodiscard]] bool has(Address address) const { return channels.contains(address); }
  Channel &operator[](Address address) { return channels[address]; }
  void publish(Channel &channel, std::uint64_t block, unsigned thread, Fenced fenced);
  /// Adds what has been published at an address, if anything.
  void see(Address address, Signals &signals, bool reachesOtherBlocks);

  /// Whether the signals show that an access of a block has happened. `isOwnBlock` is for who asks.
  bool vouchFor(const Signals &signals, Stamp access, std::uint64_t block, bool isOwnBlock);

private:
  std::unordered_map<Address, Channel> channels;
  std::uint64_t published = 0;
  std::uint64_t searches = 0;
};

} // namespace cuvet::runtime::cpu
