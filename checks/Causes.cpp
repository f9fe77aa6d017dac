#include "checks/Causes.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <map>

namespace cuvet {
namespace {

enum class Link : std::uint8_t { Object, Site, SiteOfWarning };

struct Rule {
  llvm::StringRef cause;
  Link link;
  /// Separated by spaces.
  llvm::StringRef effects;
};

/// A finding that was merged explains nothing, so the deeper causes come later.
constexpr std::array rules{
    Rule{"data-race", Link::Object, "uninitialized-memory"},
    Rule{"incomplete-coverage", Link::Object, "uninitialized-memory"},
    Rule{"incomplete-coverage", Link::SiteOfWarning, "launch-config"},
    Rule{"same-address-write", Link::Object,
         "data-race warp-sync uninitialized-memory incomplete-coverage"},
    Rule{"barrier-divergence", Link::Site,
         "same-address-write data-race warp-sync uninitialized-memory"},
    Rule{"out-of-bounds", Link::Object, "data-race uninitialized-memory"},
    Rule{"shared-memory-size", Link::Object, "out-of-bounds data-race uninitialized-memory"},
    Rule{"launch-config", Link::Site, "out-of-bounds incomplete-coverage"},
    Rule{"narrowed-argument", Link::Site, "out-of-bounds incomplete-coverage"},
    Rule{"memcpy-size", Link::Object, "out-of-bounds uninitialized-memory"},
    Rule{"memcpy-direction", Link::Site, "memcpy-size"},
    Rule{"memcpy-direction", Link::Object, "uninitialized-memory"},
    Rule{"memset-value", Link::Object, "uninitialized-memory"},
    Rule{"alloc-size", Link::Object,
         "memcpy-size out-of-bounds uninitialized-memory incomplete-coverage same-address-write "
         "data-race"},
    Rule{"host-pointer-to-kernel", Link::Object, "uninitialized-memory"},
    Rule{"device-pointer-on-host", Link::Object, "uninitialized-memory"},
    Rule{"symbol-misuse", Link::Site, "memcpy-size memcpy-direction"},
    Rule{"symbol-misuse", Link::Object, "uninitialized-memory"},
    Rule{"use-after-free", Link::Object, "bad-free uninitialized-memory"},
    Rule{"bad-free", Link::Object, "leak"},
    Rule{"unallocated-pointer", Link::Object, "leak bad-free"},
};

bool areLinked(const Fault &cause, Link link, const Fault &effect) {
  if (link == Link::Object)
    return llvm::any_of(cause.about.objects, [&](engine::ObjectId object) {
      return object && llvm::is_contained(effect.about.objects, object);
    });
  return cause.about.site && cause.about.site == effect.about.site &&
         (link == Link::Site || effect.finding.severity != Severity::Error);
}

void mergeTwins(std::vector<Fault> &faults) {
  std::map<std::pair<std::string, std::uint64_t>, std::size_t> firsts;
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
      else if (!causeOf[index] &&
               llvm::is_contained(llvm::split(rule.effects, ' '), fault.finding.check))
        effects.push_back(index);
    for (const std::size_t cause : causes)
      for (const std::size_t effect : effects)
        if (areLinked(faults[cause], rule.link, faults[effect])) {
          if (faults[effect].about.isRootCause && rule.cause == "same-address-write")
            causeOf[cause] = effect;
          else
            causeOf[effect] = causeOf[effect].value_or(cause);
          // A buffer that is too small is best shown by what overruns it.
          if (Touches &touches = faults[cause].finding.touches;
              rule.cause == "alloc-size" && touches.list.empty())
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
