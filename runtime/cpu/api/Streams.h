// Streams, and the work that is queued in them.
#pragma once

#include "runtime/cpu/api/Device.h"

#include <functional>

namespace cuvet::runtime::cpu {

struct Task {
  /// As in "'scale'" or "cudaMemcpyAsync".
  std::string name;
  SiteId site = 0;
  std::function<void()> run;
  cudaGraphNodeType type = cudaGraphNodeTypeKernel;
  /// For a node that is a graph itself.
  std::shared_ptr<const CUgraphExec_st> child;
};

struct Capture {
  cudaGraph_t graph = nullptr;
  cudaStream_t origin = nullptr;
  cudaStreamCaptureMode mode{};
  bool isSpoilt = false;
};

/// What comes next after a point in a stream, or in the graph that it is captured into.
struct Point {
  Clock clock;
  std::shared_ptr<Capture> capture;
  std::vector<cudaGraphNode_t> frontier;
};

} // namespace cuvet::runtime::cpu

// NOLINTNEXTLINE(readability-identifier-naming): CUDA's name
struct CUstream_st : cuvet::runtime::cpu::Point {
  unsigned flags = 0;
  int priority = 0;
};

namespace cuvet::runtime::cpu {

/// Null if there is no such stream. The handle may be one of the default streams'.
CUstream_st *streamOf(cudaStream_t handle);
/// Adds what the default stream's rules put before the stream's next work.
cudaError_t catchUp(CUstream_st &stream);

/// Runs a task after all that the clock covers, which then covers it.
void runAfter(Clock &clock, const Task &task);
/// Runs a task in a stream, or adds it to the stream's capture.
cudaError_t enqueue(cudaStream_t handle, Task task);
cudaError_t waitFor(cudaStream_t handle);
cudaError_t waitForAll();

[[nodiscard]] bool isCapturing(cudaStream_t handle);
/// For a call that is not allowed during a capture, and spoils it.
cudaError_t checkNoCapture();
const std::set<CUstream_st *> &allStreams();

} // namespace cuvet::runtime::cpu
