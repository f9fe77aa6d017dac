#include "runtime/track/Errors.h"

#include <algorithm>
#include <optional>

namespace cuvet::runtime {
namespace {

struct Entry {
  Status status;
  const char *name;
  const char *cause;
  const char *help;
  bool isFoundByPatching = false;
};

constexpr const char *rebuild = "build for this GPU, as with 'nvcc -arch=native'";
constexpr const char *patchAll = "run again with '--kernels all' to find the access";
constexpr const char *capturing = "while a stream is being captured, only queue work: do not "
                                  "synchronise, allocate with cudaMalloc or use the default stream";
constexpr Status noImage = 209;

constexpr std::array entries{
    Entry{1, "InvalidValue", "an argument is not valid",
          "check each pointer, size and flag that the call is given"},
    Entry{2, "MemoryAllocation", "there is not enough free memory",
          "check the size for a negative or overflowed number, and free what is no longer needed"},
    Entry{3, "InitializationError", "CUDA is not initialised",
          "do not use CUDA in a process that was forked after its parent had used it"},
    Entry{9, "InvalidConfiguration", "the GPU cannot run this grid and block",
          "keep the block within 1024 threads, and no dimension at 0"},
    Entry{12, "InvalidPitchValue", "a pitch is less than the width of a row",
          "give pitches and widths in bytes; a pitch is the distance from one row to the next"},
    Entry{13, "InvalidSymbol", "the argument is not a __device__ or __constant__ variable",
          "pass the variable itself, without '&', a cast or quotes; for allocated memory use "
          "cudaMemcpy"},
    Entry{21, "InvalidMemcpyDirection", "the direction does not suit this call",
          "name the direction in which the bytes go, or use cudaMemcpyDefault"},
    Entry{35, "InsufficientDriver", "the driver is older than the program's CUDA runtime",
          "update the driver, or build with an older toolkit"},
    Entry{46, "DevicesUnavailable", "the GPU is busy or reserved",
          "see with nvidia-smi which process holds it"},
    Entry{98, "InvalidDeviceFunction", "the kernel is not one that this GPU can run", rebuild},
    Entry{100, "NoDevice", "no GPU is visible", "check CUDA_VISIBLE_DEVICES"},
    Entry{101, "InvalidDevice", "there is no GPU with this number",
          "GPUs count from 0 to one less than what cudaGetDeviceCount gives"},
    Entry{200, "InvalidKernelImage", "the GPU code is damaged", rebuild},
    Entry{201, "DeviceUninitialized", "this thread has no current context",
          "make a context current in each thread, as with cuCtxSetCurrent"},
    Entry{noImage, "NoKernelImageForDevice", "the program holds no code for this GPU", rebuild},
    Entry{218, "InvalidPtx", "the driver could not compile the PTX code", rebuild},
    Entry{222, "UnsupportedPtxVersion", "the PTX code is newer than the driver", rebuild},
    Entry{301, "FileNotFound", "the file does not exist", "check the path of the module"},
    Entry{400, "InvalidResourceHandle",
          "a stream or event was never created or recorded, is destroyed, or is another GPU's",
          "create it before this call, and destroy it only afterwards"},
    Entry{500, "SymbolNotFound", "the module has nothing of this name",
          "use the mangled name, or declare it extern \"C\""},
    Entry{600, "NotReady", "the work before the event has not finished",
          "call cudaEventSynchronize on the later event first"},
    Entry{700, "IllegalAddress", "a thread used an address that the GPU cannot reach", patchAll,
          true},
    Entry{701, "LaunchOutOfResources", "the block needs more registers than the GPU has",
          "use fewer threads a block, or give the kernel __launch_bounds__"},
    Entry{702, "LaunchTimeout", "the watchdog stopped it, because this GPU also drives a display",
          "split the work into launches of under two seconds, or use a GPU without a display"},
    Entry{710, "Assert", "an assert failed in a thread",
          "the program's error output names the assertion and the thread"},
    Entry{712, "HostMemoryAlreadyRegistered", "the memory is registered already",
          "register each range once"},
    Entry{714, "HardwareStackError", "a thread overran its stack",
          "limit the recursion, or raise cudaLimitStackSize"},
    Entry{715, "IllegalInstruction", "a thread ran an illegal instruction",
          "check function pointers, barriers and inline PTX"},
    Entry{misalignedAddress, "MisalignedAddress",
          "a thread used an address that is no multiple of its type's size",
          "cast a pointer to a wider type, such as float4, only where it is aligned for it"},
    Entry{717, "InvalidAddressSpace", "a thread used an atomic on memory that does not allow one",
          "use atomics on global or shared memory, not on local variables"},
    Entry{718, "InvalidPc", "a thread jumped to an address that holds no GPU code",
          "function pointers and objects with virtual functions must be made on the GPU"},
    Entry{719, "LaunchFailure", "a thread trapped or made an invalid access", patchAll, true},
    Entry{720, "CooperativeLaunchTooLarge", "the blocks of a cooperative launch do not all fit",
          "size the grid with cudaOccupancyMaxActiveBlocksPerMultiprocessor"},
    Entry{801, "NotSupported", "this GPU or system does not support it",
          "ask with cudaDeviceGetAttribute first"},
    Entry{900, "StreamCaptureUnsupported", "it is not allowed during a capture", capturing},
    Entry{901, "StreamCaptureInvalidated", "an earlier call spoilt the capture", capturing},
    Entry{906, "StreamCaptureImplicit", "it would tie the default stream to a capture", capturing},
};

std::optional<Observed> explainShape(const Launch &launch) {
  const auto broken = [](const std::string &problem, const char *help) {
    return Observed{.check = CheckId::LaunchConfig, .message = problem, .help = help};
  };
  const LaunchLimits &limits = launch.limits;
  constexpr const char *smaller = "keep the block at a fixed size such as 256 threads and let the "
                                  "grid grow, as in '<<<(n + 255) / 256, 256>>>'";
  if (std::ranges::count(launch.grid, 0) + std::ranges::count(launch.block, 0) > 0)
    return broken(join("asked for ", spellLaunch(launch.grid, launch.block), "; none may be 0"),
                  "round the number of blocks up, as in '(n + size - 1) / size', and skip the "
                  "launch when there is no work");
  if (limits.threads == 0)
    return std::nullopt;
  const auto threads = static_cast<std::uint64_t>(launch.block[0]) * launch.block[1] *
                       static_cast<std::uint64_t>(launch.block[2]);
  const std::string asked = join("asked for ", threads, " threads a block; ");
  if (threads > static_cast<std::uint64_t>(limits.threads))
    return broken(join(asked, "the limit is ", limits.threads), smaller);
  for (const std::size_t axis : {0, 1, 2}) {
    const std::string along = join(" along ", std::string(1, "xyz"[axis]), "; the limit is ");
    if (launch.block[axis] > limits.block[axis])
      return broken(join("asked for ", launch.block[axis], " threads", along, limits.block[axis]),
                    "put the long side of the block on x");
    if (launch.grid[axis] > limits.grid[axis])
      return broken(join("asked for ", launch.grid[axis], " blocks", along, limits.grid[axis]),
                    "check the count for a negative number; put the long side of the grid on x, "
                    "or let each block loop");
  }
  if (limits.kernelThreads > 0 && threads > static_cast<std::uint64_t>(limits.kernelThreads))
    return broken(join(asked, "its __launch_bounds__ or its ", limits.registers,
                       " registers a thread allow ", limits.kernelThreads),
                  smaller);
  return std::nullopt;
}

std::optional<Observed> explainSharedMemory(const Launch &launch) {
  const LaunchLimits &limits = launch.limits;
  if (limits.kernelThreads == 0 ||
      launch.sharedBytes <= static_cast<std::uint64_t>(limits.dynamicShared))
    return std::nullopt;
  const std::uint64_t most = limits.sharedOnRequest - limits.staticShared;
  const bool couldFit = launch.sharedBytes <= most;
  return Observed{
      .check = CheckId::SharedMemorySize,
      .message = join("asked for ", launch.sharedBytes, " bytes of dynamic shared memory; ",
                      couldFit ? join("the kernel's limit is ", limits.dynamicShared)
                               : join("this GPU has room for ", most)),
      .help = couldFit ? "raise the limit before the launch, with cudaFuncSetAttribute and "
                         "cudaFuncAttributeMaxDynamicSharedMemorySize, or use smaller tiles"
                       : "the third launch argument is the bytes for one block, not for the grid"};
}

} // namespace

ErrorInfo explainStatus(Status status) {
  const auto *entry = std::ranges::find(entries, status, &Entry::status);
  if (entry == entries.end())
    return {join("error ", status), "CUDA refused it",
            "print what cudaGetErrorString says of the call's result"};
  return {join("cudaError", entry->name), entry->cause, entry->help, entry->isFoundByPatching};
}

bool isSticky(Status status) {
  return status == 700 || status == 702 || status == 710 || (status >= 714 && status <= 719);
}

Observed explainRejection(const Launch &launch) {
  const ErrorInfo error = explainStatus(launch.status);
  Observed finding = explainShape(launch).value_or(explainSharedMemory(launch).value_or(Observed{
      .check = CheckId::CallFailed, .message = "failed: " + error.cause, .help = error.help}));
  if (launch.status == noImage && launch.limits.architecture != 0)
    finding.message += join(", which is sm_", launch.limits.architecture);
  finding.message = launch.describe() + " " + finding.message;
  finding.site = launch.caller.site;
  finding.kernel = launch.code->mangled;
  finding.remarks = {{finding.site, "it was rejected with " + error.name + ", and did not run"}};
  return finding;
}

} // namespace cuvet::runtime
