#include "checks/engine/Account.h"

#include "checks/engine/Invariant.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>

namespace cuvet::engine {

void Account::lower(Property property, Assurance assurance, const Place &place,
                    std::string reason) {
  invariant(assurance != Assurance::Proved && !reason.empty(), "a lowered account has a reason");
  if (property != Property::Races)
    bounds = std::min(bounds, assurance);
  if (property != Property::Bounds)
    races = std::min(races, assurance);
  const std::pair weight(assurance, place);
  auto &kept = reasons.try_emplace(std::move(reason), weight).first->second;
  kept = std::min(kept, weight);
}

KernelAccount Account::close(std::string name, const Place &place) const {
  KernelAccount result{std::move(name), place, bounds, races};
  result.assumes.assign(assumptions.begin(), assumptions.end());
  std::set<std::tuple<Assurance, Place, std::string>> sorted;
  for (const auto &[reason, weight] : reasons)
    sorted.emplace(weight.first, weight.second, reason);
  for (const auto &[assurance, where, reason] : sorted)
    if ((reason != seenStray || bounds != Assurance::Faulty) &&
        (reason != seenRace || races != Assurance::Faulty))
      result.reasons.push_back({where, reason});
  return result;
}

Account &Accounts::of(const ir::Function &kernel) {
  invariant(kernel.hasBody(), "only a kernel in sight has an account");
  auto &[name, account] = byPlace[program.sites[kernel.site].place];
  name = kernel.name;
  return account;
}

bool Accounts::has(const ir::Function &kernel) const {
  return byPlace.contains(program.sites[kernel.site].place);
}

void Accounts::lower(const ir::Function &kernel, Property property, Assurance assurance,
                     ir::SiteId site, std::string reason) {
  of(kernel).lower(property, assurance, program.sites[site ? site : kernel.site].place,
                   std::move(reason));
}

void Accounts::blame(Property property, const Finding &finding) {
  llvm::SmallVector<Account *> named;
  for (auto &[name, account] : llvm::make_second_range(byPlace))
    if (name == finding.kernel)
      named.push_back(&account);
  // Of kernels that share a name, it is the one in which a walk saw the fault.
  for (Account *account : named)
    if (account->hasReason(property == Property::Bounds ? seenStray : seenRace) ||
        (named.size() == 1 &&
         (property == Property::Races || finding.check == CheckId::OutOfBounds)))
      account->lower(property, Assurance::Faulty, finding.place, finding.message);
}

std::vector<KernelAccount> Accounts::close() const {
  std::vector<KernelAccount> closed;
  closed.reserve(byPlace.size());
  for (const auto &[place, entry] : byPlace)
    closed.push_back(entry.second.close(entry.first, place));
  return closed;
}

} // namespace cuvet::engine
