// Orders and replays graphs.
#include "launch/graph.h"

#include <deque>
#include <unordered_map>

namespace cutocl::runtime {

std::shared_ptr<Graph> Graph::clone() const {
  auto copy = std::make_shared<Graph>();
  copy->preludes = preludes;
  copy->user_objects = user_objects;
  std::unordered_map<const Node *, Node *> copies;
  for (const std::unique_ptr<Node> &node : nodes)
    (copies[node.get()] = &copy->add(*node))->original = handle_of(node.get());
  for (const std::unique_ptr<Node> &node : copy->nodes) {
    for (Node *&dependency : node->dependencies)
      dependency = copies.at(dependency);
    for (std::shared_ptr<Graph> &body : node->bodies)
      body = body->clone();
  }
  return copy;
}

Node *Graph::find_clone_of(cudaGraphNode_t original) const {
  for (const std::unique_ptr<Node> &node : nodes) {
    if (original && node->original == original)
      return node.get();
    for (const std::shared_ptr<Graph> &body : node->bodies)
      if (Node *found = body->find_clone_of(original))
        return found;
  }
  return nullptr;
}

Schedule::Schedule(const Graph &graph) : graph_(&graph) {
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
    Step &step = steps_.emplace_back(node);
    for (const std::shared_ptr<Graph> &body : node->bodies)
      step.bodies.emplace_back(*body);
    for (const Node *dependent : dependents[node])
      if (--waiting_for[dependent] == 0)
        ready.push_back(dependent);
  }
  require(steps_.size() == graph.nodes.size());
}

void Schedule::launch(Stream &stream) const {
  prepare(stream);
  run(stream);
}

void Schedule::prepare(Stream &stream) const {
  for (const Work &prelude : graph_->preludes)
    prelude(stream);
  for (const Step &step : steps_)
    for (const Schedule &body : step.bodies)
      body.prepare(stream);
}

void Schedule::run(Stream &stream) const {
  for (const auto &[node, bodies] : steps_) {
    if (node->work && node->is_enabled)
      node->work(stream);
    for (bool goes_on = !bodies.empty(); goes_on;) {
      const size_t chosen = node->choose ? node->choose(stream) : 0;
      if (chosen < bodies.size())
        bodies[chosen].run(stream);
      goes_on = node->repeats && chosen < bodies.size();
    }
  }
  if (!graph_->user_objects.empty())  // they must outlive this launch
    stream.queue_task([kept = graph_->user_objects](cudaError_t) mutable { kept.clear(); });
}

}  // namespace cutocl::runtime
