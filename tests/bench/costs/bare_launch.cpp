// What launch.cu does, as bare OpenCL calls on the device whose name is the first argument.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <string_view>

#include "../timing.h"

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

}  // namespace

int main(int argc, char **argv) {
  cl_device_id device = find_device(argc == 2 ? argv[1] : "");
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
  const char *source = "__kernel void add(__global int *total, __global const int *step, "
                       "int times) { *total += *step * times; }";
  cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
  CHECK(clBuildProgram(program, 1, &device, "", nullptr, nullptr));
  cl_kernel kernel = clCreateKernel(program, "add", nullptr);
  const auto make_buffer = [&](int value) {
    return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof value, &value, nullptr);
  };
  const std::array buffers = {make_buffer(0), make_buffer(1)};

  int launches = 0, expected = 0, total = 0;
  const auto launch = [&] {
    const size_t one = 1;
    const int times = ++launches % 7;
    expected += times;
    for (cl_uint i = 0; i < buffers.size(); ++i)
      CHECK(clSetKernelArg(kernel, i, sizeof(cl_mem), static_cast<const void *>(&buffers[i])));
    CHECK(clSetKernelArg(kernel, 2, sizeof times, &times));
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &one, &one, 0, nullptr, nullptr));
  };
  const auto wait = [&] { CHECK(clFinish(queue)); };
  bench::report("launch", "queued", bench::median_seconds(4000, launch, wait));
  bench::report("launch", "awaited", bench::median_seconds(500, [&] { launch(), wait(); }, wait));
  CHECK(clEnqueueReadBuffer(queue, buffers[0], CL_TRUE, 0, sizeof total, &total, 0, nullptr,
                            nullptr));
  bench::require(total == expected, "the check of the total");
}
