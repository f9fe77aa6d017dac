#include "checks/launch/Shortfalls.h"

namespace cuvet {

using namespace engine;

std::uint64_t Shortfalls::variantOf(const Launch &launch) {
  std::uint64_t details = 0;
  for (const Value &value : llvm::concat<const Value>(launch.shape, launch.arguments))
    details = mix(details, value.offset().identity());
  return details;
}

void Shortfalls::launched(const Launch &launch) {
  for (const Value &argument : launch.arguments)
    if (argument.object && launch.kernel)
      variants[mix(launch.kernel->site, argument.object)].try_emplace(variantOf(launch),
                                                                      launch.site);
}

/// A launch that goes on where another stopped finishes its work.
void Shortfalls::wrote(const KernelRun &run, const Value &address) {
  llvm::erase_if(held, [&](const Held &entry) {
    return entry.launch != run.site && entry.fault.about.objects.front() == address.object &&
           entry.isStored && address.bits >= entry.end && run.sizeInputs == entry.inputs &&
           volumeOf(run.grid) == 1;
  });
}

void Shortfalls::transferred(const Transfer &transfer) {
  for (Held &entry : held)
    if (transfer.source && transfer.source->pointer.object == entry.fault.about.objects.front() &&
        transfer.source->extent && transfer.source->extent->sameAs(transfer.width))
      entry.isWanted = true;
}

void Shortfalls::hostAccessed(const HostAccess &access) {
  for (Held &entry : held)
    entry.isWanted |= !access.isWrite && access.address.object == entry.fault.about.objects.front();
}

/// A kernel that is launched in other ways on the same buffer is warming up, or works in parts. But
/// parts would not fall short in the very same way, as the runs for each channel of an image do.
bool Shortfalls::isExcused(const Held &entry) const {
  const auto ways = variants.lookup(entry.series);
  const auto isElsewhere = [&](const auto &way) { return way.second != entry.launch; };
  const auto isTheSame = [&](const Held &other) {
    return other.series == entry.series && other.variant != entry.variant &&
           other.inputs == entry.inputs && other.reach && other.reach == entry.reach;
  };
  return ways.size() > 1 && (llvm::any_of(ways, isElsewhere) || llvm::none_of(held, isTheSame));
}

std::vector<Fault> Shortfalls::takeWanted() {
  std::vector<Fault> faults;
  llvm::DenseSet<ir::SiteId> launches;
  for (const bool isLastResort : {false, true})
    for (const Held &entry : held)
      if (entry.isLastResort == isLastResort && entry.isWanted && !isExcused(entry) &&
          (launches.insert(entry.launch).second || !isLastResort))
        faults.push_back(entry.fault);
  held.clear();
  variants.clear();
  return faults;
}

} // namespace cuvet
