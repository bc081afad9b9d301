#include "api/graph_handles.h"

namespace cutocl::runtime {
namespace {

struct GraphHandles {
  std::unordered_map<cudaGraph_t, std::weak_ptr<Graph>> known;
  std::unordered_map<cudaGraph_t, std::shared_ptr<Graph>> given;
};

GraphHandles &graph_handles() {
  static GraphHandles &instance = *new GraphHandles;
  return instance;
}

/// Searches from the newest, which is where dependencies usually are.
Node *search_for_node(const Graph &graph, cudaGraphNode_t handle) {
  for (auto node = graph.nodes.rbegin(); node != graph.nodes.rend(); ++node)
    if (handle_of(node->get()) == handle)
      return node->get();
  return nullptr;
}

}  // namespace

cudaGraph_t lend_graph(const std::shared_ptr<Graph> &graph) {
  auto *const handle = reinterpret_cast<cudaGraph_t>(graph.get());
  graph_handles().known[handle] = graph;
  return handle;
}

cudaGraph_t give_graph(const std::shared_ptr<Graph> &graph) {
  return graph_handles().given.emplace(lend_graph(graph), graph).first->first;
}

void take_back_graph(cudaGraph_t handle) {
  require(!find_graph(handle)->is_being_captured, cudaErrorIllegalState);
  require(graph_handles().given.erase(handle) == 1);
  std::erase_if(graph_handles().known, [](const auto &entry) { return entry.second.expired(); });
}

std::shared_ptr<Graph> find_graph(cudaGraph_t handle) {
  const auto found = graph_handles().known.find(handle);
  require(found != graph_handles().known.end() && !found->second.expired());
  return found->second.lock();
}

Node &node_in(const Graph &graph, cudaGraphNode_t handle) {
  return deref(search_for_node(graph, handle));
}

std::shared_ptr<Graph> graph_of(cudaGraphNode_t handle) {
  for (const auto &[key, known] : graph_handles().known)
    if (std::shared_ptr<Graph> graph = known.lock(); graph && search_for_node(*graph, handle))
      return graph;
  fail(cudaErrorInvalidValue);
}

Node &find_node(cudaGraphNode_t handle) { return node_in(*graph_of(handle), handle); }

HandleTable<Executable, cudaGraphExec_t, cudaErrorInvalidValue> &executables() {
  static auto &instance = *new HandleTable<Executable, cudaGraphExec_t, cudaErrorInvalidValue>;
  return instance;
}

void add_dependency(Node &node, Node &dependency) {
  require(&dependency != &node && std::ranges::count(node.dependencies, &dependency) == 0);
  node.dependencies.push_back(&dependency);
}

void hand_over(std::span<Node *const> nodes, cudaGraphNode_t *array, size_t *count) {
  const size_t room = array ? deref(count) : 0;
  for (size_t i = 0; i < room; ++i)
    array[i] = i < nodes.size() ? handle_of(nodes[i]) : nullptr;
  deref(count) = array ? std::min(room, nodes.size()) : nodes.size();
}

}  // namespace cutocl::runtime
