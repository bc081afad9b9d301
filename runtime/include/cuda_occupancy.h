// The stand-alone occupancy calculator, which works on numbers that the program gives it. It counts
// threads, registers, shared memory and blocks, as for compute capability 9.0.
#ifndef __CUDA_OCCUPANCY_H__
#define __CUDA_OCCUPANCY_H__

#include "cuda_runtime.h"

#ifdef __cplusplus
extern "C++" {

typedef enum cudaOccError_enum {
  CUDA_OCC_SUCCESS = 0,
  CUDA_OCC_ERROR_INVALID_INPUT = 1,
  CUDA_OCC_ERROR_UNKNOWN_DEVICE = 2
} cudaOccError;

typedef enum cudaOccCacheConfig_enum {
  CACHE_PREFER_NONE = 0,
  CACHE_PREFER_SHARED = 1,
  CACHE_PREFER_L1 = 2,
  CACHE_PREFER_EQUAL = 3
} cudaOccCacheConfig;

typedef enum cudaOccCarveoutConfig_enum {
  SHAREDMEM_CARVEOUT_DEFAULT = -1,
  SHAREDMEM_CARVEOUT_MAX_L1 = 0,
  SHAREDMEM_CARVEOUT_HALF = 50,
  SHAREDMEM_CARVEOUT_MAX_SHARED = 100
} cudaOccCarveoutConfig;

typedef enum cudaOccPartitionedGCConfig_enum {
  PARTITIONED_GC_OFF = 0,
  PARTITIONED_GC_ON = 1,
  PARTITIONED_GC_ON_STRICT = 2
} cudaOccPartitionedGCConfig;

typedef enum cudaOccFuncShmemConfig_enum {
  FUNC_SHMEM_LIMIT_DEFAULT = 0,
  FUNC_SHMEM_LIMIT_OPTIN = 1
} cudaOccFuncShmemConfig;

typedef enum cudaOccLimitingFactor_enum {
  OCC_LIMIT_WARPS = 1,
  OCC_LIMIT_REGISTERS = 2,
  OCC_LIMIT_SHARED_MEMORY = 4,
  OCC_LIMIT_BLOCKS = 8,
  OCC_LIMIT_BARRIERS = 16,
  OCC_LIMIT_VIRTUAL_RESOURCES = 32
} cudaOccLimitingFactor;

struct cudaOccDeviceProp {
  cudaOccDeviceProp(const cudaDeviceProp &all = {})
      : computeMajor(all.major), computeMinor(all.minor),
        maxThreadsPerBlock(all.maxThreadsPerBlock),
        maxThreadsPerMultiprocessor(all.maxThreadsPerMultiProcessor),
        regsPerBlock(all.regsPerBlock), regsPerMultiprocessor(all.regsPerMultiprocessor),
        warpSize(all.warpSize), numSms(all.multiProcessorCount),
        sharedMemPerBlock(all.sharedMemPerBlock),
        sharedMemPerMultiprocessor(all.sharedMemPerMultiprocessor),
        sharedMemPerBlockOptin(all.sharedMemPerBlockOptin),
        reservedSharedMemPerBlock(all.reservedSharedMemPerBlock) {}

  int computeMajor, computeMinor, maxThreadsPerBlock, maxThreadsPerMultiprocessor;
  int regsPerBlock, regsPerMultiprocessor, warpSize, numSms;
  size_t sharedMemPerBlock, sharedMemPerMultiprocessor, sharedMemPerBlockOptin;
  size_t reservedSharedMemPerBlock;
};

struct cudaOccFuncAttributes {
  cudaOccFuncAttributes() = default;
  cudaOccFuncAttributes(const cudaFuncAttributes &all)
      : maxThreadsPerBlock(all.maxThreadsPerBlock), numRegs(all.numRegs),
        sharedSizeBytes(all.sharedSizeBytes),
        maxDynamicSharedSizeBytes(all.maxDynamicSharedSizeBytes),
        shmemLimitConfig(FUNC_SHMEM_LIMIT_OPTIN) {}

  int maxThreadsPerBlock = 0, numRegs = 0, numBlockBarriers = 0, virtualResourceCount = 0;
  size_t sharedSizeBytes = 0, maxDynamicSharedSizeBytes = 0;
  cudaOccFuncShmemConfig shmemLimitConfig = FUNC_SHMEM_LIMIT_DEFAULT;
  cudaOccPartitionedGCConfig partitionedGCConfig = PARTITIONED_GC_OFF;
};

struct cudaOccDeviceState {
  cudaOccCacheConfig cacheConfig = CACHE_PREFER_NONE;
  int carveoutConfig = SHAREDMEM_CARVEOUT_DEFAULT;
};

struct cudaOccResult {
  int activeBlocksPerMultiprocessor;
  unsigned limitingFactors;
  int blockLimitRegs, blockLimitSharedMem, blockLimitWarps, blockLimitBlocks;
  int allocatedRegistersPerBlock;
  size_t allocatedSharedMemPerBlock;
  cudaOccPartitionedGCConfig partitionedGCConfig;
};

inline cudaOccError cudaOccMaxActiveBlocksPerMultiprocessor(cudaOccResult *result,
                                                            const cudaOccDeviceProp *device,
                                                            const cudaOccFuncAttributes *kernel,
                                                            const cudaOccDeviceState *state,
                                                            int blockSize, size_t dynamicBytes) {
  if (!result || !device || !kernel || !state || blockSize <= 0 || device->warpSize <= 0)
    return CUDA_OCC_ERROR_INVALID_INPUT;
  const int warps = (blockSize - 1) / device->warpSize + 1;
  const int registers = (kernel->numRegs * device->warpSize + 255) / 256 * 256;  // of a warp
  const size_t own = kernel->sharedSizeBytes + dynamicBytes;
  const size_t bytes = (own + device->reservedSharedMemPerBlock + 127) / 128 * 128;
  const bool bytes_fit = kernel->shmemLimitConfig == FUNC_SHMEM_LIMIT_DEFAULT
                             ? own <= device->sharedMemPerBlock
                             : own <= device->sharedMemPerBlockOptin &&
                                   dynamicBytes <= kernel->maxDynamicSharedSizeBytes;
  // Each quarter of a multiprocessor has its own registers.
  const int limits[] = {blockSize > device->maxThreadsPerBlock
                            ? 0
                            : device->maxThreadsPerMultiprocessor / device->warpSize / warps,
                        registers == 0 ? INT_MAX
                                       : device->regsPerMultiprocessor / 4 / registers * 4 / warps,
                        !bytes_fit   ? 0
                        : bytes == 0 ? INT_MAX
                                     : (int)(device->sharedMemPerMultiprocessor / bytes),
                        32};
  *result = {INT_MAX,           0,     limits[1],         limits[2], limits[0], limits[3],
             registers * warps, bytes, PARTITIONED_GC_OFF};
  for (const int limit : limits)
    if (limit < result->activeBlocksPerMultiprocessor)
      result->activeBlocksPerMultiprocessor = limit;
  for (unsigned i = 0; i < 4; ++i)
    result->limitingFactors |= (unsigned)(limits[i] == result->activeBlocksPerMultiprocessor) << i;
  return CUDA_OCC_SUCCESS;
}

template <class SharedBytes>
cudaOccError cudaOccMaxPotentialOccupancyBlockSizeVariableSMem(int *minGridSize, int *blockSize,
                                                               const cudaOccDeviceProp *device,
                                                               const cudaOccFuncAttributes *kernel,
                                                               const cudaOccDeviceState *state,
                                                               SharedBytes sharedBytes) {
  if (!minGridSize || !blockSize || !device || !kernel)
    return CUDA_OCC_ERROR_INVALID_INPUT;
  *minGridSize = *blockSize = 0;
  for (int size = kernel->maxThreadsPerBlock, most = 0; size > 0; size = (size - 1) / 32 * 32) {
    cudaOccResult result;
    if (const cudaOccError error = cudaOccMaxActiveBlocksPerMultiprocessor(
            &result, device, kernel, state, size, sharedBytes(size)))
      return error;
    if (result.activeBlocksPerMultiprocessor * size > most) {
      most = result.activeBlocksPerMultiprocessor * size;
      *blockSize = size;
      *minGridSize = result.activeBlocksPerMultiprocessor * device->numSms;
    }
  }
  return CUDA_OCC_SUCCESS;
}

inline cudaOccError cudaOccMaxPotentialOccupancyBlockSize(int *minGridSize, int *blockSize,
                                                          const cudaOccDeviceProp *device,
                                                          const cudaOccFuncAttributes *kernel,
                                                          const cudaOccDeviceState *state,
                                                          size_t dynamicBytes = 0) {
  return cudaOccMaxPotentialOccupancyBlockSizeVariableSMem(
      minGridSize, blockSize, device, kernel, state, [=](int) { return dynamicBytes; });
}
}
#endif

#endif
