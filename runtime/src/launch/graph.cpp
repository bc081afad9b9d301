// Orders and replays graphs, and makes the work of their nodes.
#include "launch/graph.h"

#include <algorithm>

#include "state/runtime.h"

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

Work freeze_launch(Kernel &kernel, const Shape &shape, void *const *arguments) {
  struct Frozen {
    std::deque<std::string> values;
    std::vector<void *> addresses;
  };
  const auto frozen = std::make_shared<Frozen>();
  for (const module::Parameter &parameter : kernel.description.parameters)
    frozen->addresses.push_back(
        frozen->values.emplace_back(static_cast<const char *>(*arguments++), parameter.size)
            .data());
  return [&kernel, shape, frozen](Stream &stream) {
    enqueue(stream, kernel, shape, frozen->addresses.data());
  };
}

Work host_work(cudaHostFn_t function, void *data) {
  return [=](Stream &stream) {
    stream.call([=](cudaError_t status) {
      if (status == cudaSuccess)
        function(data);
    });
  };
}

Work free_in_graph(void *address) {
  require(deref(runtime().memory.find(address)).is_held_by_graph);
  return [address](Stream &) { deref(runtime().memory.find(address)).is_freed_in_graph = true; };
}

Work allocate_for_graph(Context &context, size_t size, void *&address) {
  Allocation &allocation =
      runtime().memory.allocate(context, MemoryKind::Device, std::max<size_t>(size, 1));
  allocation.is_held_by_graph = allocation.is_freed_in_graph = true;  // until its node runs
  address = allocation.address;
  // By address, because a reset may free it first. If it was never freed, the program now owns it.
  const std::shared_ptr<void> hold(address, [](void *held) {
    Allocation *allocation = runtime().memory.find(held);
    if (!allocation || !std::exchange(allocation->is_held_by_graph, false) ||
        !allocation->is_freed_in_graph)
      return;
    allocation->owner->drain();
    runtime().memory.free(*allocation);
  });
  return [hold](Stream &) {
    if (Allocation *allocation = runtime().memory.find(hold.get()))
      allocation->is_freed_in_graph = false;
  };
}

}  // namespace cutocl::runtime
