// The CUDA driver API, with CUDA 13's values. Valid as C and C++. Link with -lcuda.
// docs/driver-api.md says how far each call is supported.
#ifndef __cuda_cuda_h__
#define __cuda_cuda_h__

#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION 13000
#define CUDAAPI
#define CUDA_CB

typedef enum cudaError_enum {
#define CUTOCL_RESULT(name, value) name = value,
#include "cutocl/driver/results.def"
#undef CUTOCL_RESULT
} CUresult;

typedef int CUdevice;
typedef unsigned long long CUdeviceptr, CUtexObject, CUsurfObject;
typedef uint32_t cuuint32_t;
typedef uint64_t cuuint64_t;
typedef struct CUctx_st *CUcontext;
typedef struct CUmod_st *CUmodule;
typedef struct CUlib_st *CUlibrary;
typedef struct CUfunc_st *CUfunction;
typedef struct CUkern_st *CUkernel;
typedef struct CUlinkState_st *CUlinkState;
typedef struct CUarray_st *CUarray;
typedef struct CUtexref_st *CUtexref;
typedef struct CUsurfref_st *CUsurfref;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;
typedef struct CUgraph_st *CUgraph;
typedef struct CUgraphExec_st *CUgraphExec;
typedef struct CUgraphNode_st *CUgraphNode;
typedef struct CUgraphDeviceUpdatableNode_st *CUgraphDeviceNode;
typedef struct CUuserObject_st *CUuserObject;
typedef struct CUmipmappedArray_st *CUmipmappedArray;
typedef struct CUmemPoolHandle_st *CUmemoryPool;
typedef struct CUgreenCtx_st *CUgreenCtx;
typedef void (*CUhostFn)(void *userData);
typedef void (*CUstreamCallback)(CUstream stream, CUresult status, void *userData);

#include "cutocl/driver/device_types.h"
#include "cutocl/driver/memory_types.h"
#include "cutocl/driver/module_types.h"
#include "cutocl/driver/virtual_memory_types.h"

#include "cutocl/driver/array_types.h"
#include "cutocl/driver/pool_types.h"

#include "cutocl/driver/external_types.h"
#include "cutocl/driver/refused_types.h"

#include "cutocl/driver/graph_types.h"
#include "cutocl/driver/versioned_types.h"

typedef enum CUdriverProcAddress_flags_enum {
  CU_GET_PROC_ADDRESS_DEFAULT = 0,
  CU_GET_PROC_ADDRESS_LEGACY_STREAM = 1,
  CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM = 2
} CUdriverProcAddress_flags;

typedef enum CUdriverProcAddressQueryResult_enum {
  CU_GET_PROC_ADDRESS_SUCCESS = 0,
  CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND = 1,
  CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT = 2
} CUdriverProcAddressQueryResult;

// Each call has a symbol of cutocl's own. NVIDIA's OpenCL driver loads NVIDIA's libcuda into the
// process, and a cuInit exported by us could take the place of the one that it means.
#define __CUTOCL_DRIVER(name, ...) CUresult name(__VA_ARGS__) __asm__("cutocl_" #name)

