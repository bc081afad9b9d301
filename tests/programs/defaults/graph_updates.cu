// expected from: nvcc 13.0 on an NVIDIA GPU
// What an update of an executable graph takes and refuses, and what the graph then does.
#include <cstdio>
#include <functional>
#include <vector>

__global__ void add(int *value, int by) { atomicAdd(value, by); }
__global__ void add_twice(int *value, int by) { atomicAdd(value, 2 * by); }
static void CUDART_CB count(void *calls) { ++*static_cast<int *>(calls); }

static int *value, *source, *pinned, calls[2];

struct Builder {
  using Nodes = std::vector<cudaGraphNode_t>;
  Builder() { cudaGraphCreate(&graph, 0); }
  Nodes pick(std::vector<int> after) {
    Nodes picked;
    for (int index : after) picked.push_back(nodes[index]);
    nodes.emplace_back();
    return picked;
  }
  Builder &kernel(int by, std::vector<int> after = {}, void (*function)(int *, int) = add, int threads = 1) {
    const Nodes from = pick(after);
    void *arguments[] = {&value, &by};
    cudaKernelNodeParams params = {(void *)function, dim3(1), dim3(threads), 0, arguments};
    cudaGraphAddKernelNode(&nodes.back(), graph, from.data(), from.size(), &params);
    return *this;
  }
  Builder &empty(std::vector<int> after = {}) {
    const Nodes from = pick(after);
    cudaGraphAddEmptyNode(&nodes.back(), graph, from.data(), from.size());
    return *this;
  }
  Builder &fill(unsigned with, size_t width = 1, size_t height = 1, unsigned size = 4) {
    pick({});
    const cudaMemsetParams params = {value, 64, with, size, width, height};
    cudaGraphAddMemsetNode(&nodes.back(), graph, nullptr, 0, &params);
    return *this;
  }
  Builder &copy(int *from, size_t bytes = 4, cudaMemcpyKind kind = cudaMemcpyDefault) {
    pick({});
    cudaGraphAddMemcpyNode1D(&nodes.back(), graph, nullptr, 0, value, from, bytes, kind);
    return *this;
  }
  Builder &copy_rows(int *from, size_t height) {
    pick({});
    cudaMemcpy3DParms params = {};
    params.dstPtr = make_cudaPitchedPtr(value, 64, 8, 4);
    params.srcPtr = make_cudaPitchedPtr(from, 64, 8, 4);
    params.extent = make_cudaExtent(8, height, 1);
    params.kind = cudaMemcpyDefault;
    cudaGraphAddMemcpyNode(&nodes.back(), graph, nullptr, 0, &params);
    return *this;
  }
  Builder &host(int *data) {
    pick({});
    const cudaHostNodeParams params = {count, data};
    cudaGraphAddHostNode(&nodes.back(), graph, nullptr, 0, &params);
    return *this;
  }
  Builder &child(const Builder &inner) {
    pick({});
    cudaGraphAddChildGraphNode(&nodes.back(), graph, nullptr, 0, inner.graph);
    return *this;
  }
  Builder &edge(int from, int to) {
    error = cudaGraphAddDependencies(graph, &nodes[from], &nodes[to], nullptr, 1);
    return *this;
  }
  Builder &temporary(size_t bytes) {
    pick({});
    cudaMemAllocNodeParams params = {};
    params.poolProps.allocType = cudaMemAllocationTypePinned;
    params.poolProps.location = {cudaMemLocationTypeDevice, 0};
    params.bytesize = bytes;
    cudaGraphAddMemAllocNode(&nodes.back(), graph, nullptr, 0, &params);
    const Nodes from = pick({int(nodes.size()) - 1});
    cudaGraphAddMemFreeNode(&nodes.back(), graph, from.data(), 1, params.dptr);
    return *this;
  }
  int index(cudaGraphNode_t node) const {
    for (size_t i = 0; i < nodes.size(); ++i)
      if (nodes[i] == node) return i;
    return node ? -2 : -1;
  }

  cudaGraph_t graph;
  Nodes nodes;
  cudaError_t error = cudaSuccess;
};

static int run(cudaGraphExec_t exec) {
  int result;
  cudaMemset(value, 0, 4);
  cudaGraphLaunch(exec, 0);
  cudaMemcpy(&result, value, 4, cudaMemcpyDeviceToHost);
  return result;
}

static void update(const char *name, const Builder &old, const Builder &updated) {
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, old.graph, 0);
  cudaGraphExecUpdateResultInfo info = {};
  const cudaError_t error = cudaGraphExecUpdate(exec, updated.graph, &info);
  std::printf("%s: error %d, result %d at %d from %d, gives %d\n", name, error, info.result,
              updated.index(info.errorNode), updated.index(info.errorFromNode), run(exec));
  std::fflush(stdout);
  cudaGraphExecDestroy(exec);
  cudaGetLastError();
}

