// expected from: nvcc 13.0 on an NVIDIA GPU
// An update whose graph has the same nodes but other edges is refused, and changes nothing.
#include <cstdio>

__global__ void add(int *value, int by) { atomicAdd(value, by); }

static cudaGraph_t pair_of_nodes(int *value, int by, bool chained) {
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  void *arguments[] = {&value, &by};
  cudaKernelNodeParams params = {};
  params.func = (void *)add;
  params.gridDim = params.blockDim = dim3(1);
  params.kernelParams = arguments;
  cudaGraphNode_t first, second;
  cudaGraphAddKernelNode(&first, graph, nullptr, 0, &params);
  cudaGraphAddKernelNode(&second, graph, chained ? &first : nullptr, chained, &params);
  return graph;
}

int main() {
  int *value, result = 0;
  cudaMalloc(&value, sizeof(int));
  cudaMemset(value, 0, sizeof(int));
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, pair_of_nodes(value, 1, true), 0);
  cudaGraphExecUpdateResultInfo info;
  const cudaError_t error = cudaGraphExecUpdate(exec, pair_of_nodes(value, 100, false), &info);
  std::printf("%s, topology changed: %d\n", cudaGetErrorName(error),
              info.result == cudaGraphExecUpdateErrorTopologyChanged);
  cudaGraphLaunch(exec, 0);
  cudaMemcpy(&result, value, sizeof result, cudaMemcpyDeviceToHost);
  std::printf("%d\n", result);
}
