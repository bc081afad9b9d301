// Configures and runs VkFFT.
#include "cufft/transform.h"

#include <algorithm>
#include <clocale>

namespace {

/// VkFFT fills the largest group that a device allows. A CPU allows one whose threads' variables
/// overflow an ordinary stack, so it answers as a GPU would.
cl_int modest_device_info(cl_device_id device, cl_device_info which, size_t size, void *value,
                          size_t *size_found) {
  constexpr cl_ulong kMostLocalBytes = 64 << 10;
  constexpr size_t kMostThreads = 1024;
  const cl_int status = clGetDeviceInfo(device, which, size, value, size_found);
  cl_device_type type = 0;
  clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, nullptr);
  if (status != CL_SUCCESS || !(type & CL_DEVICE_TYPE_CPU))
    return status;
  const auto cap = [&]<class T>(T most) {
    *static_cast<T *>(value) = std::min(*static_cast<T *>(value), most);
  };
  if (which == CL_DEVICE_LOCAL_MEM_SIZE)
    cap(kMostLocalBytes);
  else if (which == CL_DEVICE_MAX_WORK_GROUP_SIZE)
    cap(kMostThreads);
  return status;
}

}  // namespace

#define clGetDeviceInfo modest_device_info
// VkFFT sets the whole process's locale while it writes numbers. ClassicLocale takes its place.
#define setlocale(category, name) static_cast<char *>(nullptr)
#define VKFFT_BACKEND 3
#include <vkFFT.h>
#undef setlocale
#undef clGetDeviceInfo

namespace cutocl::libraries::fft {
namespace {

/// Gives this thread the C locale for as long as it lives.
class ClassicLocale {
public:
  ClassicLocale() : previous_(uselocale(newlocale(LC_ALL_MASK, "C", nullptr))) {}
  ClassicLocale(const ClassicLocale &) = delete;
  ~ClassicLocale() { freelocale(uselocale(previous_)); }

private:
  locale_t previous_;
};

void check_vkfft(VkFFTResult result) {
  if (result == VKFFT_SUCCESS)
    return;
  const bool lacks_memory =
      result == VKFFT_ERROR_MALLOC_FAILED || result == VKFFT_ERROR_FAILED_TO_ALLOCATE;
  fail(lacks_memory ? cudaErrorMemoryAllocation : cudaErrorUnknown,
       concat("VkFFT failed with error ", static_cast<int>(result)));
}

}  // namespace

/// VkFFT keeps pointers to all of these.
struct Transform::State {
  VkFFTApplication application = {};
  cl_device_id device = nullptr;
  cl_context context = nullptr;
  cl_mem from = nullptr, to = nullptr;
  std::uint64_t bytes = 0;
};

Transform::Transform(const Queue &queue, const Axes &sizes, Int batch, bool is_double,
                     bool goes_forwards, bool goes_backwards)
    : state_(std::make_unique<State>()) {
  state_->device = queue.device;
  state_->context = queue.context;
  state_->bytes = sizes[0] * sizes[1] * sizes[2] * batch * (is_double ? 16 : 8);
  VkFFTConfiguration configuration = {};
  for (const Int size : sizes)
    if (size > 1)
      configuration.size[configuration.FFTdim++] = size;
  configuration.numberBatches = batch;
  configuration.doublePrecision = is_double;
  configuration.makeForwardPlanOnly = !goes_backwards;
  configuration.makeInversePlanOnly = !goes_forwards;
  configuration.device = &state_->device;
  configuration.context = &state_->context;
  configuration.isInputFormatted = 1;
  configuration.inputBuffer = &state_->from;
  configuration.buffer = &state_->to;
  configuration.bufferSize = configuration.inputBufferSize = &state_->bytes;
  const ClassicLocale locale;
  check_vkfft(initializeVkFFT(&state_->application, configuration));
}

Transform::~Transform() { deleteVkFFT(&state_->application); }

void Transform::run(Queue &queue, cl_mem from, cl_mem to, bool is_inverse) {
  if (queue.context != state_->context)
    fail(cudaErrorInvalidResourceHandle, "the plan belongs to another device, or was made before "
                                         "the device was reset");
  state_->from = from;
  state_->to = to;
  VkFFTLaunchParams launch = {};
  launch.commandQueue = &queue.handle;
  check_vkfft(VkFFTAppend(&state_->application, is_inverse ? 1 : -1, &launch));
}

}  // namespace cutocl::libraries::fft
