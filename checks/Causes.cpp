#include "checks/Causes.h"

#include <llvm/ADT/STLExtras.h>

#include <map>

namespace cuvet {
namespace {

using enum CheckId;

enum class Link : std::uint8_t { Object, Site, SiteOfWarning, Place };

class CheckSet {
public:
  constexpr CheckSet(std::initializer_list<CheckId> checks) {
    for (const CheckId check : checks)
      members[static_cast<std::size_t>(check)] = true;
  }
  [[nodiscard]] bool contains(CheckId check) const {
    return members[static_cast<std::size_t>(check)];
  }

private:
  std::array<bool, catalogue.size()> members{};
};

struct Rule {
  CheckId cause;
  Link link;
  CheckSet effects;
};

/// A finding that was merged explains nothing, so the deeper causes come later.
constexpr std::array rules{
    Rule{DataRace, Link::Object, {UninitializedMemory}},
    Rule{Deadlock, Link::Place, {DataRace}},
    Rule{IncompleteCoverage, Link::Object, {UninitializedMemory}},
    Rule{IncompleteCoverage, Link::SiteOfWarning, {LaunchConfig}},
    Rule{SameAddressWrite,
         Link::Object,
         {DataRace, WarpSync, UninitializedMemory, IncompleteCoverage}},
    Rule{
        BarrierDivergence, Link::Site, {SameAddressWrite, DataRace, WarpSync, UninitializedMemory}},
    Rule{OutOfBounds, Link::Object, {DataRace, UninitializedMemory}},
    Rule{SharedMemorySize, Link::Object, {OutOfBounds, DataRace, UninitializedMemory}},
    Rule{LaunchConfig, Link::Site, {OutOfBounds, IncompleteCoverage}},
    Rule{NarrowedArgument, Link::Site, {OutOfBounds, IncompleteCoverage}},
    Rule{MemcpySize, Link::Object, {OutOfBounds, UninitializedMemory}},
    Rule{MemcpyDirection, Link::Site, {MemcpySize}},
    Rule{MemcpyDirection, Link::Object, {UninitializedMemory}},
    Rule{MemsetValue, Link::Object, {UninitializedMemory}},
    Rule{TensorLayout, Link::Object, {OutOfBounds, IncompleteCoverage}},
    Rule{LibraryArgument, Link::Object, {UninitializedMemory}},
    Rule{AllocSize,
         Link::Object,
         {MemcpySize, OutOfBounds, UninitializedMemory, IncompleteCoverage, SameAddressWrite,
          LibraryArgument, DataRace}},
    Rule{HostPointerToKernel, Link::Object, {UninitializedMemory}},
    Rule{DevicePointerOnHost, Link::Object, {UninitializedMemory}},
    Rule{SymbolMisuse, Link::Site, {MemcpySize, MemcpyDirection}},
    Rule{SymbolMisuse, Link::Object, {UninitializedMemory}},
    Rule{UseAfterFree, Link::Object, {BadFree, UninitializedMemory}},
    Rule{BadFree, Link::Object, {Leak}},
    Rule{UnallocatedPointer, Link::Object, {Leak, BadFree}},
};

bool areLinked(const Fault &cause, Link link, const Fault &effect) {
  // Kernels may share a buffer, but what one does causes no race in another.
  if (CheckSet{DataRace, SameAddressWrite, WarpSync}.contains(effect.finding.check) &&
      !cause.finding.kernel.empty() && cause.finding.kernel != effect.finding.kernel)
    return false;
  // Copying too little takes no thread outside the buffer.
  if (cause.finding.sign == Sign::ShortCopy && effect.finding.check == OutOfBounds)
    return false;
  if (link == Link::Place)
    return cause.finding.place == effect.finding.place;
  if (link == Link::Object)
    return llvm::any_of(cause.about.objects, [&](engine::ObjectId object) {
      return object && llvm::is_contained(effect.about.objects, object);
    });
  return cause.about.site && cause.about.site == effect.about.site &&
         (link == Link::Site || effect.finding.severity != Severity::Error);
}

void mergeTwins(std::vector<Fault> &faults) {
  std::map<std::pair<CheckId, std::uint64_t>, std::size_t> firsts;
  for (Fault &fault : std::exchange(faults, {})) {
    const auto [first, isNew] =
        firsts.try_emplace({fault.finding.check, fault.about.likeness}, faults.size());
    if (isNew || fault.about.likeness == 0)
      faults.push_back(std::move(fault));
    else
      faults[first->second].finding.absorb(std::move(fault.finding));
  }
}

} // namespace

std::vector<Finding> mergeByCause(std::vector<Fault> faults) {
  mergeTwins(faults);
  std::vector<std::optional<std::size_t>> causeOf(faults.size());
  for (const Rule &rule : rules) {
    llvm::SmallVector<std::size_t> causes;
    llvm::SmallVector<std::size_t> effects;
    for (const auto &[index, fault] : llvm::enumerate(faults))
      if (!causeOf[index] && fault.finding.check == rule.cause)
        causes.push_back(index);
      else if (!causeOf[index] && rule.effects.contains(fault.finding.check))
        effects.push_back(index);
    for (const std::size_t cause : causes)
      for (const std::size_t effect : effects)
        if (areLinked(faults[cause], rule.link, faults[effect])) {
          if (faults[effect].about.isRootCause && rule.cause == SameAddressWrite)
            causeOf[cause] = effect;
          else
            causeOf[effect] = causeOf[effect].value_or(cause);
          // A buffer that is too small is best shown by what overruns it.
          if (Touches &touches = faults[cause].finding.touches;
              rule.cause == AllocSize && touches.list.empty())
            touches = faults[effect].finding.touches;
        }
  }
  for (auto [index, fault] : llvm::enumerate(faults)) {
    std::size_t deepest = index;
    while (const std::optional<std::size_t> cause = causeOf[deepest])
      deepest = *cause;
    if (deepest != index)
      faults[deepest].finding.absorb(std::move(fault.finding));
  }
  std::vector<Finding> findings;
  for (auto [index, fault] : llvm::enumerate(faults))
    if (!causeOf[index])
      findings.push_back(std::move(fault.finding));
  return findings;
}

} // namespace cuvet
