// Each way to make a launch cooperative, the limit on its grid, and what an ordinary launch gets.
// expected from: nvcc 13.0 on an NVIDIA GPU, but for the two ordinary launches, which follow the
// documentation. After a cooperative launch CUDA takes their grid for valid, and the last one hangs.
#include <cooperative_groups.h>
#include <cstdio>
namespace cg = cooperative_groups;

// Counts the rounds in which the first thread saw every block's arrival.
__global__ void roll_call(unsigned *counts, bool must_meet) {
  const cg::grid_group grid = cg::this_grid();
  for (int round = 0; round < 3 && (must_meet || grid.is_valid()); ++round) {
    if (threadIdx.x == 0)
      atomicAdd(&counts[1], 1);
    grid.sync();
    if (grid.thread_rank() == 0)
      counts[0] += atomicExch(&counts[1], 0) == gridDim.x;
    grid.sync();
  }
}

__global__ void never_meets(unsigned *counts, bool) { atomicAdd(counts, 1); }

constexpr int kThreads = 64;
unsigned *counts;
bool must_meet = false;
void *arguments[] = {&counts, &must_meet};

void report(const char *what, cudaError_t launched) {
  unsigned found[4] = {};
  const cudaError_t ended = cudaDeviceSynchronize();
  cudaMemcpy(found, counts, sizeof found, cudaMemcpyDeviceToHost);
  cudaMemset(counts, 0, sizeof found);
  cudaDeviceSynchronize();
  printf("%s: %s, %s, %u %u\n", what, cudaGetErrorName(launched), cudaGetErrorName(ended), found[0],
         found[2]);
  cudaGetLastError();
}

cudaError_t launch(cudaGraph_t graph, cudaStream_t stream) {
  cudaGraphExec_t executable;
  cudaGraphInstantiate(&executable, graph, 0);
  cudaGraphLaunch(executable, stream);
  return cudaGraphLaunch(executable, stream);
}

void in_graphs(cudaStream_t stream) {
  cudaGraph_t graph;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaLaunchCooperativeKernel(roll_call, 9, kThreads, arguments, 0, stream);
  cudaStreamEndCapture(stream, &graph);
  report("captured", launch(graph, stream));

  cudaGraphCreate(&graph, 0);
  cudaKernelNodeParams parameters = {(void *)roll_call, 9, kThreads, 0, arguments};
  cudaGraphNode_t node;
  cudaGraphAddKernelNode(&node, graph, nullptr, 0, &parameters);
  report("ordinary node", launch(graph, stream));
  cudaKernelNodeAttrValue value = {};
  value.cooperative = 1;
  cudaGraphKernelNodeSetAttribute(node, cudaKernelNodeAttributeCooperative, &value);
  report("cooperative node", launch(graph, stream));
  parameters.gridDim = 12;
  cudaGraphKernelNodeSetParams(node, &parameters);
  value.cooperative = 0;
  cudaGraphKernelNodeGetAttribute(node, cudaKernelNodeAttributeCooperative, &value);
  printf("still cooperative: %d\n", value.cooperative);
  report("changed node", launch(graph, stream));
}

int main() {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  printf("supported: %d\n", device.cooperativeLaunch);
  cudaMalloc(&counts, 16);
  cudaMemset(counts, 0, 16);
  cudaStream_t streams[2];
  for (cudaStream_t &stream : streams)
    cudaStreamCreate(&stream);

  report("fixed grid", cudaLaunchCooperativeKernel(roll_call, 200, kThreads, arguments));
  report("ordinary", cudaLaunchKernel(roll_call, 200, kThreads, arguments));
  report("no barrier", cudaLaunchCooperativeKernel(never_meets, 3, kThreads, arguments));
  report("huge", cudaLaunchCooperativeKernel(roll_call, 1 << 20, kThreads, arguments));
  report("huge, no barrier", cudaLaunchCooperativeKernel(never_meets, 1 << 20, kThreads, arguments));

  cudaLaunchAttribute attribute = {cudaLaunchAttributeCooperative};
  attribute.val.cooperative = 1;
  const cudaLaunchConfig_t config = {7, kThreads, 0, streams[0], &attribute, 1};
  report("by attribute", cudaLaunchKernelEx(&config, roll_call, counts, false));
  in_graphs(streams[0]);

  int blocks = 0;
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, roll_call, kThreads, 0);
  blocks *= device.multiProcessorCount;
  report("full", cudaLaunchCooperativeKernel(roll_call, blocks, kThreads, arguments));
  report("one more", cudaLaunchCooperativeKernel(roll_call, blocks + 1, kThreads, arguments));
  for (int i = 0; i < 20; ++i) {
    unsigned *own = counts + i % 2 * 2;
    void *own_arguments[] = {&own, &must_meet};
    cudaLaunchCooperativeKernel(roll_call, blocks, kThreads, own_arguments, 0, streams[i % 2]);
  }
  report("full, on two streams", cudaGetLastError());

  must_meet = true;
  report("barrier in an ordinary launch", cudaLaunchKernel(roll_call, 5000, kThreads, arguments));
}
