// Defines the OpenCL functions that the library uses, and passes them on to the loader's.
#include "driver_shim.h"

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <dlfcn.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>
#include <tuple>
#include <utility>

namespace {

struct State {
  std::mutex mutex;
  pid_t failing_thread = 0;  // the runtime's own threads make their calls at no fixed time
  long countdown = -1;
  cl_int status = CL_SUCCESS;
  bool is_lasting = false;
  std::string first_failed;
  std::map<std::string, long, std::less<>> calls;
  std::atomic<long> live = 0;
};

State &state() {
  static State &instance = *new State;
  return instance;
}

cl_int injected_status(const char *name) {
  State &shim = state();
  const std::lock_guard lock(shim.mutex);
  ++shim.calls[name];
  if (gettid() != shim.failing_thread || shim.countdown < 0 || shim.countdown-- > 0)
    return CL_SUCCESS;
  if (shim.first_failed.empty())
    shim.first_failed = name;
  shim.countdown = shim.is_lasting ? 0 : -1;
  return shim.status;
}

template <class... Arguments> auto last_of(Arguments... arguments) {
  return std::get<sizeof...(Arguments) - 1>(std::tuple(arguments...));
}

template <class Result, class... Arguments>
Result pass_on(const char *name, Result (*real)(Arguments...), Arguments... arguments) {
  const auto last = last_of(arguments...);
  using Last = std::remove_const_t<decltype(last)>;
  if (const cl_int status = injected_status(name); status != CL_SUCCESS) {
    if constexpr (std::is_same_v<Last, cl_int *>)
      if (last)
        *last = status;
    if constexpr (std::is_pointer_v<Result>)
      return nullptr;
    else
      return status;
  }
  const Result result = real(arguments...);
  if constexpr (std::is_pointer_v<Result>)
    state().live += result && !std::string_view(name).starts_with("clEnqueue");
  else if constexpr (std::is_same_v<Last, cl_event *>)
    state().live += last && result == CL_SUCCESS;
  return result;
}

}  // namespace

namespace shim {

void fail_after(long calls, int status, bool is_lasting) {
  const std::lock_guard lock(state().mutex);
  state().failing_thread = gettid();
  std::tie(state().countdown, state().status, state().is_lasting) =
      std::tuple(calls, status, is_lasting);
}

std::string stop_failing() {
  const std::lock_guard lock(state().mutex);
  state().countdown = -1;
  return std::exchange(state().first_failed, "");
}

long live_objects() { return state().live; }

long calls_of(const std::string &function) {
  const std::lock_guard lock(state().mutex);
  return state().calls[function];
}

}  // namespace shim

