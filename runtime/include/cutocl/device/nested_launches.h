// Launches from the device: they go into the queue of cutocl/launch_queue.h.
#pragma once

#include "../../driver_types.h"
#include "../launch_queue.h"
#include "../warp.h"
#include "atomics.h"

#ifdef __CUTOCL_TRANSLATOR__

__CUTOCL_ON_DEMAND static __device__
    cutoclLaunchQueue cutocl_launch_queue __asm__(CUTOCL_LAUNCH_QUEUE_SYMBOL);
__CUTOCL_ON_DEMAND static __device__ int cutocl_last_error __asm__(CUTOCL_LAST_ERROR_SYMBOL);

namespace __cutocl {

static inline __device__ cudaError_t fail_call(cudaError_t error) {
  cutocl_last_error = error;
  return error;
}

static __CUTOCL_FORWARD char *in_launch_queue(unsigned offset) {
  return (char *)&cutocl_launch_queue + offset;
}

// Null if no module has a kernel of this number.
static inline __device__ const cutoclChildKernel *find_child(unsigned long long number) {
  const cutoclChildKernel *kernels = (const cutoclChildKernel *)(&cutocl_launch_queue + 1);
  for (unsigned i = 0; i < cutocl_launch_queue.kernel_count; ++i)
    if (kernels[i].number == number)
      return kernels + i;
  return 0;
}

static inline __device__ cudaError_t refuse_launch() {
  atomicAdd(&cutocl_launch_queue.used.refused, 1);
  return fail_call(cudaErrorLaunchPendingCountExceeded);
}

// Returns the first of `count` places, or -1 after counting the refusal.
static inline __device__ int take_queue_room(unsigned *used, unsigned count, unsigned capacity) {
  const unsigned first = atomicAdd(used, count);
  if (first + count <= capacity)
    return first;
  atomicMin(used, capacity);
  refuse_launch();
  return -1;
}

// Room for the parameters of a launch, or null if the queue is full.
static inline __device__ void *launch_parameters(unsigned alignment, unsigned size) {
  // Every size is a multiple of 16, so only a greater alignment needs slack.
  const unsigned slack = alignment > 16 ? alignment - 16 : 0;
  const int first =
      take_queue_room(&cutocl_launch_queue.used.parameter_bytes, (size + 15) / 16 * 16 + slack,
                      cutocl_launch_queue.parameter_capacity);
  if (first < 0)
    return 0;
  return in_launch_queue(cutocl_launch_queue.parameters_offset +
                         (first + slack) / alignment * alignment);
}

// The host runs a grid's launches one at a time in this order, but the tail launches last.
static inline __device__ cudaError_t queue_work(unsigned long long kernel, const void *parameters,
                                                dim3 grid, dim3 block, unsigned shared_bytes,
                                                cudaStream_t stream) {
  // Under CUDA any other launch may have ended by now, so only these count against its limit.
  if (atomicAdd(&cutocl_launch_queue.used.tail_launches, stream == cudaStreamTailLaunch) >=
      cutocl_launch_queue.used.room)
    return refuse_launch();
  const int place =
      take_queue_room(&cutocl_launch_queue.used.launches, 1, cutocl_launch_queue.launch_capacity);
  if (place < 0)
    return cudaErrorLaunchPendingCountExceeded;
  const char *first = in_launch_queue(cutocl_launch_queue.parameters_offset);
  cutoclQueuedLaunch *launches =
      (cutoclQueuedLaunch *)in_launch_queue(cutocl_launch_queue.launches_offset);
  launches[place] = {kernel,
                     stream,
                     {grid.x, grid.y, grid.z},
                     {block.x, block.y, block.z},
                     shared_bytes,
                     parameters ? (unsigned)((const char *)parameters - first) : ~0U};
  // If the grid waits, the host takes the launch while it runs.
  __threadfence_system();
  launches[place].mark = cutocl_launch_queue.used.mark;
  return cudaSuccess;
}

// Checks a launch against CUDA's limits and the kernel's, and queues it.
static inline __device__ cudaError_t queue_launch(unsigned long long kernel, const void *parameters,
                                                  dim3 grid, dim3 block, size_t shared_bytes,
                                                  cudaStream_t stream) {
  const cutoclChildKernel *child = find_child(kernel);
  if (!child)
    return fail_call(cudaErrorInvalidDeviceFunction);
  if (!parameters && child->parameter_bytes > 0)
    return fail_call(cudaErrorInvalidValue);
  // A size of 0 wraps round.
  const bool grid_fits = grid.x - 1 < 0x7fffffff && grid.y - 1 < 65535 && grid.z - 1 < 65535;
  const bool block_fits = block.x - 1 < 1024 && block.y - 1 < 1024 && block.z - 1 < 64;
  if (!grid_fits || !block_fits || block.x * block.y * block.z > child->max_threads ||
      shared_bytes > child->max_dynamic_shared_bytes)
    return fail_call(cudaErrorInvalidConfiguration);
  return queue_work(kernel, parameters, grid, block, shared_bytes, stream);
}

}  // namespace __cutocl

static __CUTOCL_FORWARD void *cudaGetParameterBuffer(size_t, size_t size) {
  return __cutocl::launch_parameters(64, size);
}

static __CUTOCL_FORWARD cudaError_t cudaLaunchDevice(void *kernel, void *parameters, dim3 grid,
                                                     dim3 block, unsigned shared_bytes,
                                                     cudaStream_t stream) {
  return __cutocl::queue_launch((unsigned long long)kernel, parameters, grid, block, shared_bytes,
                                stream);
}

// The launch waits in the 64 bytes before its parameters.
static inline __device__ void *cudaGetParameterBufferV2(void *kernel, dim3 grid, dim3 block,
                                                        unsigned shared_bytes) {
  const unsigned long long number = (unsigned long long)kernel;
  const cutoclChildKernel *child = __cutocl::find_child(number);
  char *start = (char *)__cutocl::launch_parameters(64, 64 + (child ? child->parameter_bytes : 0));
  if (!start)
    return 0;
  *(cutoclQueuedLaunch *)start = {
      number, 0, {grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, shared_bytes};
  return start + 64;
}

static inline __device__ cudaError_t cudaLaunchDeviceV2(void *parameters, cudaStream_t stream) {
  if (!parameters)
    return __cutocl::fail_call(cudaErrorInvalidValue);
  const cutoclQueuedLaunch *launch = (const cutoclQueuedLaunch *)((char *)parameters - 64);
  return __cutocl::queue_launch(
      launch->kernel, parameters, dim3(launch->grid[0], launch->grid[1], launch->grid[2]),
      dim3(launch->block[0], launch->block[1], launch->block[2]), launch->shared_bytes, stream);
}

#else

__CUTOCL_ROW("", void *cudaGetParameterBuffer(size_t, size_t))
__CUTOCL_ROW("", void *cudaGetParameterBufferV2(void *, dim3, dim3, unsigned))
__CUTOCL_ROW("", cudaError_t cudaLaunchDevice(void *, void *, dim3, dim3, unsigned, cudaStream_t))
__CUTOCL_ROW("", cudaError_t cudaLaunchDeviceV2(void *, cudaStream_t))

#endif
