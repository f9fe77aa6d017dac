// The accounts of a program's kernels. Each starts as proved when the kernel is first launched, and
// whatever leaves something unjudged lowers it and says why.
#pragma once

#include "checks/finding/KernelAccount.h"
#include "checks/ir/Program.h"

#include <set>

namespace cuvet::engine {

enum class Property : std::uint8_t { Bounds, Races, Both };

/// The reasons for a fault that a walk has seen. A finding about it takes their place.
inline constexpr const char *seenRace = "threads may race here, though nothing is reported";
inline constexpr const char *seenStray = "this may go out of bounds, though nothing is reported";

class Account {
public:
  void lower(Property property, Assurance assurance, const Place &place, std::string reason);
  void assume(std::string assumption) { assumptions.insert(std::move(assumption)); }
  [[nodiscard]] bool mayBeProved() const {
    return bounds == Assurance::Proved || races == Assurance::Proved;
  }
  [[nodiscard]] bool hasReason(const std::string &reason) const { return reasons.contains(reason); }
  [[nodiscard]] KernelAccount close(std::string name, const Place &place) const;

private:
  Assurance bounds = Assurance::Proved;
  Assurance races = Assurance::Proved;
  std::set<std::string> assumptions;
  /// Each with the least that it lowered the account to, and the first place for that.
  std::map<std::string, std::pair<Assurance, Place>> reasons;
};

class Accounts {
public:
  explicit Accounts(const ir::Program &program) : program(program) {}

  /// The instantiations of a template share one.
  Account &of(const ir::Function &kernel);
  [[nodiscard]] bool has(const ir::Function &kernel) const;
  /// Without a site, the reason is about the kernel as a whole.
  void lower(const ir::Function &kernel, Property property, Assurance assurance, ir::SiteId site,
             std::string reason);
  /// Marks the finding's kernel as faulty.
  void blame(Property property, const Finding &finding);
  [[nodiscard]] std::vector<KernelAccount> close() const;

private:
  const ir::Program &program;
  std::map<Place, std::pair<std::string, Account>> byPlace;
};

} // namespace cuvet::engine
