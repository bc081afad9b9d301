// The part of cuda_runtime.h that overloads the C calls for typed pointers, symbols and kernels,
// and with the signatures of older CUDA versions. Valid as C++11.
//
// Those that can use the default stream are static, because each file chooses its own.
#pragma once

template <class T> cudaError_t cudaMalloc(T **devPtr, size_t size) {
  return ::cudaMalloc((void **)devPtr, size);
}
template <class T>
cudaError_t cudaMallocPitch(T **devPtr, size_t *pitch, size_t width, size_t height) {
  return ::cudaMallocPitch((void **)devPtr, pitch, width, height);
}
template <class T>
cudaError_t cudaMallocManaged(T **devPtr, size_t size, unsigned flags = cudaMemAttachGlobal) {
  return ::cudaMallocManaged((void **)devPtr, size, flags);
}
template <class T> cudaError_t cudaHostAlloc(T **ptr, size_t size, unsigned flags) {
  return ::cudaHostAlloc((void **)ptr, size, flags);
}
template <class T> cudaError_t cudaMallocHost(T **ptr, size_t size, unsigned flags = 0) {
  return ::cudaHostAlloc((void **)ptr, size, flags);
}
template <class T> cudaError_t cudaHostGetDevicePointer(T **devPtr, void *hostPtr, unsigned flags) {
  return ::cudaHostGetDevicePointer((void **)devPtr, hostPtr, flags);
}
template <class T>
static cudaError_t cudaMallocAsync(T **devPtr, size_t size, cudaStream_t stream) {
  return ::cudaMallocAsync((void **)devPtr, size, stream);
}
template <class T>
static cudaError_t cudaMallocFromPoolAsync(T **devPtr, size_t size, cudaMemPool_t pool,
                                           cudaStream_t stream) {
  return ::cudaMallocFromPoolAsync((void **)devPtr, size, pool, stream);
}
template <class T>
static cudaError_t cudaMallocAsync(T **devPtr, size_t size, cudaMemPool_t pool,
                                   cudaStream_t stream) {
  return ::cudaMallocFromPoolAsync((void **)devPtr, size, pool, stream);
}
template <class T>
static cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, T *devPtr, size_t length = 0,
                                            unsigned flags = cudaMemAttachSingle) {
  return ::cudaStreamAttachMemAsync(stream, (void *)devPtr, length, flags);
}
template <class T>
static cudaError_t cudaMemPrefetchBatchAsync(T **devPtrs, size_t *sizes, size_t count,
                                             cudaMemLocation location, unsigned long long flags,
                                             cudaStream_t stream) {
  size_t start = 0;
  return ::cudaMemPrefetchBatchAsync((void **)devPtrs, sizes, count, &location, &start, 1, flags,
                                     stream);
}
template <class T>
static cudaError_t cudaMemPrefetchBatchAsync(T **devPtrs, size_t *sizes, size_t count,
                                             cudaMemLocation *locations, size_t *starts,
                                             size_t locationCount, unsigned long long flags,
                                             cudaStream_t stream) {
  return ::cudaMemPrefetchBatchAsync((void **)devPtrs, sizes, count, locations, starts,
                                     locationCount, flags, stream);
}
template <class T>
static cudaError_t cudaMemDiscardAndPrefetchBatchAsync(T **devPtrs, size_t *sizes, size_t count,
                                                       cudaMemLocation location,
                                                       unsigned long long flags,
                                                       cudaStream_t stream) {
  return cudaMemPrefetchBatchAsync(devPtrs, sizes, count, location, flags, stream);
}
template <class T, class Source>
static cudaError_t cudaMemcpyBatchAsync(T *const *dsts, Source *const *srcs, const size_t *sizes,
                                        size_t count, cudaMemcpyAttributes *attrs, size_t *starts,
                                        size_t attrCount, cudaStream_t stream) {
  return ::cudaMemcpyBatchAsync((void *const *)dsts, (const void *const *)srcs, sizes, count, attrs,
                                starts, attrCount, stream);
}
template <class T, class Source>
static cudaError_t cudaMemcpyBatchAsync(T *const *dsts, Source *const *srcs, const size_t *sizes,
                                        size_t count, cudaMemcpyAttributes attr,
                                        cudaStream_t stream) {
  size_t start = 0;
  return cudaMemcpyBatchAsync(dsts, srcs, sizes, count, &attr, &start, 1, stream);
}
template <class T>
cudaError_t cudaUserObjectCreate(cudaUserObject_t *object, T *owned, unsigned count,
                                 unsigned flags) {
  return ::cudaUserObjectCreate(object, owned, [](void *data) { delete (T *)data; }, count, flags);
}
template <class T>
cudaError_t cudaLibraryGetGlobal(T **devPtr, size_t *bytes, cudaLibrary_t library,
                                 const char *symbol) {
  return ::cudaLibraryGetGlobal((void **)devPtr, bytes, library, symbol);
}
template <class T>
cudaError_t cudaLibraryGetManaged(T **devPtr, size_t *bytes, cudaLibrary_t library,
                                  const char *symbol) {
  return ::cudaLibraryGetManaged((void **)devPtr, bytes, library, symbol);
}
inline cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags) {
  return ::cudaEventCreateWithFlags(event, flags);
}

