// Graphs: recorded work with dependencies. A launch replays it on one stream, in a valid order.
#pragma once

#include "queue/stream.h"

namespace cutocl::runtime {

using Work = std::function<void(Stream &)>;

struct Graph;

struct Node {
  cudaGraphNodeType type = cudaGraphNodeTypeEmpty;
  Work work;                  // may be empty
  std::vector<size_t> fixed;  // the parameters that an update must leave as they are
  /// A child graph, or those of a conditional node.
  std::vector<std::shared_ptr<Graph>> bodies;
  /// Of a conditional node: waits for the stream, and gives the index of the body to run, if any.
  std::function<size_t(Stream &)> choose;
  bool repeats = false;  // until none is chosen
  bool is_enabled = true;
  std::vector<Node *> dependencies;
  cudaGraphNode_t original = nullptr;  // if it is in a clone
};

inline cudaGraphNode_t handle_of(Node *node) { return reinterpret_cast<cudaGraphNode_t>(node); }

struct Graph {
  Node &add(Node node) { return *nodes.emplace_back(std::make_unique<Node>(std::move(node))); }
  /// With clones of its nodes' bodies.
  [[nodiscard]] std::shared_ptr<Graph> clone() const;
  /// The node of this clone, or of one of its bodies, that stands for `original`. Null if none
  /// does.
  [[nodiscard]] Node *find_clone_of(cudaGraphNode_t original) const;

  std::vector<std::unique_ptr<Node>> nodes;
  std::vector<Work> preludes;  // done at each launch of the outermost graph, before any node
  std::map<std::shared_ptr<void>, size_t> user_objects;  // with its number of references to each
  bool is_being_captured = false;
};

/// An order of a graph's nodes that honours their dependencies. The graph must keep its edges.
class Schedule {
public:
  /// Fails if the graph has a cycle.
  explicit Schedule(const Graph &graph);
  void launch(Stream &stream) const;

private:
  void prepare(Stream &stream) const;
  void run(Stream &stream) const;

  struct Step {
    const Node *node;
    std::vector<Schedule> bodies;
  };

  const Graph *graph_;
  std::vector<Step> steps_;
};

}  // namespace cutocl::runtime
