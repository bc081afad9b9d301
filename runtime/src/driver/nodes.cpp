// The driver's calls for those nodes of a graph that it describes otherwise than the runtime.
#include <bit>

#include "api/copies.h"
#include "driver/conversions.h"

using namespace cutocl::runtime;

namespace {

/// The runtime's parameters, and what they point to.
class NodeParameters {
public:
  explicit NodeParameters(const CUDA_KERNEL_NODE_PARAMS *kernel) { take(deref(kernel)); }
  explicit NodeParameters(const CUDA_MEMCPY3D *copy) { take(deref(copy)); }
  explicit NodeParameters(const CUDA_MEMSET_NODE_PARAMS *fill) {
    all_.type = cudaGraphNodeTypeMemset;
    const auto &[to, pitch, value, size, width, height, context] = deref(fill);
    all_.memset = {as_pointer(to), pitch, value, size, width, height};
  }
  explicit NodeParameters(const CUgraphNodeParams *any)
      : all_(std::bit_cast<cudaGraphNodeParams>(deref(any))) {
    if (any->type == CU_GRAPH_NODE_TYPE_KERNEL)
      take(any->kernel);
    else if (any->type == CU_GRAPH_NODE_TYPE_MEMCPY)
      take(any->memcpy.copyParams);
  }

  cudaGraphNodeParams *get() { return &all_; }

private:
  void take(const CUDA_KERNEL_NODE_PARAMS &given) {
    require(!given.kernelParams || !given.extra);
    void *function = given.func ? static_cast<void *>(given.func) : given.kern;
    if (given.extra)
      arguments_ = unpack_extra(function, given.extra);
    all_.type = cudaGraphNodeTypeKernel;
    all_.kernel = {function,
                   {given.gridDimX, given.gridDimY, given.gridDimZ},
                   {given.blockDimX, given.blockDimY, given.blockDimZ},
                   given.sharedMemBytes,
                   given.extra ? arguments_.data() : given.kernelParams};
  }

  void take(const CUDA_MEMCPY3D &given) {
    all_.type = cudaGraphNodeTypeMemcpy;
    all_.memcpy = {.copyParams = as_runtime_copy(given)};
  }

  cudaGraphNodeParams all_ = {};
  std::vector<void *> arguments_;
};

template <class Given>
CUresult add_driver_node(CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count,
                         const Given *given, const char *name = __builtin_FUNCTION()) {
  return driver_api(
      [&] {
        return cudaGraphAddNode(node, graph, after, nullptr, count, NodeParameters(given).get());
      },
      name);
}

template <class Given>
CUresult change_driver_node(CUgraphNode node, const Given *given,
                            const char *name = __builtin_FUNCTION()) {
  return driver_api([&] { return cudaGraphNodeSetParams(node, NodeParameters(given).get()); },
                    name);
}

template <class Given>
CUresult change_driver_node(CUgraphExec exec, CUgraphNode node, const Given *given,
                            const char *name = __builtin_FUNCTION()) {
  return driver_api(
      [&] { return cudaGraphExecNodeSetParams(exec, node, NodeParameters(given).get()); }, name);
}

}  // namespace

CUresult cuGraphAddKernelNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *after,
                              size_t count, const CUDA_KERNEL_NODE_PARAMS *parameters) {
  return add_driver_node(node, graph, after, count, parameters);
}

CUresult cuGraphAddMemcpyNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *after,
                              size_t count, const CUDA_MEMCPY3D *copy, CUcontext) {
  return add_driver_node(node, graph, after, count, copy);
}

CUresult cuGraphAddMemsetNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *after,
                              size_t count, const CUDA_MEMSET_NODE_PARAMS *parameters, CUcontext) {
  return add_driver_node(node, graph, after, count, parameters);
}

CUresult cuGraphAddNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *after,
                        const CUgraphEdgeData *, size_t count, CUgraphNodeParams *parameters) {
  return driver_api([&] {
    NodeParameters converted(parameters);
    pass(cudaGraphAddNode(node, graph, after, nullptr, count, converted.get()));
    if (parameters->type == CU_GRAPH_NODE_TYPE_MEM_ALLOC)
      parameters->alloc.dptr = as_address(converted.get()->alloc.dptr);
    else if (parameters->type == CU_GRAPH_NODE_TYPE_CONDITIONAL)
      parameters->conditional.phGraph_out = converted.get()->conditional.phGraph_out;
  });
}

