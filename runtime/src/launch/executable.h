// Executable graphs: their launches, which take turns, and their updates.
#pragma once

#include "launch/graph.h"

namespace cutocl::runtime {

class Executable {
public:
  /// Fails if the graph has a cycle.
  explicit Executable(const Graph &graph);

  /// Runs the graph after the stream's work so far, and after its own previous launch.
  void launch(Stream &stream);

  /// Takes the work of a graph of the same form. Changes nothing unless the result is a success.
  cudaGraphExecUpdateResultInfo update(const Graph &graph);

  /// What stands for a node of the graph that was instantiated, or null.
  Node *find(cudaGraphNode_t original);

private:
  Schedule schedule_;
  std::vector<cudaGraphNode_t> originals_;  // of the schedule's nodes, in the order of its graph
  // The previous launch. The faults stand for its device, and go when that is reset.
  ClEvent ended_;
  std::weak_ptr<Faults> last_faults_;
  unsigned last_stream_ = 0;
};

}  // namespace cutocl::runtime