int main() {
  using B = Builder;
  cudaMalloc(&value, 1024);
  cudaMalloc(&source, 1024);
  cudaMallocHost(&pinned, 8);
  const int numbers[] = {5, 6, 7};
  cudaMemcpy(source, numbers, sizeof numbers, cudaMemcpyHostToDevice);
  *pinned = 9;

  update("arguments", B().kernel(1), B().kernel(10));
  update("shape", B().kernel(1), B().kernel(10, {}, add, 4));
  update("function", B().kernel(1), B().kernel(10, {}, add_twice));
  update("more nodes", B().kernel(1), B().kernel(10).kernel(20));
  update("fewer nodes", B().kernel(1).kernel(2, {0}), B().kernel(10));
  update("lost edge", B().kernel(1).kernel(2, {0}), B().kernel(10).kernel(20));
  update("new edge", B().kernel(1).kernel(2), B().kernel(10).kernel(20, {0}));
  update("moved edge", B().kernel(1).kernel(2, {0}).kernel(3, {1}), B().kernel(10).kernel(20, {0}).kernel(30, {0}));
  update("other parent", B().kernel(1).kernel(2).kernel(3, {0}), B().kernel(10).kernel(20).kernel(30, {1}));
  update("other parent of two", B().kernel(1).kernel(2).kernel(3, {0}).kernel(4, {0, 1}), B().kernel(10).kernel(20).kernel(30, {1}).kernel(40, {0, 1}));
  update("swapped parents", B().kernel(1).kernel(2).kernel(3, {0, 1}), B().kernel(10).kernel(20).kernel(30, {1, 0}));
  update("swapped unlike parents", B().kernel(1).empty().kernel(3, {0, 1}), B().kernel(10).empty().kernel(30, {1, 0}));
  update("parents made in another order", B().kernel(1).empty().kernel(3, {0, 1}), B().empty().kernel(10).kernel(30, {1, 0}));
  update("chain made backwards", B().fill(1).kernel(2, {0}), B().kernel(20).fill(10).edge(1, 0));
  update("sinks in another order", B().kernel(1).empty(), B().empty().kernel(10));
  update("redundant edge", B().kernel(1).kernel(2, {0}).kernel(3, {1}), B().kernel(10).kernel(20, {0}).kernel(30, {1, 0}));
  update("extra empty node", B().kernel(1), B().kernel(10).empty({0}));
  update("type", B().kernel(1).kernel(2, {0}), B().fill(10).kernel(20, {0}));
  update("type of the last", B().kernel(1).kernel(2, {0}), B().kernel(10).empty({0}));
  update("type and edges", B().kernel(1).kernel(2, {0}), B().kernel(10).empty());
  update("fill's value", B().fill(1), B().fill(10));
  update("fill's width", B().fill(1), B().fill(10, 2));
  update("fill's element", B().fill(1), B().fill(10, 1, 1, 1));
  update("fill gains rows", B().fill(1), B().fill(10, 1, 2));
  update("value of rows", B().fill(1, 2, 2), B().fill(10, 2, 2));
  update("height of rows", B().fill(1, 2, 2), B().fill(10, 2, 3));
  update("width of rows", B().fill(1, 2, 2), B().fill(10, 3, 2));
  update("copy's source", B().copy(source), B().copy(source + 1));
  update("copy's size", B().copy(source), B().copy(source + 1, 8));
  update("copy's kind", B().copy(source), B().copy(source + 1, 4, cudaMemcpyDeviceToDevice));
  update("copy's memory", B().copy(source), B().copy(pinned));
  update("same rows", B().copy_rows(source, 2), B().copy_rows(source, 2));
  update("source of rows", B().copy_rows(source, 2), B().copy_rows(source + 1, 2));
  update("number of rows", B().copy_rows(source, 2), B().copy_rows(source + 1, 3));
  update("host function", B().host(calls), B().host(calls + 1));
  std::printf("calls %d %d\n", calls[0], calls[1]);
  update("child's arguments", B().child(B().kernel(1)), B().child(B().kernel(10)));
  update("child's nodes", B().child(B().kernel(1)), B().child(B().kernel(10).kernel(20)));
  update("child's edges", B().child(B().kernel(1).kernel(2)), B().child(B().kernel(10).kernel(20, {0})));
  update("child's types", B().child(B().kernel(1)), B().child(B().fill(10)));
  update("allocation", B().temporary(64).kernel(1), B().temporary(64).kernel(10));
  update("larger allocation", B().temporary(64).kernel(1), B().temporary(1 << 23).kernel(10));

  std::printf("an edge twice: %d\n", B().kernel(1).kernel(2, {0}).edge(0, 1).error);
  std::printf("an edge to itself: %d\n", B().kernel(1).edge(0, 0).error);

  // After an update, nodes are still named by the graph that was instantiated.
  B old, updated;
  cudaGraphExec_t exec;
  cudaGraphExecUpdateResultInfo info;
  cudaGraphInstantiate(&exec, old.kernel(1).graph, 0);
  cudaGraphExecUpdate(exec, updated.kernel(10).graph, &info);
  int by = 100;
  void *arguments[] = {&value, &by};
  cudaKernelNodeParams params = {(void *)add, dim3(1), dim3(1), 0, arguments};
  std::printf("the update's node: %d\n", cudaGraphExecKernelNodeSetParams(exec, updated.nodes[0], &params));
  std::printf("the first node: %d\n", cudaGraphExecKernelNodeSetParams(exec, old.nodes[0], &params));
  std::printf("gives %d\n", run(exec));
}
