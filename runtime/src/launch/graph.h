// Graphs: recorded work with dependencies. A launch replays it on one stream, in a valid order.
#pragma once

#include "queue/stream.h"

namespace cutocl::runtime {

using Work = std::function<void(Stream &)>;

struct Schedule;

struct Node {
  cudaGraphNodeType type = cudaGraphNodeTypeEmpty;
  Work work;                  // may be empty
  std::vector<size_t> fixed;  // the parameters that an update must leave as they are
  std::shared_ptr<const Schedule> child;
  std::vector<Node *> dependencies;
};

inline cudaGraphNode_t handle_of(Node *node) { return reinterpret_cast<cudaGraphNode_t>(node); }

struct Graph {
  Node &add(Node node) { return *nodes.emplace_back(std::make_unique<Node>(std::move(node))); }
  Graph clone() const;

  std::vector<std::unique_ptr<Node>> nodes;
};

/// A copy of a graph, with an order that honours its dependencies.
struct Schedule {
  /// Fails if the graph has a cycle.
  explicit Schedule(const Graph &original);
  void run(Stream &stream) const;

  Graph graph;
  std::vector<const Node *> order;
};

}  // namespace cutocl::runtime
