// CUDA's calls on whole graphs: their edges, and the executables that are made of them.
#include <cuda_runtime_api.h>

#include <fstream>

#include "api/graph_handles.h"
#include "state/capture.h"
#include "state/runtime.h"
#include "state/work.h"

using namespace cutocl::runtime;

namespace {

template <class Test> std::vector<Node *> nodes_where(const Graph &graph, const Test &test) {
  std::vector<Node *> found;
  for (const std::unique_ptr<Node> &node : graph.nodes)
    if (test(*node))
      found.push_back(node.get());
  return found;
}

/// All edges are of the default kind, whose data are zeros.
void describe_edges(cudaGraphEdgeData *edges, size_t count) {
  if (edges)
    std::fill_n(edges, count, cudaGraphEdgeData{});
}

template <class Edit>
cudaError_t edit_edges(cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                       size_t count, const Edit &edit, const char *call = __builtin_FUNCTION()) {
  return api(
      [&] {
        const std::shared_ptr<Graph> found = find_graph(graph);
        require(count == 0 || (from && to));
        for (size_t i = 0; i < count; ++i)
          edit(node_in(*found, to[i]), node_in(*found, from[i]));
      },
      call);
}

Node &switchable_node(cudaGraphExec_t exec, cudaGraphNode_t node) {
  Node &found = executables().at(exec).find(node);
  require(found.type <= cudaGraphNodeTypeMemset);
  return found;
}

void write_dot(const Graph &graph, std::ostream &out) {
  constexpr std::array kTypes = {
      "kernel",       "copy", "fill", "host",     "graph", "empty", "wait for event",
      "record event", "",     "",     "allocate", "free",  "",      "conditional"};
  for (const std::unique_ptr<Node> &node : graph.nodes) {
    const auto *launch = node->work.target<FrozenLaunch>();
    out << '"' << node.get() << "\" [label=\""
        << (launch ? launch->kernel.description.name : kTypes.at(node->type)) << "\"];\n";
    for (const Node *dependency : node->dependencies)
      out << '"' << dependency << "\" -> \"" << node.get() << "\";\n";
    for (const std::shared_ptr<Graph> &body : node->bodies) {
      out << "subgraph \"cluster " << body.get() << "\" {\n";
      write_dot(*body, out);
      out << "}\n";
    }
  }
}

}  // namespace

cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned flags) {
  return api([&] {
    require(graph && flags == 0);
    *graph = give_graph(std::make_shared<Graph>());
  });
}

cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t original) {
  return api([&] {
    require(clone != nullptr);
    *clone = give_graph(find_graph(original)->clone());
  });
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t *node, cudaGraphNode_t original,
                                     cudaGraph_t clone) {
  return api([&] { deref(node) = handle_of(&deref(find_graph(clone)->find_clone_of(original))); });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return releasing_api([&] { take_back_graph(graph); });
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node) {
  return api([&] {
    const std::shared_ptr<Graph> graph = graph_of(node);
    Node *doomed = &node_in(*graph, node);
    require(!graph->is_being_captured, cudaErrorIllegalState);
    for (const std::unique_ptr<Node> &other : graph->nodes)
      std::erase(other->dependencies, doomed);
    std::erase_if(graph->nodes, [&](const auto &each) { return each.get() == doomed; });
  });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, const cudaGraphEdgeData *,
                                     size_t count) {
  return edit_edges(graph, from, to, count, add_dependency);
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                        const cudaGraphNode_t *to, const cudaGraphEdgeData *,
                                        size_t count) {
  return edit_edges(graph, from, to, count, [](Node &node, Node &dependency) {
    require(std::erase(node.dependencies, &dependency) == 1);
  });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
  return api([&] {
    hand_over(nodes_where(*find_graph(graph), [](const Node &) { return true; }), nodes, count);
  });
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
  return api([&] {
    const auto is_root = [](const Node &node) { return node.dependencies.empty(); };
    hand_over(nodes_where(*find_graph(graph), is_root), nodes, count);
  });
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                              cudaGraphEdgeData *edges, size_t *count) {
  return api([&] {
    require(!from == !to);
    std::vector<Node *> starts, ends;
    for (const std::unique_ptr<Node> &node : find_graph(graph)->nodes)
      for (Node *dependency : node->dependencies) {
        starts.push_back(dependency);
        ends.push_back(node.get());
      }
    size_t room = from ? deref(count) : 0;
    describe_edges(edges, room);
    hand_over(starts, from, &room);
    hand_over(ends, to, count);
  });
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *dependencies,
                                         cudaGraphEdgeData *edges, size_t *count) {
  return api([&] {
    hand_over(find_node(node).dependencies, dependencies, count);
    describe_edges(edges, dependencies ? *count : 0);
  });
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t *dependents,
                                           cudaGraphEdgeData *edges, size_t *count) {
  return api([&] {
    const Node *found = &find_node(node);
    const auto depends = [&](const Node &other) {
      return std::ranges::count(other.dependencies, found) > 0;
    };
    hand_over(nodes_where(*graph_of(node), depends), dependents, count);
    describe_edges(edges, dependents ? *count : 0);
  });
}

