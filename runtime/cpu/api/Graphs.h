// Graphs, captured or built by hand.
#pragma once

#include "runtime/cpu/api/Streams.h"

// NOLINTBEGIN(readability-identifier-naming): CUDA's names
struct CUgraphNode_st {
  cuvet::runtime::cpu::Task task;
  std::vector<cudaGraphNode_t> dependencies;
};

struct CUgraph_st {
  std::deque<CUgraphNode_st> nodes;
};
// NOLINTEND(readability-identifier-naming)

namespace cuvet::runtime::cpu {

cudaGraph_t createGraph();
[[nodiscard]] bool isGraph(cudaGraph_t graph);
cudaGraphNode_t addNode(CUgraph_st &graph, Task task, std::vector<cudaGraphNode_t> dependencies);

} // namespace cuvet::runtime::cpu
