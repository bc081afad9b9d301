// Begins, extends, spoils and ends captures.
#include "state/capture.h"

#include <algorithm>
#include <unordered_set>

#include "state/runtime.h"

namespace cutocl::runtime {
namespace {

/// A graph that is being recorded from one stream and those that have joined it.
struct Recording : Capture {
  Graph graph;
  const Stream *origin = nullptr;
};

/// Every capture is one, since only begin_capture() makes them.
Recording &recording_of(const CapturePoint &point) {
  return static_cast<Recording &>(*point.capture);
}

std::vector<Node *> nodes_at(const CapturePoint &point) {
  std::vector<Node *> nodes;
  for (const size_t number : point.frontier)
    nodes.push_back(recording_of(point).graph.nodes[number].get());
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
  const std::vector<Node *> last = nodes_at(end);
  std::unordered_set<const Node *> reached(last.begin(), last.end());
  const auto &nodes = recording_of(end).graph.nodes;
  for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
    if (!reached.contains(node->get()))
      return false;
    reached.insert((*node)->dependencies.begin(), (*node)->dependencies.end());
  }
  return true;
}

void release_streams(Capture &ended) {
  ended.has_ended = true;
  each_capturing_stream([&](Stream &stream) {
    if (stream.capturing.capture.get() == &ended)
      stream.capturing = {};
  });
}

}  // namespace

void begin_capture(Stream &stream, cudaStreamCaptureMode mode) {
  require(static_cast<unsigned>(mode) <= cudaStreamCaptureModeRelaxed);
  if (stream.number == 0)
    stream.forbid_blocking_captures();
  require(stream.number != 0, cudaErrorStreamCaptureUnsupported);
  require(!stream.capturing.capture, cudaErrorIllegalState);
  stream.capturing = {std::make_shared<Recording>(Recording{{.mode = mode}, {}, &stream})};
}

Graph end_capture(Stream &stream) {
  if (stream.number == 0)
    stream.forbid_blocking_captures();
  const CapturePoint end = stream.capturing;
  require(end.capture != nullptr, cudaErrorIllegalState);
  Recording &ended = recording_of(end);
  if (ended.origin != &stream)
    forbid_capture(end, cudaErrorStreamCaptureUnmatched);
  release_streams(ended);
  Graph graph;
  const bool is_whole = is_joined(end);
  std::swap(graph, ended.graph);  // events may keep the capture for long
  require(ended.mode == cudaStreamCaptureModeRelaxed || ended.thread == std::this_thread::get_id(),
          cudaErrorStreamCaptureWrongThread);
  require(!ended.is_invalidated, cudaErrorStreamCaptureInvalidated);
  require(is_whole, cudaErrorStreamCaptureUnjoined);
  return graph;
}

void leave_capture(Stream &stream) {
  const CapturePoint left = std::exchange(stream.capturing, {});
  if (left.capture && recording_of(left).origin == &stream)
    release_streams(*left.capture);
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
  Graph &graph = recording_of(point).graph;
  node.dependencies = nodes_at(point);
  graph.add(std::move(node));
  point.frontier = {graph.nodes.size() - 1};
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
  for (const size_t node : event.frontier)
    if (std::ranges::count(point.frontier, node) == 0)
      point.frontier.push_back(node);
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
