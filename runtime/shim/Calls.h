// What each runtime and driver function does, and how to read its arguments.
#pragma once

#include "runtime/shim/Streams.h"
#include "runtime/shim/Vendor.h"

namespace cuvet::runtime {

/// What a call's arguments ask for. Each kind of call fills in its own part.
struct Request {
  Side target;
  Side source;
  /// As in Returned.
  Address address = 0;
  std::uint64_t size = 0;
  Triple grid{};
  Triple block{};
  std::uint64_t sharedBytes = 0;
  /// What a launch through the runtime names: a host function, or a kernel's handle.
  Address entry = 0;
  /// Only the driver's launches have these.
  CUfunction function = nullptr;
  void **arguments = nullptr;
  void **packedArguments = nullptr;
  CUstream stream = nullptr;
  bool mayBeCooperative = false;
  CUgraph graph = nullptr;
  CUgraphExec executable = nullptr;
  CUgraphNode node = nullptr;
  const CUDA_KERNEL_NODE_PARAMS *kernelNode = nullptr;
  /// Where the driver will read a launch's arguments from, once the callback has returned.
  struct Places {
    CUfunction *function = nullptr;
    void ***arguments = nullptr;
    void ***packedArguments = nullptr;
    /// It has one of these two.
    unsigned *sharedBytes = nullptr;
    const CUlaunchConfig **config = nullptr;
    CUgraphExec *executable = nullptr;
  } places;
};

struct CallInfo {
  enum class Kind : std::uint8_t {
    Other,
    /// It may fail as a way of answering.
    Query,
    Allocate,
    MeasureMemory,
    Free,
    Copy,
    Launch,
    /// Its kernel's shape and arguments are not read, so it cannot be watched.
    DeprecatedLaunch,
    LastError,
    ErrorText,
    BeginCapture,
    EndCapture,
    Graph,
    /// It lets device memory be written without a copy or a kernel.
    Share
  };
  /// Without the suffixes of versions and of per-thread streams.
  std::string name;
  Kind kind = Kind::Other;
  /// Null if the arguments are not read.
  Request (*decode)(const void *parameters) = nullptr;
  /// What one of the driver's calls does to a graph. An update instantiates it anew, and after any
  /// other change the executable graph is one that cuvet does not know.
  enum class GraphStep : std::uint8_t { None, AddNode, Instantiate, SetKernel, Forget, Launch };
  GraphStep graphStep = GraphStep::None;
  Request (*decodeGraph)(const void *parameters) = nullptr;
  QueueingReader queueing = nullptr;
  bool isPerThread = false;
};

const CallInfo &describeCall(bool isRuntime, Sanitizer_CallbackId id, const char *name);

} // namespace cuvet::runtime
