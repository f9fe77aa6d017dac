// What the shim leaves for the tool. Each observed process has a folder with a log of these
// records, a file of counters, and the GPU code that its sites refer to.
#pragma once

#include "checks/finding/Finding.h"

namespace cuvet::runtime {

/// The variables through which the tool instructs the shim.
namespace environment {
inline constexpr const char *folder = "CUVET_JOURNALS";
inline constexpr const char *sanitizer = "CUVET_SANITIZER";
/// "auto", "first", "all", "none", or patterns separated by commas.
inline constexpr const char *kernels = "CUVET_KERNELS";
/// Patterns for kernels whose every launch is patched, whatever `kernels` says.
inline constexpr const char *suspects = "CUVET_SUSPECTS";
/// The milliseconds for which "auto" watches every launch.
inline constexpr const char *allowance = "CUVET_ALLOWANCE";
inline constexpr const char *shadowBytes = "CUVET_SHADOW_BYTES";
/// The checks that are off, separated by commas.
inline constexpr const char *disabled = "CUVET_DISABLED";
/// Set by whoever wants the events kept, to replay them in tests.
inline constexpr const char *record = "CUVET_RECORD";
} // namespace environment

inline constexpr const char *logFile = "log";
inline constexpr const char *countersFile = "counters";
inline constexpr const char *eventsFile = "events";

/// 0 is no site.
using SiteId = std::uint32_t;
/// An index into the counters. They are mapped from a file, so they outlive a crash and cost no
/// system call.
using Counter = std::uint32_t;

/// The first counters, which the summary shows.
enum Total : std::uint8_t {
  Nothing,
  LaunchesMade,
  LaunchesSucceeded,
  LaunchesPatched,
  BytesToDevice,
  BytesToHost,
  BytesWithin,
  ShadowBytes,
  LaunchesOfClones,
  TotalCount
};

/// As a frame's function: its object is then a source file, and its offset a line.
inline constexpr const char *inSource = "(source)";

struct Frame {
  /// A program or library, or a file of GPU code in the journal's folder.
  std::string object;
  /// As linked; in GPU code, from the start of the function.
  std::uint64_t offset = 0;
  /// Only for GPU code.
  std::string function;
  CUVET_FIELDS(object, offset, function)
};

/// A call stack, innermost first, or one instruction or variable.
struct Site {
  static constexpr std::string_view tag = "site";
  SiteId id = 0;
  std::vector<Frame> frames;
  CUVET_FIELDS(id, frames)
};

struct Started {
  static constexpr std::string_view tag = "started";
  std::uint32_t process = 0;
  /// Why nothing can be observed, if so.
  std::string obstacle;
  CUVET_FIELDS(process, obstacle)
};

struct GpuUsed {
  static constexpr std::string_view tag = "gpu";
  std::string name;
  CUVET_FIELDS(name)
};

struct Remark {
  SiteId site = 0;
  std::string message;
  /// The journal holds this in an `Origin` record.
  bool isOrigin = false;
  CUVET_FIELDS(site, message)
};

/// A site that allocates or releases memory, and that a remark points at.
struct Origin {
  static constexpr std::string_view tag = "origin";
  SiteId site = 0;
  CUVET_FIELDS(site)
};

/// A finding, which stands while its counter is above 0.
struct Observed {
  static constexpr std::string_view tag = "finding";
  CheckId check{};
  Severity severity = Severity::Error;
  SiteId site = 0;
  std::string message;
  std::string help;
  std::vector<Remark> remarks;
  /// The mangled name of the kernel that it is about.
  std::string kernel;
  /// The message's "parameter N", which the tool names if it can; `entry` is the kernel's start.
  std::uint32_t parameter = 0;
  SiteId entry = 0;
  /// Something left undone is no fault of a program that was cut short.
  bool needsOrderlyEnd = false;
  /// It may be harmless, so it only bears out what the source shows.
  bool isOnlyEvidence = false;
  /// For an unchecked launch: it looks like `<<<>>>` even without debug information.
  bool looksLikeChevrons = false;
  /// Its occurrences. The next counter has the later calls that failed because of it.
  Counter counter = 0;
  CUVET_FIELDS(check, severity, site, message, help, remarks, kernel, parameter, entry,
               needsOrderlyEnd, isOnlyEvidence, looksLikeChevrons, counter)
};

/// One side of a copy or fill. The tool judges it, since only the program's debug information has
/// the sizes of variables.
struct CopySide {
  static constexpr std::string_view tag = "buffer";
  enum class Kind : std::uint8_t { Unknown, Allocated, Stack, Global };
  SiteId site = 0;
  std::string call;
  bool isTarget = false;
  Kind kind = Kind::Unknown;
  /// As in "device memory".
  std::string space;
  /// Where it was allocated; the instruction that its stack frame is at; the start of its library.
  SiteId origin = 0;
  std::uint64_t extent = 0;
  /// The copies; then the offset and the bytes of the one that went furthest. A stack offset counts
  /// up to the frame's base, so it is negative.
  Counter counter = 0;
  CUVET_FIELDS(site, call, isTarget, kind, space, origin, extent, counter)
};

/// A launch, or a store of a patched kernel, that the program came to.
struct Reached {
  static constexpr std::string_view tag = "reached";
  SiteId site = 0;
  std::string kernel;
  bool isStore = false;
  /// How often it ran, then how often it ran patched.
  Counter counter = 0;
  CUVET_FIELDS(site, kernel, isStore, counter)
};

/// Why a launch ran without being watched.
struct Excuse {
  enum class Reason : std::uint8_t {
    NoCode,
    AllowanceSpent,
    NotFirst,
    NotChosen,
    Library,
    Graph,
    Capture,
    Deprecated,
    Busy,
    LaunchesKernels,
    NoMemory,
    Refused,
    OldDriver
  };
  Reason reason = Reason::NoCode;
  /// The allowance, or the GPU's refusal.
  std::string detail;
  CUVET_FIELDS(reason, detail)
};

/// The launches of one kernel that were not watched for one reason.
struct Unwatched {
  static constexpr std::string_view tag = "unwatched";
  Excuse excuse;
  /// Mangled; empty if it is not known.
  std::string kernel;
  Counter counter = 0;
  CUVET_FIELDS(excuse, kernel, counter)
};

/// Something that was left unchecked.
struct Gap {
  static constexpr std::string_view tag = "gap";
  std::string text;
  CUVET_FIELDS(text)
};

/// A gap after which a run cannot vouch for a kernel's code.
struct KernelGap {
  static constexpr std::string_view tag = "kernel-gap";
  std::string text;
  /// As in the source; empty if it may be any, even one whose launch is not on record.
  std::string kernel;
  CUVET_FIELDS(text, kernel)
};

/// The program needs something that the CPU device lacks, so its results are not a GPU's.
struct Lack {
  static constexpr std::string_view tag = "lack";
  SiteId site = 0;
  std::string what;
  CUVET_FIELDS(site, what)
};

/// A launch, for when the program is stopped in the middle of it.
struct Running {
  static constexpr std::string_view tag = "running";
  SiteId site = 0;
  std::string kernel;
  /// The blocks that are done, on a GPU.
  static constexpr std::uint64_t unknown = ~std::uint64_t{0};
  /// Its counters. A thread lingers where it has polled, or has read for long.
  enum Count : std::uint8_t {
    BlocksUntilItEnds,
    BlocksDone,
    LingeringSite,
    LingeringBlock,
    LingeringThread,
    Counts
  };
  Counter counter = 0;
  CUVET_FIELDS(site, kernel, counter)
};

struct Ended {
  static constexpr std::string_view tag = "ended";
  /// It did not leave because a CUDA call had failed.
  bool isOrderly = false;
  CUVET_FIELDS(isOrderly)
};

using Record = std::variant<Site, Started, GpuUsed, Observed, Origin, CopySide, Reached, Unwatched,
                            Gap, KernelGap, Lack, Running, Ended>;

} // namespace cuvet::runtime