// Symbols

#define __CUTOCL_SYMBOL(symbol) ((const void *)__builtin_addressof(symbol))
template <class T>
static cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *src, size_t count,
                                      size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return ::cudaMemcpyToSymbol(__CUTOCL_SYMBOL(symbol), src, count, offset, kind);
}
template <class T>
static cudaError_t
cudaMemcpyToSymbolAsync(const T &symbol, const void *src, size_t count, size_t offset = 0,
                        cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = 0) {
  return ::cudaMemcpyToSymbolAsync(__CUTOCL_SYMBOL(symbol), src, count, offset, kind, stream);
}
// `place` stands for the parameters that say which node, and `at` for their names.
#define __CUTOCL_SYMBOL_NODES(call, place, at)                                                     \
  template <class T>                                                                               \
  static cudaError_t call##ToSymbol(__CUTOCL_LIST place, const T &symbol, const void *src,         \
                                    size_t bytes, size_t offset, cudaMemcpyKind kind) {            \
    return ::call##ToSymbol(__CUTOCL_LIST at, __CUTOCL_SYMBOL(symbol), src, bytes, offset, kind);  \
  }                                                                                                \
  template <class T>                                                                               \
  static cudaError_t call##FromSymbol(__CUTOCL_LIST place, void *dst, const T &symbol,             \
                                      size_t bytes, size_t offset, cudaMemcpyKind kind) {          \
    return ::call##FromSymbol(__CUTOCL_LIST at, dst, __CUTOCL_SYMBOL(symbol), bytes, offset,       \
                              kind);                                                               \
  }
#define __CUTOCL_LIST(...) __VA_ARGS__
__CUTOCL_SYMBOL_NODES(cudaGraphAddMemcpyNode,
                      (cudaGraphNode_t * node, cudaGraph_t graph, const cudaGraphNode_t *after,
                       size_t count),
                      (node, graph, after, count))
__CUTOCL_SYMBOL_NODES(cudaGraphMemcpyNodeSetParams, (cudaGraphNode_t node), (node))
__CUTOCL_SYMBOL_NODES(cudaGraphExecMemcpyNodeSetParams,
                      (cudaGraphExec_t exec, cudaGraphNode_t node), (exec, node))
template <class T>
static cudaError_t cudaMemcpyFromSymbol(void *dst, const T &symbol, size_t count, size_t offset = 0,
                                        cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return ::cudaMemcpyFromSymbol(dst, __CUTOCL_SYMBOL(symbol), count, offset, kind);
}
template <class T>
static cudaError_t
cudaMemcpyFromSymbolAsync(void *dst, const T &symbol, size_t count, size_t offset = 0,
                          cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = 0) {
  return ::cudaMemcpyFromSymbolAsync(dst, __CUTOCL_SYMBOL(symbol), count, offset, kind, stream);
}
template <class T> cudaError_t cudaGetSymbolAddress(void **devPtr, const T &symbol) {
  return ::cudaGetSymbolAddress(devPtr, __CUTOCL_SYMBOL(symbol));
}
template <class T> cudaError_t cudaGetSymbolSize(size_t *size, const T &symbol) {
  return ::cudaGetSymbolSize(size, __CUTOCL_SYMBOL(symbol));
}
#undef __CUTOCL_SYMBOL

