#include "runtime/cpu/checks/Transfers.h"

#include "runtime/cpu/api/Device.h"
#include "runtime/cpu/checks/Sites.h"
#include "runtime/cpu/threads/Worker.h"

namespace cuvet::runtime::cpu {
namespace {

using Kind = Touch::Kind;

struct State {
  std::set<Buffer *> busy;
  /// Each pair of places is reported once for each piece of work.
  std::set<std::tuple<SiteId, Address, std::uint64_t>> reported;
  std::pair<std::size_t, std::uint64_t> reportedFor;
};

const Clock &clockOfNow() {
  const Timeline &timeline = device().timeline;
  return timeline.current ? timeline.ofCurrent : timeline.host;
}

void compareWithTransfers(const Buffer &buffer, const Access &access, bool isFree) {
  for (const Transfer &transfer : buffer.transfers)
    if ((transfer.isWrite || access.kind != Kind::Read) && !clockOfNow().covers(transfer.work) &&
        transfer.region.overlaps({access.address, access.size})) {
      if (running)
        running->runAlone();
      Access shared = access;
      shared.address = std::max(access.address, transfer.region.start);
      reportUnordered(transfer.work, 0, transfer.isWrite, shared, isFree);
      return;
    }
}

} // namespace

void reportUnordered(const Work &earlier, Address code, bool isWrite, const Access &later,
                     bool isFree) {
  const Work *work = device().timeline.current;
  auto &state = lasting<State>();
  if (const auto now = work ? std::pair(work->chain, work->tick) : state.reportedFor;
      std::exchange(state.reportedFor, now) != now)
    state.reported.clear();
  // A launch has one finding, however many of its accesses show it.
  if (!state.reported.emplace(earlier.site, work ? 0 : later.code, work ? 0 : earlier.tick).second)
    return;
  const SiteId access = later.code ? siteOfCall(later.code) : 0;
  post(Unordered{{earlier.name, earlier.site, code ? siteOfCall(code) : 0, isWrite},
                 {work ? work->name : "", work ? work->site : access, work ? access : 0,
                  later.kind != Kind::Read},
                 later.address,
                 isFree});
}

void compareWithTransfers(const Buffer &buffer, const Access &access) {
  compareWithTransfers(buffer, access, false);
}

void compareWithKernels(const Buffer &buffer, const Access &access, bool isFree) {
  const Timeline &timeline = device().timeline;
  const Stamp safe = stampAt(timeline.safeBelow(clockOfNow()));
  if (!buffer.writes || timeOf(safe) == never)
    return;
  const std::uint64_t offset = access.address - buffer.start;
  Time cleared = 0;
  for (std::uint64_t word = offset / wordBytes; word * wordBytes < offset + access.size; ++word) {
    const auto races = [&](Stamp stamp, bool isWrite) {
      if (stamp < safe || timeOf(stamp) == cleared)
        return false;
      const Work *work = timeline.unorderedAt(timeOf(stamp), clockOfNow());
      cleared = work ? cleared : timeOf(stamp);
      for (unsigned byte = 0; work && byte < wordBytes; ++byte)
        if (const std::uint64_t at = (word * wordBytes) + byte;
            stamp >> bytesShift >> byte & 1 && at - offset < access.size) {
          reportUnordered(*work, sites::codes[siteOf(stamp)], isWrite,
                          {buffer.start + at, 1, access.code, access.kind}, isFree);
          return true;
        }
      return false;
    };
    if (races(buffer.writes[word], true) ||
        (buffer.hasAtomics && races(buffer.atomics[word], true)) ||
        (access.kind != Kind::Read &&
         (races(buffer.reads[word][0], false) || races(buffer.reads[word][1], false))))
      return;
  }
}

void noteTransfer(const Region &region, bool isWrite, bool isFree) {
  Buffer *buffer = buffers::at(region.start);
  if (!buffer || !buffer->fits(region.start, region.span()))
    return;
  for (std::uint64_t row = 0; row < region.rows; ++row) {
    const Access access{region.row(row).start, region.width, 0, isWrite ? Kind::Write : Kind::Read};
    compareWithTransfers(*buffer, access, isFree);
    compareWithKernels(*buffer, access, isFree);
  }
  const Timeline &timeline = device().timeline;
  std::erase_if(buffer->transfers, [&](const Transfer &old) {
    return old.region == region && old.isWrite <= isWrite && timeline.ofCurrent.covers(old.work);
  });
  buffer->transfers.push_back({*timeline.current, region, isWrite});
  lasting<State>().busy.insert(buffer);
}

void markHazards() {
  for (Buffer *buffer : lasting<State>().busy)
    buffer->hasHazards = std::ranges::any_of(buffer->transfers, [](const Transfer &transfer) {
      return !clockOfNow().covers(transfer.work);
    });
}

void forgetEndedTransfers() {
  std::erase_if(lasting<State>().busy, [](Buffer *buffer) {
    std::erase_if(buffer->transfers, [](const Transfer &transfer) {
      return device().timeline.host.covers(transfer.work);
    });
    buffer->hasHazards = false;
    return buffer->transfers.empty();
  });
}

void forgetTransfersOf(Buffer &buffer) { lasting<State>().busy.erase(&buffer); }

} // namespace cuvet::runtime::cpu
