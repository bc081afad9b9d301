// Owning handles and checked calls for OpenCL.
#pragma once

// Only the SVM calls are newer than 1.2, and they are made only where a device offers SVM.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

#include <chrono>
#include <utility>

#include "base/error.h"

namespace cutocl::runtime {

/// Shares ownership of an OpenCL object through the object's own reference count.
template <class Raw, cl_int (*Retain)(Raw), cl_int (*Release)(Raw)> class Handle {
public:
  Handle() = default;
  explicit Handle(Raw adopted) : raw_(adopted) {}
  Handle(const Handle &other) : raw_(other.raw_) {
    if (raw_)
      Retain(raw_);
  }
  Handle(Handle &&other) noexcept : raw_(std::exchange(other.raw_, nullptr)) {}
  Handle &operator=(Handle other) noexcept {
    std::swap(raw_, other.raw_);
    return *this;
  }
  ~Handle() {
    if (raw_)
      Release(raw_);
  }

  operator Raw() const { return raw_; }
  /// For a call that takes a list of one.
  const Raw *list() const { return &raw_; }
  /// For a call that makes the object. The handle must be empty.
  Raw *out() { return &raw_; }

private:
  Raw raw_ = nullptr;
};

using ClContext = Handle<cl_context, clRetainContext, clReleaseContext>;
using ClQueue = Handle<cl_command_queue, clRetainCommandQueue, clReleaseCommandQueue>;
using ClBuffer = Handle<cl_mem, clRetainMemObject, clReleaseMemObject>;
using ClProgram = Handle<cl_program, clRetainProgram, clReleaseProgram>;
using ClKernel = Handle<cl_kernel, clRetainKernel, clReleaseKernel>;
using ClEvent = Handle<cl_event, clRetainEvent, clReleaseEvent>;

/// Such as "CL_OUT_OF_RESOURCES".
std::string status_name(cl_int status);

[[noreturn]] void fail_call(const char *call, cl_int status);

inline void check(const char *call, cl_int status) {
  if (status != CL_SUCCESS)
    fail_call(call, status);
}

template <class Function, class... Arguments>
auto checked_result(const char *call, Function function, const Arguments &...arguments) {
  cl_int status = CL_SUCCESS;
  auto result = function(arguments..., &status);
  check(call, status);
  return result;
}

/// Calls an OpenCL function that returns its status.
#define CUTOCL_CALL(function, ...) check(#function, function(__VA_ARGS__))
/// Calls an OpenCL function whose last parameter, left out here, receives its status.
#define CUTOCL_MAKE(function, ...) checked_result(#function, function, __VA_ARGS__)

std::string build_log(cl_program program, cl_device_id device);
/// It lives as long as the kernel.
cl_program program_of(cl_kernel kernel);
/// Empty if the driver will not give it.
std::string binary_of(cl_program program);
/// Null if the driver will not take it.
ClProgram program_from(std::string_view binary, cl_context context, cl_device_id device,
                       const std::string &options);

/// Whether the event's command has ended. Fails if it ended badly.
bool is_complete(cl_event event);

/// One of the CL_PROFILING_COMMAND times of a complete event, in nanoseconds.
cl_ulong event_time(cl_event event, cl_profiling_info which);
/// From the start of its command to the end.
std::chrono::nanoseconds duration_of(cl_event event);

}  // namespace cutocl::runtime
