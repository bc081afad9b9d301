// What the runtime knows of the calling thread.
#pragma once

#include <driver_types.h>

namespace cutocl::runtime {

/// Has no destructor, so that it is still there when static objects are destroyed.
struct ThreadState {
  cudaError_t last_error = cudaSuccess;
  int device = 0;
  cudaStream_t default_stream = nullptr;  // what the calling file means by stream 0, during a call
  bool has_used_device = false;           // so the driver API finds its primary context current
  bool is_in_driver_call = false;
  bool has_called = false, is_in_call = false, runs_host_functions = false;
};

inline ThreadState &this_thread() {
  static thread_local ThreadState state;
  return state;
}

}  // namespace cutocl::runtime
