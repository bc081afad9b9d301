// The runtime's calls that device code may make. The translator sends such a call to the function
// of that name here.
#pragma once

#include "../../cuda_runtime_api.h"
#include "allocation.h"
#include "nested_launches.h"

#ifdef __CUTOCL_TRANSLATOR__

#define __CUTOCL_NO_WAIT                                                                           \
  __CUTOCL_REFUSE("device-synchronize", "CUDA 12 has removed it too; move what follows into a "    \
                                        "kernel, and launch that into cudaStreamTailLaunch")

__CUTOCL_NO_WAIT __device__ cudaError_t __cudaDeviceSynchronizeDeprecationAvoidance();

namespace __cutocl {

static inline __device__ cudaError_t queue_transfer(unsigned kind, cutoclQueuedTransfer transfer,
                                                    cudaStream_t stream) {
  if (transfer.width == 0 || transfer.height == 0 || transfer.depth == 0)
    return cudaSuccess;
  const bool is_copy = kind == cutoclQueuedCopy;
  if (!transfer.to.start || (is_copy && !transfer.from.start))
    return fail_call(cudaErrorInvalidValue);
  if (transfer.height > 1 && (transfer.to.row_pitch < transfer.width ||
                              (is_copy && transfer.from.row_pitch < transfer.width)))
    return fail_call(cudaErrorInvalidValue);
  cutoclQueuedTransfer *queued = (cutoclQueuedTransfer *)launch_parameters(8, sizeof transfer);
  if (!queued)
    return cudaErrorLaunchPendingCountExceeded;
  *queued = transfer;
  return queue_work(kind, queued, dim3(), dim3(), 0, stream);
}

static inline __device__ cudaError_t queue_copy(cutoclQueuedBox to, cutoclQueuedBox from,
                                                cudaExtent extent, cudaMemcpyKind kind,
                                                cudaStream_t stream) {
  if (kind != cudaMemcpyDeviceToDevice && kind != cudaMemcpyDefault)
    return fail_call(cudaErrorInvalidMemcpyDirection);
  return queue_transfer(cutoclQueuedCopy, {to, from, extent.width, extent.height, extent.depth},
                        stream);
}

static inline __device__ cutoclQueuedBox box_at(cudaPitchedPtr memory, cudaPos position) {
  const size_t slice_pitch = memory.pitch * memory.ysize;
  return {(char *)memory.ptr + position.z * slice_pitch + position.y * memory.pitch + position.x,
          memory.pitch, slice_pitch};
}

static __CUTOCL_FORWARD int device_attribute(cudaDeviceAttr which) {
  return cutocl_launch_queue.device.attributes[which];
}

namespace __calls {

#define __CUTOCL_CALL static inline __device__ cudaError_t

// Errors

static __CUTOCL_FORWARD cudaError_t cudaPeekAtLastError() { return (cudaError_t)cutocl_last_error; }

__CUTOCL_CALL cudaGetLastError() {
  const cudaError_t error = (cudaError_t)cutocl_last_error;
  cutocl_last_error = cudaSuccess;
  return error;
}

static inline __device__ const char *cudaGetErrorName(cudaError_t error) {
  switch ((int)error) {
#define CUTOCL_ERROR(name, value, text)                                                            \
  case value:                                                                                      \
    return #name;
#include "../errors.def"
#undef CUTOCL_ERROR
  }
  return "unrecognized error code";
}

static inline __device__ const char *cudaGetErrorString(cudaError_t error) {
  switch ((int)error) {
#define CUTOCL_ERROR(name, value, text)                                                            \
  case value:                                                                                      \
    return text;
#include "../errors.def"
#undef CUTOCL_ERROR
  }
  return "unrecognized error code";
}

// Streams and events

// Launches run in the order in which they were made, so a stream needs no state.
__CUTOCL_CALL cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
  if (flags > cudaStreamNonBlocking)
    return fail_call(cudaErrorInvalidValue);
  *stream = (cudaStream_t)16;
  return cudaSuccess;
}

// Launches run in the order in which they were made, so an event needs no state.
__CUTOCL_CALL cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
  if (!(flags & cudaEventDisableTiming))
    return fail_call(cudaErrorInvalidValue);
  *event = (cudaEvent_t)16;
  return cudaSuccess;
}

