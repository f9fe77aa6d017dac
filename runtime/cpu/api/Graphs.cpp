#include "runtime/cpu/api/Graphs.h"

#include "runtime/cpu/api/Copies.h"
#include "runtime/cpu/api/Launches.h"

#include <ranges>
#include <span>

using namespace cuvet::runtime;
using namespace cuvet::runtime::cpu;

struct CUgraphExec_st { // NOLINT(readability-identifier-naming): CUDA's name
  struct Step {
    Task task;
    std::vector<std::size_t> after;
    cudaGraphNode_t origin = nullptr;
  };
  /// Each comes after those that it depends on.
  std::vector<Step> steps;
  /// A graph's launches never overlap.
  Clock lastLaunch;
};

namespace {

using Nodes = const cudaGraphNode_t *;

std::set<cudaGraph_t> &graphs() { return lasting<std::set<cudaGraph_t>>(); }
std::set<cudaGraphExec_t> &executables() { return lasting<std::set<cudaGraphExec_t>>(); }

bool hasNodes(const CUgraph_st &graph, std::span<const cudaGraphNode_t> nodes) {
  return std::ranges::all_of(nodes, [&](cudaGraphNode_t node) {
    return std::ranges::any_of(std::views::reverse(graph.nodes),
                               [&](const CUgraphNode_st &own) { return &own == node; });
  });
}

/// Nothing if the graph has a cycle.
std::optional<CUgraphExec_st> order(CUgraph_st &graph) {
  CUgraphExec_st executable;
  std::map<cudaGraphNode_t, std::size_t> numbers;
  for (std::size_t before = ~std::size_t{0};
       std::exchange(before, numbers.size()) != numbers.size();)
    for (CUgraphNode_st &node : graph.nodes) {
      if (numbers.contains(&node) ||
          !std::ranges::all_of(node.dependencies,
                               [&](cudaGraphNode_t other) { return numbers.contains(other); }))
        continue;
      numbers[&node] = executable.steps.size();
      CUgraphExec_st::Step &step =
          executable.steps.emplace_back(node.task, std::vector<std::size_t>(), &node);
      for (cudaGraphNode_t other : node.dependencies)
        step.after.push_back(numbers[other]);
    }
  return numbers.size() == graph.nodes.size() ? std::optional(std::move(executable)) : std::nullopt;
}

cudaError_t kernelTask(Call &api, const cudaKernelNodeParams *parameters, Task &task) {
  if (!parameters || !parameters->func)
    return cudaErrorInvalidValue;
  std::optional<KernelCall> call = callByAddress(parameters->func, parameters->kernelParams);
  if (!call || parameters->extra)
    api.lacks("the parameters of this kernel; cast its name to 'void *' in a .cu file, and use "
              "kernelParams");
  call->grid = parameters->gridDim;
  call->block = parameters->blockDim;
  call->sharedBytes = parameters->sharedMemBytes;
  call->stack = api.stack;
  call->caller = api.stack->caller;
  const cudaError_t status = checkShape(*call);
  task = taskOf(std::move(*call), false);
  return status;
}

cudaError_t copyTask(Call &call, const cudaMemcpy3DParms *parameters, Task &task) {
  Box target;
  Box source;
  const cudaError_t status =
      parameters ? boxesOf(*parameters, target, source) : cudaErrorInvalidValue;
  return status ? status : prepareCopy(call, target, source, parameters->kind, task);
}

cudaError_t fillTask(Call &call, const cudaMemsetParams *fill, Task &task) {
  if (!fill || (fill->elementSize != 1 && fill->elementSize != 2 && fill->elementSize != 4))
    return cudaErrorInvalidValue;
  return prepareFill(call,
                     Box::of(fill->dst, fill->width * fill->elementSize, fill->height, fill->pitch),
                     fill->value, fill->elementSize, task);
}

cudaError_t hostTask(Call &call, const cudaHostNodeParams *parameters, Task &task) {
  if (!parameters || !parameters->fn)
    return cudaErrorInvalidValue;
  task = {"a host function", call.site(), [host = *parameters] { host.fn(host.userData); },
          cudaGraphNodeTypeHost};
  return cudaSuccess;
}

/// `make` fills in the task, and gives a status.
cudaError_t add(cudaGraphNode_t *node, cudaGraph_t graph, Nodes after, std::size_t count,
                auto &&make) {
  Task task;
  if (const cudaError_t status =
          node && isGraph(graph) && (after || count == 0) && hasNodes(*graph, {after, count})
              ? make(task)
              : cudaErrorInvalidValue)
    return status;
  *node = addNode(*graph, std::move(task), {after, after + count});
  return cudaSuccess;
}

/// Each step comes after the clock and its own dependencies, and the clock then after all of them.
void runGraph(Clock &clock, const CUgraphExec_st &graph) {
  std::vector<Clock> clocks(graph.steps.size(), clock);
  for (std::size_t index = 0; index < clocks.size(); ++index) {
    const CUgraphExec_st::Step &step = graph.steps[index];
    for (const std::size_t earlier : step.after)
      clocks[index].join(clocks[earlier]);
    if (step.task.child)
      runGraph(clocks[index], *step.task.child);
    else
      runAfter(clocks[index], step.task);
    clock.join(clocks[index]);
  }
}

Task *taskIn(cudaGraphExec_t executable, cudaGraphNode_t node) {
  if (!executables().contains(executable))
    return nullptr;
  const auto step = std::ranges::find(executable->steps, node, &CUgraphExec_st::Step::origin);
  return step == executable->steps.end() ? nullptr : &step->task;
}

} // namespace

