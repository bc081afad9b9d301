// Stream capture: records a stream's work as a graph, and keeps CUDA's rules for what spoils that.
#pragma once

#include "launch/graph.h"
#include "state/context.h"

namespace cutocl::runtime {

/// Adds to `graph` after the nodes of `frontier`, or to a new graph if it is null.
void begin_capture(Stream &stream, cudaStreamCaptureMode mode, const std::shared_ptr<Graph> &graph,
                   std::vector<cudaGraphNode_t> frontier);
/// Returns the graph, and whether it is new. Fails if the capture has been spoiled.
std::pair<std::shared_ptr<Graph>, bool> end_capture(Stream &stream);
/// Fails unless the stream is in a capture that is unspoiled.
const std::shared_ptr<Graph> &captured_graph(const Stream &stream);
/// Makes the stream's next node depend on these too.
void extend_frontier(Stream &stream, const std::vector<cudaGraphNode_t> &nodes);
/// Makes it depend on none. Nothing then needs to join those on which it would have.
void forget_frontier(Stream &stream);
/// Takes a stream that is being destroyed out of its capture.
void leave_capture(Stream &stream);
cudaStreamCaptureStatus capture_status(Stream &stream);

/// Adds a node to the capture that the stream is in.
void capture(Stream &stream, Node node);

/// Fails if the stream is in a capture that has been spoiled.
void require_unspoiled(const Stream &stream);

/// Runs the checks of a call on the stream. A failure spoils its capture, which would lack a node.
template <class Checks> void check_for_capture(Stream &stream, const Checks &checks) {
  try {
    checks();
  } catch (const Error &) {
    if (stream.capturing.capture)
      stream.capturing.capture->is_invalidated = true;
    throw;
  }
}

/// Draws the stream into an event's capture, after the nodes that the event stands for.
void join_capture(Stream &stream, const CapturePoint &event);

/// Does the work on the stream, or captures it.
template <class Function>
void submit(Stream &stream, cudaGraphNodeType type, const Function &work) {
  if (stream.capturing.capture)
    capture(stream, {type, work});
  else
    work(stream);
}

// Each of these spoils the captures that the call would violate, and fails if there are any.

/// For a call that cannot be captured.
void forbid_capture(const CapturePoint &point,
                    cudaError_t code = cudaErrorStreamCaptureUnsupported);
/// The same, given the stream's handle.
Stream &find_uncaptured(cudaStream_t handle);
/// For a call that waits for the whole device.
void forbid_captures(Context &context);
/// For a call that allocates or waits, and so would not be repeated by a graph. The modes of the
/// captures and of this thread say whether that is a violation.
void forbid_unsafe_call();

/// Which captures this thread's unsafe calls heed.
cudaStreamCaptureMode &thread_capture_mode();

}  // namespace cutocl::runtime
