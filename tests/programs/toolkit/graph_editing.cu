// A graph's nodes and edges are read back and changed, also during a capture and in an executable.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>

__device__ int kept;
__global__ void step(int *value, int factor, int term) { *value = *value * factor + term; }

static int *device, *host;
static cudaStream_t stream;

static void show(const char *what, cudaError_t error) { printf("%s: %s\n", what, cudaGetErrorName(error)); }

static void run(const char *what, cudaGraphExec_t exec) {
  cudaGraphLaunch(exec, stream);
  const cudaError_t error = cudaStreamSynchronize(stream);
  printf("%s: %d, %s\n", what, *host, cudaGetErrorName(error));
}

static void run(const char *what, cudaGraph_t graph) {
  cudaGraphExec_t exec;
  size_t nodes, roots, edges;
  cudaGraphGetNodes(graph, nullptr, &nodes);
  cudaGraphGetRootNodes(graph, nullptr, &roots);
  cudaGraphGetEdges(graph, nullptr, nullptr, nullptr, &edges);
  printf("%zu nodes, %zu roots, %zu edges; ", nodes, roots, edges);
  cudaGraphInstantiate(&exec, graph, 0);
  run(what, exec);
  cudaGraphExecDestroy(exec);
}

static cudaGraphNode_t newest() {
  cudaStreamCaptureStatus status;
  const cudaGraphNode_t *last;
  cudaStreamGetCaptureInfo(stream, &status, nullptr, nullptr, &last);
  return last[0];
}

static void add_to_host(void *term) { *host += *static_cast<int *>(term); }

int main() {
  cudaStreamCreate(&stream);
  cudaMalloc(&device, sizeof(int));
  cudaMallocHost(&host, sizeof(int));
  int thousand = 1000, million = 1000000, five = 5, one = 1;

  cudaGraph_t graph, inner;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  step<<<1, 1, 0, stream>>>(device, 1, 7);
  const cudaGraphNode_t in_inner = newest();
  cudaStreamEndCapture(stream, &inner);

  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaMemsetAsync(device, 0, sizeof(int), stream);
  const cudaGraphNode_t fill = newest();
  step<<<1, 1, 0, stream>>>(device, 1, 2);
  cudaGraphNode_t kernel = newest(), child;
  cudaStreamCaptureStatus status;
  cudaStreamGetCaptureInfo(stream, &status, nullptr, &graph);
  cudaGraphAddChildGraphNode(&child, graph, &kernel, 1, inner);
  cudaStreamUpdateCaptureDependencies(stream, &child, nullptr, 1, cudaStreamSetCaptureDependencies);
  cudaMemcpyAsync(host, device, sizeof(int), cudaMemcpyDeviceToHost, stream);
  const cudaGraphNode_t copy = newest();
  cudaLaunchHostFunc(stream, add_to_host, &thousand);
  const cudaGraphNode_t call = newest();
  cudaStreamEndCapture(stream, &graph);
  run("captured", graph);

  cudaKernelNodeParams launch;
  cudaMemcpy3DParms box;
  cudaHostNodeParams function;
  cudaMemsetParams set;
  cudaGraphKernelNodeGetParams(kernel, &launch);
  cudaGraphMemcpyNodeGetParams(copy, &box);
  cudaGraphHostNodeGetParams(call, &function);
  cudaGraphMemsetNodeGetParams(fill, &set);
  printf("%d %u; %d %d %zu; %d; %zu %zu\n", launch.func == step, launch.gridDim.x, box.dstPtr.ptr == host,
         box.srcPtr.ptr == device, box.extent.width, function.userData == &thousand, set.width * set.elementSize, set.height);
  show("a fill is no kernel", cudaGraphKernelNodeGetParams(fill, &launch));

  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, graph, 0);
  void *arguments[] = {&device, &five, &one};
  launch.kernelParams = arguments;
  function.userData = &million;
  cudaGraphExecHostNodeSetParams(exec, call, &function);
  cudaGraphKernelNodeSetParams(in_inner, &launch);
  cudaGraphExecChildGraphNodeSetParams(exec, child, inner);
  run("changed", exec);
  unsigned is_enabled = 9;
  cudaGraphNodeSetEnabled(exec, fill, 0);
  cudaGraphNodeGetEnabled(exec, fill, &is_enabled);
  run(is_enabled ? "enabled" : "disabled", exec);
  show("a host node has no switch", cudaGraphNodeSetEnabled(exec, call, 0));

  cudaGraph_t clone, embedded;
  cudaGraphNode_t twin, before, after, only;
  size_t count = 1;
  cudaGraphClone(&clone, graph);
  cudaGraphNodeFindInClone(&twin, kernel, clone);
  cudaGraphNodeGetDependencies(twin, &before, nullptr, &count);
  cudaGraphNodeGetDependentNodes(twin, &after, nullptr, &count);
  cudaGraphDestroyNode(twin);
  cudaGraphAddDependencies(clone, &before, &after, nullptr, 1);
  run("without a node", clone);
  cudaGraphChildGraphNodeGetGraph(after, &embedded);
  cudaGraphGetNodes(embedded, &only, &count);
  cudaGraphKernelNodeSetParams(only, &launch);
  run("with another child", clone);
  run("the original", graph);

  cudaEvent_t event, named;
  cudaGraphNode_t store, record;
  cudaEventCreate(&event);
  show("no such edge", cudaGraphRemoveDependencies(graph, &fill, &copy, nullptr, 1));
  cudaGraphRemoveDependencies(graph, &kernel, &child, nullptr, 1);
  cudaGraphAddMemcpyNodeToSymbol(&store, graph, &kernel, 1, kept, device, sizeof(int), 0, cudaMemcpyDeviceToDevice);
  cudaGraphAddEventRecordNode(&record, graph, &store, 1, event);
  cudaGraphAddDependencies(graph, &record, &child, nullptr, 1);
  run("with two more", graph);
  cudaGraphEventRecordNodeGetEvent(record, &named);
  cudaMemcpyFromSymbol(&one, kept, sizeof one);
  printf("kept %d, %d, %s\n", one, named == event, cudaGetErrorName(cudaEventQuery(event)));
}