CUresult cuGraphKernelNodeSetParams(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS *parameters) {
  return change_driver_node(node, parameters);
}

CUresult cuGraphMemcpyNodeSetParams(CUgraphNode node, const CUDA_MEMCPY3D *copy) {
  return change_driver_node(node, copy);
}

CUresult cuGraphNodeSetParams(CUgraphNode node, CUgraphNodeParams *parameters) {
  return change_driver_node(node, parameters);
}

CUresult cuGraphExecKernelNodeSetParams(CUgraphExec exec, CUgraphNode node,
                                        const CUDA_KERNEL_NODE_PARAMS *parameters) {
  return change_driver_node(exec, node, parameters);
}

CUresult cuGraphExecMemcpyNodeSetParams(CUgraphExec exec, CUgraphNode node,
                                        const CUDA_MEMCPY3D *copy, CUcontext) {
  return change_driver_node(exec, node, copy);
}

CUresult cuGraphExecMemsetNodeSetParams(CUgraphExec exec, CUgraphNode node,
                                        const CUDA_MEMSET_NODE_PARAMS *parameters, CUcontext) {
  return change_driver_node(exec, node, parameters);
}

CUresult cuGraphExecNodeSetParams(CUgraphExec exec, CUgraphNode node,
                                  CUgraphNodeParams *parameters) {
  return change_driver_node(exec, node, parameters);
}

CUresult cuGraphKernelNodeGetParams(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS *parameters) {
  return driver_api([&] {
    cudaKernelNodeParams kept = {};
    pass(cudaGraphKernelNodeGetParams(node, &kept));
    const auto &[function, grid, block, shared_bytes, arguments, extra] = kept;
    deref(parameters) = {static_cast<CUfunction>(function),
                         grid.x,
                         grid.y,
                         grid.z,
                         block.x,
                         block.y,
                         block.z,
                         shared_bytes,
                         arguments};
  });
}

CUresult cuGraphMemcpyNodeGetParams(CUgraphNode node, CUDA_MEMCPY3D *copy) {
  return driver_api([&] {
    cudaMemcpy3DParms kept = {};
    pass(cudaGraphMemcpyNodeGetParams(node, &kept));
    locked([&] { kept = to_parameters(to_copy(kept), kept.kind); });
    const auto type = [&](cudaMemcpyKind on_host) {
      if (kept.kind == cudaMemcpyDefault)
        return CU_MEMORYTYPE_UNIFIED;
      return kept.kind == on_host || kept.kind == cudaMemcpyHostToHost ? CU_MEMORYTYPE_HOST
                                                                       : CU_MEMORYTYPE_DEVICE;
    };
    deref(copy) = {.srcMemoryType = type(cudaMemcpyHostToDevice),
                   .srcHost = kept.srcPtr.ptr,
                   .srcDevice = as_address(kept.srcPtr.ptr),
                   .srcPitch = kept.srcPtr.pitch,
                   .srcHeight = kept.srcPtr.ysize,
                   .dstMemoryType = type(cudaMemcpyDeviceToHost),
                   .dstHost = kept.dstPtr.ptr,
                   .dstDevice = as_address(kept.dstPtr.ptr),
                   .dstPitch = kept.dstPtr.pitch,
                   .dstHeight = kept.dstPtr.ysize,
                   .WidthInBytes = kept.extent.width,
                   .Height = kept.extent.height,
                   .Depth = kept.extent.depth};
  });
}

CUresult cuGraphConditionalHandleCreate(CUgraphConditionalHandle *handle, CUgraph graph,
                                        CUcontext context, unsigned initial, unsigned flags) {
  return driver_api<Needs::Init>([&] {
    run_on_device(find_context(context).device,
                  [&] { return cudaGraphConditionalHandleCreate(handle, graph, initial, flags); });
  });
}
