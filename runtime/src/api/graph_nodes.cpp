// CUDA's calls that add a graph's nodes, read them back and change them.
#include <cuda_runtime_api.h>

#include "api/copies.h"
#include "api/events.h"
#include "api/graph_handles.h"
#include "api/node_kinds.h"
#include "state/runtime.h"

using namespace cutocl::runtime;

namespace {

/// Where a new node goes, and who is told of it.
struct Placement {
  cudaGraphNode_t *result;
  cudaGraph_t graph;
  const cudaGraphNode_t *dependencies;
  size_t count;
};

void add_node(const Placement &place, Node node) {
  const std::shared_ptr<Graph> graph = find_graph(place.graph);
  require(place.result && (place.dependencies || place.count == 0));
  for (size_t i = 0; i < place.count; ++i)
    add_dependency(node, node_in(*graph, place.dependencies[i]));
  *place.result = handle_of(&graph->add(std::move(node)));
}

void change_node(Node &node, Node changed) {
  require(node.type == changed.type);
  node.work = std::move(changed.work);
  node.fixed = std::move(changed.fixed);
  node.bodies = std::move(changed.bodies);
}

/// An executable has an order for each body, which must therefore keep its form.
void change_in_executable(Node &node, Node changed) {
  if (node.type == cudaGraphNodeTypeGraph && changed.type == node.type)
    require(take_work(*node.bodies[0], *changed.bodies[0]).result == cudaGraphExecUpdateSuccess);
  else
    change_node(node, std::move(changed));
}

/// Fails if the node is of another kind.
template <class Kind> Kind &work_of(cudaGraphNode_t node) {
  return deref(find_node(node).work.target<Kind>());
}

cudaEvent_t event_of(cudaGraphNode_t node, cudaGraphNodeType type) {
  require(find_node(node).type == type);
  return work_of<EventWork>(node).event;
}

}  // namespace

#define CUTOCL_NODE(added, changed, make, ...)                                                     \
  cudaError_t cudaGraphAdd##added(cudaGraphNode_t *node, cudaGraph_t graph,                        \
                                  const cudaGraphNode_t *dependencies, size_t count,               \
                                  __VA_ARGS__) {                                                   \
    [[maybe_unused]] const Node *const old = nullptr;                                              \
    return api([&] { add_node({node, graph, dependencies, count}, make); });                       \
  }                                                                                                \
  cudaError_t cudaGraph##changed(cudaGraphNode_t node, __VA_ARGS__) {                              \
    return api([&] {                                                                               \
      Node *const old = &find_node(node);                                                          \
      change_node(*old, make);                                                                     \
    });                                                                                            \
  }                                                                                                \
  cudaError_t cudaGraphExec##changed(cudaGraphExec_t exec, cudaGraphNode_t node, __VA_ARGS__) {    \
    return api([&] {                                                                               \
      Node *const old = &executables().at(exec).find(node);                                        \
      change_in_executable(*old, make);                                                            \
    });                                                                                            \
  }
#include <cutocl/api/graph_nodes.def>
#undef CUTOCL_NODE

cudaError_t cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph,
                             const cudaGraphNode_t *dependencies, const cudaGraphEdgeData *,
                             size_t count, cudaGraphNodeParams *params) {
  return api([&] { add_node({node, graph, dependencies, count}, node_for(params)); });
}

cudaError_t cudaGraphNodeSetParams(cudaGraphNode_t node, cudaGraphNodeParams *params) {
  return api([&] {
    Node &old = find_node(node);
    change_node(old, node_for(params, &old));
  });
}

cudaError_t cudaGraphExecNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                       cudaGraphNodeParams *params) {
  return api([&] {
    Node &old = executables().at(exec).find(node);
    change_in_executable(old, node_for(params, &old));
  });
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                  const cudaGraphNode_t *dependencies, size_t count) {
  return api([&] { add_node({node, graph, dependencies, count}, {}); });
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                       const cudaGraphNode_t *dependencies, size_t count,
                                       cudaGraph_t child) {
  return api([&] { add_node({node, graph, dependencies, count}, child_node(child)); });
}

cudaError_t cudaGraphExecChildGraphNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                                 cudaGraph_t child) {
  return api([&] { change_in_executable(executables().at(exec).find(node), child_node(child)); });
}

cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                     const cudaGraphNode_t *dependencies, size_t count,
                                     cudaMemAllocNodeParams *params) {
  return api([&] { add_node({node, graph, dependencies, count}, allocation_node(params)); });
}

cudaError_t cudaGraphAddMemFreeNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                    const cudaGraphNode_t *dependencies, size_t count,
                                    void *devPtr) {
  return api([&] { add_node({node, graph, dependencies, count}, free_node(devPtr)); });
}

cudaError_t cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle *handle, cudaGraph_t graph,
                                             unsigned initial, unsigned flags) {
  return api([&] {
    require(handle && flags <= cudaGraphCondAssignDefault);
    *handle = add_condition(*find_graph(graph), initial, flags == cudaGraphCondAssignDefault);
  });
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType *type) {
  return api([&] { deref(type) = find_node(node).type; });
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, cudaKernelNodeParams *params) {
  return api([&] {
    const auto &[kernel, shape, arguments] = work_of<FrozenLaunch>(node);
    deref(params) = {const_cast<void *>(runtime().modules.stub_of(kernel)),
                     {shape.grid[0], shape.grid[1], shape.grid[2]},
                     {shape.block[0], shape.block[1], shape.block[2]},
                     static_cast<unsigned>(shape.shared_bytes),
                     const_cast<void **>(arguments.get())};
  });
}

cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node, cudaMemcpy3DParms *params) {
  return api([&] {
    const auto &[copy, kind, given] = work_of<CopyWork>(node);
    deref(params) = given.value_or(to_parameters(copy, kind));
  });
}

cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t node, cudaMemsetParams *params) {
  return api([&] {
    const auto &[to, extent, value, size] = work_of<FillWork>(node).fill;
    deref(params) = {to.start, to.row_pitch, value, size, extent.width / size, extent.height};
  });
}

cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t node, cudaHostNodeParams *params) {
  return api([&] { deref(params) = work_of<HostWork>(node).params; });
}

cudaError_t cudaGraphEventRecordNodeGetEvent(cudaGraphNode_t node, cudaEvent_t *event) {
  return api([&] { deref(event) = event_of(node, cudaGraphNodeTypeEventRecord); });
}

cudaError_t cudaGraphEventWaitNodeGetEvent(cudaGraphNode_t node, cudaEvent_t *event) {
  return api([&] { deref(event) = event_of(node, cudaGraphNodeTypeWaitEvent); });
}

cudaError_t cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t node, cudaGraph_t *graph) {
  return api([&] {
    const Node &found = find_node(node);
    require(found.type == cudaGraphNodeTypeGraph);
    deref(graph) = lend_graph(found.bodies[0]);
  });
}

cudaError_t cudaGraphKernelNodeSetAttribute(cudaGraphNode_t node, cudaKernelNodeAttrID attr,
                                            const cudaKernelNodeAttrValue *value) {
  return api([&] {
    auto &launch = work_of<FrozenLaunch>(node);
    const Shape shape = with_attribute(launch.shape, {attr, deref(value)});
    admit_to_graph(launch.kernel, shape);
    launch.shape = shape;
  });
}

cudaError_t cudaGraphKernelNodeGetAttribute(cudaGraphNode_t node, cudaKernelNodeAttrID attr,
                                            cudaKernelNodeAttrValue *value) {
  return api([&] {
    const Shape &shape = work_of<FrozenLaunch>(node).shape;
    deref(value) = {};
    if (attr == cudaKernelNodeAttributeCooperative)
      value->cooperative = shape.is_cooperative();
  });
}

cudaError_t cudaGraphKernelNodeCopyAttributes(cudaGraphNode_t dst, cudaGraphNode_t src) {
  constexpr cudaKernelNodeAttrID kKept = cudaKernelNodeAttributeCooperative;
  cudaKernelNodeAttrValue value;
  const cudaError_t error = cudaGraphKernelNodeGetAttribute(src, kKept, &value);
  return error != cudaSuccess ? error : cudaGraphKernelNodeSetAttribute(dst, kKept, &value);
}

cudaError_t cudaGraphMemAllocNodeGetParams(cudaGraphNode_t node, cudaMemAllocNodeParams *params) {
  return api([&] {
    const auto &[hold, size, device] = work_of<AllocationWork>(node);
    deref(params) = {.poolProps = {.allocType = cudaMemAllocationTypePinned,
                                   .location = {cudaMemLocationTypeDevice, device}},
                     .bytesize = size,
                     .dptr = hold.get()};
  });
}

cudaError_t cudaGraphMemFreeNodeGetParams(cudaGraphNode_t node, void *devPtr) {
  return api([&] { deref(static_cast<void **>(devPtr)) = work_of<FreeWork>(node).address; });
}