// Kernels

template <class T>
static cudaError_t cudaLaunchKernel(T *func, dim3 gridDim, dim3 blockDim, void **args,
                                    size_t sharedMem = 0, cudaStream_t stream = 0) {
  return ::cudaLaunchKernel((const void *)func, gridDim, blockDim, args, sharedMem, stream);
}
template <class T>
static cudaError_t cudaLaunchCooperativeKernel(T *func, dim3 gridDim, dim3 blockDim, void **args,
                                               size_t sharedMem = 0, cudaStream_t stream = 0) {
  return ::cudaLaunchCooperativeKernel((const void *)func, gridDim, blockDim, args, sharedMem,
                                       stream);
}

namespace __cutocl {
template <class... Parameters>
static cudaError_t launch_converted(const cudaLaunchConfig_t *config, const void *func,
                                    Parameters... values) {
  void *args[] = {(void *)__builtin_addressof(values)..., 0};
  return ::cudaLaunchKernelExC(config, func, args);
}
}  // namespace __cutocl

template <class... Parameters, class... Arguments>
static cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config,
                                      void (*kernel)(Parameters...), Arguments &&...args) {
  return __cutocl::launch_converted<Parameters...>(config, (const void *)kernel, args...);
}
template <class T> cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attr, T *func) {
  return ::cudaFuncGetAttributes(attr, (const void *)func);
}
template <class T> cudaError_t cudaFuncSetAttribute(T *func, cudaFuncAttribute attr, int value) {
  return ::cudaFuncSetAttribute((const void *)func, attr, value);
}
template <class T> cudaError_t cudaFuncSetCacheConfig(T *func, cudaFuncCache config) {
  return ::cudaFuncSetCacheConfig((const void *)func, config);
}
template <class T> cudaError_t cudaFuncSetSharedMemConfig(T *func, cudaSharedMemConfig config) {
  return ::cudaFuncSetSharedMemConfig((const void *)func, config);
}
template <class T> cudaError_t cudaFuncGetName(const char **name, T *func) {
  return ::cudaFuncGetName(name, (const void *)func);
}
template <class T> cudaError_t cudaGetKernel(cudaKernel_t *kernel, T *func) {
  return ::cudaGetKernel(kernel, (const void *)func);
}

// Occupancy

template <class T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *numBlocks, T func, int blockSize,
                                                          size_t dynamicSMemSize) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(numBlocks, (const void *)func, blockSize,
                                                         dynamicSMemSize);
}
template <class T>
cudaError_t
cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *numBlocks, T func, int blockSize,
                                                       size_t dynamicSMemSize, unsigned flags) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
      numBlocks, (const void *)func, blockSize, dynamicSMemSize, flags);
}
template <class T>
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *bytes, T *func, int numBlocks,
                                                      int blockSize) {
  return ::cudaOccupancyAvailableDynamicSMemPerBlock(bytes, (const void *)func, numBlocks,
                                                     blockSize);
}
template <class T>
cudaError_t cudaOccupancyMaxPotentialClusterSize(int *size, T *func,
                                                 const cudaLaunchConfig_t *config) {
  return ::cudaOccupancyMaxPotentialClusterSize(size, (const void *)func, config);
}
template <class T>
cudaError_t cudaOccupancyMaxActiveClusters(int *count, T *func, const cudaLaunchConfig_t *config) {
  return ::cudaOccupancyMaxActiveClusters(count, (const void *)func, config);
}

