// CUDA's calls that launch and describe kernels, and the launch entry points of translated code.
#include <cuda_runtime_api.h>
#include <cutocl/module.h>

#include <algorithm>
#include <span>

#include "api/refusals.h"
#include "device/properties.h"
#include "state/capture.h"
#include "state/runtime.h"
#include "state/work.h"

using namespace cutocl::runtime;

namespace {

struct PushedLaunch {
  Shape shape;
  cudaStream_t stream = nullptr;
  cudaStream_t default_stream = nullptr;
};

/// A ring, since a push is never popped if evaluating the launch's arguments throws.
struct LaunchStack {
  std::array<PushedLaunch, 16> entries;
  size_t depth = 0;
};

thread_local LaunchStack pushed;

void launch(Kernel &kernel, const Shape &shape, void **arguments, cudaStream_t handle) {
  require(arguments || kernel.description.parameters.empty());
  Stream &stream = find_stream(handle);
  Launcher &launcher = context_of(stream).launcher;
  if (!launcher.preparer.repeats_shape(kernel, shape))
    check_for_capture(stream, [&] { launcher.cooperation.admit(kernel, shape); });
  if (stream.capturing.capture)
    capture(stream, {cudaGraphNodeTypeKernel, freeze_launch(kernel, shape, arguments)});
  else
    launcher.enqueue(stream, kernel, shape, arguments);
}

/// What the driver says of the kernel, or `value` if it has no direct form on this device.
template <class T> T kernel_info(const Kernel &kernel, cl_kernel_work_group_info which, T value) {
  Context &context = current_context();
  if (const KernelForm *form = context.launcher.preparer.direct_form_of(kernel))
    CUTOCL_CALL(clGetKernelWorkGroupInfo, form->handle, context.device.id, which, sizeof value,
                &value, nullptr);
  return value;
}

size_t max_block_size(const Kernel &kernel) {
  const size_t bound = kernel.description.max_block_size;
  const Device &device = current_context().device;
  const size_t own = device.quirks.limits_blocks_unless_required
                         ? kMaxBlockSize
                         : kernel_info(kernel, CL_KERNEL_WORK_GROUP_SIZE, kMaxBlockSize);
  return std::min({own, device.max_block_size, bound ? bound : kMaxBlockSize});
}

}  // namespace

void cutoclPushLaunch(const unsigned grid[3], const unsigned block[3], size_t shared_bytes,
                      CUstream_st *stream) {
  pushed.entries[pushed.depth++ % pushed.entries.size()] = {
      {{grid[0], grid[1], grid[2]}, {block[0], block[1], block[2]}, shared_bytes}, stream};
}

void cutoclSetLaunchDefault(CUstream_st *stream) {
  pushed.entries[(pushed.depth - 1) % pushed.entries.size()].default_stream = stream;
}

int cutoclLaunch(cutoclModule_t module, const char *symbol, void **arguments) {
  return api([&] {
    require(pushed.depth > 0, cudaErrorMissingConfiguration);
    const PushedLaunch &top = pushed.entries[--pushed.depth % pushed.entries.size()];
    require(module && symbol, cudaErrorInvalidDeviceFunction);
    launch(reinterpret_cast<Module *>(module)->kernel(symbol), top.shape, arguments,
           top.stream ? top.stream : top.default_stream);
  });
}

cudaError_t cudaLaunchKernel(const void *func, dim3 gridDim, dim3 blockDim, void **args,
                             size_t sharedMem, cudaStream_t stream) {
  return api([&] {
    launch(runtime().modules.kernel_of(func),
           make_shape(gridDim, blockDim, sharedMem, LaunchMode::Ordinary), args, stream);
  });
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *func, void **args) {
  return api([&] {
    require(config && (config->attrs || config->numAttrs == 0));
    Shape shape = make_shape(config->gridDim, config->blockDim, config->dynamicSmemBytes,
                             LaunchMode::Ordinary);
    for (const cudaLaunchAttribute &attribute : std::span(config->attrs, config->numAttrs))
      shape = with_attribute(shape, attribute);
    launch(runtime().modules.kernel_of(func), shape, args, config->stream);
  });
}

cudaError_t cudaLaunchCooperativeKernel(const void *func, dim3 gridDim, dim3 blockDim, void **args,
                                        size_t sharedMem, cudaStream_t stream) {
  return api([&] {
    launch(runtime().modules.kernel_of(func),
           make_shape(gridDim, blockDim, sharedMem, LaunchMode::Cooperative), args, stream);
  });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attr, const void *func) {
  return api([&] {
    const Kernel &kernel = runtime().modules.kernel_of(func);
    const Device &device = current_context().device;
    const cudaDeviceProp prop = properties_of(device);
    deref(attr) = {.sharedSizeBytes = kernel.description.static_shared_bytes,
                   .constSizeBytes = kernel.module.constant_bytes(),
                   .localSizeBytes = kernel_info<cl_ulong>(kernel, CL_KERNEL_PRIVATE_MEM_SIZE,
                                                           kernel.description.private_array_bytes),
                   .maxThreadsPerBlock = static_cast<int>(max_block_size(kernel)),
                   .numRegs = prop.regsPerMultiprocessor / prop.maxThreadsPerMultiProcessor,
                   .ptxVersion = 10 * prop.major + prop.minor,
                   .binaryVersion = 10 * prop.major + prop.minor,
                   .maxDynamicSharedSizeBytes = static_cast<int>(max_dynamic_shared_bytes(kernel)),
                   .preferredShmemCarveout = cudaSharedmemCarveoutDefault};
  });
}

