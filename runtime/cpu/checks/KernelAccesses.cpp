#include "runtime/cpu/checks/KernelAccesses.h"

#include "runtime/cpu/memory/Heap.h"
#include "runtime/host/HostMemory.h"

#include <span>

#include <link.h>

namespace cuvet::runtime::cpu {
namespace {

using Kind = Touch::Kind;

/// A GPU maps memory in pages of this size, so an overrun within one does not end the kernel.
constexpr std::uint64_t devicePageBytes = 2U << 20U;
/// An access so close behind a variable is taken for an overrun of it.
constexpr std::uint64_t symbolReach = 256;

struct Stores {
  std::mutex mutex;

  std::vector<unsigned> fresh;
};

/// Strings, constant tables and tables of virtual functions, of which a GPU has its own copies.
bool isConstant(Address address) {
  static const std::vector<Range> ranges = [] {
    std::vector<Range> found;
    dl_iterate_phdr(
        [](dl_phdr_info *object, std::size_t /*size*/, void *result) {
          for (const Elf64_Phdr &segment : std::span(object->dlpi_phdr, object->dlpi_phnum))
            if (segment.p_type == PT_GNU_RELRO ||
                (segment.p_type == PT_LOAD && !(segment.p_flags & PF_W)))
              static_cast<std::vector<Range> *>(result)->push_back(
                  {object->dlpi_addr + segment.p_vaddr, segment.p_memsz});
          return 0;
        },
        &found);
    return found;
  }();
  return std::ranges::any_of(ranges, [&](Range range) { return range.holds(address); });
}

/// The host's name for a `__device__` variable is that of a copy in its own memory.
bool isHostsCopy(const Worker &worker, const Buffer &buffer) {
  return buffer.space == Space::Symbol && !buffer.isExported && !worker.grid->call.isChild &&
         std::ranges::any_of(worker.grid->call.arguments, [&](const Argument &argument) {
           return buffer.holds(argument.value);
         });
}

void touchOutlier(Worker &worker, const Access &access, Buffer &buffer) {
  if (access.kind == Kind::Read)
    touchBuffer<Kind::Read>(worker, access, buffer);
  else if (access.kind == Kind::Write)
    touchBuffer<Kind::Write>(worker, access, buffer);
  else
    touchBuffer<Kind::Atomic>(worker, access, buffer);
}

Whereabouts whereaboutsOf(const Worker &worker, Address address) {
  if (bufferRange.holds(address) || workerRange.holds(address))
    return {};
  const KernelCall &call = worker.grid->call;
  const Buffer *before = buffers::outlierBefore(address);
  if (before && address - before->end() < symbolReach &&
      std::ranges::none_of(call.arguments, [&](const Argument &argument) {
        return argument.value >= before->end() && argument.value <= address;
      }))
    return {};
  return locateOnHost(address, *call.stack);
}

} // namespace

void stray(Worker &worker, const Access &access) {
  worker.runAlone();
  const Address address = access.address;
  const bool isShared = worker.nearShared().holds(address);
  worker.grid->incidents.add(
      {Incident::Kind::Stray, sites::numberOf(access.code), 0, 0, isShared}, [&] {
        Incident incident = worker.incidentAt(Incident::Kind::Stray, access, isShared);
        incident.where = whereaboutsOf(worker, address);
        // Alignment is checked apart, by the type.
        incident.size = address % access.size == 0 ? access.size : 1;
        return incident;
      });
  if (isShared && address - worker.shared.start < SharedMemory::bytes && access.size < pageBytes)
    return;
  const Buffer *buffer = bufferRange.holds(address) ? buffers::around(address) : nullptr;
  if (!buffer || address + pageBytes < buffer->start ||
      address + access.size > buffer->start + roundUp(buffer->size + 1, devicePageBytes))
    worker.fail(cudaErrorIllegalAddress);
  if (!worker.opened.holds(address) || !worker.opened.holds(address + access.size - 1)) {
    worker.opened = {buffer->start - pageBytes,
                     pageBytes + roundUp(buffer->size + 1, devicePageBytes)};
    if (!openPages(worker.opened.start, worker.opened.size))
      worker.fail(cudaErrorIllegalAddress);
  }
}

void touchElsewhere(Worker &worker, const Access &access) {
  const Address address = access.address;
  if (worker.closure.holds(address) || worker.childClosure.holds(address))
    return;
  if (Buffer *buffer = buffers::outlierBefore(address);
      buffer && buffer->fits(address, access.size) && !isHostsCopy(worker, *buffer)) {
    touchOutlier(worker, access, *buffer);
    return;
  }
  if (const heap::Block block = heapRange.holds(address) ? heap::blockAt(address) : heap::Block{};
      block.record && block.record->isOfDevice) {
    worker.runAlone();
    if (heap::holds(block, address, access.size))
      return;
    worker.grid->incidents.add({Incident::Kind::Stray, sites::numberOf(access.code), 0, 0, 0}, [&] {
      return worker.incidentAt(Incident::Kind::Stray, access, false);
    });
    worker.fail(cudaErrorIllegalAddress);
  }
  if (access.kind != Kind::Read || !(isConstant(address) || isPosition(address)))
    stray(worker, access);
}

void reportUnwritten(Worker &worker, const Access &access, const Buffer *buffer) {
  worker.runAlone();
  worker.grid->incidents.add(
      {Incident::Kind::Unwritten, sites::numberOf(access.code), 0, buffer ? buffer->start : 0, 0},
      [&] { return worker.incidentAt(Incident::Kind::Unwritten, access, !buffer); });
}

std::array<std::atomic<bool>, siteCount> hasStored;

void noteNewStore(unsigned site) {
  auto &stores = lasting<Stores>();
  const std::scoped_lock lock(stores.mutex);
  if (!hasStored[site].exchange(true))
    stores.fresh.push_back(site);
}

std::vector<SiteId> takeNewStores() {
  std::vector<SiteId> ids;
  for (const unsigned site : std::exchange(lasting<Stores>().fresh, {}))
    ids.push_back(sites::idOf(site));
  return ids;
}

void touchOnDevice(Worker &worker, const Access &access) {
  if (access.size == 0)
    return;
  if (access.kind == Kind::Read)
    touchOnDevice<Kind::Read>(worker, access);
  else if (access.kind == Kind::Write)
    touchOnDevice<Kind::Write>(worker, access);
  else
    touchOnDevice<Kind::Atomic>(worker, access);
}

} // namespace cuvet::runtime::cpu
