// CUDA's calls that capture, build and launch graphs.
#include <cuda_runtime_api.h>

#include <algorithm>
#include <unordered_set>

#include "api/copies.h"
#include "core/graph.h"
#include "core/runtime.h"

using namespace cutocl::runtime;

namespace {

struct Tables {
  HandleTable<Graph, cudaGraph_t, cudaErrorInvalidValue> graphs;
  HandleTable<Schedule, cudaGraphExec_t, cudaErrorInvalidValue> schedules;
};

Tables &tables() {
  static Tables &instance = *new Tables;
  return instance;
}

/// Searches from the newest, which is where dependencies usually are.
Node *find_in(const Graph &graph, cudaGraphNode_t handle) {
  for (auto node = graph.nodes.rbegin(); node != graph.nodes.rend(); ++node)
    if (static_cast<void *>(node->get()) == handle)
      return node->get();
  return nullptr;
}

Node &find_node(cudaGraphNode_t handle) {
  for (const auto &[key, graph] : tables().graphs)
    if (Node *node = find_in(*graph, handle))
      return *node;
  fail(cudaErrorInvalidValue);
}

/// Where a new node goes, and who is told of it.
struct Placement {
  cudaGraphNode_t *result;
  cudaGraph_t graph;
  const cudaGraphNode_t *dependencies;
  size_t count;
};

void add_node(const Placement &place, cudaGraphNodeType type, Work work) {
  Graph &graph = tables().graphs.at(place.graph);
  require(place.result && (place.dependencies || place.count == 0));
  Node node = {type, std::move(work)};
  for (size_t i = 0; i < place.count; ++i)
    node.dependencies.push_back(&deref(find_in(graph, place.dependencies[i])));
  *place.result = reinterpret_cast<cudaGraphNode_t>(&graph.add(std::move(node)));
}

void add_copy(const Placement &place, const Copy &copy, cudaMemcpyKind kind) {
  validate(copy, kind);
  add_node(place, cudaGraphNodeTypeMemcpy, [copy](Stream &stream) { enqueue(stream, copy); });
}

Work kernel_work(const cudaKernelNodeParams *params) {
  Kernel &kernel = runtime().modules.kernel_of(deref(params).func);
  const Shape shape = make_shape(params->gridDim, params->blockDim, params->sharedMemBytes);
  validate(kernel, shape, current_context().device);
  require(params->kernelParams || kernel.description.parameters.empty());
  return freeze_launch(kernel, shape, params->kernelParams);
}

/// Whether all that was captured comes before the end of the stream that began it.
bool is_joined(const CapturePoint &end) {
  std::unordered_set<const Node *> reached(end.frontier.begin(), end.frontier.end());
  const auto &nodes = end.capture->graph.nodes;
  for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
    if (!reached.contains(node->get()))
      return false;
    reached.insert((*node)->dependencies.begin(), (*node)->dependencies.end());
  }
  return true;
}

cudaGraphExecUpdateResult compare(const Schedule &old, const Schedule &updated) {
  if (old.steps.size() != updated.steps.size())
    return cudaGraphExecUpdateErrorTopologyChanged;
  return std::ranges::equal(old.steps, updated.steps, {}, &Schedule::Step::type,
                            &Schedule::Step::type)
             ? cudaGraphExecUpdateSuccess
             : cudaGraphExecUpdateErrorNodeTypeChanged;
}

}  // namespace

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode) {
  return api([&] {
    Stream &found = find_stream(stream);
    require(found.number != 0, cudaErrorStreamCaptureUnsupported);
    require(!found.capturing.capture, cudaErrorIllegalState);
    found.capturing = {std::make_shared<Capture>(Capture{.origin = &found})};
  });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph) {
  return api([&] {
    deref(graph) = nullptr;
    Stream &found = find_stream(stream);
    const CapturePoint end = found.capturing;
    require(end.capture != nullptr, cudaErrorIllegalState);
    require(end.capture->origin == &found, cudaErrorStreamCaptureUnmatched);
    end.capture->origin = nullptr;
    for (const std::unique_ptr<Context> &context : runtime().contexts())
      for (size_t i = 0; context && i < context->streams.size(); ++i)
        if (context->streams[i].capturing.capture == end.capture)
          context->streams[i].capturing = {};
    require(!end.capture->is_invalidated, cudaErrorStreamCaptureInvalidated);
    require(is_joined(end), cudaErrorStreamCaptureUnjoined);
    *graph = tables().graphs.add(std::move(end.capture->graph));
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus *status) {
  return api([&] {
    const Capture *capture = find_stream(stream).capturing.capture.get();
    deref(status) = !capture                  ? cudaStreamCaptureStatusNone
                    : capture->is_invalidated ? cudaStreamCaptureStatusInvalidated
                                              : cudaStreamCaptureStatusActive;
  });
}

cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned flags) {
  return api([&] {
    require(graph && flags == 0);
    *graph = tables().graphs.add({});
  });
}

cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t original) {
  return api([&] {
    require(clone != nullptr);
    *clone = tables().graphs.add(tables().graphs.at(original).clone());
  });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return releasing_api([&] { tables().graphs.erase(graph); });
}

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *dependencies, size_t count,
                                   const cudaKernelNodeParams *params) {
  return api([&] {
    add_node({node, graph, dependencies, count}, cudaGraphNodeTypeKernel, kernel_work(params));
  });
}

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *dependencies, size_t count,
                                   const cudaMemcpy3DParms *params) {
  return api([&] {
    const Copy copy = to_copy(deref(params));
    add_copy({node, graph, dependencies, count}, copy, params->kind);
  });
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t *node, cudaGraph_t graph,
                                     const cudaGraphNode_t *dependencies, size_t count, void *dst,
                                     const void *src, size_t bytes, cudaMemcpyKind kind) {
  return api(
      [&] { add_copy({node, graph, dependencies, count}, linear_copy(dst, src, bytes), kind); });
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *dependencies, size_t count,
                                   const cudaMemsetParams *params) {
  return api([&] {
    const cudaMemsetParams &set = deref(params);
    const Fill fill = {strided(set.dst, set.pitch),
                       {set.width * set.elementSize, set.height, 1},
                       set.value,
                       set.elementSize};
    validate(fill);
    add_node({node, graph, dependencies, count}, cudaGraphNodeTypeMemset,
             [fill](Stream &stream) { enqueue(stream, fill); });
  });
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                 const cudaGraphNode_t *dependencies, size_t count,
                                 const cudaHostNodeParams *params) {
  return api([&] {
    require(deref(params).fn != nullptr);
    add_node({node, graph, dependencies, count}, cudaGraphNodeTypeHost,
             host_work(params->fn, params->userData));
  });
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                  const cudaGraphNode_t *dependencies, size_t count) {
  return api([&] { add_node({node, graph, dependencies, count}, cudaGraphNodeTypeEmpty, {}); });
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                       const cudaGraphNode_t *dependencies, size_t count,
                                       cudaGraph_t child) {
  return api([&] {
    add_node(
        {node, graph, dependencies, count}, cudaGraphNodeTypeGraph,
        [schedule = Schedule(tables().graphs.at(child))](Stream &stream) { schedule.run(stream); });
  });
}

cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                     const cudaGraphNode_t *dependencies, size_t count,
                                     cudaMemAllocNodeParams *params) {
  return api([&] {
    Context &context = runtime().context(deref(params).poolProps.location.id);
    add_node({node, graph, dependencies, count}, cudaGraphNodeTypeMemAlloc,
             allocate_for_graph(context, params->bytesize, params->dptr));
  });
}

cudaError_t cudaGraphAddMemFreeNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                    const cudaGraphNode_t *dependencies, size_t count,
                                    void *devPtr) {
  return api([&] {
    add_node({node, graph, dependencies, count}, cudaGraphNodeTypeMemFree, free_in_graph(devPtr));
  });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, const cudaGraphEdgeData *,
                                     size_t count) {
  return api([&] {
    const Graph &found = tables().graphs.at(graph);
    require(count == 0 || (from && to));
    for (size_t i = 0; i < count; ++i)
      deref(find_in(found, to[i])).dependencies.push_back(&deref(find_in(found, from[i])));
  });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
  return api([&] {
    const auto &all = tables().graphs.at(graph).nodes;
    const size_t room = nodes ? deref(count) : 0;
    for (size_t i = 0; i < room; ++i)
      nodes[i] = i < all.size() ? reinterpret_cast<cudaGraphNode_t>(all[i].get()) : nullptr;
    deref(count) = nodes ? std::min(room, all.size()) : all.size();
  });
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType *type) {
  return api([&] { deref(type) = find_node(node).type; });
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams *params) {
  return api([&] {
    Node &found = find_node(node);
    require(found.type == cudaGraphNodeTypeKernel);
    found.work = kernel_work(params);
  });
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *exec, cudaGraph_t graph,
                                 unsigned long long flags) {
  return api([&] {
    require(exec != nullptr);
    if (flags & cudaGraphInstantiateFlagDeviceLaunch)
      fail(cudaErrorNotSupported, "an OpenCL kernel cannot launch a graph");
    *exec = tables().schedules.add(Schedule(tables().graphs.at(graph)));
  });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *exec, cudaGraph_t graph,
                                          unsigned long long flags) {
  return cudaGraphInstantiate(exec, graph, flags);
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                             const cudaKernelNodeParams *params) {
  return api([&] {
    auto &steps = tables().schedules.at(exec).steps;
    const auto step =
        std::ranges::find(steps, reinterpret_cast<Node *>(node), &Schedule::Step::origin);
    require(step != steps.end() && step->type == cudaGraphNodeTypeKernel);
    step->work = kernel_work(params);
  });
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *info) {
  return api([&] {
    Schedule &schedule = tables().schedules.at(exec);
    const Schedule updated(tables().graphs.at(graph));
    deref(info) = {compare(schedule, updated)};
    require(info->result == cudaGraphExecUpdateSuccess, cudaErrorGraphExecUpdateFailure);
    for (size_t i = 0; i < updated.steps.size(); ++i)
      schedule.steps[i].work = updated.steps[i].work;
  });
}

cudaError_t cudaGraphUpload(cudaGraphExec_t exec, cudaStream_t stream) {
  return api([&] {
    tables().schedules.at(exec);
    find_stream(stream);
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t exec, cudaStream_t stream) {
  return api([&] {
    const Schedule &schedule = tables().schedules.at(exec);
    Stream &found = find_stream(stream);
    forbid_capture(found);
    schedule.run(found);
  });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t exec) {
  return releasing_api([&] { tables().schedules.erase(exec); });
}