cudaError_t cudaFuncSetAttribute(const void *func, cudaFuncAttribute attr, int value) {
  return api([&] {
    Kernel &kernel = runtime().modules.kernel_of(func);
    if (attr == cudaFuncAttributePreferredSharedMemoryCarveout ||
        attr == cudaFuncAttributeNonPortableClusterSizeAllowed ||
        attr == cudaFuncAttributeClusterSchedulingPolicyPreference)
      return;
    if (attr >= cudaFuncAttributeRequiredClusterWidth &&
        attr <= cudaFuncAttributeRequiredClusterDepth) {
      if (value > 1)
        refusals::refuse("a cluster", refusals::kClusters);
      return;
    }
    require(attr == cudaFuncAttributeMaxDynamicSharedMemorySize && value >= 0);
    current_context();
    if (kernel.description.static_shared_bytes + value > kMaxSharedBytes)
      fail(cudaErrorInvalidValue,
           concat("cannot give '", kernel.description.source_name, "' ", value,
                  " bytes of dynamic shared memory: CUDA allows ", kMaxSharedBytes, " in all"));
    kernel.max_dynamic_shared_bytes = value;
    for (const std::unique_ptr<Context> &context : runtime().contexts())
      if (context)
        context->launcher.preparer.forget(kernel);
  });
}

cudaError_t cudaFuncSetCacheConfig(const void *func, cudaFuncCache) {
  return api([&] { runtime().modules.kernel_of(func); });
}

cudaError_t cudaFuncSetSharedMemConfig(const void *func, cudaSharedMemConfig) {
  return api([&] { runtime().modules.kernel_of(func); });
}

cudaError_t cudaKernelSetAttributeForDevice(cudaKernel_t kernel, cudaFuncAttribute attr, int value,
                                            int device) {
  const cudaError_t error = api([&] { runtime().device(device); });
  return error != cudaSuccess ? error : cudaFuncSetAttribute(kernel, attr, value);
}

cudaError_t cudaFuncGetName(const char **name, const void *func) {
  return api([&] { deref(name) = runtime().modules.kernel_of(func).description.symbol.c_str(); });
}

cudaError_t cudaFuncGetParamInfo(const void *func, size_t index, size_t *offset, size_t *size) {
  return api([&] {
    const Kernel &kernel = runtime().modules.kernel_of(func);
    require(index < kernel.description.parameters.size());
    deref(offset) = kernel.parameter_offsets()[index];
    if (size)
      *size = kernel.description.parameters[index].size;
  });
}

// A kernel's stub serves as its handle in both interfaces.

cudaError_t cudaGetKernel(cudaKernel_t *kernel, const void *func) {
  return api([&] {
    runtime().modules.kernel_of(func);
    deref(kernel) = static_cast<cudaKernel_t>(const_cast<void *>(func));
  });
}

cudaError_t cudaGetFuncBySymbol(cudaFunction_t *function, const void *func) {
  return cudaGetKernel(reinterpret_cast<cudaKernel_t *>(function), func);
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *bytes, const void *func,
                                                      int numBlocks, int blockSize) {
  return api([&] {
    const Kernel &kernel = runtime().modules.kernel_of(func);
    Cooperation &cooperation = current_context().launcher.cooperation;
    const auto fits = [&](size_t wanted) {
      return std::cmp_greater_equal(cooperation.report_occupancy(kernel, blockSize, wanted),
                                    numBlocks);
    };
    require(bytes && numBlocks > 0 && blockSize > 0 && fits(0));
    size_t low = 0;
    for (size_t high = max_dynamic_shared_bytes(kernel); low < high;) {
      const size_t middle = high - (high - low) / 2;
      if (fits(middle))
        low = middle;
      else
        high = middle - 1;
    }
    *bytes = low;
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *numBlocks, const void *func,
                                                          int blockSize, size_t dynamicSMemSize) {
  return api([&] {
    const Kernel &kernel = runtime().modules.kernel_of(func);
    require(blockSize > 0);
    deref(numBlocks) = static_cast<int>(current_context().launcher.cooperation.report_occupancy(
        kernel, blockSize, dynamicSMemSize));
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *numBlocks, const void *func,
                                                                   int blockSize,
                                                                   size_t dynamicSMemSize,
                                                                   unsigned) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(numBlocks, func, blockSize, dynamicSMemSize);
}