// What waits for an event is queued after it, and so runs after it anyway.
__CUTOCL_CALL cudaEventRecord(cudaEvent_t, cudaStream_t stream) {
  if (stream == cudaStreamTailLaunch || stream == cudaStreamFireAndForget)
    return fail_call(cudaErrorInvalidValue);
  return cudaSuccess;
}

static __CUTOCL_FORWARD cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream,
                                                             unsigned) {
  return __calls::cudaEventRecord(event, stream);
}

__CUTOCL_CALL cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned) {
  return __calls::cudaEventRecord(event, stream);
}

__CUTOCL_CALL cudaStreamDestroy(cudaStream_t stream) {
  return stream ? cudaSuccess : fail_call(cudaErrorInvalidValue);
}

static __CUTOCL_FORWARD cudaError_t cudaEventDestroy(cudaEvent_t) { return cudaSuccess; }

__CUTOCL_NO_WAIT __device__ cudaError_t cudaDeviceSynchronize();
__CUTOCL_NO_WAIT __device__ cudaError_t cudaThreadSynchronize();

// Memory

__CUTOCL_CALL cudaMalloc(void **pointer, size_t size) {
  if (size == 0)
    return fail_call(cudaErrorInvalidValue);
  *pointer = device_malloc(size);
  return *pointer ? cudaSuccess : fail_call(cudaErrorMemoryAllocation);
}

__CUTOCL_CALL cudaFree(void *pointer) {
  device_free(pointer);
  return cudaSuccess;
}

__CUTOCL_CALL cudaMemcpyAsync(void *to, const void *from, size_t size, cudaMemcpyKind kind,
                              cudaStream_t stream) {
  return queue_copy({(char *)to}, {(const char *)from}, {size, 1, 1}, kind, stream);
}

__CUTOCL_CALL cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                                size_t width, size_t height, cudaMemcpyKind kind,
                                cudaStream_t stream) {
  return queue_copy({(char *)to, to_pitch}, {(const char *)from, from_pitch}, {width, height, 1},
                    kind, stream);
}

__CUTOCL_CALL cudaMemcpy3DAsync(const cudaMemcpy3DParms *copy, cudaStream_t stream) {
  if (copy->srcArray || copy->dstArray)
    return fail_call(cudaErrorInvalidValue);
  return queue_copy(box_at(copy->dstPtr, copy->dstPos), box_at(copy->srcPtr, copy->srcPos),
                    copy->extent, copy->kind, stream);
}

__CUTOCL_CALL cudaMemsetAsync(void *to, int value, size_t size, cudaStream_t stream) {
  return queue_transfer(cutoclQueuedFill, {{(char *)to}, {}, size, 1, 1, (unsigned char)value},
                        stream);
}

__CUTOCL_CALL cudaMemset2DAsync(void *to, size_t pitch, int value, size_t width, size_t height,
                                cudaStream_t stream) {
  return queue_transfer(cutoclQueuedFill,
                        {{(char *)to, pitch}, {}, width, height, 1, (unsigned char)value}, stream);
}

__CUTOCL_CALL cudaMemset3DAsync(cudaPitchedPtr to, int value, cudaExtent extent,
                                cudaStream_t stream) {
  return queue_transfer(
      cutoclQueuedFill,
      {box_at(to, {}), {}, extent.width, extent.height, extent.depth, (unsigned char)value},
      stream);
}

// Queries

__CUTOCL_CALL cudaRuntimeGetVersion(int *version) {
  *version = CUDART_VERSION;
  return cudaSuccess;
}

__CUTOCL_CALL cudaGetDevice(int *device) {
  *device = cutocl_launch_queue.device.ordinal;
  return cudaSuccess;
}

__CUTOCL_CALL cudaGetDeviceCount(int *count) {
  *count = cutocl_launch_queue.device.count;
  return cudaSuccess;
}

