#include "runtime/track/Accesses.h"

#include "runtime/track/Errors.h"

#include <algorithm>
#include <charconv>
#include <optional>

namespace cuvet::runtime {
namespace {

/// The driver carves small allocations out of pages of this size, which hold nothing else.
constexpr unsigned pageBits = 21;
constexpr std::uint64_t closeBy = 4096;
/// A null pointer plus any likely index.
constexpr Address nullReach = 1U << 26;

std::string spellHex(Address address) {
  std::array<char, 16> digits{};
  return "0x" +
         std::string(digits.data(), std::to_chars(digits.begin(), digits.end(), address, 16).ptr);
}

std::uint64_t subjectOf(const Launch &launch, SiteId origin) {
  return std::uint64_t{launch.kernel + 1} << 32 | origin;
}

/// Running off the end is far commoner than a negative index.
const SharedLaidOut::Array &nearestArray(const Ledger &ledger, Address address) {
  return *std::ranges::min_element(ledger.sharedArrays, {}, [&](const SharedLaidOut::Array &array) {
    const auto offset = static_cast<std::int64_t>(address - array.start);
    return offset < 0 ? -offset * 4 : offset - static_cast<std::int64_t>(array.size);
  });
}

std::string nameOf(const SharedLaidOut::Array &array) {
  return array.name.empty() ? "shared memory" : "'" + array.name + "' in shared memory";
}

class StrayJudge {
public:
  StrayJudge(Ledger &ledger, const Launch &launch, const KernelWatched &watched,
             const Incident &stray)
      : ledger(ledger), launch(launch), watched(watched), stray(stray),
        deed(join(launch.describe(stray.touch), " ", verbOf(stray.touch), " ")) {}

  std::optional<Fault> judge() {
    const bool isInArray = stray.where.kind >= Whereabouts::Kind::Local;
    const bool isInMemory = stray.isShared || isInArray || ledger.allocations.liveAt(stray.address);
    if (isInMemory && stray.address % stray.size != 0)
      return at(CheckId::MisalignedAccess,
                join(deed, stray.size, " bytes at ", spellAddress(ledger, stray),
                     ", which is no multiple of ", stray.size, ", so the kernel fails"),
                explainStatus(misalignedAddress).help, 0);
    if (stray.isShared)
      return ledger.sharedArrays.empty() ? inShared() : outsideArray();
    if (isInArray)
      return outsideOwn();
    if (const Allocation *own = ledger.allocations.liveAt(stray.where.base);
        own && stray.where.kind == Whereabouts::Kind::Beside)
      return outside(*own);
    const Address address = stray.address;
    const Allocation *given = nearestGiven();
    const bool isJustPast = given && given->distanceTo(address) < closeBy;
    if (stray.where.isHost() && (!isJustPast || given->space != Space::Registered))
      return inHostMemory();
    // The driver may have taken a freed buffer's place for itself, but hands out no pointer to it.
    const Allocation *freed = ledger.allocations.freedAt(address);
    if (stray.where.kind == Whereabouts::Kind::Foreign &&
        (!freed || !std::ranges::count(watched.arguments, freed->start, &Argument::value)))
      return std::nullopt;
    // An overrun may run straight into the place of a freed buffer.
    if (freed && (!given || given->end() != freed->start || argumentInto(*freed)))
      return inFreed(*freed);
    if (address < nullReach)
      return throughNull();

    const Allocation *nearest = ledger.allocations.nearest(address);
    const auto isBeside = [&](const Allocation *allocation) {
      return allocation && (allocation->distanceTo(address) < closeBy ||
                            (allocation->space != Space::Symbol &&
                             address >> pageBits == (allocation->end() - 1) >> pageBits));
    };
    if (isBeside(given) || isBeside(nearest))
      return outside(isBeside(given) ? *given : *nearest);
    // Memory that the kernel got away with may be its own heap or a driver's buffer.
    if (watched.status == 0)
      return std::nullopt;
    if (given && given->distanceTo(address) >> 36 == 0)
      return outside(*given);
    return at(CheckId::OutOfBounds,
              deed + "address " + spellHex(address) + ", which is in no allocation",
              "check that the pointer was set, and that the index has not overflowed", 0);
  }

private:
  /// The live allocation nearest to the address among those that the arguments point into.
  [[nodiscard]] const Allocation *nearestGiven() const {
    const auto remoteness = [&](const Allocation &allocation) {
      return allocation.distanceTo(stray.address) * (stray.address < allocation.start ? 64 : 1);
    };
    const Allocation *best = nullptr;
    for (const Argument &argument : watched.arguments)
      if (const Allocation *found = ledger.allocations.liveAt(argument.value);
          found && (!best || remoteness(*found) < remoteness(*best)))
        best = found;
    return best;
  }

