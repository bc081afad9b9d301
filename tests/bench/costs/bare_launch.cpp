// Launches as a program written for OpenCL would: it sets the arguments, and enqueues.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <array>
#include <string_view>

#include "../timing.h"
#include "launcher.h"

#define CHECK(call) bench::require((call) == CL_SUCCESS, #call)

namespace {

cl_device_id find_device(std::string_view wanted) {
  constexpr cl_uint kMost = 64;
  std::array<cl_platform_id, kMost> platforms = {};
  CHECK(clGetPlatformIDs(kMost, platforms.data(), nullptr));
  for (size_t i = 0; i < kMost && platforms[i] != nullptr; ++i) {
    std::array<cl_device_id, kMost> devices = {};
    clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, kMost, devices.data(), nullptr);
    for (size_t j = 0; j < kMost && devices[j] != nullptr; ++j) {
      std::array<char, 1024> name = {};
      CHECK(clGetDeviceInfo(devices[j], CL_DEVICE_NAME, name.size(), name.data(), nullptr));
      if (wanted == name.data())
        return devices[j];
    }
  }
  bench::require(false, "the search for the device");
  return nullptr;
}

/// Its objects last until the process ends.
class BareLauncher : public Launcher {
public:
  explicit BareLauncher(cl_device_id device) {
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    queue_ = clCreateCommandQueue(context, device, 0, nullptr);
    const char *source = "__kernel void add(__global int *total, __global const int *step, "
                         "int times) { *total += *step * times; }";
    cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
    CHECK(clBuildProgram(program, 1, &device, "", nullptr, nullptr));
    kernel_ = clCreateKernel(program, "add", nullptr);
    for (int value : {0, 1})
      buffers_[value] =
          clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof value, &value, nullptr);
  }

  void launch(int times) override {
    const size_t one = 1;
    for (cl_uint i = 0; i < buffers_.size(); ++i)
      CHECK(clSetKernelArg(kernel_, i, sizeof(cl_mem), static_cast<const void *>(&buffers_[i])));
    CHECK(clSetKernelArg(kernel_, 2, sizeof times, &times));
    CHECK(clEnqueueNDRangeKernel(queue_, kernel_, 1, nullptr, &one, &one, 0, nullptr, nullptr));
  }

  void wait() override { CHECK(clFinish(queue_)); }

  int total() override {
    int value = 0;
    CHECK(clEnqueueReadBuffer(queue_, buffers_[0], CL_TRUE, 0, sizeof value, &value, 0, nullptr,
                              nullptr));
    return value;
  }

private:
  cl_command_queue queue_;
  cl_kernel kernel_;
  std::array<cl_mem, 2> buffers_ = {};
};

}  // namespace

std::unique_ptr<Launcher> make_bare_launcher(const char *device_name) {
  return std::make_unique<BareLauncher>(find_device(device_name));
}