cudaGraph_t cuvet::runtime::cpu::createGraph() { return *graphs().insert(new CUgraph_st).first; }
bool cuvet::runtime::cpu::isGraph(cudaGraph_t graph) { return graphs().contains(graph); }

cudaGraphNode_t cuvet::runtime::cpu::addNode(CUgraph_st &graph, Task task,
                                             std::vector<cudaGraphNode_t> dependencies) {
  return &graph.nodes.emplace_back(std::move(task), std::move(dependencies));
}

cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned /*flags*/) {
  return perform([&](Call &) {
    return graph ? (*graph = createGraph(), cudaSuccess) : cudaErrorInvalidValue;
  });
}

cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t graph) {
  return perform([&](Call &) {
    if (!clone || !isGraph(graph))
      return cudaErrorInvalidValue;
    *clone = createGraph();
    std::map<cudaGraphNode_t, cudaGraphNode_t> copies;
    for (CUgraphNode_st &node : graph->nodes)
      copies[&node] = addNode(**clone, node.task, node.dependencies);
    for (CUgraphNode_st &node : (*clone)->nodes)
      for (cudaGraphNode_t &other : node.dependencies)
        other = copies[other];
    return cudaSuccess;
  });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return perform([&](Call &) {
    if (graphs().erase(graph) == 0)
      return cudaErrorInvalidValue;
    delete graph;
    return cudaSuccess;
  });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
  return perform([&](Call &) {
    if (!count || !isGraph(graph))
      return cudaErrorInvalidValue;
    for (std::size_t index = 0; nodes && index < *count; ++index)
      nodes[index] = index < graph->nodes.size() ? &graph->nodes[index] : nullptr;
    *count = nodes ? std::min(*count, graph->nodes.size()) : graph->nodes.size();
    return cudaSuccess;
  });
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType *type) {
  return node ? answer(type, node->task.type) : accept(cudaErrorInvalidValue);
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, Nodes from, Nodes to,
                                     const cudaGraphEdgeData * /*edges*/, size_t count) {
  return perform([&](Call &) {
    if (!isGraph(graph) || !hasNodes(*graph, {from, count}) || !hasNodes(*graph, {to, count}))
      return cudaErrorInvalidValue;
    for (std::size_t index = 0; index < count; ++index)
      to[index]->dependencies.push_back(from[index]);
    return cudaSuccess;
  });
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define CUVET_NODE_KIND(Kind, Parameters, make)                                                    \
  cudaError_t cudaGraphAdd##Kind##Node(cudaGraphNode_t *node, cudaGraph_t graph, Nodes after,      \
                                       size_t count, const Parameters *parameters) {               \
    return perform([&](Call &call) {                                                               \
      return add(node, graph, after, count,                                                        \
                 [&](Task &task) { return make(call, parameters, task); });                        \
    });                                                                                            \
  }                                                                                                \
  cudaError_t cudaGraph##Kind##NodeSetParams(cudaGraphNode_t node, const Parameters *parameters) { \
    return perform([&](Call &call) {                                                               \
      return node ? make(call, parameters, node->task) : cudaErrorInvalidValue;                    \
    });                                                                                            \
  }                                                                                                \
  cudaError_t cudaGraphExec##Kind##NodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node, \
                                                 const Parameters *parameters) {                   \
    return perform([&](Call &call) {                                                               \
      Task *task = taskIn(executable, node);                                                       \
      return task ? make(call, parameters, *task) : cudaErrorInvalidValue;                         \
    });                                                                                            \
  }