  [[nodiscard]] const Argument *argumentInto(const Allocation &allocation) const {
    const auto found = std::ranges::find_if(
        watched.arguments, [&](const Argument &a) { return allocation.holds(a.value); });
    return found == watched.arguments.end() ? nullptr : &*found;
  }

  static std::string spell(const Argument &argument) {
    return join(argument.isMember ? "a member of " : "", "parameter ", argument.parameter);
  }

  [[nodiscard]] Fault at(CheckId check, std::string message, std::string help, SiteId origin,
                         const Argument *argument = nullptr) const {
    return {{.check = check,
             .site = stray.touch.site,
             .message = std::move(message),
             .help = std::move(help),
             .remarks = {launch.remark()},
             .kernel = launch.code->mangled,
             .parameter = argument ? argument->parameter : 0,
             .entry = watched.entry},
            subjectOf(launch, origin ? origin : stray.touch.site)};
  }

  /// The mistake is in the launch, and the access only shows it.
  [[nodiscard]] Fault atLaunch(Fault fault, const std::string &what) const {
    fault.finding.site = launch.caller.site;
    fault.finding.remarks = {{stray.touch.site, deed + what}};
    fault.subject = subjectOf(launch, launch.caller.site);
    return fault;
  }

  [[nodiscard]] Fault inShared() const {
    const auto offset = static_cast<std::int64_t>(stray.address);
    const std::uint64_t room = watched.staticShared + launch.sharedBytes;
    if (offset < 0)
      return at(CheckId::OutOfBounds,
                join(deed, counted(-offset, "byte"), " before its shared memory"),
                "keep the index from going below 0", 0);
    if (launch.sharedBytes == 0 && watched.staticShared > 0)
      return at(CheckId::OutOfBounds,
                join(deed, "byte ", offset, " of shared memory, which has only ", room),
                "keep the index within the __shared__ array; an 'extern __shared__' one gets its "
                "bytes from the third launch argument",
                0);
    return pastDynamic(offset - static_cast<std::int64_t>(watched.staticShared),
                       join("byte ", offset, " of shared memory"));
  }

  [[nodiscard]] Fault outsideArray() const {
    const SharedLaidOut::Array &array = nearestArray(ledger, stray.address);
    const auto offset = static_cast<std::int64_t>(stray.address - array.start);
    if (offset < 0)
      return at(CheckId::OutOfBounds,
                join(deed, counted(-offset, "byte"), " before ", nameOf(array)),
                "keep the index from going below 0", 0);
    if (array.isDynamic)
      return pastDynamic(offset, spellAddress(ledger, stray));
    return at(CheckId::OutOfBounds,
              join(deed, spellAddress(ledger, stray), ", which has only ", array.size),
              "keep the index within the __shared__ array", 0);
  }

  [[nodiscard]] Fault outsideOwn() const {
    return at(CheckId::OutOfBounds,
              join(deed, spellAddress(ledger, stray), ", which has only ", stray.where.extent),
              "keep the index within the array's declared size", 0);
  }

