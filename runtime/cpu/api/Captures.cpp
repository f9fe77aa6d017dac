// Capturing streams into a graph.
#include "runtime/cpu/api/Graphs.h"

using namespace cuvet::runtime;
using namespace cuvet::runtime::cpu;

namespace {

/// Whether all of the graph comes before the end of the stream that began it.
bool isJoined(const CUgraph_st &graph, std::vector<cudaGraphNode_t> pending) {
  std::set<cudaGraphNode_t> reached;
  while (!pending.empty()) {
    cudaGraphNode_t node = pending.back();
    pending.pop_back();
    if (reached.insert(node).second)
      pending.insert(pending.end(), node->dependencies.begin(), node->dependencies.end());
  }
  return reached.size() == graph.nodes.size();
}

} // namespace

cudaError_t cudaStreamBeginCapture(cudaStream_t handle, cudaStreamCaptureMode mode) {
  return perform([&](Call &) {
    CUstream_st *stream = streamOf(handle);
    if (!stream || !allStreams().contains(stream))
      return stream ? cudaErrorStreamCaptureUnsupported : cudaErrorInvalidResourceHandle;
    if (stream->capture)
      return cudaErrorIllegalState;
    stream->capture = std::make_shared<Capture>(Capture{createGraph(), stream, mode});
    return cudaSuccess;
  });
}

cudaError_t cudaStreamEndCapture(cudaStream_t handle, cudaGraph_t *graph) {
  return perform([&](Call &) {
    CUstream_st *stream = streamOf(handle);
    if (!stream || !stream->capture)
      return stream ? cudaErrorIllegalState : cudaErrorInvalidResourceHandle;
    const std::shared_ptr<Capture> capture = stream->capture;
    if (capture->origin != stream)
      return cudaErrorStreamCaptureUnmatched;
    const cudaError_t status = capture->isSpoilt ? cudaErrorStreamCaptureInvalidated
                               : isJoined(*capture->graph, stream->frontier)
                                   ? cudaSuccess
                                   : cudaErrorStreamCaptureUnjoined;
    capture->origin = nullptr;
    for (CUstream_st *member : allStreams())
      if (member->capture == capture) {
        member->capture.reset();
        member->frontier.clear();
      }
    if (graph)
      *graph = status == cudaSuccess ? capture->graph : nullptr;
    return status;
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t handle, cudaStreamCaptureStatus *status) {
  const CUstream_st *stream = streamOf(handle);
  if (!stream)
    return accept(cudaErrorInvalidResourceHandle);
  return answer(status, !stream->capture            ? cudaStreamCaptureStatusNone
                        : stream->capture->isSpoilt ? cudaStreamCaptureStatusInvalidated
                                                    : cudaStreamCaptureStatusActive);
}
