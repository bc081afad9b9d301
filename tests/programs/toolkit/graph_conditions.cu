// Kernels steer a graph's while, if and switch nodes.
// expected from: nvcc 13.0 on an NVIDIA GPU
// also on: least
#include <cstdio>

__global__ void look(const int *state, cudaGraphConditionalHandle is_odd) { cudaGraphSetConditional(is_odd, state[0] % 2); }
__global__ void apply(int *state, int factor, int term, int divisor) { state[0] = (state[0] * factor + term) / divisor; }
__global__ void count(int *state, cudaGraphConditionalHandle goes_on, cudaGraphConditionalHandle choice) {
  cudaGraphSetConditional(choice, ++state[1] % 4);
  cudaGraphSetConditional(goes_on, state[0] != 1);
}

static cudaStream_t stream;

template <class Work> static cudaGraphNode_t capture(cudaGraph_t graph, cudaGraphNode_t after, Work work) {
  cudaStreamBeginCaptureToGraph(stream, graph, after ? &after : nullptr, nullptr, after != nullptr, cudaStreamCaptureModeRelaxed);
  work();
  cudaStreamCaptureStatus status;
  const cudaGraphNode_t *last;
  cudaStreamGetCaptureInfo(stream, &status, nullptr, nullptr, &last);
  const cudaGraphNode_t node = last[0];
  cudaStreamEndCapture(stream, nullptr);
  return node;
}

static cudaGraph_t *branch(cudaGraph_t graph, cudaGraphNode_t &node, cudaGraphConditionalNodeType type,
                           cudaGraphConditionalHandle handle, unsigned bodies) {
  cudaGraphNodeParams params = {cudaGraphNodeTypeConditional};
  params.conditional.handle = handle;
  params.conditional.type = type;
  params.conditional.size = bodies;
  const cudaGraphNode_t after = node;
  cudaGraphAddNode(&node, graph, after ? &after : nullptr, nullptr, after != nullptr, &params);
  return params.conditional.phGraph_out;
}

int main() {
  int *state;
  cudaMalloc(&state, 2 * sizeof *state);
  cudaStreamCreate(&stream);
  cudaGraph_t graph;
  cudaGraphConditionalHandle goes_on, is_odd, choice;
  cudaGraphCreate(&graph, 0);
  cudaGraphConditionalHandleCreate(&goes_on, graph, 1, cudaGraphCondAssignDefault);
  cudaGraphConditionalHandleCreate(&choice, graph);
  cudaGraphNode_t last = nullptr;
  const cudaGraph_t round = branch(graph, last, cudaGraphCondTypeWhile, goes_on, 1)[0];
  cudaGraphConditionalHandleCreate(&is_odd, round);
  cudaGraphNode_t inner = capture(round, nullptr, [&] { look<<<1, 1, 0, stream>>>(state, is_odd); });
  const cudaGraph_t *arms = branch(round, inner, cudaGraphCondTypeIf, is_odd, 2);
  capture(arms[0], nullptr, [&] { apply<<<1, 1, 0, stream>>>(state, 3, 1, 1); });
  capture(arms[1], nullptr, [&] { apply<<<1, 1, 0, stream>>>(state, 1, 0, 2); });
  capture(round, inner, [&] { count<<<1, 1, 0, stream>>>(state, goes_on, choice); });
  const cudaGraph_t *cases = branch(graph, last, cudaGraphCondTypeSwitch, choice, 3);
  for (int i = 0; i < 3; ++i)
    capture(cases[i], nullptr, [&] { apply<<<1, 1, 0, stream>>>(state, 1, 100 * (i + 1), 1); });

  cudaGraphExec_t exec;
  printf("%s\n", cudaGetErrorName(cudaGraphInstantiate(&exec, graph, 0)));
  for (const int start : {6, 5, 4, 3}) {
    int result[2] = {start, 0};
    cudaMemcpyAsync(state, result, sizeof result, cudaMemcpyHostToDevice, stream);
    cudaGraphLaunch(exec, stream);
    cudaMemcpyAsync(result, state, sizeof result, cudaMemcpyDeviceToHost, stream);
    const cudaError_t error = cudaStreamSynchronize(stream);
    printf("%d takes %d steps, then %d, %s\n", start, result[1], result[0], cudaGetErrorName(error));
  }
}