#define REAL(name)                                                                                 \
  [] {                                                                                             \
    static const auto real = reinterpret_cast<decltype(&(name))>(dlsym(RTLD_NEXT, #name));         \
    return real;                                                                                   \
  }()

namespace {

/// The types of a function's result and parameters, from its declaration in cl.h.
template <class Function> struct Signature;
template <class R, class... Parameters> struct Signature<R(Parameters...)> {
  using Result = R;
  template <size_t N> using Parameter = std::tuple_element_t<N, std::tuple<Parameters...>>;
};

}  // namespace

// clang-format off
#define DECLARE(name, n) Signature<decltype(name)>::Parameter<n> a##n
#define USE(name, n) a##n
#define LIST1(F, name) F(name, 0)
#define LIST2(F, name) LIST1(F, name), F(name, 1)
#define LIST3(F, name) LIST2(F, name), F(name, 2)
#define LIST4(F, name) LIST3(F, name), F(name, 3)
#define LIST5(F, name) LIST4(F, name), F(name, 4)
#define LIST6(F, name) LIST5(F, name), F(name, 5)
#define LIST7(F, name) LIST6(F, name), F(name, 6)
#define LIST8(F, name) LIST7(F, name), F(name, 7)
#define LIST9(F, name) LIST8(F, name), F(name, 8)
#define LIST10(F, name) LIST9(F, name), F(name, 9)
#define LIST11(F, name) LIST10(F, name), F(name, 10)
#define LIST12(F, name) LIST11(F, name), F(name, 11)
#define LIST13(F, name) LIST12(F, name), F(name, 12)
#define LIST14(F, name) LIST13(F, name), F(name, 13)
// clang-format on

#define FALLIBLE(name, arity)                                                                      \
  Signature<decltype(name)>::Result name(LIST##arity(DECLARE, name)) {                             \
    return pass_on(#name, REAL(name), LIST##arity(USE, name));                                     \
  }

#define COUNTED(Kind, Type)                                                                        \
  cl_int clRetain##Kind(Type object) {                                                             \
    ++state().live;                                                                                \
    return REAL(clRetain##Kind)(object);                                                           \
  }                                                                                                \
  cl_int clRelease##Kind(Type object) {                                                            \
    --state().live;                                                                                \
    return REAL(clRelease##Kind)(object);                                                          \
  }

FALLIBLE(clGetPlatformIDs, 3)
FALLIBLE(clGetPlatformInfo, 5)
FALLIBLE(clGetDeviceIDs, 5)
FALLIBLE(clCreateContext, 6)
FALLIBLE(clCreateCommandQueue, 4)
FALLIBLE(clCreateBuffer, 5)
FALLIBLE(clSVMAlloc, 4)
FALLIBLE(clCreateProgramWithBinary, 7)
FALLIBLE(clBuildProgram, 6)
FALLIBLE(clCreateKernel, 3)
FALLIBLE(clGetKernelInfo, 5)
FALLIBLE(clGetKernelWorkGroupInfo, 6)
FALLIBLE(clCreateUserEvent, 2)
FALLIBLE(clSetKernelArg, 4)
FALLIBLE(clSetKernelArgSVMPointer, 3)
FALLIBLE(clSetKernelExecInfo, 4)
FALLIBLE(clEnqueueNDRangeKernel, 9)
FALLIBLE(clEnqueueReadBuffer, 9)
FALLIBLE(clEnqueueWriteBuffer, 9)
FALLIBLE(clEnqueueCopyBuffer, 9)
FALLIBLE(clEnqueueFillBuffer, 9)
FALLIBLE(clEnqueueReadBufferRect, 14)
FALLIBLE(clEnqueueWriteBufferRect, 14)
FALLIBLE(clEnqueueCopyBufferRect, 13)
FALLIBLE(clEnqueueMapBuffer, 10)
FALLIBLE(clEnqueueMigrateMemObjects, 7)
FALLIBLE(clEnqueueMarkerWithWaitList, 4)
FALLIBLE(clEnqueueBarrierWithWaitList, 4)
FALLIBLE(clGetEventInfo, 5)
FALLIBLE(clGetEventProfilingInfo, 5)
FALLIBLE(clFlush, 1)

COUNTED(Context, cl_context)
COUNTED(CommandQueue, cl_command_queue)
COUNTED(MemObject, cl_mem)
COUNTED(Program, cl_program)
COUNTED(Kernel, cl_kernel)
COUNTED(Event, cl_event)

void clSVMFree(cl_context context, void *address) {
  --state().live;
  REAL(clSVMFree)(context, address);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **texts,
                                     const size_t *sizes, cl_int *status) {
  if (std::getenv("CUTOCL_TEST_ENDLESS_VARIANTS") && gettid() != getpid()) {
    std::fputs("an endless build\n", stderr);
    pause();
  }
  return pass_on(__func__, REAL(clCreateProgramWithSource), context, count, texts, sizes, status);
}

// The waits do wait before they fail, since a device that is really lost runs nothing any more.

cl_int clFinish(cl_command_queue queue) {
  const cl_int status = REAL(clFinish)(queue);
  return status != CL_SUCCESS ? status : injected_status("clFinish");
}

cl_int clWaitForEvents(cl_uint count, const cl_event *events) {
  const cl_int status = REAL(clWaitForEvents)(count, events);
  return status != CL_SUCCESS ? status : injected_status("clWaitForEvents");
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info which, size_t size, void *value,
                       size_t *size_out) {
  // What a failed optional query leaves out must not reach the tests that follow.
  return std::getenv("CUTOCL_TEST_FAILING_START")
             ? pass_on(__func__, REAL(clGetDeviceInfo), device, which, size, value, size_out)
             : REAL(clGetDeviceInfo)(device, which, size, value, size_out);
}
