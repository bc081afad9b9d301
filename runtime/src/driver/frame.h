// The frame in which every driver call runs, and the driver's contexts.
//
// The driver API is a layer on the runtime's. A call's body runs without the runtime's mutex, so
// that it can make runtime calls, and reaches the core and the driver's own tables in `locked`.
#pragma once

#include <cuda.h>
#include <cuda_runtime_api.h>

#include <atomic>

#include "state/runtime.h"

/// All contexts of a device share its one core context. Each knows only what was made in it.
/// None is ever freed, so that a stale handle is an error.
struct CUctx_st {
  const int device;
  const bool is_primary;
  unsigned flags = 0;
  std::atomic<unsigned> uses = 0;

  bool is_destroyed() const { return !is_primary && uses == 0; }
};

namespace cutocl::runtime {

/// What must have come before a call.
enum class Needs : std::uint8_t { Nothing, Init, Context };

/// Runs the body, and turns what it throws into a result. Leaves the runtime's last error alone.
CUresult run_driver_call(Needs needs, const char *name, void (*body)(const void *),
                         const void *closure) noexcept;

/// Ends the driver call if a runtime call has failed.
inline void pass(cudaError_t error) { require(error == cudaSuccess, error); }

/// The frame of a driver call. The body returns nothing, or the result of a runtime call.
template <Needs kNeeds = Needs::Context, class Body>
CUresult driver_api(const Body &body, const char *name = __builtin_FUNCTION()) {
  const auto run = [](const void *closure) {
    if constexpr (std::is_void_v<std::invoke_result_t<Body>>)
      (*static_cast<const Body *>(closure))();
    else
      pass((*static_cast<const Body *>(closure))());
  };
  return run_driver_call(kNeeds, name, run, &body);
}

template <class Body> void locked(const Body &body, const char *name = __builtin_FUNCTION()) {
  pass(api(body, name));
}

/// The two APIs give the same number to the same error.
inline cudaError_t as_error(CUresult result) { return static_cast<cudaError_t>(result); }

inline void *as_pointer(CUdeviceptr address) { return reinterpret_cast<void *>(address); }
inline CUdeviceptr as_address(const void *pointer) {
  return reinterpret_cast<CUdeviceptr>(pointer);
}
inline cudaArray_t as_array(CUarray array) { return reinterpret_cast<cudaArray_t>(array); }

/// This thread's current context, or null. After a runtime call it may be the primary one.
CUcontext find_current();
/// Fails if the handle is no living context's.
CUctx_st &find_context(CUcontext handle);
/// Makes a runtime call with another device as this thread's.
void run_on_device(int device, const std::function<cudaError_t()> &call);
/// The context that an object was made in, or else the device's primary one.
CUcontext owner_of(const void *object, int device);

/// Ties an object to the current context, whose end calls `release` on it.
void adopt(void *object, cudaError_t (*release)(void *));
void disown(const void *object);

}  // namespace cutocl::runtime