// Each file chooses what stream 0 means, so a call that can use it has a second symbol.
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define __CUTOCL_STREAMED(name, ...) CUresult name(__VA_ARGS__) __asm__("cutocl_per_thread_" #name)
#else
#define __CUTOCL_STREAMED __CUTOCL_DRIVER
#endif

#ifdef __cplusplus
extern "C" {
#endif

// Start-up and errors
__CUTOCL_DRIVER(cuInit, unsigned flags);
__CUTOCL_DRIVER(cuDriverGetVersion, int *version);
__CUTOCL_DRIVER(cuGetProcAddress, const char *symbol, void **function, int version,
                cuuint64_t flags, CUdriverProcAddressQueryResult *status);
__CUTOCL_DRIVER(cuGetErrorName, CUresult result, const char **name);
__CUTOCL_DRIVER(cuGetErrorString, CUresult result, const char **text);

// Devices
__CUTOCL_DRIVER(cuDeviceGet, CUdevice *device, int ordinal);
__CUTOCL_DRIVER(cuDeviceGetCount, int *count);
__CUTOCL_DRIVER(cuDeviceGetName, char *name, int size, CUdevice device);
__CUTOCL_DRIVER(cuDeviceGetUuid, CUuuid *uuid, CUdevice device);
__CUTOCL_DRIVER(cuDeviceTotalMem, size_t *bytes, CUdevice device);
__CUTOCL_DRIVER(cuDeviceGetAttribute, int *value, CUdevice_attribute attribute, CUdevice device);
__CUTOCL_DRIVER(cuDeviceComputeCapability, int *major, int *minor, CUdevice device);
__CUTOCL_DRIVER(cuDeviceGetPCIBusId, char *id, int size, CUdevice device);
__CUTOCL_DRIVER(cuDeviceCanAccessPeer, int *can, CUdevice device, CUdevice peer);
__CUTOCL_DRIVER(cuDeviceGetLuid, char *luid, unsigned *nodeMask, CUdevice device);
__CUTOCL_DRIVER(cuDeviceGetProperties, CUdevprop *properties, CUdevice device);
__CUTOCL_DRIVER(cuDeviceGetExecAffinitySupport, int *supported, CUexecAffinityType type,
                CUdevice device);
__CUTOCL_DRIVER(cuDeviceGetTexture1DLinearMaxWidth, size_t *width, CUarray_format format,
                unsigned channels, CUdevice device);

// Contexts
__CUTOCL_DRIVER(cuDevicePrimaryCtxRetain, CUcontext *context, CUdevice device);
__CUTOCL_DRIVER(cuDevicePrimaryCtxRelease, CUdevice device);
__CUTOCL_DRIVER(cuDevicePrimaryCtxReset, CUdevice device);
__CUTOCL_DRIVER(cuDevicePrimaryCtxSetFlags, CUdevice device, unsigned flags);
__CUTOCL_DRIVER(cuDevicePrimaryCtxGetState, CUdevice device, unsigned *flags, int *active);
__CUTOCL_DRIVER(cuCtxCreate, CUcontext *context, CUctxCreateParams *parameters, unsigned flags,
                CUdevice device);
__CUTOCL_DRIVER(cuCtxDestroy, CUcontext context);
__CUTOCL_DRIVER(cuCtxAttach, CUcontext *context, unsigned flags);
__CUTOCL_DRIVER(cuCtxDetach, CUcontext context);
__CUTOCL_DRIVER(cuCtxPushCurrent, CUcontext context);
__CUTOCL_DRIVER(cuCtxPopCurrent, CUcontext *context);
__CUTOCL_DRIVER(cuCtxSetCurrent, CUcontext context);
__CUTOCL_DRIVER(cuCtxGetCurrent, CUcontext *context);
__CUTOCL_DRIVER(cuCtxGetDevice, CUdevice *device);
__CUTOCL_DRIVER(cuCtxGetFlags, unsigned *flags);
__CUTOCL_DRIVER(cuCtxGetApiVersion, CUcontext context, unsigned *version);
__CUTOCL_DRIVER(cuCtxSynchronize, void);
__CUTOCL_DRIVER(cuCtxSetLimit, CUlimit limit, size_t value);
__CUTOCL_DRIVER(cuCtxGetLimit, size_t *value, CUlimit limit);
__CUTOCL_DRIVER(cuCtxSetCacheConfig, CUfunc_cache config);
__CUTOCL_DRIVER(cuCtxGetCacheConfig, CUfunc_cache *config);
__CUTOCL_DRIVER(cuCtxSetSharedMemConfig, CUsharedconfig config);
__CUTOCL_DRIVER(cuCtxGetSharedMemConfig, CUsharedconfig *config);
__CUTOCL_DRIVER(cuCtxGetStreamPriorityRange, int *least, int *greatest);
__CUTOCL_DRIVER(cuCtxEnablePeerAccess, CUcontext peer, unsigned flags);
__CUTOCL_DRIVER(cuCtxDisablePeerAccess, CUcontext peer);
__CUTOCL_DRIVER(cuCtxGetDevice_v2, CUdevice *device, CUcontext context);
__CUTOCL_DRIVER(cuCtxSynchronize_v2, CUcontext context);
__CUTOCL_DRIVER(cuCtxSetFlags, unsigned flags);
__CUTOCL_DRIVER(cuCtxGetId, CUcontext context, unsigned long long *id);
__CUTOCL_DRIVER(cuCtxResetPersistingL2Cache, void);
__CUTOCL_DRIVER(cuCtxRecordEvent, CUcontext context, CUevent event);
__CUTOCL_DRIVER(cuCtxWaitEvent, CUcontext context, CUevent event);

// Modules
__CUTOCL_DRIVER(cuModuleLoad, CUmodule *module, const char *path);
__CUTOCL_DRIVER(cuModuleLoadData, CUmodule *module, const void *image);
__CUTOCL_DRIVER(cuModuleLoadDataEx, CUmodule *module, const void *image, unsigned count,
                CUjit_option *options, void **values);
__CUTOCL_DRIVER(cuModuleLoadFatBinary, CUmodule *module, const void *image);
__CUTOCL_DRIVER(cuModuleUnload, CUmodule module);
__CUTOCL_DRIVER(cuModuleGetFunction, CUfunction *function, CUmodule module, const char *symbol);
__CUTOCL_DRIVER(cuModuleGetGlobal, CUdeviceptr *address, size_t *bytes, CUmodule module,
                const char *symbol);
__CUTOCL_DRIVER(cuLibraryLoadData, CUlibrary *library, const void *image, CUjit_option *options,
                void **values, unsigned count, CUlibraryOption *libraryOptions,
                void **libraryValues, unsigned libraryCount);
__CUTOCL_DRIVER(cuLibraryLoadFromFile, CUlibrary *library, const char *path, CUjit_option *options,
                void **values, unsigned count, CUlibraryOption *libraryOptions,
                void **libraryValues, unsigned libraryCount);
__CUTOCL_DRIVER(cuLibraryUnload, CUlibrary library);
__CUTOCL_DRIVER(cuLibraryGetKernel, CUkernel *kernel, CUlibrary library, const char *symbol);
__CUTOCL_DRIVER(cuLibraryGetGlobal, CUdeviceptr *address, size_t *bytes, CUlibrary library,
                const char *symbol);
__CUTOCL_DRIVER(cuKernelGetFunction, CUfunction *function, CUkernel kernel);
__CUTOCL_DRIVER(cuModuleGetLoadingMode, CUmoduleLoadingMode *mode);
__CUTOCL_DRIVER(cuModuleGetFunctionCount, unsigned *count, CUmodule module);
__CUTOCL_DRIVER(cuModuleEnumerateFunctions, CUfunction *functions, unsigned count, CUmodule module);
__CUTOCL_DRIVER(cuLibraryGetKernelCount, unsigned *count, CUlibrary library);
__CUTOCL_DRIVER(cuLibraryEnumerateKernels, CUkernel *kernels, unsigned count, CUlibrary library);
__CUTOCL_DRIVER(cuLibraryGetModule, CUmodule *module, CUlibrary library);
__CUTOCL_DRIVER(cuLibraryGetManaged, CUdeviceptr *address, size_t *bytes, CUlibrary library,
                const char *symbol);
__CUTOCL_DRIVER(cuKernelGetLibrary, CUlibrary *library, CUkernel kernel);
__CUTOCL_DRIVER(cuFuncGetModule, CUmodule *module, CUfunction function);
__CUTOCL_DRIVER(cuLinkCreate, unsigned count, CUjit_option *options, void **values,
                CUlinkState *link);
__CUTOCL_DRIVER(cuLinkAddData, CUlinkState link, CUjitInputType type, void *data, size_t size,
                const char *name, unsigned count, CUjit_option *options, void **values);
__CUTOCL_DRIVER(cuLinkAddFile, CUlinkState link, CUjitInputType type, const char *path,
                unsigned count, CUjit_option *options, void **values);
__CUTOCL_DRIVER(cuLinkComplete, CUlinkState link, void **image, size_t *size);
__CUTOCL_DRIVER(cuLinkDestroy, CUlinkState link);

// Kernels
__CUTOCL_STREAMED(cuLaunchKernel, CUfunction function, unsigned gridX, unsigned gridY,
                  unsigned gridZ, unsigned blockX, unsigned blockY, unsigned blockZ,
                  unsigned sharedBytes, CUstream stream, void **arguments, void **extra);
__CUTOCL_STREAMED(cuLaunchKernelEx, const CUlaunchConfig *config, CUfunction function,
                  void **arguments, void **extra);
__CUTOCL_STREAMED(cuLaunchCooperativeKernel, CUfunction function, unsigned gridX, unsigned gridY,
                  unsigned gridZ, unsigned blockX, unsigned blockY, unsigned blockZ,
                  unsigned sharedBytes, CUstream stream, void **arguments);
__CUTOCL_DRIVER(cuFuncGetAttribute, int *value, CUfunction_attribute attribute,
                CUfunction function);
__CUTOCL_DRIVER(cuFuncSetAttribute, CUfunction function, CUfunction_attribute attribute, int value);
__CUTOCL_DRIVER(cuFuncSetCacheConfig, CUfunction function, CUfunc_cache config);
__CUTOCL_DRIVER(cuFuncSetSharedMemConfig, CUfunction function, CUsharedconfig config);
__CUTOCL_DRIVER(cuOccupancyMaxActiveBlocksPerMultiprocessor, int *blocks, CUfunction function,
                int blockSize, size_t sharedBytes);
__CUTOCL_DRIVER(cuOccupancyMaxPotentialBlockSize, int *minGridSize, int *blockSize,
                CUfunction function, CUoccupancyB2DSize sharedBytesOfBlock, size_t sharedBytes,
                int blockSizeLimit);
__CUTOCL_DRIVER(cuOccupancyMaxPotentialBlockSizeWithFlags, int *minGridSize, int *blockSize,
                CUfunction function, CUoccupancyB2DSize sharedBytesOfBlock, size_t sharedBytes,
                int blockSizeLimit, unsigned flags);
__CUTOCL_DRIVER(cuFuncLoad, CUfunction function);
__CUTOCL_DRIVER(cuFuncIsLoaded, CUfunctionLoadingState *state, CUfunction function);
__CUTOCL_DRIVER(cuKernelGetAttribute, int *value, CUfunction_attribute attribute, CUkernel kernel,
                CUdevice device);
__CUTOCL_DRIVER(cuKernelSetAttribute, CUfunction_attribute attribute, int value, CUkernel kernel,
                CUdevice device);
__CUTOCL_DRIVER(cuKernelSetCacheConfig, CUkernel kernel, CUfunc_cache config, CUdevice device);
__CUTOCL_DRIVER(cuFuncSetBlockShape, CUfunction function, int x, int y, int z);
__CUTOCL_DRIVER(cuFuncSetSharedSize, CUfunction function, unsigned bytes);
__CUTOCL_DRIVER(cuParamSetSize, CUfunction function, unsigned bytes);
__CUTOCL_DRIVER(cuParamSeti, CUfunction function, int offset, unsigned value);
__CUTOCL_DRIVER(cuParamSetf, CUfunction function, int offset, float value);
__CUTOCL_DRIVER(cuParamSetv, CUfunction function, int offset, void *value, unsigned bytes);
__CUTOCL_DRIVER(cuLaunch, CUfunction function);
__CUTOCL_DRIVER(cuLaunchGrid, CUfunction function, int width, int height);
__CUTOCL_STREAMED(cuLaunchGridAsync, CUfunction function, int width, int height, CUstream stream);

// Allocation
__CUTOCL_DRIVER(cuMemAlloc, CUdeviceptr *address, size_t bytes);
__CUTOCL_DRIVER(cuMemAllocPitch, CUdeviceptr *address, size_t *pitch, size_t width, size_t height,
                unsigned elementBytes);
__CUTOCL_DRIVER(cuMemAllocManaged, CUdeviceptr *address, size_t bytes, unsigned flags);
__CUTOCL_STREAMED(cuMemAllocAsync, CUdeviceptr *address, size_t bytes, CUstream stream);
__CUTOCL_DRIVER(cuMemFree, CUdeviceptr address);
__CUTOCL_STREAMED(cuMemFreeAsync, CUdeviceptr address, CUstream stream);
__CUTOCL_DRIVER(cuMemAllocHost, void **pointer, size_t bytes);
__CUTOCL_DRIVER(cuMemHostAlloc, void **pointer, size_t bytes, unsigned flags);
__CUTOCL_DRIVER(cuMemFreeHost, void *pointer);
__CUTOCL_DRIVER(cuMemHostRegister, void *pointer, size_t bytes, unsigned flags);
__CUTOCL_DRIVER(cuMemHostUnregister, void *pointer);
__CUTOCL_DRIVER(cuMemHostGetDevicePointer, CUdeviceptr *address, void *pointer, unsigned flags);
__CUTOCL_DRIVER(cuMemHostGetFlags, unsigned *flags, void *pointer);
__CUTOCL_DRIVER(cuMemGetInfo, size_t *free, size_t *total);
__CUTOCL_DRIVER(cuMemGetAddressRange, CUdeviceptr *start, size_t *bytes, CUdeviceptr address);
__CUTOCL_DRIVER(cuPointerGetAttribute, void *value, CUpointer_attribute attribute,
                CUdeviceptr address);
__CUTOCL_DRIVER(cuPointerGetAttributes, unsigned count, CUpointer_attribute *attributes,
                void **values, CUdeviceptr address);
__CUTOCL_DRIVER(cuPointerSetAttribute, const void *value, CUpointer_attribute attribute,
                CUdeviceptr address);
__CUTOCL_STREAMED(cuStreamAttachMemAsync, CUstream stream, CUdeviceptr address, size_t bytes,
                  unsigned flags);

#include "cutocl/driver/copy_calls.h"

// Streams and graphs
__CUTOCL_DRIVER(cuStreamCreate, CUstream *stream, unsigned flags);
__CUTOCL_DRIVER(cuStreamCreateWithPriority, CUstream *stream, unsigned flags, int priority);
__CUTOCL_DRIVER(cuStreamDestroy, CUstream stream);
__CUTOCL_STREAMED(cuStreamGetFlags, CUstream stream, unsigned *flags);
__CUTOCL_STREAMED(cuStreamGetPriority, CUstream stream, int *priority);
__CUTOCL_STREAMED(cuStreamQuery, CUstream stream);
__CUTOCL_STREAMED(cuStreamSynchronize, CUstream stream);
__CUTOCL_STREAMED(cuStreamWaitEvent, CUstream stream, CUevent event, unsigned flags);
__CUTOCL_STREAMED(cuStreamAddCallback, CUstream stream, CUstreamCallback callback, void *userData,
                  unsigned flags);
__CUTOCL_STREAMED(cuLaunchHostFunc, CUstream stream, CUhostFn function, void *userData);
__CUTOCL_STREAMED(cuStreamGetCtx, CUstream stream, CUcontext *context);
__CUTOCL_STREAMED(cuStreamGetCtx_v2, CUstream stream, CUcontext *context, CUgreenCtx *green);
__CUTOCL_STREAMED(cuStreamWriteValue32, CUstream stream, CUdeviceptr address, cuuint32_t value,
                  unsigned flags);
__CUTOCL_STREAMED(cuStreamWriteValue64, CUstream stream, CUdeviceptr address, cuuint64_t value,
                  unsigned flags);
__CUTOCL_STREAMED(cuStreamBeginCapture, CUstream stream, CUstreamCaptureMode mode);
__CUTOCL_STREAMED(cuStreamEndCapture, CUstream stream, CUgraph *graph);
__CUTOCL_DRIVER(cuThreadExchangeStreamCaptureMode, CUstreamCaptureMode *mode);
__CUTOCL_DRIVER(cuGraphInstantiate, CUgraphExec *exec, CUgraph graph, unsigned long long flags);
__CUTOCL_STREAMED(cuGraphLaunch, CUgraphExec exec, CUstream stream);
__CUTOCL_DRIVER(cuGraphExecDestroy, CUgraphExec exec);
__CUTOCL_DRIVER(cuGraphDestroy, CUgraph graph);
__CUTOCL_DRIVER(cuGraphAddKernelNode, CUgraphNode *node, CUgraph graph, const CUgraphNode *after,
                size_t count, const CUDA_KERNEL_NODE_PARAMS *parameters);
__CUTOCL_DRIVER(cuGraphKernelNodeSetParams, CUgraphNode node,
                const CUDA_KERNEL_NODE_PARAMS *parameters);
__CUTOCL_DRIVER(cuGraphExecKernelNodeSetParams, CUgraphExec exec, CUgraphNode node,
                const CUDA_KERNEL_NODE_PARAMS *parameters);
__CUTOCL_DRIVER(cuGraphKernelNodeGetParams, CUgraphNode node, CUDA_KERNEL_NODE_PARAMS *parameters);
__CUTOCL_DRIVER(cuGraphAddMemcpyNode, CUgraphNode *node, CUgraph graph, const CUgraphNode *after,
                size_t count, const CUDA_MEMCPY3D *copy, CUcontext context);
__CUTOCL_DRIVER(cuGraphMemcpyNodeSetParams, CUgraphNode node, const CUDA_MEMCPY3D *copy);
__CUTOCL_DRIVER(cuGraphExecMemcpyNodeSetParams, CUgraphExec exec, CUgraphNode node,
                const CUDA_MEMCPY3D *copy, CUcontext context);
__CUTOCL_DRIVER(cuGraphMemcpyNodeGetParams, CUgraphNode node, CUDA_MEMCPY3D *copy);
__CUTOCL_DRIVER(cuGraphAddMemsetNode, CUgraphNode *node, CUgraph graph, const CUgraphNode *after,
                size_t count, const CUDA_MEMSET_NODE_PARAMS *parameters, CUcontext context);
__CUTOCL_DRIVER(cuGraphExecMemsetNodeSetParams, CUgraphExec exec, CUgraphNode node,
                const CUDA_MEMSET_NODE_PARAMS *parameters, CUcontext context);
__CUTOCL_DRIVER(cuGraphAddNode, CUgraphNode *node, CUgraph graph, const CUgraphNode *after,
                const CUgraphEdgeData *edges, size_t count, CUgraphNodeParams *parameters);
__CUTOCL_DRIVER(cuGraphNodeSetParams, CUgraphNode node, CUgraphNodeParams *parameters);
__CUTOCL_DRIVER(cuGraphExecNodeSetParams, CUgraphExec exec, CUgraphNode node,
                CUgraphNodeParams *parameters);
__CUTOCL_DRIVER(cuGraphConditionalHandleCreate, CUgraphConditionalHandle *handle, CUgraph graph,
                CUcontext context, unsigned initial, unsigned flags);

// Events
__CUTOCL_DRIVER(cuEventCreate, CUevent *event, unsigned flags);
__CUTOCL_DRIVER(cuEventDestroy, CUevent event);
__CUTOCL_STREAMED(cuEventRecord, CUevent event, CUstream stream);
__CUTOCL_DRIVER(cuEventQuery, CUevent event);
__CUTOCL_DRIVER(cuEventSynchronize, CUevent event);
__CUTOCL_DRIVER(cuEventElapsedTime, float *milliseconds, CUevent start, CUevent end);

// Arrays, textures and surfaces
__CUTOCL_DRIVER(cuArrayCreate, CUarray *array, const CUDA_ARRAY_DESCRIPTOR *descriptor);
__CUTOCL_DRIVER(cuArray3DCreate, CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR *descriptor);
__CUTOCL_DRIVER(cuArrayGetDescriptor, CUDA_ARRAY_DESCRIPTOR *descriptor, CUarray array);
__CUTOCL_DRIVER(cuArray3DGetDescriptor, CUDA_ARRAY3D_DESCRIPTOR *descriptor, CUarray array);
__CUTOCL_DRIVER(cuArrayDestroy, CUarray array);
__CUTOCL_DRIVER(cuTexObjectCreate, CUtexObject *object, const CUDA_RESOURCE_DESC *resource,
                const CUDA_TEXTURE_DESC *texture, const CUDA_RESOURCE_VIEW_DESC *view);
__CUTOCL_DRIVER(cuTexObjectDestroy, CUtexObject object);
__CUTOCL_DRIVER(cuSurfObjectCreate, CUsurfObject *object, const CUDA_RESOURCE_DESC *resource);
__CUTOCL_DRIVER(cuSurfObjectDestroy, CUsurfObject object);
__CUTOCL_DRIVER(cuTexObjectGetResourceDesc, CUDA_RESOURCE_DESC *resource, CUtexObject object);
__CUTOCL_DRIVER(cuTexObjectGetTextureDesc, CUDA_TEXTURE_DESC *texture, CUtexObject object);
__CUTOCL_DRIVER(cuSurfObjectGetResourceDesc, CUDA_RESOURCE_DESC *resource, CUsurfObject object);
__CUTOCL_DRIVER(cuMipmappedArrayCreate, CUmipmappedArray *mipmap,
                const CUDA_ARRAY3D_DESCRIPTOR *descriptor, unsigned levels);
__CUTOCL_DRIVER(cuMipmappedArrayDestroy, CUmipmappedArray mipmap);

// Texture and surface references, which CUDA 12 removed
__CUTOCL_DRIVER(cuModuleGetTexRef, CUtexref *reference, CUmodule module, const char *symbol);
__CUTOCL_DRIVER(cuModuleGetSurfRef, CUsurfref *reference, CUmodule module, const char *symbol);
__CUTOCL_DRIVER(cuParamSetTexRef, CUfunction function, int unit, CUtexref reference);
__CUTOCL_DRIVER(cuTexRefSetAddress, size_t *offset, CUtexref reference, CUdeviceptr address,
                size_t bytes);
__CUTOCL_DRIVER(cuTexRefSetAddress2D, CUtexref reference, const CUDA_ARRAY_DESCRIPTOR *descriptor,
                CUdeviceptr address, size_t pitch);
__CUTOCL_DRIVER(cuTexRefSetArray, CUtexref reference, CUarray array, unsigned flags);
__CUTOCL_DRIVER(cuTexRefSetFormat, CUtexref reference, CUarray_format format, int channels);
__CUTOCL_DRIVER(cuTexRefSetAddressMode, CUtexref reference, int axis, CUaddress_mode mode);
__CUTOCL_DRIVER(cuTexRefSetFilterMode, CUtexref reference, CUfilter_mode mode);
__CUTOCL_DRIVER(cuTexRefSetFlags, CUtexref reference, unsigned flags);
__CUTOCL_DRIVER(cuTexRefGetAddress, CUdeviceptr *address, CUtexref reference);
__CUTOCL_DRIVER(cuTexRefGetArray, CUarray *array, CUtexref reference);
__CUTOCL_DRIVER(cuTexRefGetFormat, CUarray_format *format, int *channels, CUtexref reference);
__CUTOCL_DRIVER(cuTexRefGetAddressMode, CUaddress_mode *mode, CUtexref reference, int axis);
__CUTOCL_DRIVER(cuTexRefGetFilterMode, CUfilter_mode *mode, CUtexref reference);
__CUTOCL_DRIVER(cuTexRefGetFlags, unsigned *flags, CUtexref reference);
__CUTOCL_DRIVER(cuSurfRefSetArray, CUsurfref reference, CUarray array, unsigned flags);
__CUTOCL_DRIVER(cuSurfRefGetArray, CUarray *array, CUsurfref reference);

#define CUTOCL_TWIN(needs, name, twin, ...) __CUTOCL_DRIVER(name, __VA_ARGS__);
#define CUTOCL_STREAMED_TWIN(name, twin, ...) __CUTOCL_STREAMED(name, __VA_ARGS__);
#include "cutocl/driver/twins.def"
#undef CUTOCL_TWIN
#undef CUTOCL_STREAMED_TWIN

// Calls that return CUDA_ERROR_NOT_SUPPORTED and say why.
#define CUTOCL_REFUSED(reason, name, ...) __CUTOCL_DRIVER(name, __VA_ARGS__);
#include "cutocl/driver/refused.def"
#undef CUTOCL_REFUSED

#ifdef __cplusplus
}

/// The form that CUDA had before version 13.
extern "C++" inline CUresult cuCtxCreate(CUcontext *context, unsigned flags, CUdevice device) {
  return cuCtxCreate(context, NULL, flags, device);
}
#else
#define __CUTOCL_FIFTH(a, b, c, d, e, ...) e
#define __CUTOCL_OLD_CREATE(context, flags, device) (cuCtxCreate)(context, NULL, flags, device)
#define cuCtxCreate(...)                                                                           \
  __CUTOCL_FIFTH(__VA_ARGS__, (cuCtxCreate), __CUTOCL_OLD_CREATE, 0)(__VA_ARGS__)
#endif

#endif

// Outside the guard, as libcu++ includes this file again, right after <dlfcn.h>.
#if defined(CCCL_VERSION) && defined(RTLD_NOW)
#include "cutocl/driver/cccl_loader.h"
#endif
