// Loads and launches the checks' kernels through the driver API.
#include "launching.h"

#include <cuda.h>

namespace cutocl::self_test {
namespace {

CUmodule kernels = nullptr;

/// The two APIs give these errors the same numbers.
cudaError_t as_runtime_error(CUresult result) { return static_cast<cudaError_t>(result); }

}  // namespace

void require(cudaError_t error) {
  if (error == cudaErrorNoKernelImageForDevice || error == cudaErrorNotSupported)
    throw Absent{cudaGetErrorName(error)};
  if (error != cudaSuccess)
    throw Wrong{cudaGetErrorName(error)};
}

void load_kernels(const char *module_file) {
  require(cudaSetDevice(0));
  require(as_runtime_error(cuModuleLoadData(&kernels, module_file)));
}

cudaError_t try_launch(const char *kernel, const Shape &shape, std::vector<void *> arguments) {
  const auto &[grid, block, shared_bytes] = shape;
  CUfunction function = nullptr;
  CUresult result = cuModuleGetFunction(&function, kernels, kernel);
  if (result == CUDA_SUCCESS)
    result = cuLaunchKernel(function, grid.x, grid.y, grid.z, block.x, block.y, block.z,
                            shared_bytes, nullptr, arguments.data(), nullptr);
  return result == CUDA_SUCCESS ? cudaDeviceSynchronize() : as_runtime_error(result);
}

}  // namespace cutocl::self_test
