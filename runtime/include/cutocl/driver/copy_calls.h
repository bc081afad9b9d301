// The part of cuda.h that copies and fills memory.
#pragma once

// Copies
__CUTOCL_STREAMED(cuMemcpy, CUdeviceptr to, CUdeviceptr from, size_t bytes);
__CUTOCL_STREAMED(cuMemcpyAsync, CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream);
__CUTOCL_STREAMED(cuMemcpyHtoD, CUdeviceptr to, const void *from, size_t bytes);
__CUTOCL_STREAMED(cuMemcpyHtoDAsync, CUdeviceptr to, const void *from, size_t bytes,
                  CUstream stream);
__CUTOCL_STREAMED(cuMemcpyDtoH, void *to, CUdeviceptr from, size_t bytes);
__CUTOCL_STREAMED(cuMemcpyDtoHAsync, void *to, CUdeviceptr from, size_t bytes, CUstream stream);
__CUTOCL_STREAMED(cuMemcpyDtoD, CUdeviceptr to, CUdeviceptr from, size_t bytes);
__CUTOCL_STREAMED(cuMemcpyDtoDAsync, CUdeviceptr to, CUdeviceptr from, size_t bytes,
                  CUstream stream);
__CUTOCL_STREAMED(cuMemcpyPeer, CUdeviceptr to, CUcontext toContext, CUdeviceptr from,
                  CUcontext fromContext, size_t bytes);
__CUTOCL_STREAMED(cuMemcpyPeerAsync, CUdeviceptr to, CUcontext toContext, CUdeviceptr from,
                  CUcontext fromContext, size_t bytes, CUstream stream);
__CUTOCL_STREAMED(cuMemcpyHtoA, CUarray to, size_t toOffset, const void *from, size_t bytes);
__CUTOCL_STREAMED(cuMemcpyAtoH, void *to, CUarray from, size_t fromOffset, size_t bytes);
__CUTOCL_STREAMED(cuMemcpyHtoAAsync, CUarray to, size_t toOffset, const void *from, size_t bytes,
                  CUstream stream);
__CUTOCL_STREAMED(cuMemcpyAtoHAsync, void *to, CUarray from, size_t fromOffset, size_t bytes,
                  CUstream stream);
__CUTOCL_STREAMED(cuMemcpyDtoA, CUarray to, size_t toOffset, CUdeviceptr from, size_t bytes);
__CUTOCL_STREAMED(cuMemcpyAtoD, CUdeviceptr to, CUarray from, size_t fromOffset, size_t bytes);
__CUTOCL_STREAMED(cuMemcpyAtoA, CUarray to, size_t toOffset, CUarray from, size_t fromOffset,
                  size_t bytes);
__CUTOCL_STREAMED(cuMemcpy2D, const CUDA_MEMCPY2D *copy);
__CUTOCL_STREAMED(cuMemcpy2DUnaligned, const CUDA_MEMCPY2D *copy);
__CUTOCL_STREAMED(cuMemcpy2DAsync, const CUDA_MEMCPY2D *copy, CUstream stream);
__CUTOCL_STREAMED(cuMemcpy3D, const CUDA_MEMCPY3D *copy);
__CUTOCL_STREAMED(cuMemcpy3DAsync, const CUDA_MEMCPY3D *copy, CUstream stream);
__CUTOCL_STREAMED(cuMemcpy3DPeer, const CUDA_MEMCPY3D_PEER *copy);
__CUTOCL_STREAMED(cuMemcpy3DPeerAsync, const CUDA_MEMCPY3D_PEER *copy, CUstream stream);

// Fills. Counts and widths are in elements.
__CUTOCL_STREAMED(cuMemsetD8, CUdeviceptr to, unsigned char value, size_t count);
__CUTOCL_STREAMED(cuMemsetD8Async, CUdeviceptr to, unsigned char value, size_t count,
                  CUstream stream);
__CUTOCL_STREAMED(cuMemsetD2D8, CUdeviceptr to, size_t pitch, unsigned char value, size_t width,
                  size_t height);
__CUTOCL_STREAMED(cuMemsetD2D8Async, CUdeviceptr to, size_t pitch, unsigned char value,
                  size_t width, size_t height, CUstream stream);
__CUTOCL_STREAMED(cuMemsetD16, CUdeviceptr to, unsigned short value, size_t count);
__CUTOCL_STREAMED(cuMemsetD16Async, CUdeviceptr to, unsigned short value, size_t count,
                  CUstream stream);
__CUTOCL_STREAMED(cuMemsetD2D16, CUdeviceptr to, size_t pitch, unsigned short value, size_t width,
                  size_t height);
__CUTOCL_STREAMED(cuMemsetD2D16Async, CUdeviceptr to, size_t pitch, unsigned short value,
                  size_t width, size_t height, CUstream stream);
__CUTOCL_STREAMED(cuMemsetD32, CUdeviceptr to, unsigned value, size_t count);
__CUTOCL_STREAMED(cuMemsetD32Async, CUdeviceptr to, unsigned value, size_t count, CUstream stream);
__CUTOCL_STREAMED(cuMemsetD2D32, CUdeviceptr to, size_t pitch, unsigned value, size_t width,
                  size_t height);
__CUTOCL_STREAMED(cuMemsetD2D32Async, CUdeviceptr to, size_t pitch, unsigned value, size_t width,
                  size_t height, CUstream stream);