// A program's devices are all of one kind, so this one answers for the others.
__CUTOCL_CALL cudaDeviceGetAttribute(int *value, cudaDeviceAttr which, int device) {
  if (device < 0 || device >= cutocl_launch_queue.device.count)
    return fail_call(cudaErrorInvalidDevice);
  if ((unsigned)which >= sizeof cutocl_launch_queue.device.attributes / sizeof(int) ||
      device_attribute(which) < 0)
    return fail_call(cudaErrorInvalidValue);
  *value = device_attribute(which);
  return cudaSuccess;
}

__CUTOCL_CALL cudaDeviceGetLimit(size_t *value, cudaLimit limit) {
  if ((unsigned)limit >= sizeof cutocl_launch_queue.device.limits / sizeof(size_t) ||
      limit == cudaLimitDevRuntimeSyncDepth)
    return fail_call(cudaErrorUnsupportedLimit);
  *value = cutocl_launch_queue.device.limits[limit];
  return cudaSuccess;
}

__CUTOCL_CALL cudaDeviceGetCacheConfig(cudaFuncCache *config) {
  *config = (cudaFuncCache)cutocl_launch_queue.device.cache_config;
  return cudaSuccess;
}

__CUTOCL_CALL cudaDeviceGetSharedMemConfig(cudaSharedMemConfig *config) {
  *config = (cudaSharedMemConfig)cutocl_launch_queue.device.shared_config;
  return cudaSuccess;
}

__CUTOCL_CALL cudaFuncGetAttributes(cudaFuncAttributes *attributes, const void *kernel) {
  const cutoclChildKernel *child = find_child((unsigned long long)kernel);
  if (!child)
    return fail_call(cudaErrorInvalidDeviceFunction);
  attributes->sharedSizeBytes = child->static_shared_bytes;
  attributes->constSizeBytes = child->constant_bytes;
  attributes->localSizeBytes = child->private_bytes;
  attributes->maxThreadsPerBlock = child->max_threads;
  attributes->numRegs = device_attribute(cudaDevAttrMaxRegistersPerMultiprocessor) /
                        device_attribute(cudaDevAttrMaxThreadsPerMultiProcessor);
  attributes->ptxVersion = attributes->binaryVersion =
      10 * device_attribute(cudaDevAttrComputeCapabilityMajor) +
      device_attribute(cudaDevAttrComputeCapabilityMinor);
  attributes->cacheModeCA = 0;
  attributes->maxDynamicSharedSizeBytes = child->max_dynamic_shared_bytes;
  attributes->preferredShmemCarveout = cudaSharedmemCarveoutDefault;
  return cudaSuccess;
}

// Only an estimate: blocks that a kernel launches cannot count on running together.
__CUTOCL_CALL cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                            int block_size, size_t shared_bytes) {
  const cutoclChildKernel *child = find_child((unsigned long long)kernel);
  if (!child || block_size <= 0)
    return fail_call(child ? cudaErrorInvalidValue : cudaErrorInvalidDeviceFunction);
  const int threads = (block_size + 31) / 32 * 32;
  const int bytes = cl::max<int>(child->static_shared_bytes + shared_bytes, 1);
  const int resident =
      cl::min(device_attribute(cudaDevAttrMaxThreadsPerMultiProcessor) / threads,
              device_attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor) / bytes);
  const bool can_launch =
      block_size <= child->max_threads && shared_bytes <= child->max_dynamic_shared_bytes;
  const int most = device_attribute(cudaDevAttrMaxBlocksPerMultiprocessor);
  *blocks = can_launch ? cl::max(cl::min(resident, most), 1) : 0;
  return cudaSuccess;
}

static __CUTOCL_FORWARD cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *blocks, const void *kernel, int block_size, size_t shared_bytes, unsigned) {
  return __calls::cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, block_size,
                                                                shared_bytes);
}

#undef __CUTOCL_CALL

}  // namespace __calls
}  // namespace __cutocl

#undef __CUTOCL_NO_WAIT

#else

__CUTOCL_ROW("", cudaError_t __cudaDeviceSynchronizeDeprecationAvoidance())

#endif
