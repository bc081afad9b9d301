// Preloaded into a program, gives each timed launch the duration that FALSE_DURATIONS lists for
// it: pairs of a variant's and a general kernel's, such as "12 10 9 10".
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

#include <array>
#include <cstdlib>
#include <map>
#include <sstream>

namespace {

std::map<cl_event, cl_ulong> &durations() {
  static auto &instance = *new std::map<cl_event, cl_ulong>;
  return instance;
}

cl_ulong next_duration(bool is_variant) {
  static std::array<int, 2> launches = {};
  const int position = 2 * launches.at(is_variant ? 0 : 1)++ + (is_variant ? 0 : 1);
  std::istringstream listed(std::getenv("FALSE_DURATIONS"));
  cl_ulong duration = 0;
  for (int i = 0; i <= position; ++i)
    listed >> duration;
  return duration;
}

}  // namespace

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event) {
  const auto real = reinterpret_cast<decltype(&clEnqueueNDRangeKernel)>(
      dlsym(RTLD_NEXT, "clEnqueueNDRangeKernel"));
  const cl_int status = real(command_queue, kernel, work_dim, global_work_offset, global_work_size,
                             local_work_size, num_events_in_wait_list, event_wait_list, event);
  std::array<size_t, 3> required = {};
  clGetKernelWorkGroupInfo(kernel, nullptr, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof required,
                           required.data(), nullptr);
  if (event != nullptr)
    durations()[*event] = next_duration(required[0] != 0);
  return status;
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info param_name,
                               size_t /*param_value_size*/, void *param_value,
                               size_t * /*param_value_size_ret*/) {
  *static_cast<cl_ulong *>(param_value) =
      param_name == CL_PROFILING_COMMAND_END ? durations().at(event) : 0;
  return CL_SUCCESS;
}
