// CUDA's calls that capture, build and launch graphs.
#include <cuda_runtime_api.h>

#include <algorithm>

#include "api/copies.h"
#include "launch/executable.h"
#include "state/capture.h"
#include "state/runtime.h"
#include "state/work.h"

using namespace cutocl::runtime;

namespace {

struct Tables {
  HandleTable<Graph, cudaGraph_t, cudaErrorInvalidValue> graphs;
  HandleTable<Executable, cudaGraphExec_t, cudaErrorInvalidValue> executables;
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

void add_dependency(Node &node, const Graph &graph, cudaGraphNode_t handle) {
  Node *dependency = find_in(graph, handle);
  require(dependency && dependency != &node &&
          std::ranges::count(node.dependencies, dependency) == 0);
  node.dependencies.push_back(dependency);
}

/// Where a new node goes, and who is told of it.
struct Placement {
  cudaGraphNode_t *result;
  cudaGraph_t graph;
  const cudaGraphNode_t *dependencies;
  size_t count;
};

void add_node(const Placement &place, Node node) {
  Graph &graph = tables().graphs.at(place.graph);
  require(place.result && (place.dependencies || place.count == 0));
  for (size_t i = 0; i < place.count; ++i)
    add_dependency(node, graph, place.dependencies[i]);
  *place.result = handle_of(&graph.add(std::move(node)));
}

void add_copy(const Placement &place, const Copy &copy, cudaMemcpyKind kind) {
  validate(runtime().memory, copy, kind);
  add_node(place, to_node(copy, kind));
}

FrozenLaunch &launch_of(Node &node) { return deref(node.work.target<FrozenLaunch>()); }

void admit_to_graph(const Kernel &kernel, const Shape &shape) {
  shape.is_cooperative() ? current_context().launcher.cooperation.admit(kernel, shape)
                         : validate(kernel, shape);
}

Work kernel_work(const cudaKernelNodeParams *params, LaunchMode mode = LaunchMode::Ordinary) {
  Kernel &kernel = runtime().modules.kernel_of(deref(params).func);
  const Shape shape = make_shape(params->gridDim, params->blockDim, params->sharedMemBytes, mode);
  admit_to_graph(kernel, shape);
  require(params->kernelParams || kernel.description.parameters.empty());
  return freeze_launch(kernel, shape, params->kernelParams);
}

}  // namespace

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  return api([&] { begin_capture(find_stream(stream), mode); });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph) {
  return api([&] {
    if (graph)
      *graph = nullptr;
    Graph captured = end_capture(find_stream(stream));
    if (graph)
      *graph = tables().graphs.add(std::move(captured));
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus *status) {
  return api([&] { deref(status) = capture_status(find_stream(stream)); });
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode *mode) {
  return api([&] {
    require(static_cast<unsigned>(deref(mode)) <= cudaStreamCaptureModeRelaxed);
    std::swap(*mode, thread_capture_mode());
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
    add_node({node, graph, dependencies, count}, {cudaGraphNodeTypeKernel, kernel_work(params)});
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
    validate(runtime().memory, fill);
    add_node({node, graph, dependencies, count}, to_node(fill));
  });
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                 const cudaGraphNode_t *dependencies, size_t count,
                                 const cudaHostNodeParams *params) {
  return api([&] {
    require(deref(params).fn != nullptr);
    add_node({node, graph, dependencies, count},
             {cudaGraphNodeTypeHost, host_work(params->fn, params->userData)});
  });
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                  const cudaGraphNode_t *dependencies, size_t count) {
  return api([&] { add_node({node, graph, dependencies, count}, {cudaGraphNodeTypeEmpty}); });
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                       const cudaGraphNode_t *dependencies, size_t count,
                                       cudaGraph_t child) {
  return api([&] {
    add_node({node, graph, dependencies, count},
             {.type = cudaGraphNodeTypeGraph,
              .child = std::make_shared<Schedule>(tables().graphs.at(child))});
  });
}

cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                     const cudaGraphNode_t *dependencies, size_t count,
                                     cudaMemAllocNodeParams *params) {
  return api([&] {
    Context &context = runtime().context(deref(params).poolProps.location.id);
    add_node(
        {node, graph, dependencies, count},
        {cudaGraphNodeTypeMemAlloc, allocate_for_graph(context, params->bytesize, params->dptr)});
  });
}

cudaError_t cudaGraphAddMemFreeNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                    const cudaGraphNode_t *dependencies, size_t count,
                                    void *devPtr) {
  return api([&] {
    add_node({node, graph, dependencies, count}, {cudaGraphNodeTypeMemFree, free_in_graph(devPtr)});
  });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, const cudaGraphEdgeData *,
                                     size_t count) {
  return api([&] {
    const Graph &found = tables().graphs.at(graph);
    require(count == 0 || (from && to));
    for (size_t i = 0; i < count; ++i)
      add_dependency(deref(find_in(found, to[i])), found, from[i]);
  });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
  return api([&] {
    const auto &all = tables().graphs.at(graph).nodes;
    const size_t room = nodes ? deref(count) : 0;
    for (size_t i = 0; i < room; ++i)
      nodes[i] = i < all.size() ? handle_of(all[i].get()) : nullptr;
    deref(count) = nodes ? std::min(room, all.size()) : all.size();
  });
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType *type) {
  return api([&] { deref(type) = find_node(node).type; });
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams *params) {
  return api([&] {
    Node &found = find_node(node);
    found.work = kernel_work(params, launch_of(found).shape.mode);
  });
}

