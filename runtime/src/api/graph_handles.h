// What the handles of graphs, of their nodes and of executables stand for.
#pragma once

#include <algorithm>
#include <span>

#include "base/handles.h"
#include "launch/executable.h"

namespace cutocl::runtime {

/// The handle holds for as long as something else keeps the graph.
cudaGraph_t lend_graph(const std::shared_ptr<Graph> &graph);
/// The handle holds until it is taken back.
cudaGraph_t give_graph(const std::shared_ptr<Graph> &graph);
void take_back_graph(cudaGraph_t handle);
std::shared_ptr<Graph> find_graph(cudaGraph_t handle);

/// Each fails unless there is such a node.
Node &node_in(const Graph &graph, cudaGraphNode_t handle);
std::shared_ptr<Graph> graph_of(cudaGraphNode_t handle);
Node &find_node(cudaGraphNode_t handle);

HandleTable<Executable, cudaGraphExec_t, cudaErrorInvalidValue> &executables();

/// Fails if the edge exists, or leads from the node to itself.
void add_dependency(Node &node, Node &dependency);

/// Tells the count, and fills an array of `*count` elements if there is one, with nulls at its end.
void hand_over(std::span<Node *const> nodes, cudaGraphNode_t *array, size_t *count);

}  // namespace cutocl::runtime
