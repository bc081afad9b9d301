// Events in graphs.
#pragma once

#include "launch/graph.h"

namespace cutocl::runtime {

struct EventWork {
  cudaEvent_t event;
  bool is_wait;

  void operator()(Stream &stream) const;
};

/// One that records the event or waits for it, as `type` says.
Node event_node(cudaGraphNodeType type, cudaEvent_t event);

}  // namespace cutocl::runtime
