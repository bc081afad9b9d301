// Turns OpenCL's statuses into names and CUDA errors.
#include "base/opencl.h"

#include <cstring>

namespace cutocl::runtime {
namespace {

struct Status {
  cl_int code;
  const char *name;
};

#define CUTOCL_STATUS(name) {CL_##name, "CL_" #name}
constexpr Status kStatuses[] = {
    CUTOCL_STATUS(DEVICE_NOT_FOUND),
    CUTOCL_STATUS(DEVICE_NOT_AVAILABLE),
    CUTOCL_STATUS(COMPILER_NOT_AVAILABLE),
    CUTOCL_STATUS(MEM_OBJECT_ALLOCATION_FAILURE),
    CUTOCL_STATUS(OUT_OF_RESOURCES),
    CUTOCL_STATUS(OUT_OF_HOST_MEMORY),
    CUTOCL_STATUS(PROFILING_INFO_NOT_AVAILABLE),
    CUTOCL_STATUS(MEM_COPY_OVERLAP),
    CUTOCL_STATUS(BUILD_PROGRAM_FAILURE),
    CUTOCL_STATUS(MAP_FAILURE),
    CUTOCL_STATUS(EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
    CUTOCL_STATUS(INVALID_VALUE),
    CUTOCL_STATUS(INVALID_PLATFORM),
    CUTOCL_STATUS(INVALID_DEVICE),
    CUTOCL_STATUS(INVALID_CONTEXT),
    CUTOCL_STATUS(INVALID_QUEUE_PROPERTIES),
    CUTOCL_STATUS(INVALID_COMMAND_QUEUE),
    CUTOCL_STATUS(INVALID_HOST_PTR),
    CUTOCL_STATUS(INVALID_MEM_OBJECT),
    CUTOCL_STATUS(INVALID_BINARY),
    CUTOCL_STATUS(INVALID_BUILD_OPTIONS),
    CUTOCL_STATUS(INVALID_PROGRAM),
    CUTOCL_STATUS(INVALID_PROGRAM_EXECUTABLE),
    CUTOCL_STATUS(INVALID_KERNEL_NAME),
    CUTOCL_STATUS(INVALID_KERNEL_DEFINITION),
    CUTOCL_STATUS(INVALID_KERNEL),
    CUTOCL_STATUS(INVALID_ARG_INDEX),
    CUTOCL_STATUS(INVALID_ARG_VALUE),
    CUTOCL_STATUS(INVALID_ARG_SIZE),
    CUTOCL_STATUS(INVALID_KERNEL_ARGS),
    CUTOCL_STATUS(INVALID_WORK_GROUP_SIZE),
    CUTOCL_STATUS(INVALID_WORK_ITEM_SIZE),
    CUTOCL_STATUS(INVALID_EVENT_WAIT_LIST),
    CUTOCL_STATUS(INVALID_EVENT),
    CUTOCL_STATUS(INVALID_OPERATION),
    CUTOCL_STATUS(INVALID_BUFFER_SIZE),
    CUTOCL_STATUS(INVALID_GLOBAL_WORK_SIZE),
};
#undef CUTOCL_STATUS

cudaError_t to_cuda(cl_int status) {
  switch (status) {
  case CL_MEM_OBJECT_ALLOCATION_FAILURE:
  case CL_OUT_OF_HOST_MEMORY:
  case CL_INVALID_BUFFER_SIZE:
    return cudaErrorMemoryAllocation;
  case CL_DEVICE_NOT_AVAILABLE:
    return cudaErrorDevicesUnavailable;
  // Drivers report a kernel that crashed in these ways, at whichever call comes next.
  case CL_OUT_OF_RESOURCES:
  case CL_INVALID_COMMAND_QUEUE:
  case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST:
    return cudaErrorLaunchFailure;
  default:
    return cudaErrorUnknown;
  }
}

}  // namespace

std::string status_name(cl_int status) {
  for (const Status &known : kStatuses)
    if (known.code == status)
      return known.name;
  return concat("OpenCL error ", status);
}

void fail_call(const char *call, cl_int status) {
  fail(to_cuda(status), concat(call, " failed with ", status_name(status)));
}

std::string build_log(cl_program program, cl_device_id device) {
  size_t size = 0;
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
  std::string log(size, '\0');
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log.data(), nullptr);
  log.resize(std::strlen(log.c_str()));
  return log;
}

cl_program program_of(cl_kernel kernel) {
  cl_program program = nullptr;
  CUTOCL_CALL(clGetKernelInfo, kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), &program, nullptr);
  return program;
}

std::string binary_of(cl_program program) {
  size_t size = 0;
  clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr);
  std::string binary(size, '\0');
  char *bytes = binary.data();
  return size && clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof bytes,
                                  static_cast<void *>(&bytes), nullptr) == CL_SUCCESS
             ? binary
             : "";
}

ClProgram program_from(std::string_view binary, cl_context context, cl_device_id device,
                       const std::string &options) {
  const size_t size = binary.size();
  const auto *bytes = reinterpret_cast<const unsigned char *>(binary.data());
  ClProgram program(
      clCreateProgramWithBinary(context, 1, &device, &size, &bytes, nullptr, nullptr));
  if (!program ||
      clBuildProgram(program, 1, &device, options.c_str(), nullptr, nullptr) != CL_SUCCESS)
    return {};
  return program;
}

bool is_complete(cl_event event) {
  cl_int state = CL_QUEUED;
  CUTOCL_CALL(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state,
              nullptr);
  if (state < 0)
    fail_call("a queued command", state);
  return state == CL_COMPLETE;
}

cl_ulong event_time(cl_event event, cl_profiling_info which) {
  cl_ulong time = 0;
  CUTOCL_CALL(clGetEventProfilingInfo, event, which, sizeof time, &time, nullptr);
  return time;
}

std::chrono::nanoseconds duration_of(cl_event event) {
  return std::chrono::nanoseconds(event_time(event, CL_PROFILING_COMMAND_END) -
                                  event_time(event, CL_PROFILING_COMMAND_START));
}

}  // namespace cutocl::runtime
