// What the adapter saw a program do. Events hold nothing of the vendor's, so that tests without a
// GPU can replay them.
#pragma once

#include "checks/finding/Shape.h"
#include "runtime/journal/Records.h"

namespace cuvet::runtime {

using Address = std::uint64_t;
/// The runtime's and the driver's error codes agree where both have one.
using Status = std::uint32_t;

/// Whose code made a call. Failures and omissions inside a vendor's library are not the user's.
enum class Owner : std::uint8_t { Program, Library, Vendor };

struct Caller {
  SiteId site = 0;
  Owner owner = Owner::Program;
  std::uint32_t thread = 0;
  /// Each library may carry its own CUDA runtime, with its own last error.
  std::uint32_t runtime = 0;
  CUVET_FIELDS(site, owner, thread, runtime)
};

/// What lies at an address that no CUDA allocation holds.
struct Whereabouts {
  enum class Kind : std::uint8_t {
    Unknown,
    Heap,
    Stack,
    Global,
    /// Ordinary host memory of unknown bounds.
    Mapped,
    /// The driver calls it valid, as it does a graphics buffer.
    Foreign,
    /// Outside the CUDA allocation at `base`, which its pointer came from.
    Beside,
    /// The address is an offset, in an array of `extent` bytes that it misses.
    Local,
    Constant
  };
  Kind kind = Kind::Unknown;
  /// The start of a heap block or library, or the base above a stack frame.
  Address base = 0;
  std::uint64_t extent = 0;
  SiteId origin = 0;
  CUVET_FIELDS(kind, base, extent, origin)