cudaError_t cudaGraphKernelNodeSetAttribute(cudaGraphNode_t node, cudaKernelNodeAttrID attr,
                                            const cudaKernelNodeAttrValue *value) {
  return api([&] {
    FrozenLaunch &launch = launch_of(find_node(node));
    const Shape shape = with_attribute(launch.shape, {attr, deref(value)});
    admit_to_graph(launch.kernel, shape);
    launch.shape = shape;
  });
}

cudaError_t cudaGraphKernelNodeGetAttribute(cudaGraphNode_t node, cudaKernelNodeAttrID attr,
                                            cudaKernelNodeAttrValue *value) {
  return api([&] {
    const Shape &shape = launch_of(find_node(node)).shape;
    deref(value) = {};
    if (attr == cudaKernelNodeAttributeCooperative)
      value->cooperative = shape.is_cooperative();
  });
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *exec, cudaGraph_t graph,
                                 unsigned long long flags) {
  return api([&] {
    require(exec != nullptr);
    if (flags & cudaGraphInstantiateFlagDeviceLaunch)
      fail(cudaErrorNotSupported, "an OpenCL kernel cannot launch a graph");
    forbid_unsafe_call();
    *exec = tables().executables.add(Executable(tables().graphs.at(graph)));
  });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *exec, cudaGraph_t graph,
                                          unsigned long long flags) {
  return cudaGraphInstantiate(exec, graph, flags);
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                             const cudaKernelNodeParams *params) {
  return api([&] {
    Node &found = deref(tables().executables.at(exec).find(node));
    found.work = kernel_work(params, launch_of(found).shape.mode);
  });
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *info) {
  return api([&] {
    require(info != nullptr);
    *info = tables().executables.at(exec).update(tables().graphs.at(graph));
    require(info->result == cudaGraphExecUpdateSuccess, cudaErrorGraphExecUpdateFailure);
  });
}

cudaError_t cudaGraphUpload(cudaGraphExec_t exec, cudaStream_t stream) {
  return api([&] {
    tables().executables.at(exec);
    find_uncaptured(stream);
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t exec, cudaStream_t stream) {
  return api([&] {
    Executable &executable = tables().executables.at(exec);
    executable.launch(find_uncaptured(stream));
  });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t exec) {
  return releasing_api([&] {
    forbid_unsafe_call();
    tables().executables.erase(exec);
  });
}
