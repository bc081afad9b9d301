#include "api/node_kinds.h"

#include "api/copies.h"
#include "api/events.h"
#include "api/graph_handles.h"
#include "state/runtime.h"

namespace cutocl::runtime {
namespace {

Node checked_copy_node(const Copy &copy, cudaMemcpyKind kind) {
  validate(runtime().memory, copy, kind);
  return to_node(copy, kind);
}

/// The graph's handle and its nodes' stay valid, and now stand for the child.
Node moved_child_node(cudaGraph_t child) {
  Node node = {.type = cudaGraphNodeTypeGraph, .bodies = {find_graph(child)}};
  take_back_graph(child);
  return node;
}

void *condition_at(cudaGraphConditionalHandle handle) { return std::bit_cast<void *>(handle); }

unsigned read_condition(cudaGraphConditionalHandle handle, Stream &stream) {
  unsigned value = 0;  // a copy to pageable memory is complete when it returns
  CopyWork{linear_copy(&value, condition_at(handle), sizeof value)}(stream);
  stream.monitor.require_usable();
  return value;
}

}  // namespace

void admit_to_graph(const Kernel &kernel, const Shape &shape) {
  shape.is_cooperative() ? current_context().launcher.cooperation.admit(kernel, shape)
                         : validate(kernel, shape);
}

Node kernel_node(const cudaKernelNodeParams *params, const Node *replaces) {
  Kernel &kernel = runtime().modules.kernel_of(deref(params).func);
  const LaunchMode mode =
      replaces ? deref(replaces->work.target<FrozenLaunch>()).shape.mode : LaunchMode::Ordinary;
  const Shape shape = make_shape(params->gridDim, params->blockDim, params->sharedMemBytes, mode);
  admit_to_graph(kernel, shape);
  require(params->kernelParams || kernel.description.parameters.empty());
  return {cudaGraphNodeTypeKernel, freeze_launch(kernel, shape, params->kernelParams)};
}

Node copy_node(const cudaMemcpy3DParms *params) {
  const Copy copy = to_copy(deref(params));
  Node node = checked_copy_node(copy, params->kind);
  node.work.target<CopyWork>()->given = *params;
  return node;
}

Node copy_node(void *to, const void *from, size_t bytes, cudaMemcpyKind kind) {
  return checked_copy_node(linear_copy(to, from, bytes), kind);
}

Node fill_node(const cudaMemsetParams *params) {
  const cudaMemsetParams &set = deref(params);
  const Fill fill = {strided(set.dst, set.pitch),
                     {set.width * set.elementSize, set.height, 1},
                     set.value,
                     set.elementSize};
  validate(runtime().memory, fill);
  return to_node(fill);
}

Node host_node(const cudaHostNodeParams *params) {
  require(deref(params).fn != nullptr);
  return {cudaGraphNodeTypeHost, HostWork{*params}};
}

Node child_node(cudaGraph_t child) {
  return {.type = cudaGraphNodeTypeGraph, .bodies = {find_graph(child)->clone()}};
}

Node allocation_node(cudaMemAllocNodeParams *params) {
  Context &context = runtime().context(deref(params).poolProps.location.id);
  return {cudaGraphNodeTypeMemAlloc, allocate_for_graph(context, params->bytesize, params->dptr)};
}

Node free_node(void *address) { return {cudaGraphNodeTypeMemFree, free_in_graph(address)}; }

Node conditional_node(cudaConditionalNodeParams &params) {
  const cudaGraphConditionalNodeType type = params.type;
  const cudaGraphConditionalHandle handle = params.handle;
  require(
      type <= cudaGraphCondTypeSwitch && params.size > 0 &&
      (type == cudaGraphCondTypeSwitch || params.size <= (type == cudaGraphCondTypeIf ? 2 : 1)) &&
      deref(runtime().memory.find(condition_at(handle))).is_held_by_graph);
  Node node = {.type = cudaGraphNodeTypeConditional,
               .fixed = {type, params.size},
               .repeats = type == cudaGraphCondTypeWhile};
  const auto handles = std::make_shared<std::vector<cudaGraph_t>>();
  for (unsigned i = 0; i < params.size; ++i)
    handles->push_back(lend_graph(node.bodies.emplace_back(std::make_shared<Graph>())));
  params.phGraph_out = handles->data();
  // It holds the handles, since their array must last as long as the node.
  node.choose = [type, handle, handles](Stream &stream) -> size_t {
    const unsigned value = read_condition(handle, stream);
    return type == cudaGraphCondTypeSwitch ? value : value == 0;
  };
  return node;
}

cudaGraphConditionalHandle add_condition(Graph &graph, unsigned initial, bool is_reset_at_launch) {
  void *address = nullptr;
  const Work hold = allocate_for_graph(current_context(), sizeof initial, address);
  write_now(deref(runtime().memory.find(address)), &initial, sizeof initial);
  const FillWork reset = {{strided(address), {sizeof initial, 1, 1}, initial, sizeof initial}};
  graph.preludes.emplace_back([hold, reset, is_reset_at_launch](Stream &stream) {
    if (is_reset_at_launch)
      reset(stream);
  });
  return std::bit_cast<cudaGraphConditionalHandle>(address);
}

Node node_for(cudaGraphNodeParams *params, const Node *replaces) {
  switch (deref(params).type) {
  case cudaGraphNodeTypeKernel:
    return kernel_node(&params->kernel, replaces);
  case cudaGraphNodeTypeMemcpy:
    return copy_node(&params->memcpy.copyParams);
  case cudaGraphNodeTypeMemset:
    return fill_node(&params->memset);
  case cudaGraphNodeTypeHost:
    return host_node(&params->host);
  case cudaGraphNodeTypeGraph:
    if (params->graph.ownership == cudaGraphChildGraphOwnershipClone)
      return child_node(params->graph.graph);
    return moved_child_node(params->graph.graph);
  case cudaGraphNodeTypeEmpty:
    return {};
  case cudaGraphNodeTypeWaitEvent:
    return event_node(params->type, params->eventWait.event);
  case cudaGraphNodeTypeEventRecord:
    return event_node(params->type, params->eventRecord.event);
  default:
    require(replaces == nullptr);
  }
  if (params->type == cudaGraphNodeTypeConditional)
    return conditional_node(params->conditional);
  if (params->type == cudaGraphNodeTypeMemAlloc)
    return allocation_node(&params->alloc);
  require(params->type == cudaGraphNodeTypeMemFree);
  return free_node(params->free.dptr);
}

}  // namespace cutocl::runtime