  [[nodiscard]] Fault pastDynamic(std::int64_t offset, const std::string &where) const {
    return atLaunch(
        at(CheckId::SharedMemorySize,
           join(launch.describe(), " gives ",
                launch.sharedBytes ? "only " + counted(launch.sharedBytes, "byte") + " of" : "no",
                " dynamic shared memory, but the kernel uses at least ",
                counted(offset + stray.size, "byte")),
           "pass the size of the 'extern __shared__' array in bytes as the third launch argument, "
           "as in '<<<grid, block, count * sizeof(T)>>>' for elements of type T",
           0),
        where + " here");
  }

  [[nodiscard]] Fault inHostMemory() const {
    const Argument *source = nullptr;
    for (const Argument &argument : watched.arguments)
      if (argument.where.kind == stray.where.kind && argument.where.base == stray.where.base &&
          argument.value <= stray.address && (!source || argument.value > source->value))
        source = &argument;
    const char *memory = stray.where.kind == Whereabouts::Kind::Stack  ? "the host's stack"
                         : stray.where.kind == Whereabouts::Kind::Heap ? "the host's heap"
                                                                       : "ordinary host memory";
    Fault fault = atLaunch(
        at(CheckId::HostPointerToKernel,
           source ? join("'", launch.code->name, "' follows ", spell(*source), " into ", memory)
                  : join("'", launch.code->name, "' finds a pointer in memory and follows it into ",
                         memory),
           "allocate with cudaMalloc and copy the data with cudaMemcpy, or use cudaMallocManaged; "
           "copying a struct does not copy what its pointers lead to",
           0, source),
        watched.readsHostMemory
            ? "it here; this machine lets the GPU reach host memory, but most do not"
            : "it here, where the GPU cannot reach");
    if (stray.where.kind == Whereabouts::Kind::Heap)
      fault.finding.remarks.push_back({stray.where.origin, "allocated here, on the host", true});
    return fault;
  }

  [[nodiscard]] Fault inFreed(const Allocation &freed) const {
    const Argument *argument = argumentInto(freed);
    Fault fault = at(CheckId::UseAfterFree,
                     join(deed, freed.describe(), " that was already freed",
                          argument ? ", through " + spell(*argument) : ""),
                     "free a buffer only after the last kernel that uses it; look for a destructor "
                     "that ran while a copy of the pointer lived on",
                     freed.caller.site, argument);
    fault.finding.remarks.insert(fault.finding.remarks.end(), {freed.ending(), freed.origin()});
    return fault;
  }

  [[nodiscard]] Fault throughNull() const {
    const auto isNull = [](const Argument &a) { return a.value == 0 && !a.isMember; };
    const Argument *only = std::ranges::count_if(watched.arguments, isNull) == 1
                               ? &*std::ranges::find_if(watched.arguments, isNull)
                               : nullptr;
    return at(CheckId::UnallocatedPointer,
              join(deed, "address ", spellHex(stray.address), ", through a null or unset pointer",
                   only ? "; " + spell(*only) + " is 0" : ""),
              "allocate it first and check that the allocation succeeds; a function that "
              "allocates for its caller needs the pointer's address, or a reference to it",
              launch.caller.site, only);
  }

  [[nodiscard]] Fault outside(const Allocation &allocation) const {
    const Argument *argument = argumentInto(allocation);
    const bool isBefore = stray.address < allocation.start;
    Fault fault = at(
        CheckId::OutOfBounds,
        join(deed,
             isBefore ? counted(allocation.start - stray.address, "byte") + " before "
                      : join(counted(stray.size, "byte"), " at offset ",
                             stray.address - allocation.start, " of "),
             allocation.describe(), argument ? ", passed as " + spell(*argument) : ""),
        isBefore ? "keep the index from going below 0"
                 : "guard the access, as in 'if (i < n)', with n in elements; and check that the "
                   "allocation's size is in bytes",
        allocation.caller.site, argument);
    fault.finding.remarks.push_back(allocation.origin());
    return fault;
  }