// NOLINTEND(bugprone-macro-parentheses)
CUVET_NODE_KIND(Kernel, cudaKernelNodeParams, kernelTask)
CUVET_NODE_KIND(Memcpy, cudaMemcpy3DParms, copyTask)
CUVET_NODE_KIND(Memset, cudaMemsetParams, fillTask)
CUVET_NODE_KIND(Host, cudaHostNodeParams, hostTask)

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t *node, cudaGraph_t graph, Nodes after,
                                     size_t count, void *to, const void *from, size_t bytes,
                                     cudaMemcpyKind kind) {
  return perform([&](Call &call) {
    return add(node, graph, after, count, [&](Task &task) {
      return prepareCopy(call, Box::of(to, bytes), Box::of(from, bytes), kind, task);
    });
  });
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t *node, cudaGraph_t graph, Nodes after,
                                       size_t count, cudaGraph_t child) {
  return perform([&](Call &) {
    return add(node, graph, after, count, [&](Task &task) {
      std::optional<CUgraphExec_st> ordered = isGraph(child) ? order(*child) : std::nullopt;
      if (!ordered)
        return cudaErrorInvalidValue;
      task = {.type = cudaGraphNodeTypeGraph,
              .child = std::make_shared<CUgraphExec_st>(std::move(*ordered))};
      return cudaSuccess;
    });
  });
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t *node, cudaGraph_t graph, Nodes after,
                                  size_t count) {
  return perform([&](Call &) {
    return add(node, graph, after, count,
               [](Task &task) { return task.type = cudaGraphNodeTypeEmpty, cudaSuccess; });
  });
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                                 unsigned long long /*flags*/) {
  return perform([&](Call &) {
    std::optional<CUgraphExec_st> ordered =
        executable && isGraph(graph) ? order(*graph) : std::nullopt;
    if (!ordered)
      return cudaErrorInvalidValue;
    executables().insert(*executable = new CUgraphExec_st(std::move(*ordered)));
    return cudaSuccess;
  });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *executable, cudaGraph_t graph,
                                          unsigned long long flags) {
  return cudaGraphInstantiate(executable, graph, flags);
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                                 cudaGraphNode_t * /*failed*/, char * /*log*/, size_t /*bytes*/) {
  return cudaGraphInstantiate(executable, graph, 0);
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                cudaGraphNode_t * /*failed*/, cudaGraphExecUpdateResult *result) {
  return perform([&](Call &) {
    using Step = CUgraphExec_st::Step;
    const std::optional<CUgraphExec_st> ordered =
        result && executables().contains(executable) && isGraph(graph) ? order(*graph)
                                                                       : std::nullopt;
    if (!ordered)
      return cudaErrorInvalidValue;

    *result = cudaGraphExecUpdateErrorTopologyChanged;
    if (!std::ranges::equal(ordered->steps, executable->steps, [](const Step &a, const Step &b) {
          return a.after == b.after && a.task.type == b.task.type;
        }))
      return cudaErrorGraphExecUpdateFailure;
    for (std::size_t index = 0; index < ordered->steps.size(); ++index)
      executable->steps[index].task = ordered->steps[index].task;
    *result = cudaGraphExecUpdateSuccess;
    return cudaSuccess;
  });
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *info) {
  return cudaGraphExecUpdate(executable, graph, nullptr, info ? &(*info = {}).result : nullptr);
}

cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t /*stream*/) {
  return perform([&](Call &) {
    return executables().contains(executable) ? cudaSuccess : cudaErrorInvalidValue;
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t handle) {
  return perform([&](Call &) {
    CUstream_st *stream = streamOf(handle);
    if (const cudaError_t status = !executables().contains(executable) ? cudaErrorInvalidValue
                                   : !stream         ? cudaErrorInvalidResourceHandle
                                   : stream->capture ? cudaErrorStreamCaptureUnsupported
                                                     : catchUp(*stream))
      return status;
    stream->clock.join(executable->lastLaunch);
    runGraph(stream->clock, *executable);
    executable->lastLaunch = stream->clock;
    return cudaSuccess;
  });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
  return perform([&](Call &) {
    if (executables().erase(executable) == 0)
      return cudaErrorInvalidValue;
    delete executable;
    return cudaSuccess;
  });
}