  [[nodiscard]] bool isHost() const { return kind > Kind::Unknown && kind < Kind::Foreign; }
};

enum class Space : std::uint8_t { Device, Pooled, Managed, Pinned, Registered, Symbol, Mapping };

struct Allocated {
  static constexpr std::string_view tag = "allocated";
  Caller caller;
  /// The call that made it; a symbol's name.
  std::string name;
  Space space = Space::Device;
  Address start = 0;
  std::uint64_t size = 0;
  /// The context or module whose end releases it.
  Address holder = 0;
  CUVET_FIELDS(caller, name, space, start, size, holder)
};

struct Released {
  static constexpr std::string_view tag = "released";
  SiteId site = 0;
  std::string call;
  /// An allocation's start, or a holder.
  Address what = 0;
  CUVET_FIELDS(site, call, what)
};

/// The host's `free` or `delete` is about to be given CUDA's memory.
struct FreedOnHost {
  static constexpr std::string_view tag = "freed-on-host";
  SiteId site = 0;
  Address address = 0;
  CUVET_FIELDS(site, address)
};

struct Side {
  enum class Declared : std::uint8_t { Absent, Either, Host, Device, Symbol };
  Declared declared = Declared::Absent;
  Address address = 0;
  /// The first byte's distance from `address`, and from there to just past the last.
  std::uint64_t offset = 0;
  std::uint64_t span = 0;
  Whereabouts where;
  CUVET_FIELDS(declared, address, offset, span, where)
};

/// A copy or fill, before it happens.
struct Copying {
  static constexpr std::string_view tag = "copying";
  Caller caller;
  std::string call;
  Side target;
  Side source;
  CUVET_FIELDS(caller, call, target, source)
};

/// A call other than a launch has failed, or an allocation or copy has succeeded.
struct Returned {
  static constexpr std::string_view tag = "returned";
  enum class Role : std::uint8_t { Other, Allocate, Free, Copy, Query };
  Caller caller;
  std::string call;
  Role role = Role::Other;
  Status status = 0;
  /// The pointer to free, or the variable that an allocation goes into.
  Address address = 0;
  std::uint64_t size = 0;
  Whereabouts where;
  CUVET_FIELDS(caller, call, role, status, address, size, where)
};

/// The program asked for the last error, or for an error's text.
struct Fetched {
  static constexpr std::string_view tag = "fetched";
  Caller caller;
  bool isLastError = false;
  Status status = 0;
  CUVET_FIELDS(caller, isLastError, status)
};

struct KernelSeen {
  static constexpr std::string_view tag = "kernel";
  std::uint32_t id = 0;
  std::string mangled;
  CUVET_FIELDS(id, mangled)
};

/// What this GPU allows this kernel. 0 is unknown.
struct LaunchLimits {
  Triple grid{};
  Triple block{};
  std::int64_t threads = 0;
  std::int64_t kernelThreads = 0;
  std::int64_t registers = 0;
  std::int64_t staticShared = 0;
  std::int64_t dynamicShared = 0;
  std::int64_t sharedOnRequest = 0;
  std::int64_t architecture = 0;
  CUVET_FIELDS(grid, block, threads, kernelThreads, registers, staticShared, dynamicShared,
               sharedOnRequest, architecture)
};

struct Launched {
  static constexpr std::string_view tag = "launched";
  enum class Fate : std::uint8_t { Rejected, Captured, Ran, Patched };
  Caller caller;
  std::uint32_t kernel = 0;
  Triple grid{};
  Triple block{};
  std::uint64_t sharedBytes = 0;
  /// Made through the runtime, where `<<<>>>` has no result to look at.
  bool hasLastError = false;
  /// Since CUDA 13 `<<<>>>` names its kernel by a handle, and cudaLaunchKernel seldom does.
  bool isByHandle = false;
  Fate fate = Fate::Rejected;
  Status status = 0;
  /// Only for a rejected launch.
  LaunchLimits limits;
  /// Only for one that ran unpatched.
  Excuse excuse;
  CUVET_FIELDS(caller, kernel, grid, block, sharedBytes, hasLastError, isByHandle, fate, status,
               limits, excuse)
};

/// A kernel runs that no followed call launched, so nothing more is known of it.
struct RanUntraced {
  static constexpr std::string_view tag = "untraced";
  Excuse::Reason reason = Excuse::Reason::Graph;
  CUVET_FIELDS(reason)
};

/// One thread's access.
struct Touch {
  enum class Kind : std::uint8_t { Read, Write, Atomic };
  Kind kind = Kind::Read;
  SiteId site = 0;
  std::uint64_t block = 0;
  std::uint32_t thread = 0;
  /// Volatile, or a load or store of an atomic type.
  bool isStrong = false;
  CUVET_FIELDS(kind, site, block, thread, isStrong)
};

/// An access that is misaligned or outside all memory that the kernel may use, a read of unwritten
/// memory, or two accesses that nothing orders.
struct Incident {
  enum class Kind : std::uint8_t { Stray, Unwritten, Conflict };
  Kind kind = Kind::Stray;
  bool isShared = false;
  /// In shared memory, from the kernel's first byte.
  Address address = 0;
  std::uint32_t size = 0;
  Touch touch;
  Touch earlier;
  bool valuesDiffer = false;
  /// The read is a test that leads to or waits for the other access: an atomic, or a store that
  /// writes one value throughout the launch.
  bool isTest = false;
  /// The read comes before the store in the code, and is no such test.
  bool isUpdate = false;
  Whereabouts where;
  CUVET_FIELDS(kind, isShared, address, size, touch, earlier, valuesDiffer, isTest, isUpdate, where)
};

/// Eight aligned bytes of a kernel's arguments, which may be a pointer.
struct Argument {
  /// From 1.
  std::uint32_t parameter = 0;
  bool isMember = false;
  Address value = 0;
  Whereabouts where;
  CUVET_FIELDS(parameter, isMember, value, where)
};

/// All that the patches have found so far in the last patched launch.
struct KernelWatched {
  static constexpr std::string_view tag = "watched";
  SiteId entry = 0;
  std::uint64_t staticShared = 0;
  bool hasFence = false;
  bool hasShuffle = false;
  /// It used barriers or copies that the patches do not follow.
  bool hasUnknownSync = false;
  bool readsHostMemory = false;
  std::vector<Argument> arguments;
  std::vector<Incident> incidents;
  std::vector<SiteId> stores;
  bool hasEnded = false;
  Status status = 0;
  CUVET_FIELDS(entry, staticShared, hasFence, hasShuffle, hasUnknownSync, readsHostMemory,
               arguments, incidents, stores, hasEnded, status)
};

/// Where a block's `__shared__` arrays lie, for the next `KernelWatched`.
struct SharedLaidOut {
  static constexpr std::string_view tag = "shared";
  struct Array {
    std::string name;
    Address start = 0;
    std::uint64_t size = 0;
    bool isDynamic = false;
    CUVET_FIELDS(name, start, size, isDynamic)
  };
  /// In the order of their addresses.
  std::vector<Array> arrays;
  CUVET_FIELDS(arrays)
};

/// The last watched launch has not ended yet.
struct StillRunning {
  static constexpr std::string_view tag = "still-running";
  CUVET_FIELDS()
};

/// Threads of the last launch do not meet as they must, or wait without end.
struct Stalled {
  static constexpr std::string_view tag = "stalled";
  enum class Cause : std::uint8_t {
    /// The first two parties wait at different barriers of a block.
    SplitBarrier,
    /// The second party has ended without coming to the first's barrier.
    EndedBeforeBarrier,
    /// The first party's mask names the second, which waits elsewhere, or has ended.
    AbsentLane,
    EndedLane,
    /// The party's mask leaves it out.
    OutsideMask,
    /// The party waits for the grid, of which some blocks have ended.
    EndedBlocks,
    /// No thread can go on. The first party reads one value again and again.
    Polling,
    PlainPolling
  };
  /// The threads that wait at one place.
  struct Party {
    Touch first;
    /// 0 if it is not known which they are.
    std::uint64_t count = 1;
    bool isAtBarrier = false;
    CUVET_FIELDS(first, count, isAtBarrier)
  };
  Cause cause = Cause::SplitBarrier;
  std::vector<Party> parties;
  std::uint64_t blocksNotStarted = 0;
  CUVET_FIELDS(cause, parties, blocksNotStarted)
};

/// Two pieces of work use the same bytes, and no stream, event or wait puts one before the other.
struct Unordered {
  static constexpr std::string_view tag = "unordered";
  struct Party {
    /// As in "'scale'" or "cudaMemcpyAsync"; empty for the host's own code.
    std::string work;
    SiteId call = 0;
    /// In a kernel, the access.
    SiteId access = 0;
    bool isWrite = false;
    CUVET_FIELDS(work, call, access, isWrite)
  };
  Party earlier;
  Party later;
  Address address = 0;
  /// The later one frees the buffer.
  bool isFree = false;
  CUVET_FIELDS(earlier, later, address, isFree)
};

/// The program ends without having waited for a kernel that printed.
struct OutputLost {
  static constexpr std::string_view tag = "output-lost";
  SiteId site = 0;
  CUVET_FIELDS(site)
};

/// Host code touches device memory, freed memory, or what lies beside a buffer.
struct HostStrayed {
  static constexpr std::string_view tag = "host-strayed";
  SiteId site = 0;
  bool isWrite = false;
  Address address = 0;
  std::uint64_t size = 0;
  /// The heap block that it misses, if it is none of CUDA's.
  Whereabouts where;
  bool isFreed = false;
  CUVET_FIELDS(site, isWrite, address, size, where, isFreed)
};

/// An index is outside the bounds that its array was declared with.
struct IndexStrayed {
  static constexpr std::string_view tag = "index-strayed";
  Touch touch;
  bool isInKernel = false;
  std::int64_t index = 0;
  std::uint64_t length = 0;
  CUVET_FIELDS(touch, isInKernel, index, length)
};

/// A call of cuBLAS or cuRAND cannot be carried out as it was made.
struct LibraryMisused {
  static constexpr std::string_view tag = "library-misused";
  enum class Cause : std::uint8_t {
    /// The library returns an error, for the reason in `subject`.
    Rejected,
    /// The operand named in `subject` does not lie in one buffer, or is read before it is written.
    Stray,
    Unwritten
  };
  Cause cause = Cause::Rejected;
  SiteId site = 0;
  std::string call;
  std::string subject;
  Address address = 0;
  std::uint64_t span = 0;
  std::uint64_t elementBytes = 1;
  bool isWrite = false;
  Whereabouts where;
  /// The fault that it causes on the device, if any.
  Status status = 0;
  CUVET_FIELDS(cause, site, call, subject, address, span, elementBytes, isWrite, where, status)
};

struct Tallied {
  static constexpr std::string_view tag = "tallied";
  Total total = Nothing;
  std::uint64_t amount = 0;
  CUVET_FIELDS(total, amount)
};

struct Exited {
  static constexpr std::string_view tag = "exited";
  std::uint32_t status = 0;
  /// Allocations that a global variable still leads to.
  std::vector<Address> held;
  CUVET_FIELDS(status, held)
};

using Event =
    std::variant<Started, Site, GpuUsed, Gap, KernelGap, Allocated, Released, FreedOnHost, Copying,
                 Returned, Fetched, KernelSeen, Launched, RanUntraced, KernelWatched, SharedLaidOut,
                 StillRunning, Stalled, Unordered, OutputLost, HostStrayed, IndexStrayed,
                 LibraryMisused, Lack, Running, Tallied, Exited>;

} // namespace cuvet::runtime
