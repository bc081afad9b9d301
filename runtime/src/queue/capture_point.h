// What streams and events know of the capture that they are in. Its graph is kept above them.
#pragma once

#include <driver_types.h>

#include <memory>
#include <thread>
#include <vector>

namespace cutocl::runtime {

struct Capture {
  cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal;
  unsigned long long id = 0;
  std::thread::id thread = std::this_thread::get_id();
  bool has_ended = false, is_invalidated = false;

  bool is_active() const { return !has_ended && !is_invalidated; }
};

/// A place in a capture.
struct CapturePoint {
  std::shared_ptr<Capture> capture;
  std::vector<cudaGraphNode_t> frontier;  // the nodes on which whatever comes next depends
};

}  // namespace cutocl::runtime
