// Orders and replays graphs.
#include "launch/graph.h"

#include <deque>
#include <unordered_map>

namespace cutocl::runtime {

Graph Graph::clone() const {
  Graph copy;
  std::unordered_map<const Node *, Node *> copies;
  for (const std::unique_ptr<Node> &node : nodes)
    copies[node.get()] = &copy.add(*node);
  for (const std::unique_ptr<Node> &node : copy.nodes)
    for (Node *&dependency : node->dependencies)
      dependency = copies.at(dependency);
  return copy;
}

Schedule::Schedule(const Graph &original) : graph(original.clone()) {
  std::unordered_map<const Node *, size_t> waiting_for;
  std::unordered_map<const Node *, std::vector<const Node *>> dependents;
  std::deque<const Node *> ready;
  for (const std::unique_ptr<Node> &node : graph.nodes) {
    waiting_for[node.get()] = node->dependencies.size();
    for (const Node *dependency : node->dependencies)
      dependents[dependency].push_back(node.get());
    if (node->dependencies.empty())
      ready.push_back(node.get());
  }
  for (; !ready.empty(); ready.pop_front()) {
    const Node *node = ready.front();
    order.push_back(node);
    for (const Node *dependent : dependents[node])
      if (--waiting_for[dependent] == 0)
        ready.push_back(dependent);
  }
  require(order.size() == graph.nodes.size());
}

void Schedule::run(Stream &stream) const {
  for (const Node *node : order)
    if (node->child)
      node->child->run(stream);
    else if (node->work)
      node->work(stream);
}

}  // namespace cutocl::runtime
