#include "runtime/shim/clones/Graphs.h"

#include "runtime/host/Session.h"
#include "runtime/shim/Settings.h"

#include <algorithm>

namespace cuvet::runtime {
namespace {

using Step = CallInfo::GraphStep;

constexpr std::size_t mostNodes = 4096;
/// A graph's own order is the same each time, so it is looked at only in its first launches.
constexpr unsigned launchesToCompare = 3;

std::vector<CUgraphNode> nodesOf(CUgraph graph) {
  std::size_t count = 0;
  vendor.cuGraphGetNodes(graph, nullptr, &count);
  std::vector<CUgraphNode> nodes(count);
  vendor.cuGraphGetNodes(graph, nodes.data(), &count);
  return nodes;
}

std::vector<CUgraphNode> dependenciesOf(CUgraphNode node) {
  std::size_t count = 0;
  vendor.cuGraphNodeGetDependencies_v2(node, nullptr, nullptr, &count);
  std::vector<CUgraphNode> nodes(count);
  std::vector<CUgraphEdgeData> edges(count);
  if (count > 0)
    vendor.cuGraphNodeGetDependencies_v2(node, nodes.data(), edges.data(), &count);
  return nodes;
}

Rows sideOf(const CUDA_MEMCPY3D &copy, CUmemorytype type, const void *host, CUdeviceptr device,
            std::size_t pitch, std::size_t x, std::size_t y) {
  if (type == CU_MEMORYTYPE_ARRAY)
    return {};
  return {(type == CU_MEMORYTYPE_HOST ? addressOf(host) : device) + y * pitch + x,
          copy.WidthInBytes, copy.Height, pitch};
}

} // namespace

Graphs::Copy::~Copy() {
  if (context->isDestroyed)
    return;
  aside(context->handle, [&] {
    if (executable)
      vendor.cuGraphExecDestroy(executable);
    return graph ? vendor.cuGraphDestroy(graph) : CUDA_SUCCESS;
  }).wait();
}

bool Graphs::list(Copy &copy, CUgraph graph, const std::vector<std::size_t> &after) {
  std::map<CUgraphNode, std::vector<CUgraphNode>> waiting;
  std::vector<CUgraphNode> handles = nodesOf(graph);
  for (CUgraphNode handle : handles)
    waiting[handle] = dependenciesOf(handle);
  std::map<CUgraphNode, std::size_t> listed;
  const auto add = [&](CUgraphNode handle) {
    Node node{handle};
    node.job.after = after;
    for (CUgraphNode parent : waiting[handle])
      node.job.after.push_back(listed[parent]);
    vendor.cuGraphNodeGetType(handle, &node.type);
    CUgraph child = nullptr;
    CUDA_MEMCPY3D moved{.srcMemoryType = CU_MEMORYTYPE_HOST, .dstMemoryType = CU_MEMORYTYPE_HOST};
    CUDA_MEMSET_NODE_PARAMS fill{};
    switch (node.type) {
    case CU_GRAPH_NODE_TYPE_GRAPH: {
      const std::size_t first = copy.nodes.size();
      if (vendor.cuGraphChildGraphNodeGetGraph(handle, &child) ||
          !list(copy, child, node.job.after))
        return false;
      for (std::size_t index = first; index < copy.nodes.size(); ++index)
        node.job.after.push_back(index);
      break;
    }
    case CU_GRAPH_NODE_TYPE_KERNEL:
      if (vendor.cuGraphKernelNodeGetParams_v2(handle, &node.kernel))
        return false;
      break;
    case CU_GRAPH_NODE_TYPE_MEMCPY:
      if (vendor.cuGraphMemcpyNodeGetParams(handle, &moved) || moved.Depth > 1 || moved.dstZ ||
          moved.srcZ)
        return false;
      node.job.name = "a graph's copy";
      node.target = sideOf(moved, moved.dstMemoryType, moved.dstHost, moved.dstDevice,
                           moved.dstPitch, moved.dstXInBytes, moved.dstY);
      node.source = sideOf(moved, moved.srcMemoryType, moved.srcHost, moved.srcDevice,
                           moved.srcPitch, moved.srcXInBytes, moved.srcY);
      break;
    case CU_GRAPH_NODE_TYPE_MEMSET:
      vendor.cuGraphMemsetNodeGetParams(handle, &fill);
      node.job.name = "a graph's fill";
      node.target = {fill.dst, fill.width * fill.elementSize, fill.height, fill.pitch};
      break;
    case CU_GRAPH_NODE_TYPE_HOST:
    case CU_GRAPH_NODE_TYPE_EMPTY:
    case CU_GRAPH_NODE_TYPE_EVENT_RECORD:
    case CU_GRAPH_NODE_TYPE_WAIT_EVENT:
      break;
    default:
      return false;
    }
    listed[handle] = copy.nodes.size();
    copy.nodes.push_back(std::move(node));
    return true;
  };
  if (copy.nodes.size() + handles.size() > mostNodes)
    return false;
  while (listed.size() < handles.size())
    for (CUgraphNode handle : handles)
      if (!listed.contains(handle) &&
          std::ranges::all_of(waiting[handle],
                              [&](CUgraphNode one) { return listed.contains(one); }) &&
          !add(handle))
        return false;
  return true;
}

void Graphs::castClone(const Copy &copy, Node &node, const CUDA_KERNEL_NODE_PARAMS &kernel) {
  CUfunction function = kernel.func ? kernel.func : reinterpret_cast<CUfunction>(kernel.kern);
  const KernelSeen &seen = lasting<Inventory>().kernelOf(copy.context->handle, function);
  const Launched launch{.kernel = seen.id,
                        .grid = {kernel.gridDimX, kernel.gridDimY, kernel.gridDimZ},
                        .block = {kernel.blockDimX, kernel.blockDimY, kernel.blockDimZ},
                        .sharedBytes = kernel.sharedMemBytes,
                        .fate = Launched::Fate::Patched};
  node.kernel = kernel;
  node.job.name = "'" + kernelNameOf(seen.mangled) + "'";
  node.stage = nullptr;
  std::shared_ptr<Clone> clone = selection.admitsClone(launch, seen.mangled.c_str())
                                     ? clones.find(copy.context, function, seen.mangled.c_str())
                                     : nullptr;
  const std::optional<Fit> fit = clone ? clone->fit(launch, false) : std::nullopt;
  if (!fit)
    return;
  node.stage = std::make_shared<Stage>();
  node.stage->arguments = Arguments(
      clone->parameters, {.arguments = kernel.kernelParams, .packedArguments = kernel.extra});
  node.stage->clone = std::move(clone);
  node.stage->fit = *fit;
  node.stage->launch = launch;
}

std::unique_ptr<Graphs::Copy> Graphs::copyOf(CUgraph original,
                                             const std::shared_ptr<Context> &context) {
  auto copy = std::make_unique<Copy>();
  copy->context = context;
  const CUresult result =
      aside(context->handle, [&] {
        if (vendor.cuGraphClone(&copy->graph, original) || !list(*copy, copy->graph, {}))
          return CUDA_ERROR_NOT_SUPPORTED;
        for (CUgraphNode handle : nodesOf(original))
          vendor.cuGraphNodeFindInClone(&copy->handles[handle], handle, copy->graph);
        return CUDA_SUCCESS;
      }).get();
  if (result != CUDA_SUCCESS)
    return nullptr;
  std::map<CUgraphNode, Caller> added;
  for (const auto &[programs, own] : copy->handles)
    if (callers.contains(programs))
      added[own] = callers[programs];
  for (Node &node : copy->nodes) {
    if (added.contains(node.handle))
      node.caller = added[node.handle];
    if (node.type == CU_GRAPH_NODE_TYPE_KERNEL)
      castClone(*copy, node, node.kernel);
  }
  return std::ranges::any_of(copy->nodes, [](const Node &node) { return node.stage != nullptr; })
             ? std::move(copy)
             : nullptr;
}

void Graphs::follow(const CallInfo &info, const Request &request,
                    const std::shared_ptr<Context> &context, const Caller &caller) {
  if (info.graphStep == Step::AddNode) {
    callers[request.node] = caller;
    return;
  }
  std::shared_ptr<Copy> copy = std::exchange(copies[request.executable], nullptr);
  if (info.graphStep == Step::Instantiate && caller.owner != Owner::Vendor)
    copies[request.executable] = copyOf(request.graph, context);
  if (info.graphStep != Step::SetKernel || !copy)
    return;
  const auto node = std::ranges::find(copy->nodes, copy->handles[request.node], &Node::handle);
  if (node == copy->nodes.end())
    return;
  castClone(*copy, *node, *request.kernelNode);
  if (!node->stage)
    return;
  node->handout.reset();
  copies[request.executable] = std::move(copy);
}

void Graphs::followCapture(const void *stream, CUcontext context, const Caller &caller) {
  CUstreamCaptureStatus status{};
  const CUgraphNode *last = nullptr;
  std::size_t count = 0;
  // Another thread asks, for which the default streams would be other ones.
  if (stream && stream != CU_STREAM_LEGACY && stream != CU_STREAM_PER_THREAD &&
      aside(context,
            [&] {
              return vendor.cuStreamGetCaptureInfo_v3(
                  static_cast<CUstream>(const_cast<void *>(stream)), &status, nullptr, nullptr,
                  &last, nullptr, &count);
            }).get() == CUDA_SUCCESS &&
      status == CU_STREAM_CAPTURE_STATUS_ACTIVE && count == 1)
    callers[*last] = caller;
}

bool Graphs::hasClones(const Request &launch, const Context &context) const {
  const auto found = copies.find(launch.executable);
  return found != copies.end() && found->second && found->second->context.get() == &context;
}

bool Graphs::instantiate(Copy &copy) {
  const auto isCurrent = [](const Node &node) {
    return !node.stage || node.handout == node.stage->handout;
  };
  if (std::ranges::all_of(copy.nodes, isCurrent))
    return true;
  return aside(copy.context->handle, [&] {
           if (copy.executable)
             vendor.cuGraphExecDestroy(std::exchange(copy.executable, nullptr));
           for (Node &node : copy.nodes) {
             if (isCurrent(node))
               continue;
             node.handout = node.stage->handout;
             CUDA_KERNEL_NODE_PARAMS kernel = node.kernel;
             kernel.func = node.stage->clone->function;
             kernel.kern = nullptr;
             kernel.sharedMemBytes = node.stage->fit.sharedBytes;
             kernel.kernelParams = node.stage->cloneArguments();
             kernel.extra = nullptr;
             if (const CUresult result = vendor.cuGraphKernelNodeSetParams_v2(node.handle, &kernel))
               return result;
           }
           return vendor.cuGraphInstantiateWithFlags(&copy.executable, copy.graph, 0);
         }).get() == CUDA_SUCCESS;
}

std::shared_ptr<Flight> Graphs::substitute(const Request &launch,
                                           const std::shared_ptr<const Stack> &stack,
                                           bool mayOverlap) {
  lastCopy = copies[launch.executable];
  Copy &copy = *lastCopy;

  lastCast = std::make_shared<Cast>(Cast{
      .stack = stack,
      .need = mayOverlap || (lasting<Settings>().seeksOrder && copy.launches++ < launchesToCompare)
                  ? Footprints::Need::All
                  : Footprints::Need::None,
      .isGraph = true});
  std::size_t untraced = 0;
  for (Node &node : copy.nodes) {
    const Caller caller = node.caller.value_or(stack->caller);
    node.job.site = caller.site;
    written.filled(node.target.start, node.target.reach());
    if (node.stage) {
      if (!clones.seat(copy.context, *node.stage, lastCast->stages.size()))
        return nullptr;
      node.stage->launch.caller = caller;
      lastCast->stages.push_back(node.stage);
    } else if (node.type == CU_GRAPH_NODE_TYPE_KERNEL) {
      written.forgetAll();
      ++untraced;
    }
  }
  std::shared_ptr<Flight> flight = clones.prepare(copy.context, lastCast);
  if (!flight || !instantiate(copy)) {
    copies.erase(launch.executable);
    return nullptr;
  }
  for (; untraced > 0; --untraced)
    session().post(RanUntraced{Excuse::Reason::Graph});
  *launch.places.executable = copy.executable;
  return flight;
}

std::vector<Job> Graphs::takeJobs() {
  const std::shared_ptr<Copy> copy = std::exchange(lastCopy, nullptr);
  const std::shared_ptr<Cast> cast = std::exchange(lastCast, nullptr);
  // Events may order the nodes with any other work.
  if (!cast || cast->need == Footprints::Need::None || cast->footprints.empty() ||
      std::ranges::any_of(copy->nodes, [](const Node &node) {
        return node.type == CU_GRAPH_NODE_TYPE_EVENT_RECORD ||
               node.type == CU_GRAPH_NODE_TYPE_WAIT_EVENT;
      }))
    return {};
  std::vector<Job> jobs;
  auto footprint = cast->footprints.begin();
  for (const Node &node : copy->nodes) {
    Transfer transfer;
    transfer.add(node.target, node.source);
    jobs.emplace_back(node.job).spans = node.stage ? std::move(*footprint++) : transfer.spans();
  }
  return jobs;
}

} // namespace cuvet::runtime
