// CUDA's calls that capture a stream's work as a graph.
#include <cuda_runtime_api.h>

#include "api/graph_handles.h"
#include "state/capture.h"
#include "state/runtime.h"

using namespace cutocl::runtime;

namespace {

std::vector<cudaGraphNode_t> nodes_within(const Graph &graph, const cudaGraphNode_t *nodes,
                                          size_t count) {
  require(nodes || count == 0);
  for (size_t i = 0; i < count; ++i)
    node_in(graph, nodes[i]);
  return {nodes, nodes + count};
}

}  // namespace

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  return api([&] { begin_capture(find_stream(stream), mode, nullptr, {}); });
}

cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t stream, cudaGraph_t graph,
                                          const cudaGraphNode_t *dependencies,
                                          const cudaGraphEdgeData *, size_t count,
                                          cudaStreamCaptureMode mode) {
  return api([&] {
    const std::shared_ptr<Graph> found = find_graph(graph);
    begin_capture(find_stream(stream), mode, found, nodes_within(*found, dependencies, count));
  });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph) {
  return api([&] {
    if (graph)
      *graph = nullptr;
    const auto [captured, is_new] = end_capture(find_stream(stream));
    if (graph)
      *graph = is_new ? give_graph(captured) : lend_graph(captured);
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus *status) {
  return api([&] { deref(status) = capture_status(find_stream(stream)); });
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus *status,
                                     unsigned long long *id, cudaGraph_t *graph,
                                     const cudaGraphNode_t **dependencies,
                                     const cudaGraphEdgeData **edges, size_t *count) {
  return api([&] {
    Stream &found = find_stream(stream);
    if ((deref(status) = capture_status(found)) != cudaStreamCaptureStatusActive)
      return;
    const CapturePoint &point = found.capturing;
    const auto tell = [](auto *place, auto value) {
      if (place)
        *place = value;
    };
    tell(id, point.capture->id);
    tell(graph, lend_graph(captured_graph(found)));
    tell(dependencies, point.frontier.data());
    tell(edges, nullptr);
    tell(count, point.frontier.size());
  });
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *dependencies,
                                                const cudaGraphEdgeData *, size_t count,
                                                unsigned flags) {
  return api([&] {
    Stream &found = find_stream(stream);
    require(flags <= cudaStreamSetCaptureDependencies);
    const std::vector<cudaGraphNode_t> nodes =
        nodes_within(*captured_graph(found), dependencies, count);
    if (flags == cudaStreamSetCaptureDependencies)
      forget_frontier(found);
    extend_frontier(found, nodes);
  });
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode *mode) {
  return api([&] {
    require(static_cast<unsigned>(deref(mode)) <= cudaStreamCaptureModeRelaxed);
    std::swap(*mode, thread_capture_mode());
  });
}
