// Makes each kind of a graph's node from its parameters, which it checks.
#pragma once

#include "state/work.h"

namespace cutocl::runtime {

/// A kernel node that `replaces` another keeps its attributes.
Node kernel_node(const cudaKernelNodeParams *params, const Node *replaces = nullptr);
Node copy_node(const cudaMemcpy3DParms *params);
Node copy_node(void *to, const void *from, size_t bytes, cudaMemcpyKind kind);
Node fill_node(const cudaMemsetParams *params);
Node host_node(const cudaHostNodeParams *params);
Node child_node(cudaGraph_t child);
/// These two fill in the address, and the handles of the bodies.
Node allocation_node(cudaMemAllocNodeParams *params);
Node conditional_node(cudaConditionalNodeParams &params);
Node free_node(void *address);
/// Of any kind.
Node node_for(cudaGraphNodeParams *params, const Node *replaces = nullptr);

/// Gives the graph a word of device memory, which kernels set and conditional nodes read.
cudaGraphConditionalHandle add_condition(Graph &graph, unsigned initial, bool is_reset_at_launch);

void admit_to_graph(const Kernel &kernel, const Shape &shape);

}  // namespace cutocl::runtime
