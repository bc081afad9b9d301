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
  std::uint64_t input_bytes = 0, bytes = 0;
  Signals signals = Signals::Complex;
};

Transform::Transform(const Queue &queue, const Axes &sizes, Int batch, bool is_double,
                     bool goes_forwards, bool goes_backwards, Signals signals)
    : state_(std::make_unique<State>()) {
  state_->device = queue.device;
  state_->context = queue.context;
  state_->signals = signals;
  const bool is_real = signals != Signals::Complex;
  const Int column_bytes = sizes[1] * sizes[2] * batch * (is_double ? 16 : 8);
  state_->bytes = (is_real ? sizes[0] / 2 + 1 : sizes[0]) * column_bytes;
  state_->input_bytes = signals == Signals::Real ? sizes[0] / 2 * column_bytes : state_->bytes;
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
  configuration.performR2C = is_real;
  // Taking two rows as one would add to each what cuFFT ignores in the other's spectrum.
  configuration.disableMergeSequencesR2C = goes_backwards;
  configuration.isInputFormatted = signals != Signals::PaddedReal;
  configuration.inverseReturnToInputBuffer = signals == Signals::Real;
  for (Int axis = 0, stride = 1; signals == Signals::Real && axis < std::ssize(sizes); ++axis)
    configuration.inputBufferStride[axis] = stride *=
        std::max<Int>(static_cast<Int>(configuration.size[axis]), 1);
  configuration.inputBuffer = &state_->from;
  configuration.buffer = &state_->to;
  configuration.bufferSize = &state_->bytes;
  configuration.inputBufferSize = &state_->input_bytes;
  const ClassicLocale locale;
  check_vkfft(initializeVkFFT(&state_->application, configuration));
}

Transform::~Transform() { deleteVkFFT(&state_->application); }

void Transform::run(Queue &queue, cl_mem from, cl_mem to, bool is_inverse) {
  if (queue.context != state_->context)
    fail(cudaErrorInvalidResourceHandle, "the plan belongs to another device, or was made before "
                                         "the device was reset");
  if (is_inverse && state_->signals == Signals::Real)  // VkFFT's input is the real side
    std::swap(from, to);
  state_->from = from;
  state_->to = to;
  VkFFTLaunchParams launch = {};
  launch.commandQueue = &queue.handle;
  check_vkfft(VkFFTAppend(&state_->application, is_inverse ? 1 : -1, &launch));
}

}  // namespace cutocl::libraries::fft