/// Finds the largest block size that keeps the most threads resident.
template <class SharedBytes, class T>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *minGridSize, int *blockSize, T func,
                                                           SharedBytes sharedBytes,
                                                           int blockSizeLimit = 0) {
  cudaFuncAttributes kernel = {};
  int device = 0, processors = 0, most_threads = 0;
  cudaError_t error = ::cudaFuncGetAttributes(&kernel, (const void *)func);
  if (!error)
    error = ::cudaGetDevice(&device);
  if (!error)
    error = ::cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device);
  if (error || !minGridSize || !blockSize)
    return error ? error : cudaErrorInvalidValue;
  if (blockSizeLimit <= 0 || blockSizeLimit > kernel.maxThreadsPerBlock)
    blockSizeLimit = kernel.maxThreadsPerBlock;
  *minGridSize = *blockSize = 0;
  for (int size = blockSizeLimit; size > 0 && !error; size = (size - 1) / 32 * 32) {
    int blocks = 0;
    error = ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, (const void *)func, size,
                                                            sharedBytes(size));
    if (blocks * size > most_threads) {
      most_threads = blocks * size;
      *blockSize = size;
      *minGridSize = blocks * processors;
    }
  }
  return error;
}
template <class T>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int *minGridSize, int *blockSize, T func,
                                               size_t dynamicSMemSize = 0, int blockSizeLimit = 0) {
  return cudaOccupancyMaxPotentialBlockSizeVariableSMem(
      minGridSize, blockSize, func, [=](int) { return dynamicSMemSize; }, blockSizeLimit);
}
template <class SharedBytes, class T>
cudaError_t
cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int *minGridSize, int *blockSize, T func,
                                                        SharedBytes sharedBytes,
                                                        int blockSizeLimit = 0, unsigned = 0) {
  return cudaOccupancyMaxPotentialBlockSizeVariableSMem(minGridSize, blockSize, func, sharedBytes,
                                                        blockSizeLimit);
}
template <class T>
cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int *minGridSize, int *blockSize, T func,
                                                        size_t dynamicSMemSize = 0,
                                                        int blockSizeLimit = 0, unsigned = 0) {
  return cudaOccupancyMaxPotentialBlockSize(minGridSize, blockSize, func, dynamicSMemSize,
                                            blockSizeLimit);
}

// Signatures from before CUDA 13

namespace __cutocl {
inline cudaMemLocation location_of(int device) {
  return {device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
}
}  // namespace __cutocl

static inline cudaError_t cudaMemPrefetchAsync(const void *devPtr, size_t count, int device,
                                               cudaStream_t stream = 0) {
  return ::cudaMemPrefetchAsync(devPtr, count, __cutocl::location_of(device), 0, stream);
}
inline cudaError_t cudaMemAdvise(const void *devPtr, size_t count, cudaMemoryAdvise advice,
                                 int device) {
  return ::cudaMemAdvise(devPtr, count, advice, __cutocl::location_of(device));
}
inline cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                            const cudaGraphNode_t *to, size_t count) {
  return ::cudaGraphAddDependencies(graph, from, to, 0, count);
}
inline cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                               const cudaGraphNode_t *to, size_t count) {
  return ::cudaGraphRemoveDependencies(graph, from, to, 0, count);
}
inline cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                                     size_t *count) {
  return ::cudaGraphGetEdges(graph, from, to, 0, count);
}
inline cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *dependencies,
                                                size_t *count) {
  return ::cudaGraphNodeGetDependencies(node, dependencies, 0, count);
}
inline cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t *dependents,
                                                  size_t *count) {
  return ::cudaGraphNodeGetDependentNodes(node, dependents, 0, count);
}
inline cudaError_t cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                    const cudaGraphNode_t *dependencies, size_t count,
                                    cudaGraphNodeParams *params) {
  return ::cudaGraphAddNode(node, graph, dependencies, 0, count, params);
}
inline cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus *status,
                                            unsigned long long *id, cudaGraph_t *graph,
                                            const cudaGraphNode_t **dependencies, size_t *count) {
  return ::cudaStreamGetCaptureInfo(stream, status, id, graph, dependencies, 0, count);
}
inline cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream,
                                                       cudaGraphNode_t *dependencies, size_t count,
                                                       unsigned flags = 0) {
  return ::cudaStreamUpdateCaptureDependencies(stream, dependencies, 0, count, flags);
}
inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t *exec, cudaGraph_t graph,
                                        cudaGraphNode_t * /*errorNode*/, char * /*log*/,
                                        size_t /*logSize*/) {
  return ::cudaGraphInstantiate(exec, graph, 0);
}
inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph,
                                       cudaGraphNode_t *errorNode,
                                       cudaGraphExecUpdateResult *result) {
  cudaGraphExecUpdateResultInfo info = {};
  const cudaError_t error = ::cudaGraphExecUpdate(exec, graph, &info);
  if (errorNode)
    *errorNode = info.errorNode;
  if (result)
    *result = info.result;
  return error;
}
