// Graphs: recorded work with dependencies. A launch replays it on one stream, in a valid order.
#pragma once

#include <deque>

#include "core/launch.h"
#include "core/stream.h"

namespace cutocl::runtime {

using Work = std::function<void(Stream &)>;

struct Node {
  cudaGraphNodeType type = cudaGraphNodeTypeEmpty;
  Work work;  // may be empty
  std::vector<Node *> dependencies;
};

struct Graph {
  Node &add(Node node) { return *nodes.emplace_back(std::make_unique<Node>(std::move(node))); }
  Graph clone() const;

  std::vector<std::unique_ptr<Node>> nodes;
};

/// A graph's work in an order that honours its dependencies. It outlives the graph.
struct Schedule {
  struct Step {
    const Node *origin;  // only compared, never followed
    cudaGraphNodeType type;
    Work work;
  };

  /// Fails if the graph has a cycle.
  explicit Schedule(const Graph &graph);
  void run(Stream &stream) const;

  std::vector<Step> steps;
};

/// A graph that is being recorded from one stream and those that have joined it.
struct Capture {
  Graph graph;
  Stream *origin = nullptr;  // null once it has ended
  bool is_invalidated = false;
};

/// Adds work to the capture that the stream is in.
void capture(Stream &stream, cudaGraphNodeType type, Work work);

/// Fails, and spoils the capture, if the stream is in one.
void forbid_capture(Stream &stream);

/// Does the work on the stream, or captures it.
template <class Function>
void submit(Stream &stream, cudaGraphNodeType type, const Function &work) {
  if (stream.capturing.capture)
    capture(stream, type, work);
  else
    work(stream);
}

/// A launch with a copy of its arguments.
Work freeze_launch(Kernel &kernel, const Shape &shape, void *const *arguments);

/// A host function, which is skipped if earlier work has failed.
Work host_work(cudaHostFn_t function, void *data);

/// Device memory that keeps its address for as long as a copy of the returned work exists.
Work allocate_for_graph(Context &context, size_t size, void *&address);

/// Frees memory in a graph, which only marks it: it is needed again at the next launch.
Work free_in_graph(void *address);

}  // namespace cutocl::runtime
