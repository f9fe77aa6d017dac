#include "checks/launch/Shortfalls.h"

namespace cuvet {

using namespace engine;

void Shortfalls::launched(const Launch &launch) {
  std::uint64_t details = 0;
  for (const Value &value : llvm::concat<const Value>(launch.shape, launch.arguments))
    details = mix(details, value.offset().identity());
  for (const Value &argument : launch.arguments)
    if (argument.object && launch.kernel)
      variants[mix(launch.kernel->site, argument.object)].insert(details);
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

std::vector<Fault> Shortfalls::takeWanted() {
  std::vector<Fault> faults;
  // A kernel that is launched in other ways on the same buffer is warming up, or works in parts.
  for (Held &entry : std::exchange(held, {}))
    if (entry.isWanted && variants.lookup(entry.variant).size() <= 1)
      faults.push_back(std::move(entry.fault));
  variants.clear();
  return faults;
}

} // namespace cuvet
