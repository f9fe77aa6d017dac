// For each of the program's executable graphs, a copy whose kernels are clones. The program's own
// is never changed, and runs whenever the copy cannot.
#pragma once

#include "runtime/shim/Transfer.h"
#include "runtime/shim/clones/Clones.h"
#include "runtime/track/Selection.h"

namespace cuvet::runtime {

class Graphs {
public:
  Graphs(Clones &clones, Written &written, Selection &selection)
      : clones(clones), written(written), selection(selection) {}

  /// Takes note of a call that has succeeded.
  void follow(const CallInfo &info, const Request &request, const std::shared_ptr<Context> &context,
              const Caller &caller);
  /// The call has queued one piece of work in this stream, which may be under capture.
  void followCapture(const void *stream, CUcontext context, const Caller &caller);
  [[nodiscard]] bool hasClones(const Request &launch, const Context &context) const;
  /// Changes the call's arguments, unless it returns null. The GPU must be idle.
  std::shared_ptr<Flight> substitute(const Request &launch,
                                     const std::shared_ptr<const Stack> &stack, bool mayOverlap);
  /// What the nodes of the last flight have used, once it has ended.
  std::vector<Job> takeJobs();

private:
  struct Node {
    CUgraphNode handle = nullptr;
    CUgraphNodeType type{};
    /// It has no spans.
    Job job;
    std::optional<Caller> caller;
    Rows target;
    Rows source;
    /// Null unless it is a kernel with a clone.
    std::shared_ptr<Stage> stage;
    CUDA_KERNEL_NODE_PARAMS kernel{};
    /// The one that the executable graph has.
    std::optional<clone::Handout> handout;
  };
  struct Copy {
    ~Copy();

    std::shared_ptr<Context> context;
    CUgraph graph = nullptr;
    /// Null until it is first launched.
    CUgraphExec executable = nullptr;
    /// Each comes after those that it depends on.
    std::vector<Node> nodes;
    /// By the program's handle, this graph's.
    std::map<CUgraphNode, CUgraphNode> handles;
    unsigned launches = 0;
  };

  std::unique_ptr<Copy> copyOf(CUgraph original, const std::shared_ptr<Context> &context);
  /// False if the graph has a node that the copy cannot stand for.
  bool list(Copy &copy, CUgraph graph, const std::vector<std::size_t> &after);
  void castClone(const Copy &copy, Node &node, const CUDA_KERNEL_NODE_PARAMS &kernel);
  /// Makes the executable graph anew, if a node's arguments have changed.
  static bool instantiate(Copy &copy);

  Clones &clones;
  Written &written;
  Selection &selection;
  std::map<CUgraphExec, std::shared_ptr<Copy>> copies;
  /// Where the program added or captured each node, if that is known.
  std::map<CUgraphNode, Caller> callers;
  std::shared_ptr<Copy> lastCopy;
  std::shared_ptr<Cast> lastCast;
};

} // namespace cuvet::runtime
