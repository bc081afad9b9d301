// Executable graphs: their launches, which take turns, and their updates.
#pragma once

#include "launch/graph.h"

namespace cutocl::runtime {

/// Gives `old` the work of a graph of the same form. Changes nothing unless that is a success.
cudaGraphExecUpdateResultInfo take_work(Graph &old, const Graph &updated);

class Executable {
public:
  /// Fails if the graph has a cycle.
  Executable(const Graph &graph, unsigned long long flags)
      : flags(flags), graph_(graph.clone()), schedule_(*graph_) {}

  /// Runs the graph after the stream's work so far, and after its own previous launch.
  void launch(Stream &stream);

  cudaGraphExecUpdateResultInfo update(const Graph &graph) { return take_work(*graph_, graph); }

  /// What stands for a node of the graph that was instantiated. Fails if nothing does.
  Node &find(cudaGraphNode_t original) { return deref(graph_->find_clone_of(original)); }

  unsigned long long flags;

private:
  std::shared_ptr<Graph> graph_;
  Schedule schedule_;
  // The previous launch. The faults stand for its device, and go when that is reset.
  ClEvent ended_;
  std::weak_ptr<Faults> last_faults_;
  unsigned last_stream_ = 0;
};

}  // namespace cutocl::runtime
