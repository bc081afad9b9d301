// Begins, extends, spoils and ends captures.
#include "state/capture.h"

#include <algorithm>
#include <unordered_set>

#include "state/runtime.h"

namespace cutocl::runtime {
namespace {

/// A graph that is being recorded from one stream and those that have joined it.
struct Recording : Capture {
  std::shared_ptr<Graph> graph;
  bool is_graph_new = false;
  const Stream *origin = nullptr;
  std::vector<Node *> recorded, forgotten;
};

/// Every capture is one, since only begin_capture() makes them.
Recording &recording_of(const CapturePoint &point) {
  return static_cast<Recording &>(*point.capture);
}

std::vector<Node *> nodes_at(const CapturePoint &point) {
  std::vector<Node *> nodes;
  for (cudaGraphNode_t handle : point.frontier)
    nodes.push_back(reinterpret_cast<Node *>(handle));
  return nodes;
}

template <class Visit> void each_capturing_stream(const Visit &visit) {
  for (const std::unique_ptr<Context> &context : runtime().contexts())
    if (context)
      for (Stream &stream : context->streams)
        if (stream.capturing.capture)
          visit(stream);
}

/// Spoils the capture of each stream that `is_violated`.
template <class Test> void forbid_where(cudaError_t code, const Test &is_violated) {
  bool has_found = false;
  each_capturing_stream([&](Stream &stream) {
    if (is_violated(stream))
      has_found = stream.capturing.capture->is_invalidated = true;
  });
  require(!has_found, code);
}

bool is_waited_for_by_legacy(const Stream &stream, const DeviceContext &context) {
  return &stream.context == &context && !(stream.flags & cudaStreamNonBlocking);
}

/// Whether all that was captured comes before the end of the stream that began it.
bool is_joined(const CapturePoint &end) {
  const Recording &recording = recording_of(end);
  std::vector<Node *> open = nodes_at(end);
  open.insert(open.end(), recording.forgotten.begin(), recording.forgotten.end());
  std::unordered_set<const Node *> reached;
  while (!open.empty()) {
    const Node *node = open.back();
    open.pop_back();
    if (reached.insert(node).second)
      open.insert(open.end(), node->dependencies.begin(), node->dependencies.end());
  }
  return std::ranges::all_of(recording.recorded,
                             [&](const Node *node) { return reached.contains(node); });
}

/// Returns the graph, which the capture gives up, since events may keep that for long.
std::shared_ptr<Graph> release_streams(Recording &ended) {
  ended.has_ended = true;
  each_capturing_stream([&](Stream &stream) {
    if (stream.capturing.capture.get() == &ended)
      stream.capturing = {};
  });
  ended.graph->is_being_captured = false;
  return std::move(ended.graph);
}

}  // namespace

void begin_capture(Stream &stream, cudaStreamCaptureMode mode, const std::shared_ptr<Graph> &graph,
                   std::vector<cudaGraphNode_t> frontier) {
  require(static_cast<unsigned>(mode) <= cudaStreamCaptureModeRelaxed);
  if (stream.number == 0)
    stream.forbid_blocking_captures();
  require(stream.number != 0, cudaErrorStreamCaptureUnsupported);
  require(!stream.capturing.capture, cudaErrorIllegalState);
  require(!graph || !graph->is_being_captured, cudaErrorIllegalState);
  static unsigned long long captures = 0;
  const auto recording = std::make_shared<Recording>(
      Recording{{.mode = mode, .id = ++captures}, graph, !graph, &stream});
  if (!graph)
    recording->graph = std::make_shared<Graph>();
  recording->graph->is_being_captured = true;
  stream.capturing = {recording, std::move(frontier)};
}

std::pair<std::shared_ptr<Graph>, bool> end_capture(Stream &stream) {
  if (stream.number == 0)
    stream.forbid_blocking_captures();
  const CapturePoint end = stream.capturing;
  require(end.capture != nullptr, cudaErrorIllegalState);
  Recording &ended = recording_of(end);
  if (ended.origin != &stream)
    forbid_capture(end, cudaErrorStreamCaptureUnmatched);
  const bool is_whole = is_joined(end);
  const std::shared_ptr<Graph> graph = release_streams(ended);
  require(ended.mode == cudaStreamCaptureModeRelaxed || ended.thread == std::this_thread::get_id(),
          cudaErrorStreamCaptureWrongThread);
  require(!ended.is_invalidated, cudaErrorStreamCaptureInvalidated);
  require(is_whole, cudaErrorStreamCaptureUnjoined);
  return {graph, ended.is_graph_new};
}

const std::shared_ptr<Graph> &captured_graph(const Stream &stream) {
  require(stream.capturing.capture != nullptr, cudaErrorIllegalState);
  require_unspoiled(stream);
  return recording_of(stream.capturing).graph;
}

void extend_frontier(Stream &stream, const std::vector<cudaGraphNode_t> &nodes) {
  std::vector<cudaGraphNode_t> &frontier = stream.capturing.frontier;
  for (cudaGraphNode_t node : nodes)
    if (std::ranges::count(frontier, node) == 0)
      frontier.push_back(node);
}

void forget_frontier(Stream &stream) {
  CapturePoint &point = stream.capturing;
  std::ranges::copy(nodes_at(point), std::back_inserter(recording_of(point).forgotten));
  point.frontier.clear();
}

void leave_capture(Stream &stream) {
  const CapturePoint left = std::exchange(stream.capturing, {});
  if (left.capture && recording_of(left).origin == &stream)
    release_streams(recording_of(left));
}

cudaStreamCaptureStatus capture_status(Stream &stream) {
  if (stream.number == 0)
    each_capturing_stream([&](const Stream &other) {
      require(!is_waited_for_by_legacy(other, stream.context), cudaErrorStreamCaptureImplicit);
    });
  const Capture *current = stream.capturing.capture.get();
  if (!current)
    return cudaStreamCaptureStatusNone;
  return current->is_invalidated ? cudaStreamCaptureStatusInvalidated
                                 : cudaStreamCaptureStatusActive;
}

void require_unspoiled(const Stream &stream) {
  const Capture *current = stream.capturing.capture.get();
  require(!current || current->is_active(), cudaErrorStreamCaptureInvalidated);
}

void capture(Stream &stream, Node node) {
  require_unspoiled(stream);
  CapturePoint &point = stream.capturing;
  Recording &recording = recording_of(point);
  node.dependencies = nodes_at(point);
  recording.recorded.push_back(&recording.graph->add(std::move(node)));
  point.frontier = {handle_of(recording.recorded.back())};
}

void join_capture(Stream &stream, const CapturePoint &event) {
  CapturePoint &point = stream.capturing;
  check_for_capture(stream, [&] { require(event.capture->is_active()); });
  if (stream.number == 0)
    forbid_capture(event, cudaErrorStreamCaptureImplicit);
  if (point.capture && point.capture != event.capture) {
    event.capture->is_invalidated = true;
    forbid_capture(point, cudaErrorStreamCaptureMerge);
  }
  point.capture = event.capture;
  extend_frontier(stream, event.frontier);
}

void forbid_capture(const CapturePoint &point, cudaError_t code) {
  if (point.capture && !point.capture->has_ended) {
    point.capture->is_invalidated = true;
    fail(code);
  }
}

Stream &find_uncaptured(cudaStream_t handle) {
  Stream &stream = find_stream(handle);
  forbid_capture(stream.capturing);
  return stream;
}

void forbid_captures(Context &context) {
  forbid_where(cudaErrorStreamCaptureUnsupported,
               [&](const Stream &stream) { return &stream.context == &context; });
}

void forbid_unsafe_call() {
  forbid_where(cudaErrorStreamCaptureUnsupported, [](const Stream &stream) {
    const Capture &current = *stream.capturing.capture;
    const cudaStreamCaptureMode own = thread_capture_mode();
    if (current.thread == std::this_thread::get_id())
      return current.mode != cudaStreamCaptureModeRelaxed && own != cudaStreamCaptureModeRelaxed;
    return current.mode == cudaStreamCaptureModeGlobal && own == cudaStreamCaptureModeGlobal;
  });
}

cudaStreamCaptureMode &thread_capture_mode() {
  static thread_local cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal;
  return mode;
}

}  // namespace cutocl::runtime