  Ledger &ledger;
  const Launch &launch;
  const KernelWatched &watched;
  const Incident &stray;
  std::string deed;
};

} // namespace

const char *verbOf(const Touch &touch) {
  return touch.kind == Touch::Kind::Read    ? "reads"
         : touch.kind == Touch::Kind::Write ? "writes"
                                            : "atomically updates";
}

std::string spellAddress(const Ledger &ledger, const Incident &incident) {
  if (incident.isShared && !ledger.sharedArrays.empty()) {
    const SharedLaidOut::Array &array = nearestArray(ledger, incident.address);
    return join("byte ", incident.address - array.start, " of ", nameOf(array));
  }
  if (incident.where.kind >= Whereabouts::Kind::Local)
    return join("byte ", static_cast<std::int64_t>(incident.address),
                incident.where.kind == Whereabouts::Kind::Local ? " of its local memory"
                                                                : " of a __constant__ array");
  if (incident.isShared)
    return join("byte ", incident.address, " of shared memory");
  const Allocation *allocation = ledger.allocations.liveAt(incident.address);
  return allocation
             ? join("byte ", incident.address - allocation->start, " of ", allocation->describe())
             : "address " + spellHex(incident.address);
}

std::vector<Fault> judgeStrays(Ledger &ledger, const Launch &launch, const KernelWatched &watched) {
  std::vector<Fault> faults;
  // Of the strays on one line the first is shown, and a write matters more.
  std::vector<Incident> incidents = watched.incidents;
  std::ranges::stable_partition(
      incidents, [](const Incident &one) { return one.touch.kind != Touch::Kind::Read; });
  for (const Incident &incident : incidents) {
    if (incident.kind != Incident::Kind::Stray)
      continue;
    if (auto fault = StrayJudge(ledger, launch, watched, incident).judge())
      faults.push_back(std::move(*fault));
    else if (watched.hasEnded)
      ledger.journal.addGap(
          {"'" + launch.code->name +
               "' uses memory that the host did not allocate, such as the GPU's own "
               "heap; those accesses were not checked",
           launch.code->name});
  }
  std::ranges::stable_partition(
      faults, [](const Fault &fault) { return fault.finding.check != CheckId::OutOfBounds; });
  return faults;
}

std::vector<Fault> judgeUnwritten(Ledger &ledger, const Launch &launch,
                                  const KernelWatched &watched) {
  std::vector<Fault> faults;
  for (const Incident &read : watched.incidents) {
    // A read that races with the write that it should have waited for has that race for its cause.
    const auto isItsRace = [&](const Incident &other) {
      const auto isWrite = [](const Touch &touch) { return touch.kind == Touch::Kind::Write; };
      return other.kind == Incident::Kind::Conflict && other.isShared == read.isShared &&
             !other.isTest &&
             ((other.touch.site == read.touch.site && isWrite(other.earlier)) ||
              (other.earlier.site == read.touch.site && isWrite(other.touch)));
    };
    if (read.kind != Incident::Kind::Unwritten || std::ranges::any_of(watched.incidents, isItsRace))
      continue;
    Observed finding{
        .check = CheckId::UninitializedMemory,
        .severity = Severity::Warning,
        .site = read.touch.site,
        .message = join(launch.describe(read.touch), " ", verbOf(read.touch), " ",
                        spellAddress(ledger, read), ", which nothing has written"),
        .help = read.isShared ? "shared memory starts with leftovers: write each element that is "
                                "read, padding too, and then call __syncthreads()"
                              : "new device memory holds leftovers, not zeros: fill it first with "
                                "cudaMemset or cudaMemcpy, and check that the count is in bytes",
        .remarks = {launch.remark()},
        .kernel = launch.code->mangled};
    const Allocation *allocation =
        read.isShared ? nullptr : ledger.allocations.liveAt(read.address);
    if (allocation)
      finding.remarks.push_back(allocation->origin());
    faults.push_back(
        {std::move(finding), subjectOf(launch, allocation ? allocation->caller.site : 0)});
  }
  return faults;
}

} // namespace cuvet::runtime
