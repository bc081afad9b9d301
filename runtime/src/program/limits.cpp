// Refuses a launch, naming the kernel, the device and the limit.
#include "program/limits.h"

#include <algorithm>

#include "device/multiprocessor.h"
#include "device/stacks.h"

namespace cutocl::runtime {
namespace {

using module::Argument;

[[noreturn]] void refuse(const Kernel &kernel, const std::string &request,
                         const std::string &reason, cudaError_t code = cudaErrorInvalidValue) {
  fail(code,
       concat("cannot launch '", kernel.description.source_name, "' with ", request, ": ", reason));
}

std::string allows(const Device &device, const std::string &limit) {
  return concat("'", device.name, "' allows ", limit);
}

}  // namespace

Shape with_attribute(Shape shape, const cudaLaunchAttribute &attribute) {
  const auto &[id, value] = attribute;
  if (id == cudaLaunchAttributeClusterDimension &&
      value.clusterDim.x * value.clusterDim.y * value.clusterDim.z > 1)
    fail(cudaErrorNotSupported,
         "cluster launches are not supported: in OpenCL no block reaches another's shared memory");
  if (id == cudaLaunchAttributeCooperative)
    shape.mode = launch_mode(value.cooperative);
  return shape;
}

size_t offers_bytes(const Argument &argument, size_t threads) {
  return in_whole_warps(threads) * argument.bytes_per_thread;
}

size_t scratch_bytes(const Argument &argument, const Device &device, size_t threads) {
  return device.quirks.takes_ptx ? 0 : offers_bytes(argument, threads);
}

size_t local_bytes(const Kernel &kernel, const Device &device, size_t threads,
                   size_t dynamic_bytes) {
  size_t bytes = kernel.description.static_shared_bytes + dynamic_bytes;
  for (const Argument &argument : kernel.description.arguments)
    bytes += scratch_bytes(argument, device, threads);
  return bytes;
}

size_t max_dynamic_shared_bytes(const Kernel &kernel) {
  return kernel.max_dynamic_shared_bytes.value_or(
      kDefaultSharedBytes -
      std::min<size_t>(kDefaultSharedBytes, kernel.description.static_shared_bytes));
}

size_t nominally_resident(const Device &device, const Kernel &kernel, const Shape &shape) {
  const size_t bytes = kernel.description.static_shared_bytes + shape.shared_bytes;
  return std::max<size_t>(kMultiprocessorsOfH100, device.compute_units) *
         kMultiprocessorOfH100.room_for(shape.threads(), bytes);
}

void validate(const Kernel &kernel, const Shape &shape) {
  const size_t threads = shape.threads();
  const auto threads_text = [&] { return concat(threads, " threads a block"); };
  if (threads > kMaxBlockSize)
    refuse(kernel, threads_text(), concat("CUDA allows ", kMaxBlockSize));
  if (const unsigned bound = kernel.description.max_block_size; bound && threads > bound)
    refuse(kernel, threads_text(), concat("its __launch_bounds__ allows ", bound));
  for (size_t axis = 0; axis < 3; ++axis) {
    if (shape.block[axis] == 0 || shape.block[axis] > kMaxBlock[axis])
      refuse(kernel, "a block of " + spell(shape.block),
             "CUDA allows (1, 1, 1) to " + spell(kMaxBlock));
    if (shape.grid[axis] == 0 || shape.grid[axis] > kMaxGrid[axis])
      refuse(kernel, "a grid of " + spell(shape.grid),
             "CUDA allows (1, 1, 1) to " + spell(kMaxGrid));
  }
  const size_t bytes = kernel.description.static_shared_bytes + shape.shared_bytes;
  if (bytes > kMaxSharedBytes || shape.shared_bytes > kMaxSharedBytes)
    refuse(kernel, concat(bytes, " bytes of shared memory"),
           concat("CUDA allows ", kMaxSharedBytes));
  if (const size_t limit = max_dynamic_shared_bytes(kernel); shape.shared_bytes > limit)
    refuse(kernel, concat(shape.shared_bytes, " bytes of dynamic shared memory"),
           concat("CUDA allows ", limit, " unless cudaFuncSetAttribute raises the limit"));
}

void require_stack(const Kernel &kernel, const Shape &shape, const Device &device,
                   size_t stack_bytes, size_t added_bytes) {
  if (stack_bytes_for(kernel.description, shape.threads()) + added_bytes * shape.threads() >
      stack_bytes)
    refuse(kernel,
           concat(shape.threads(), " threads a block and ",
                  kernel.description.private_array_bytes + added_bytes, " bytes of arrays in each"),
           concat("'", device.name, "' keeps them on a stack of ", stack_bytes,
                  " bytes; use smaller blocks, or raise 'ulimit -s' and 'ulimit -v'"),
           cudaErrorLaunchOutOfResources);
}

// A kernel's own limit is checked by trying, because NVIDIA reports a lower one than it keeps to.
void explain_refusal(cl_int status, const Kernel &kernel, const Shape &shape, cl_kernel built,
                     const Device &device) {
  if (!lacks_resources(status))
    fail_call(concat("clEnqueueNDRangeKernel of '", kernel.description.source_name, "'").c_str(),
              status);
  size_t limit = 0;
  clGetKernelWorkGroupInfo(built, device.id, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit,
                           nullptr);
  refuse(kernel,
         concat(shape.threads(), " threads and ",
                local_bytes(kernel, device, shape.threads(), shape.shared_bytes),
                " bytes of shared memory a block"),
         concat(allows(device, concat(limit)), " threads for this kernel and less than ",
                device.shared_bytes, " bytes (", status_name(status), ")"),
         cudaErrorLaunchOutOfResources);
}

}  // namespace cutocl::runtime
