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
  // The previous launch. Its event keeps the OpenCL context, whose address is therefore unique.
  ClEvent ended_;
  cl_context last_context_ = nullptr;
  unsigned last_stream_ = 0;
};

}  // namespace cutocl::runtime