cudaError_t cudaGraphDebugDotPrint(cudaGraph_t graph, const char *path, unsigned) {
  return api([&] {
    const std::shared_ptr<Graph> found = find_graph(graph);
    std::ofstream out(&deref(path));
    out << "digraph dot {\n";
    write_dot(*found, out);
    if (!(out << "}" << std::endl))  // NOLINT(performance-avoid-endl): only a flush shows a failure
      fail(cudaErrorOperatingSystem, concat("cannot write the graph to '", path, "'"));
  });
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *exec, cudaGraph_t graph,
                                 unsigned long long flags) {
  return api([&] {
    require(exec != nullptr);
    if (flags & cudaGraphInstantiateFlagDeviceLaunch)
      fail(cudaErrorNotSupported, "an OpenCL kernel cannot launch a graph");
    forbid_unsafe_call();
    *exec = executables().add(Executable(*find_graph(graph), flags));
  });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *exec, cudaGraph_t graph,
                                          unsigned long long flags) {
  return cudaGraphInstantiate(exec, graph, flags);
}

cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t *exec, cudaGraph_t graph,
                                           cudaGraphInstantiateParams *params) {
  if (!params)
    return api([] { fail(cudaErrorInvalidValue); });
  const cudaError_t error = cudaGraphInstantiate(exec, graph, params->flags);
  params->errNode_out = nullptr;
  params->result_out =
      error == cudaSuccess ? cudaGraphInstantiateSuccess : cudaGraphInstantiateError;
  return error;
}

cudaError_t cudaGraphExecGetFlags(cudaGraphExec_t exec, unsigned long long *flags) {
  return api([&] {
    deref(flags) = executables().at(exec).flags & ~(0ULL | cudaGraphInstantiateFlagUpload);
  });
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t exec, cudaGraphNode_t node, unsigned enabled) {
  return api([&] { switchable_node(exec, node).is_enabled = enabled != 0; });
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t exec, cudaGraphNode_t node, unsigned *enabled) {
  return api([&] { deref(enabled) = switchable_node(exec, node).is_enabled; });
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *info) {
  return api([&] {
    require(info != nullptr);
    *info = executables().at(exec).update(*find_graph(graph));
    require(info->result == cudaGraphExecUpdateSuccess, cudaErrorGraphExecUpdateFailure);
  });
}

cudaError_t cudaGraphUpload(cudaGraphExec_t exec, cudaStream_t stream) {
  return api([&] {
    executables().at(exec);
    find_uncaptured(stream);
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t exec, cudaStream_t stream) {
  return api([&] {
    Executable &executable = executables().at(exec);
    executable.launch(find_uncaptured(stream));
  });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t exec) {
  return releasing_api([&] {
    forbid_unsafe_call();
    executables().erase(exec);
  });
}
