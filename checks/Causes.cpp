#include "checks/Causes.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace cuvet {
namespace {

enum class Link : std::uint8_t { Object, Site, SiteOfWarning };

struct Rule {
  llvm::StringRef cause;
  Link link;
  /// Separated by spaces.
  llvm::StringRef effects;
};

/// A finding that was dropped explains nothing, so the deeper causes come later.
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

} // namespace

std::vector<Finding> withoutEffects(std::vector<Fault> faults) {
  std::vector<bool> isEffect(faults.size());
  for (const Rule &rule : rules) {
    llvm::SmallVector<std::size_t> causes;
    llvm::SmallVector<std::size_t> effects;
    for (const auto &[index, fault] : llvm::enumerate(faults))
      if (!isEffect[index] && fault.finding.check == rule.cause)
        causes.push_back(index);
      else if (!isEffect[index] &&
               llvm::is_contained(llvm::split(rule.effects, ' '), fault.finding.check))
        effects.push_back(index);
    for (const std::size_t cause : causes)
      for (const std::size_t effect : effects)
        if (areLinked(faults[cause], rule.link, faults[effect])) {
          isEffect[faults[effect].about.isRootCause && rule.cause == "same-address-write"
                       ? cause
                       : effect] = true;
          // A buffer that is too small is best shown by what overruns it.
          if (Touches &touches = faults[cause].finding.touches;
              rule.cause == "alloc-size" && touches.list.empty())
            touches = faults[effect].finding.touches;
        }
  }
  std::vector<Finding> findings;
  for (auto [index, fault] : llvm::enumerate(faults))
    if (!isEffect[index])
      findings.push_back(std::move(fault.finding));
  return findings;
}

} // namespace cuvet
