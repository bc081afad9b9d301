// Orders the launches of an executable graph, and pairs its nodes with those of an update.
#include "launch/executable.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace cutocl::runtime {
namespace {

/// The nodes on which nothing depends, from the newest.
std::vector<Node *> find_sinks(const Graph &graph) {
  std::unordered_set<const Node *> inner;
  for (const std::unique_ptr<Node> &node : graph.nodes)
    inner.insert(node->dependencies.begin(), node->dependencies.end());
  std::vector<Node *> sinks;
  for (const std::unique_ptr<Node> &node : graph.nodes)
    if (!inner.contains(node.get()))
      sinks.push_back(node.get());
  std::ranges::reverse(sinks);
  return sinks;
}

/// Pairs the nodes of two graphs as CUDA does: the sinks in the order in which they were made, and
/// then each node's dependencies in the order in which they were given.
class Pairing {
public:
  Pairing(const Graph &old, const Graph &updated) {
    outcome = pair_edges(old, updated);
    for (size_t i = 0; i < pairs.size() && outcome.result == cudaGraphExecUpdateSuccess; ++i)
      outcome = compare(*pairs[i].first, *pairs[i].second);
  }

  cudaGraphExecUpdateResultInfo outcome = {};
  std::vector<std::pair<Node *, Node *>> pairs;  // the old node, then its update

private:
  /// Returns false if either node already has another partner.
  bool pair(Node *old, Node *updated) {
    if (const auto known = partners_.find(old); known != partners_.end())
      return known->second == updated;
    if (!taken_.insert(updated).second)
      return false;
    partners_.emplace(old, updated);
    pairs.emplace_back(old, updated);
    return true;
  }

  cudaGraphExecUpdateResultInfo pair_edges(const Graph &old, const Graph &updated) {
    constexpr cudaGraphExecUpdateResult kChanged = cudaGraphExecUpdateErrorTopologyChanged;
    if (old.nodes.size() != updated.nodes.size())
      return {kChanged};
    const std::vector<Node *> old_sinks = find_sinks(old), sinks = find_sinks(updated);
    if (sinks.size() != old_sinks.size())
      return {kChanged,
              sinks.size() > old_sinks.size() ? handle_of(sinks[old_sinks.size()]) : nullptr};
    for (size_t i = 0; i < sinks.size(); ++i)
      pair(old_sinks[i], sinks[i]);
    for (size_t next = 0; next < pairs.size(); ++next) {
      const auto [was, node] = pairs[next];
      if (was->dependencies.size() != node->dependencies.size())
        return {kChanged, handle_of(node)};
      for (size_t i = 0; i < node->dependencies.size(); ++i)
        if (!pair(was->dependencies[i], node->dependencies[i]))
          return {kChanged, handle_of(node), handle_of(node->dependencies[i])};
    }
    return {pairs.size() == old.nodes.size() ? cudaGraphExecUpdateSuccess : kChanged};
  }

  static cudaGraphExecUpdateResultInfo compare(const Node &old, Node &updated) {
    if (old.type != updated.type)
      return {cudaGraphExecUpdateErrorNodeTypeChanged, handle_of(&updated)};
    if (old.fixed != updated.fixed)
      return {cudaGraphExecUpdateErrorParametersChanged, handle_of(&updated)};
    for (size_t i = 0; i < old.bodies.size(); ++i)
      if (const Pairing inner(*old.bodies[i], *updated.bodies[i]);
          inner.outcome.result != cudaGraphExecUpdateSuccess)
        return inner.outcome;
    return {cudaGraphExecUpdateSuccess};
  }

  std::unordered_map<const Node *, const Node *> partners_;
  std::unordered_set<const Node *> taken_;
};

}  // namespace

cudaGraphExecUpdateResultInfo take_work(Graph &old, const Graph &updated) {
  const Pairing pairing(old, updated);
  if (pairing.outcome.result != cudaGraphExecUpdateSuccess)
    return pairing.outcome;
  old.preludes = updated.preludes;
  old.user_objects = updated.user_objects;
  for (const auto &[node, update] : pairing.pairs) {
    node->work = update->work;
    node->choose = update->choose;
    for (size_t i = 0; i < node->bodies.size(); ++i)
      take_work(*node->bodies[i], *update->bodies[i]);
  }
  return pairing.outcome;
}

void Executable::launch(Stream &stream) {
  stream.order();  // a launch that spoils a capture must do nothing
  const std::shared_ptr<Faults> last = last_faults_.lock();
  if (last && (last != stream.monitor.faults || last_stream_ != stream.number))
    stream.wait_for(ended_, last);
  schedule_.launch(stream);
  ended_ = stream.record();
  last_faults_ = stream.monitor.faults;
  last_stream_ = stream.number;
}

}  // namespace cutocl::runtime
